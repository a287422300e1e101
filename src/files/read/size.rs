//! The size of the grids that are looked for, and what a single cell of one may look like.

use std::ops::RangeInclusive;

use super::{Cells, Refusal};
use crate::engines::classic::solve::Solver;
use crate::vocabulary::{Alphabet, Cell, Grid, Kind};

/// In a 16x16 grid, `0` may be a blank or the first digit. It has this value until the whole grid tells.
const ZERO: u8 = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", kind.map_or_else(|| format!("{side}x{side}"), |kind| kind.to_string()))]
pub struct Size {
    pub side: usize,
    /// The rows of a box.
    pub band: usize,
    /// The plain kind that has it, if any does.
    pub kind: Option<Kind>,
}

/// What stands in the place of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// An empty field: a blank inside a grid, and nothing outside.
    Absent,
    /// A field with something that is no cell.
    Stray,
    /// A digit, or 0 for a blank.
    Value(u8),
    /// Pencil marks, with bit `n` for the digit `n`.
    Candidates(u32),
}

/// Whether `mark` stands between cells.
#[inline]
pub fn is_frame(mark: char) -> bool {
    mark.is_whitespace()
        || matches!(mark, '|' | '!' | '+' | ':' | ',' | ';' | '/' | '[' | ']' | '(' | ')')
        || matches!(mark, '{' | '}' | '"' | '\'' | '\u{2500}'..='\u{257F}')
}

/// What stands between the frames in `text`.
pub fn groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_frame).filter(|group| !group.is_empty())
}

/// `text` without the spaces, quotes and `="..."` that protect it from a spreadsheet.
#[inline]
pub fn unguard(text: &str) -> &str {
    text.trim_matches(|mark: char| {
        mark.is_whitespace()
            || matches!(mark, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
            || matches!(mark, '=' | '\u{FEFF}' | '\u{200B}')
    })
}

/// Whether `text` is how programs spell an empty field.
pub fn is_null(text: &str) -> bool {
    matches!(text, "" | "NA" | "NaN" | "nan" | "null" | "NULL" | "None")
}

impl Size {
    pub const CLASSIC: Self = Self { side: 9, band: 3, kind: Some(Kind::CLASSIC) };

    pub fn of(kind: Kind) -> Self {
        let plain = if kind.has_fault() { Kind::CLASSIC } else { kind.without_constraints() };
        Self { side: kind.sheet().side(), band: kind.box_shape().0, kind: Some(plain) }
    }

    /// The square sizes that are published.
    pub fn all() -> impl Iterator<Item = Self> {
        let squares = Kind::all_plain().filter(|&kind| kind != Kind::SAMURAI && !kind.has_fault());
        squares.map(Self::of).chain([Self { side: 25, band: 5, kind: None }])
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        self.kind == Some(kind)
    }

    #[inline]
    pub fn cells(self) -> usize {
        if self.is(Kind::SAMURAI) { Kind::SAMURAI.cells() } else { self.side * self.side }
    }

    /// The highest digit.
    #[inline]
    pub fn top(self) -> usize {
        if self.is(Kind::SAMURAI) || self.is(Kind::STARS_AND_STRIPES) { 9 } else { self.side }
    }

    /// The value of a cell: a digit or a letter, or 0 for any of the marks that stand for a blank.
    #[inline]
    pub fn value(self, mark: char) -> Option<u8> {
        let value = match mark {
            '0' if self.side == 16 => return Some(ZERO),
            'H'..='P' if self.side == 16 => return Some(mark as u8 - b'A' + 10),
            'S' | 's' | '*' | '★' if self.is(Kind::STARS_AND_STRIPES) => return Some(10),
            '0'..='9' => mark as u8 - b'0',
            'A'..='P' => mark as u8 - b'A' + 10,
            'a'..='g' if self.side <= 16 => mark as u8 - b'a' + 10,
            '.' | '-' | '_' | '*' | 'x' | 'X' | '?' | '·' => 0,
            _ => return None,
        };
        (usize::from(value) <= self.top()).then_some(value)
    }

    /// A field that holds one cell. Programs write `3.0` in a column that has empty fields.
    pub fn mark(self, field: &str) -> Mark {
        let field = unguard(field);
        let number = || {
            let number = field.parse::<f32>().ok().filter(|_| field.len() <= 4)?;
            (0..=self.top() as u8).find(|&value| f32::from(value) == number)
        };
        match field.parse().map_or_else(|_| number(), |mark| self.value(mark)) {
            Some(value) => Mark::Value(value),
            None if is_null(field) => Mark::Absent,
            None => Mark::Stray,
        }
    }

    /// The grid that all its `marks` make. Pencil marks are dropped only if nothing hangs on them.
    pub fn grid(self, marks: &[Mark]) -> Result<Cells, Refusal> {
        let values = marks.iter().map(|mark| match *mark {
            Mark::Stray => Err(Refusal::Stray),
            Mark::Value(value) => Ok(value),
            Mark::Absent | Mark::Candidates(_) => Ok(0),
        });
        let mut values = values.collect::<Result<Vec<_>, _>>()?;
        let mut kind = self.kind.ok_or(Refusal::Length(values.len(), Self::CLASSIC))?;
        if self.side == 16 {
            kind = kind.with_alphabet(settle_alphabet(&mut values)?);
        }
        let cells = Cells::new(kind, values);
        let Cells::Nine(grid) = cells else {
            let is_pencilled = marks.iter().any(|mark| matches!(mark, Mark::Candidates(_)));
            return if is_pencilled { Err(Refusal::Stray) } else { Ok(cells) };
        };
        let lists = Cell::all().zip(marks).filter_map(|(cell, mark)| match mark {
            Mark::Candidates(list) => Some((cell, *list)),
            _ => None,
        });
        let bit = |grid: &Grid, cell: Cell| 1 << grid.values()[cell.index()];
        let says_nothing = |(cell, list): (Cell, u32)| {
            cell.peers().into_iter().fold(list, |all, peer| all | bit(&grid, peer)) >> 1 == 0x1FF
        };
        let keeps = |solved: Grid| lists.clone().all(|(cell, list)| list & bit(&solved, cell) != 0);
        let is_idle = lists.clone().all(says_nothing) || solution(&grid).is_some_and(keeps);
        if is_idle { Ok(cells) } else { Err(Refusal::Sukaku) }
    }
}

/// Turns the values of a 16x16 grid into 1 to 16, whether it is written with `1` to `G`, `0` to `F`, or
/// `A` to `P`, and says which.
fn settle_alphabet(values: &mut [u8]) -> Result<Alphabet, Refusal> {
    let count =
        |range: RangeInclusive<u8>| values.iter().filter(|value| range.contains(value)).count();
    let (blanks, zeros, digits) = (count(0..=0), count(ZERO..=ZERO), count(1..=9));
    let is_lettered = digits == 0 && count(17..=25) > 0;
    let is_hexadecimal = zeros > 0 && (blanks > 0 || zeros == 16) && count(16..=25) == 0;
    if !is_lettered && count(17..=25) > 0 {
        return Err(Refusal::Stray);
    }
    for value in values {
        *value = match *value {
            ZERO => is_hexadecimal.into(),
            0 => 0,
            letter if is_lettered => letter - 9,
            other => other + u8::from(is_hexadecimal),
        };
    }
    Ok(if is_lettered {
        Alphabet::Letters
    } else if is_hexadecimal {
        Alphabet::Hexadecimal
    } else {
        Alphabet::Standard
    })
}

/// The solution, if there is exactly one. It settles what a file's form leaves open.
pub fn solution(grid: &Grid) -> Option<Grid> {
    Solver::new().prove(grid).ok().map(|puzzle| *puzzle.solution())
}
