//! A drawn shape for the clues to stand on.

use std::str::FromStr;

use crate::vocabulary::{Cell, CellSet, Kind, Sheet, Square, SquareSet};

/// The cells that hold clues. As text it has a mark for each cell, row by row: `.` or `0` for no clue,
/// and any other character for a clue. White space is skipped, and so are lines that start with `//`.
/// That of a samurai may also have marks for the gaps between its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", String::from_iter(sheet.squares().map(|it| if clues.contains(it) { 'X' } else { '.' })))]
pub struct Pattern {
    pub(super) sheet: Sheet,
    pub(super) clues: SquareSet,
}

/// A text does not hold a mark for each cell of any grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "found {0} marks where 81 are wanted, or the cells of another size; write . or 0 for no clue, and X for a clue"
)]
pub struct ParsePatternError(usize);

impl Pattern {
    /// Its cells in a classic grid.
    pub(super) fn cells(self) -> CellSet {
        Cell::all().filter(|cell| self.clues.contains(Square::new(cell.index()))).collect()
    }
}

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, ParsePatternError> {
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let marks: Vec<char> =
            lines.flat_map(str::chars).filter(|mark| !mark.is_whitespace()).collect();
        let mut sheets = Kind::all_plain().map(Kind::sheet);
        let (sheet, marks) = (sheets.find_map(|sheet| Some((sheet, sheet.without_gaps(&marks)?))))
            .ok_or(ParsePatternError(marks.len()))?;
        let clues = sheet.squares().filter(|square| !matches!(marks[square.index()], '.' | '0'));
        Ok(Self { sheet, clues: clues.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_line_ends_and_comments_make_no_difference() {
        let plain = format!("X.#07{}", ".".repeat(76));
        let drawn = format!(
            "\u{feff}// a note\r\nX . # 0 7 . . . .\r\n{}",
            "0 0 0 . . . 0 0 0\r\n".repeat(8)
        );
        assert_eq!(drawn.parse::<Pattern>(), plain.parse());
        assert_eq!(
            plain.parse::<Pattern>().unwrap().to_string(),
            format!("X.X.X{}", ".".repeat(76))
        );
        assert_eq!(plain[1..].parse::<Pattern>(), Err(ParsePatternError(80)));
    }
}
