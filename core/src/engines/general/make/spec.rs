//! What one puzzle must be.

use super::singles_solver::Singles;
use crate::engines::general::grade::HIGHEST_PATTERN;
use crate::engines::general::lanes::Logic;
use crate::vocabulary::{
    Audience, Band, Goal, Kind, Rating, Request, Setting, SquareSet, Symmetry, Technique,
};

/// A larger puzzle that is erased as far as it goes is too hard to be fun.
const MOST_CELLS_TO_SEARCH: usize = 81;

/// Everything that one puzzle must be. The plan has checked that the parts fit together.
#[derive(Clone, Debug)]
pub struct VariantSpec {
    pub kind: Kind,
    /// Each puzzle draws one of these.
    pub targets: Vec<ClueTarget>,
    pub clues: ClueAim,
    /// The symmetry of the items, unless that is the one of the clues.
    pub layout: Option<Symmetry>,
    pub pattern: Option<SquareSet>,
    pub minimal: bool,
    pub balanced: bool,
    pub goal: Option<Goal>,
}

/// What the count of a target means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueAim {
    /// It only suits the puzzle.
    Usual,
    /// A puzzle must have just that many.
    Exact,
    /// A puzzle comes as near to it as erasing can.
    Nearest,
}

#[derive(Clone, Copy, Debug)]
pub struct ClueTarget {
    /// Erasing stops at so many.
    pub clues: usize,
    pub symmetry: Symmetry,
    /// Whether a puzzle must need each of its rules. Many clues can rule that out.
    pub needs_rules: bool,
}

impl ClueTarget {
    pub fn new(clues: usize, symmetry: Symmetry) -> Self {
        Self { clues, symmetry, needs_rules: true }
    }
}

impl VariantSpec {
    /// Its goal, or else the one that keeps a puzzle within a player's reach. With neither, any puzzle will do.
    pub(super) fn working_goal(&self) -> Option<Goal> {
        let has_count = self.clues != ClueAim::Usual && self.kind.cells() <= MOST_CELLS_TO_SEARCH;
        let patterns =
            Goal { rating: Band { low: None, high: Some(HIGHEST_PATTERN) }, ..Goal::default() };
        self.goal.or((!self.minimal && !has_count).then_some(patterns))
    }

    /// Whether its puzzles come by erasing clues, and not by a walk or by adding marks.
    pub(super) fn is_carved(&self) -> bool {
        self.pattern.is_none() && !self.kind.needs_no_clues() && !self.kind.has_bonds()
    }

    /// The top of the ratings that it takes.
    pub(super) fn ceiling(&self) -> Rating {
        self.working_goal().and_then(|goal| goal.rating.high).unwrap_or(Rating::MAX)
    }

    /// The foot of those.
    pub(super) fn floor(&self) -> Rating {
        self.goal.and_then(|goal| goal.rating.low).unwrap_or(Rating::ZERO)
    }

    /// Whether every puzzle that patterns alone solve is too easy.
    pub(super) fn is_beyond_patterns(&self) -> bool {
        self.floor() >= HIGHEST_PATTERN.minus(4)
    }

    /// The steps by which a solution is shown to be the only one.
    pub(super) fn steps(&self) -> Request {
        let avoid = self.goal.map(|goal| goal.avoid).unwrap_or_default();
        Request { up_to: Some(self.ceiling().min(HIGHEST_PATTERN)), avoid, path: false }
    }

    /// What the items of a puzzle are laid for, after so many `tries` at it.
    pub(super) fn setting(&self, target: ClueTarget, tries: u64) -> Setting {
        let audience = if Some(self.ceiling()) < Technique::HiddenSingle.band().high {
            Audience::Beginner
        } else if self.floor() > Technique::NakedSingle.lowest() {
            Audience::Expert
        } else {
            Audience::Anyone
        };
        // Only a walk or a growth can fail for its layout, and one takes as long as several fills.
        let tries = if self.kind.needs_no_clues() || self.kind.has_bonds() { 4 * tries } else { 0 };
        Setting {
            kind: self.kind,
            symmetry: self.layout.unwrap_or(target.symmetry),
            audience,
            tries,
        }
    }

    /// The singles that it allows.
    pub(super) fn singles(&self) -> Option<Singles> {
        let naked = Technique::NakedSingle;
        let avoids_naked = self.steps().avoid.contains(naked);
        Singles::up_to(if avoids_naked {
            self.ceiling().min(naked.lowest().minus(1))
        } else {
            self.ceiling()
        })
    }

    /// The most that the lanes may deduce, if they may take all singles.
    pub(super) fn logic(&self) -> Option<Logic> {
        use Technique::*;
        let allows = |techniques: &[Technique]| {
            techniques
                .iter()
                .all(|&it| it.lowest() <= self.ceiling() && !self.steps().avoid.contains(it))
        };
        let ladder = [
            (Logic::Singles, &[NakedSingle][..]),
            (Logic::Intersections, &[Pointing, NonConsecutive, Claiming]),
            (Logic::Pairs, &[NakedPair, HiddenPair]),
        ];
        ladder.into_iter().take_while(|(_, techniques)| allows(techniques)).last().map(|it| it.0)
    }
}
