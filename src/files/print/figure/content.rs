//! What a grid shows.

use crate::vocabulary::{Decoration, ProvenSudoku, SquareSet, Sudoku};

/// How much ink a shaded cell gets, of 255. That is 13%, and a press needs 10% for an even tint.
pub const SHADE: u8 = 33;
/// The ink of diagonals that cross shaded windows.
pub const DEEP_SHADE: u8 = 72;

pub struct Content {
    pub symbols: Sudoku,
    pub bold: SquareSet,
    /// The ink of some cells. A later tint covers an earlier one.
    pub tints: Vec<(u8, SquareSet)>,
}

impl Content {
    /// The clues alone.
    pub fn puzzle(clues: &Sudoku) -> Self {
        Self {
            symbols: clues.clone(),
            bold: clues.filled(),
            tints: tints(&clues.rules().decorations()),
        }
    }

    /// The solution. Its givens are bold. As a publisher's font may have no bold they are shaded too,
    /// unless the rules have a use for grey.
    pub fn answer(puzzle: &ProvenSudoku) -> Self {
        let decorations = puzzle.clues().rules().decorations();
        let (bold, mut tints) = (puzzle.clues().filled(), tints(&decorations));
        if !decorations.iter().any(|it| matches!(it, Decoration::Shade(_) | Decoration::Sign(..))) {
            tints.push((SHADE, bold));
        }
        Self { symbols: puzzle.solution().clone(), bold, tints }
    }
}

/// The shades among `decorations`, each deeper than the one before.
fn tints(decorations: &[Decoration]) -> Vec<(u8, SquareSet)> {
    let shade =
        |it: &Decoration| if let Decoration::Shade(squares) = it { Some(*squares) } else { None };
    [SHADE, DEEP_SHADE].into_iter().zip(decorations.iter().filter_map(shade)).collect()
}
