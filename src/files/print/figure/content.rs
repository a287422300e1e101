//! What a grid shows.

use crate::files::drawing::{Drawing, SHADE};
use crate::vocabulary::{ProvenSudoku, SquareSet, Sudoku};

pub struct Content {
    pub symbols: Sudoku,
    pub bold: SquareSet,
    pub drawing: Drawing,
}

impl Content {
    /// The clues alone.
    pub fn puzzle(clues: &Sudoku) -> Self {
        Self { symbols: clues.clone(), bold: clues.filled(), drawing: Drawing::of(clues.rules()) }
    }

    /// The solution. Its givens are bold. As a publisher's font may have no bold they are shaded too,
    /// unless the rules have a use for grey.
    pub fn answer(puzzle: &ProvenSudoku) -> Self {
        let Self { bold, mut drawing, .. } = Self::puzzle(puzzle.clues());
        if !drawing.has_grey() {
            drawing.tints.push((SHADE, bold));
        }
        Self { symbols: puzzle.solution().clone(), bold, drawing }
    }
}
