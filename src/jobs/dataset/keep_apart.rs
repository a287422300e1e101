//! What no two splits share.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::engines::classic::canon::{GridKey, Key};
use crate::runtime::named_enum;
use crate::vocabulary::ProvenSudoku;

named_enum! {
    /// What no two splits of a dataset share.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum KeepApart {
        /// No two splits share equivalent solutions, or near copies.
        #[default]
        Class = "class",
        /// No two splits share a solution, or near copies.
        Solution = "solution",
        /// No two splits share a puzzle.
        Puzzle = "puzzle",
    }
}

/// A hash of a value. Should two values share one, they are only kept together without need.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(value: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
    }

    /// Of the clues and the rules, as they stand.
    pub fn of_puzzle(puzzle: &ProvenSudoku) -> Self {
        Self::of(puzzle.clues())
    }

    /// Of the digits of the solution, as they stand.
    pub fn of_solution(puzzle: &ProvenSudoku) -> Self {
        Self::of(puzzle.solution().values())
    }
}

/// What a puzzle shares with those that repeat it: its class and, unless all of a class count as one
/// puzzle, its own text.
pub type Identity = (Key, Option<Fingerprint>);

impl KeepApart {
    /// What `puzzle`, whose class has this `key`, shares with all that must go to its split.
    pub(super) fn shared(self, puzzle: &ProvenSudoku, key: Key) -> GridKey {
        match self {
            Self::Class => key.grid(),
            Self::Solution => GridKey::hashed(Fingerprint::of_solution(puzzle).0.into()),
            Self::Puzzle => GridKey::hashed(Fingerprint::of_puzzle(puzzle).0.into()),
        }
    }

    pub(super) fn identity(self, puzzle: &ProvenSudoku, key: Key) -> Identity {
        (key, (self != Self::Class).then(|| Fingerprint::of_puzzle(puzzle)))
    }

    /// The puzzles that it keeps together, in words.
    pub(super) const fn kept_together(self) -> &'static str {
        match self {
            Self::Class => "puzzles with equivalent solutions",
            Self::Solution => "puzzles with the same solution",
            Self::Puzzle => "repeats of a puzzle",
        }
    }
}
