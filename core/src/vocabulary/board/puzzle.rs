//! A grid that is proven to have exactly one solution.

use super::Grid;

/// Clues that are proven to have exactly one solution, together with that solution. Only a
/// solver or the factory makes one, and only a `Puzzle` can be graded or printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle {
    clues: Grid,
    solution: Grid,
}

/// Why a grid is not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// Its clues contradict each other.
    #[error("has no solution")]
    NoSolution,
    /// Its clues leave a choice.
    #[error("has more than one solution")]
    ManySolutions,
}

impl Puzzle {
    /// The caller has shown that `solution` is the only solution of `clues`.
    #[inline]
    #[doc(hidden)]
    pub fn proven(clues: Grid, solution: Grid) -> Self {
        debug_assert_eq!(solution.only(clues.filled()), clues);
        debug_assert_eq!(solution.clue_count(), 81);
        Self { clues, solution }
    }

    /// The grid that the player is given.
    #[inline]
    pub const fn clues(&self) -> &Grid {
        &self.clues
    }

    /// Its only solution.
    #[inline]
    pub const fn solution(&self) -> &Grid {
        &self.solution
    }
}
