//! The canonical form: one spelling for each class of equivalent puzzles.
//!
//! Two puzzles are equivalent when a transform (see [`Transform`](crate::vocabulary::Transform)) turns
//! one into the other. Read a grid as an 81-digit number, with 0 for a blank. Of all transforms,
//! take those that make the puzzle's *solution* least; of those, one that makes its *clues* least.
//! The clues under that transform are the canonical form.
//!
//! That definition is a promise: no release changes it. The search in `least` only finds it fast.

mod blocks;
mod key;
mod key_set;
mod least;
mod nine;
mod second_row;
#[cfg(test)]
mod tests;

pub use blocks::Blocks;
pub use key::{GridKey, Key, key};
pub use key_set::{KeySet, Seen};

use crate::vocabulary::{Grid, Puzzle};

/// The canonical form of a puzzle. It is the same for two puzzles exactly when relabelling digits,
/// transposing, and permuting bands, stacks, and the rows and columns inside them turns one into
/// the other. No release changes it.
///
/// ```
/// use gridmill::{Solver, canonical};
///
/// let text = "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7....";
/// let upside_down: String = text.chars().rev().collect();
/// let mut solver = Solver::new();
/// let puzzle = solver.prove(&text.parse()?)?;
/// let disguise = solver.prove(&upside_down.parse()?)?;
/// assert_eq!(canonical(&puzzle), canonical(&disguise));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Grid {
    least::image(puzzle).clues()
}
