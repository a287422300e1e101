//! The canonical form, packed small. The key of a classic puzzle is no hash: it loses nothing, so equal keys prove that
//! two puzzles are equivalent.
//!
//! ```text
//!   1 2 3 4 5 6 7 8 9    always the same
//!   c c c c c c c c c    one of 15 rows: its class               4 bits
//!   # # # # # # # # .
//!   : : : : : : : : :    each column's other seven digits,
//!   # # # # # # # # .    as one of 7! orders; the last column
//!   . . . . . . . . .    follows from the rest              8 x 13 bits
//! ```
//!
//! That is 108 bits for the solution. A puzzle adds the 81 bits of its clue pattern.

use super::least::{self, Image};
use crate::vocabulary::Puzzle;

const SOLUTION_BITS: u32 = 4 + 8 * 13;

/// Stands for a class of equivalent puzzles, in 24 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u64; 3]);

/// Stands for a class of equivalent solved grids, in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridKey([u64; 2]);

/// The key that two puzzles share exactly when they are equivalent.
pub fn key(puzzle: &Puzzle) -> Key {
    let image = least::image(puzzle);
    let low = solution_bits(&image) | (image.pattern >> 64) << SOLUTION_BITS;
    Key([low as u64, (low >> 64) as u64, image.pattern as u64])
}

impl GridKey {
    /// The key of a grid that is not classic, from a hash of it.
    pub fn hashed(hash: u128) -> Self {
        Self([hash as u64, (hash >> 64) as u64 & ((1 << (SOLUTION_BITS - 64)) - 1)])
    }

    /// 32 well-mixed bits of it, the same on every machine.
    pub fn digest(self) -> u32 {
        Key([self.0[0], self.0[1], 0]).digest() as u32
    }
}

impl Key {
    /// The key of a puzzle of another kind, from the key of its solution and a hash of all of it. Its
    /// top bit tells it from any classic one.
    pub fn hashed(GridKey([low, high]): GridKey, puzzle: u128) -> Self {
        let above = ((puzzle >> 64) as u64) << (SOLUTION_BITS - 64) | 1 << 63;
        Self([low, high | above, puzzle as u64])
    }

    /// 64 well-mixed bits of it, the same on every machine.
    pub(crate) fn digest(self) -> u64 {
        self.0.into_iter().fold(0, |digest, word| crate::runtime::scramble(digest ^ word))
    }

    /// The key that two puzzles share exactly when their solutions are equivalent.
    pub fn grid(self) -> GridKey {
        GridKey([self.0[0], self.0[1] & ((1 << (SOLUTION_BITS - 64)) - 1)])
    }
}

fn solution_bits(image: &Image) -> u128 {
    // The Lehmer code of each column: a digit counts the smaller ones below it.
    let mut ranks = [0_u16; 8];
    for row in 2..8 {
        for (column, rank) in ranks.iter_mut().enumerate() {
            let digit = image.rows[row].at(column);
            let below =
                image.rows[row + 1..].iter().map(|lower| u16::from(lower.at(column) < digit));
            *rank = *rank * (9 - row as u16) + below.sum::<u16>();
        }
    }
    ranks.iter().fold(u128::from(image.class), |bits, &rank| bits << 13 | u128::from(rank))
}
