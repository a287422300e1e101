//! What a hunt is after, and which puzzles promise to lead there.

use std::cmp::Ordering;

use super::hardness::hardness;
use super::trials::at_depth_two;
use crate::engines::classic::carve::DraftPuzzle;
use crate::engines::classic::solve::{Candidates, Lane};
use crate::vocabulary::{Band, CellSet, Puzzle, Rating};

/// Below this the cheap measure says little, and pulls a hunt past its range.
const MEASURED_FROM: Rating = Rating::from_tenths(85);
/// From here up, deep walks reach a rating sooner than a hunt from random puzzles does.
const DEEP_FROM: Rating = Rating::from_tenths(105);
/// What the better deep walks come to.
const DEEP_RATING: Rating = Rating::from_tenths(110);
/// What most puzzles rate that trials of depth two cannot solve.
const DEEPEST_RATING: Rating = Rating::from_tenths(116);
/// What such a puzzle gains in the queue: as much as half a point of its parent's rating.
const DEPTH_BONUS: u32 = 16 * 5;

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
    /// The rating up to which a hunt for `count` puzzles starts from deep walks, if it does. Without a count, it is
    /// after the hardest that it can find.
    pub(crate) fn deep_aim(self, count: Option<u64>) -> Option<Rating> {
        let Self::Rating(Band { low, high }) = self else { return None };
        match (high, count) {
            (Some(high), _) if high < DEEP_RATING => None,
            (None, None) => low.max(Some(DEEPEST_RATING)),
            _ => low.filter(|&low| low >= DEEP_FROM),
        }
    }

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
    let promise = 16 * parent_merit + 3 * sixteenths_of_log2(hardness(lane, puzzle).await);
    if parent_merit < DEEP_RATING.tenths().into() {
        return promise;
    }
    let left = at_depth_two(lane, Candidates::of(puzzle.clues())).await;
    if left.is_some_and(|left| left.total() > 81) { promise + DEPTH_BONUS } else { promise }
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
    fn only_hunts_for_the_top_start_from_deep_walks() {
        let aim = |band: &str, count| {
            Target::Rating(band.parse().unwrap()).deep_aim(count).map(Rating::tenths)
        };
        assert_eq!([aim("9.5-", None), aim("11.8-", None)], [Some(116), Some(118)]);
        assert_eq!([aim("11.2-", Some(1)), aim("10.5-11.0", None)], [Some(112), Some(105)]);
        assert_eq!(
            [aim("10.0-", Some(100)), aim("10.5-10.9", None), aim("9-11.5", None)],
            [None; 3]
        );
    }

    #[test]
    fn fewer_clues_and_higher_numbers_are_better() {
        let rated = |tenths| Best::Rating(Rating::from_tenths(tenths));
        assert!(Best::Clues(17) > Best::Clues(18) && rated(101) > rated(100));
        assert!(Best::Backtracks(23) > Best::Backtracks(22));
    }
}
