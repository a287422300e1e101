//! What a grid shows.

use crate::files::drawing::{DEEP_SHADE, Drawing, SHADE};
use crate::files::print::Wordoku;
use crate::vocabulary::{ProvenSudoku, SquareSet, Sudoku};

pub struct Content {
    pub symbols: Sudoku,
    pub bold: SquareSet,
    pub drawing: Drawing,
    /// The letter of each digit, in a wordoku.
    pub letters: Option<String>,
}

impl Content {
    /// The clues alone.
    pub fn puzzle(clues: &Sudoku) -> Self {
        Self {
            symbols: clues.clone(),
            bold: clues.filled(),
            drawing: Drawing::of(clues.rules()),
            letters: None,
        }
    }

    /// The same in the letters of a `word`, if there is one.
    pub fn spelled(self, word: Option<&Wordoku>) -> Self {
        Self { letters: word.map(|it| it.letters.clone()), ..self }
    }

    /// The solution. Its givens are bold. As a publisher's font may have no bold they are shaded too,
    /// unless the rules have a use for grey. In a wordoku the `word` is shaded instead.
    pub fn answer(puzzle: &ProvenSudoku, word: Option<&Wordoku>) -> Self {
        let Self { bold, mut drawing, .. } = Self::puzzle(puzzle.clues());
        match word {
            Some(word) if drawing.has_grey() => drawing.tints.push((DEEP_SHADE + SHADE, word.line)),
            Some(word) => drawing.tints.push((DEEP_SHADE, word.line)),
            None if drawing.has_grey() => {}
            None => drawing.tints.push((SHADE, bold)),
        }
        Self { symbols: puzzle.solution().clone(), bold, drawing, letters: None }.spelled(word)
    }
}
