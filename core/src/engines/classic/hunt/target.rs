//! What a hunt is after, and which puzzles promise to lead there.

use std::cmp::Ordering;

use super::hardness::hardness;
use crate::engines::classic::carve::DraftPuzzle;
use crate::engines::classic::solve::Lane;
use crate::vocabulary::{Band, CellSet, Puzzle, Rating};

/// Below this the cheap measure says little, and pulls a hunt past its range.
const MEASURED_FROM: Rating = Rating::from_tenths(85);

/// What a hunt is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Puzzles with exactly this many clues, from 17 to 22.
    Clues(usize),
    /// Minimal puzzles with a rating in this range. With an open top, the hunt keeps going higher.
    Rating(Band<Rating>),
    /// Minimal puzzles whose [`Column::Backtracks`](crate::vocabulary::Column::Backtracks) is in this range.
    /// The hunt goes for volume, and so no higher than it needs to.
    Backtracks(Band<u32>),
}

/// The nearest that a hunt has come, or the furthest that it has gone. Greater is better, so
/// fewer clues compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Best {
    /// The fewest clues.
    #[display("{_0} clues")]
    Clues(usize),
    /// The highest rating.
    #[display("rating {_0}")]
    Rating(Rating),
    /// The most backtracks.
    #[display("{_0} backtracks")]
    Backtracks(u32),
}

impl Ord for Best {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |best| match best {
            Self::Clues(clues) => (None, None, usize::MAX - clues),
            Self::Rating(rating) => (None, Some(rating), 0),
            Self::Backtracks(count) => (Some(count), None, 0),
        };
        rank(*self).cmp(&rank(*other))
    }
}

impl PartialOrd for Best {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Target {
    /// `puzzle` without its spare clues, but with no fewer than the target has.
    ///
    /// This is the only way down. It costs a hundredth of finding a puzzle's neighbours, and most
    /// neighbours never get their own turn, so it is tried on each as soon as it is found.
    pub(super) async fn trim(self, lane: Lane<'_>, puzzle: &Puzzle) -> Puzzle {
        let fewest = if let Self::Clues(clues) = self { clues } else { 0 };
        let mut draft = DraftPuzzle::of(puzzle);
        for cell in draft.clues() {
            if draft.count() > fewest && draft.is_spare(lane, cell).await {
                draft.blank(cell);
            }
        }
        for cell in (!draft.clues()).into_iter().take(fewest.saturating_sub(draft.count())) {
            draft.put_back(CellSet::of(cell));
        }
        draft.puzzle()
    }

    /// How many puzzles a walk expands in its round with this number, and the most that all walks
    /// need between them. Narrow rounds get somewhere soonest, and wide ones keep many workers busy.
    pub(super) fn width(self, round: usize) -> (usize, usize) {
        match self {
            Self::Clues(_) => (16 + round, 1024),
            Self::Rating(_) => (8 + round / 8, 128),
            Self::Backtracks(_) => (4 + round / 4, 512),
        }
    }
}

/// How soon `puzzle` should have its turn in a hunt for `band`; higher is sooner. `parent_merit` is
/// the merit of the rating of the puzzle that it came from, which keeps a hunt away from the puzzles
/// that fool the cheap measure, such as those that one hidden triple unlocks.
pub(super) async fn promise(
    lane: Lane<'_>,
    band: Band<Rating>,
    puzzle: &Puzzle,
    parent_merit: u32,
) -> u32 {
    if band.high.is_some_and(|high| high < MEASURED_FROM) {
        return parent_merit;
    }
    // Twice the hardness is worth three tenths of a rating.
    16 * parent_merit + 3 * sixteenths_of_log2(hardness(lane, puzzle).await)
}

/// What a rating is worth to a hunt for `band`. `None` is one above its top.
pub(super) fn merit(band: Band<Rating>, rating: Option<Rating>) -> u32 {
    let tenths = match (rating, band.low.or(band.high)) {
        (Some(rating), _) => rating.tenths(),
        (None, end) => end.map_or(0, |end| end.tenths().saturating_sub(10)),
    };
    tenths.into()
}

/// In whole numbers, so that every machine ranks alike.
fn sixteenths_of_log2(value: u32) -> u32 {
    let value = value + 16;
    let whole = value.ilog2();
    16 * whole + (value >> (whole - 4) & 15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_clues_and_higher_numbers_are_better() {
        let rated = |tenths| Best::Rating(Rating::from_tenths(tenths));
        assert!(Best::Clues(17) > Best::Clues(18) && rated(101) > rated(100));
        assert!(Best::Backtracks(23) > Best::Backtracks(22));
    }
}
