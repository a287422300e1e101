//! What one puzzle must be.

use crate::engines::general::grade::HIGHEST_PATTERN;
use crate::vocabulary::{Goal, Kind, Rating, Request, SquareSet, Symmetry};

/// Everything that one puzzle must be. The plan has checked that the parts fit together.
#[derive(Clone, Debug)]
pub struct VariantSpec {
    pub kind: Kind,
    /// Each puzzle draws one of these.
    pub targets: Vec<ClueTarget>,
    /// Whether a puzzle must have just the clues of its target. Else those only suit it.
    pub is_exact: bool,
    pub pattern: Option<SquareSet>,
    pub minimal: bool,
    pub balanced: bool,
    pub goal: Option<Goal>,
}

#[derive(Clone, Copy, Debug)]
pub struct ClueTarget {
    /// Erasing stops at so many.
    pub clues: usize,
    pub symmetry: Symmetry,
}

impl VariantSpec {
    /// The top of the ratings that it takes.
    pub(super) fn ceiling(&self) -> Rating {
        self.goal.and_then(|goal| goal.rating.high).unwrap_or(Rating::MAX)
    }

    /// Whether every puzzle that patterns alone solve is too easy.
    pub(super) fn is_beyond_patterns(&self) -> bool {
        self.goal.is_some_and(|goal| goal.rating.low >= Some(HIGHEST_PATTERN.minus(4)))
    }

    /// The steps by which a solution is shown to be the only one.
    pub(super) fn logic(&self) -> Request {
        let avoid = self.goal.map(|goal| goal.avoid).unwrap_or_default();
        Request { up_to: Some(self.ceiling().min(HIGHEST_PATTERN)), avoid, path: false }
    }
}
