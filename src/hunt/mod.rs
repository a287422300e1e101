//! Neighbourhood search toward few clues or high ratings.

mod descent;
mod swaps;

pub(crate) use descent::descend;

/// How many puzzles have 17 clues, up to equivalence.
pub(crate) const SEVENTEENS: u64 = 49_158;
