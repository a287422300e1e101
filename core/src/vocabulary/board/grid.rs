//! 81 cells, each blank or holding a digit.

use std::str::FromStr;

use derive_more::{Debug, Display};

use super::{Cell, CellSet, Digit, DigitSet, House};

/// 81 cells, each blank or holding a digit. Nothing is known about its solutions: a grid that is
/// proven to have exactly one is a [`Puzzle`](super::Puzzle).
///
/// As text it is 81 characters, row by row, with `.` for a blank. Parsing also takes `0`.
///
/// ```
/// use gridmill::{Cell, Digit, Grid};
///
/// let mut grid: Grid = "0".repeat(81).parse()?;
/// grid.set(Cell::at(0, 2), Digit::new(7));
/// assert!(grid.to_string().starts_with("..7......"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{}", String::from_utf8_lossy(&self.to_ascii(Blank::Dot)))]
pub struct Grid([u8; 81]);

/// The character that stands for a blank cell in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// `.`
    #[default]
    Dot,
    /// `0`
    Zero,
}

impl FromStr for Blank {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "." => Ok(Self::Dot),
            "0" => Ok(Self::Zero),
            _ => Err("a blank is . or 0"),
        }
    }
}

crate::deserialize_by_parsing!(Blank);

impl Blank {
    #[inline]
    #[doc(hidden)]
    pub const fn byte(self) -> u8 {
        match self {
            Self::Dot => b'.',
            Self::Zero => b'0',
        }
    }
}

/// A digit that stands twice in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("the digit {digit} is repeated in {house}")]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The house that holds it twice.
    pub house: House,
}

/// Why a text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseGridError {
    /// The text holds this many cells instead of 81.
    #[error("found {0} cells where 81 are wanted")]
    Length(usize),
    /// The text holds something that is neither a digit nor a blank.
    #[error("column {column} holds {found:?}, which is neither a digit nor a blank")]
    Character {
        /// Where it stands, counted in characters from 1.
        column: usize,
        /// The character.
        found: char,
    },
}

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values in reading order, 0 for a blank; `None` if any is above 9.
    #[inline(always)]
    pub fn from_values(values: [u8; 81]) -> Option<Self> {
        (values.iter().fold(0, |top, &value| value.max(top)) <= 9).then_some(Self(values))
    }

    /// Its values in reading order, 0 for a blank.
    #[inline(always)]
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in `cell`, if there is one.
    #[inline(always)]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes a digit or a blank into `cell`.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::value);
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.0.iter().map(|&value| u8::from(value != 0)).sum::<u8>().into()
    }

    /// The cells that hold a digit.
    #[inline]
    #[doc(hidden)]
    pub fn filled(&self) -> CellSet {
        let (words, last) = self.0.as_chunks::<8>();
        let mut bits = u128::from(last[0] != 0) << 80;
        for (n, word) in words.iter().enumerate() {
            // Adding 0x7F carries into the top bit of each byte that is not zero, and the
            // multiplication gathers those eight bits into the top byte.
            let nonzero =
                (u64::from_le_bytes(*word) + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080;
            bits |= u128::from(nonzero.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * n);
        }
        CellSet::from_bits(bits)
    }

    /// Its digits with their cells, in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.filled()
            .into_iter()
            .map(|cell| (cell, Digit::from_index(usize::from(self.0[cell.index()] - 1))))
    }

    /// This grid with every cell outside `keep` blanked.
    #[inline]
    #[doc(hidden)]
    pub fn only(&self, keep: CellSet) -> Self {
        let (mut grid, keep) = (*self, keep.bits().to_le_bytes());
        for (eight, keep) in grid.0.chunks_mut(8).zip(keep) {
            // A mask in place of a branch, since that vectorises.
            for (place, value) in eight.iter_mut().enumerate() {
                *value &= if keep & 1 << place == 0 { 0 } else { !0 };
            }
        }
        grid
    }

    /// The cells in which the two grids differ.
    #[doc(hidden)]
    pub fn differences(&self, other: &Self) -> CellSet {
        Self(std::array::from_fn(|n| u8::from(self.0[n] != other.0[n]))).filled()
    }

    /// The first digit that stands twice in a house, looking at rows, then columns, then boxes.
    pub(crate) fn clash(&self) -> Option<Clash> {
        let kinds = [House::of_row, House::of_column, House::of_box];
        kinds.into_iter().flat_map(|kind| (0..9).map(kind)).find_map(|house| {
            let mut seen = DigitSet::EMPTY;
            let mut digits = house.cells().into_iter().filter_map(|cell| self.get(cell));
            let digit = digits.find(|&digit| {
                let repeated = seen.contains(digit);
                seen.insert(digit);
                repeated
            })?;
            Some(Clash { digit, house })
        })
    }

    /// Its 81 characters.
    #[inline(always)]
    #[doc(hidden)]
    pub fn to_ascii(self, blank: Blank) -> [u8; 81] {
        let (blank, mut text) = (blank.byte(), self.0);
        for byte in &mut text {
            *byte = if *byte == 0 { blank } else { b'0' + *byte };
        }
        text
    }

    /// The grid of 81 characters that are all digits or dots. It has no branch per cell.
    #[inline(always)]
    #[doc(hidden)]
    pub fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        Self::is_ascii(text).then(|| Self::of_checked_ascii(text))
    }

    /// Whether `text` is all digits and dots.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_ascii(text: &[u8; 81]) -> bool {
        text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
    }

    /// The grid of a text that has passed [`Self::is_ascii`].
    #[inline(always)]
    #[doc(hidden)]
    pub fn of_checked_ascii(text: &[u8; 81]) -> Self {
        let mut values = *text;
        for byte in &mut values {
            *byte = byte.saturating_sub(b'0').min(9);
        }
        Self(values)
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        if let Some(grid) = text.as_bytes().try_into().ok().and_then(Self::from_ascii) {
            return Ok(grid);
        }
        Err(match (1..).zip(text.chars()).find(|&(_, c)| c != '.' && !c.is_ascii_digit()) {
            Some((column, found)) => ParseGridError::Character { column, found },
            None => ParseGridError::Length(text.len()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str =
        "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7...5";

    #[test]
    fn text_round_trips_with_either_blank() {
        let grid: Grid = TEXT.parse().unwrap();
        assert_eq!(grid.to_string(), TEXT);
        assert_eq!(TEXT.replace('.', "0").parse(), Ok(grid));
        assert_eq!(grid.filled(), Cell::all().filter(|&cell| grid.get(cell).is_some()).collect());
        assert_eq!(grid.clue_count(), grid.filled().len());
    }

    #[test]
    fn bad_text_names_its_fault() {
        assert_eq!(TEXT[1..].parse::<Grid>(), Err(ParseGridError::Length(80)));
        let error = TEXT.replacen('9', "O", 1).parse::<Grid>();
        assert_eq!(error, Err(ParseGridError::Character { column: 3, found: 'O' }));
    }

    #[test]
    fn a_clash_names_the_digit_and_the_house() {
        let grid: Grid = TEXT.replacen('9', "1", 1).parse().unwrap();
        assert_eq!(grid.clash().unwrap().to_string(), "the digit 1 is repeated in row 1");
        assert_eq!(TEXT.parse::<Grid>().unwrap().clash(), None);
    }
}
