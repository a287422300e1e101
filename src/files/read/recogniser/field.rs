//! A whole grid in one field or word: reading it, and naming the damage when it cannot be read.

use super::{loose, samurai};
use crate::files::read::declared::has_link;
use crate::files::read::{Cells, Mark, Refusal, Size, excerpt, groups, is_frame, is_null, unguard};
use crate::vocabulary::{Grid, Kind};

/// A spreadsheet keeps this many digits of a number, or a few less, and makes zeros of the rest.
const SPREADSHEET_DIGITS: usize = 15;
/// A shorter text may be the cells of a small grid by chance.
const SHORTEST: usize = 36;
/// The digits of the largest 64-bit seed or id.
const LONGEST_NUMBER: usize = 20;

/// What a field seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Other,
    /// Meant to be a grid, but unreadable.
    Damaged,
    /// A grid with blanks.
    Puzzle,
    /// A grid without.
    Full,
    /// A text with a puzzle somewhere in it, such as a prompt.
    Inside,
    /// A link that has a puzzle packed in it, with its rules.
    Link,
}

impl Size {
    pub fn look(self, text: &str) -> Look {
        match self.resembles(text).then(|| self.parse(text)) {
            Some(Ok(grid)) if grid.is_full() => Look::Full,
            Some(Ok(_)) => Look::Puzzle,
            _ if has_link(text) => Look::Link,
            _ if loose::puzzle_inside(self, text).is_some() => Look::Inside,
            Some(Err(_)) => Look::Damaged,
            None => Look::Other,
        }
    }

    /// A text with this many cells is meant to be a grid, even if some are lost.
    fn most_cells(self) -> usize {
        self.cells() * 5 / 8
    }

    /// Whether `text` is meant to be a grid, if perhaps one of another size.
    pub fn resembles(self, text: &str) -> bool {
        if text.len() < SHORTEST.min(self.most_cells()) {
            return is_huge_number(unguard(text));
        } else if self.plain(text).is_some() {
            return true;
        }
        let (mut cells, mut others, mut has_digit) = (0, 0, false);
        for mark in text.chars().filter(|&mark| !is_frame(mark)) {
            match mark {
                // What typing and word processors make of blanks.
                '…' => cells += 3,
                'O' | 'o' | '–' | '—' => cells += 1,
                _ if self.value(mark).is_some() => cells += 1,
                _ if others > self.cells() * 9 => return false,
                _ => others += 1,
            }
            has_digit |= mark.is_ascii_digit();
        }
        let is_rule = !has_digit && (text.contains("---") || !text.contains('.'));
        let is_most = cells >= self.most_cells() && others * 8 <= cells;
        !is_rule
            && (is_most || has_digit && (size_of(text).is_some() || self.listed(text).is_some()))
    }

    /// Whether `text` has the clues of a puzzle, whatever has become of its blanks.
    pub fn has_clues(self, text: &str) -> bool {
        let signs = || text.chars().filter(|&mark| !is_frame(mark)).map(|mark| self.value(mark));
        let (clues, count) = (signs().filter(|&it| it > Some(0)).count(), signs().count());
        clues >= 2 * self.side - 1
            && (count > LONGEST_NUMBER && clues == count
                || text.len() >= SHORTEST && self.strays(text).len() < 3
                || text.len() >= self.cells() && signs().flatten().count() * 2 > count)
    }

    /// The first three different characters of `text` that are neither cells nor frames.
    pub fn strays(self, text: &str) -> Vec<char> {
        let mut strays = Vec::new();
        for mark in text.chars().filter(|&mark| !is_frame(mark) && self.value(mark).is_none()) {
            strays.extend((strays.len() < 3 && !strays.contains(&mark)).then_some(mark));
        }
        strays
    }

    #[inline]
    fn plain(self, text: &str) -> Option<Cells> {
        Grid::from_ascii(text.as_bytes().try_into().ok().filter(|_| self.side == 9)?)
            .map(Cells::Nine)
    }

    /// The marks of a list that has a number or a null for each cell.
    fn listed(self, text: &str) -> Option<Vec<Mark>> {
        let marks =
            groups(text).map(|group| Some(self.mark(group)).filter(|&it| it != Mark::Stray));
        marks.collect::<Option<Vec<_>>>().filter(|marks| marks.len() == self.cells())
    }

    /// The grid in `text`: its cells, bare or in even groups, or the pencil marks of each.
    #[inline]
    pub fn parse(self, text: &str) -> Result<Cells, Refusal> {
        self.plain(text).map_or_else(|| self.parse_unusual(unguard(text)), Ok)
    }

    fn parse_unusual(self, text: &str) -> Result<Cells, Refusal> {
        let cells = self.cells();
        if text.is_empty() {
            return Err(Refusal::Missing);
        } else if is_huge_number(text) || (text.len() != cells && self.is_rounded(text)) {
            return Err(Refusal::Numeric(excerpt(text)));
        } else if let Some(marks) = self.listed(text) {
            return self.grid(&marks);
        } else if let Some(stray) = self.stray(text) {
            return Err(size_of(text).map_or(stray, |other| Refusal::Length(other.cells(), self)));
        }
        let values = Vec::from_iter(text.chars().filter_map(|mark| self.value(mark)));
        let is_number = !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        match values.len() {
            // Otherwise a number that stands before 80 cells would pass for the first of 81.
            count if count == cells && !is_even(groups(text)) => Err(Refusal::Uneven(count)),
            count if count == cells => {
                self.grid(&Vec::from_iter(values.into_iter().map(Mark::Value)))
            }
            count if self.is(Kind::SAMURAI) && count == self.side * self.side => {
                Ok(Cells::new(Kind::SAMURAI, samurai::without_gaps(&values)?))
            }
            count if count == cells * self.side && self.side == 9 => self
                .grid(&values.chunks(self.side).map(pencil_marks).collect::<Result<Vec<_>, _>>()?),
            count
                if (self.most_cells()..cells).contains(&count)
                    && is_number
                    && text.contains('0') =>
            {
                Err(Refusal::LeadingZeros(count, cells))
            }
            count => Err(Refusal::Length(count, self)),
        }
    }

    /// The first character of `text` that is neither a cell nor a frame.
    pub fn stray(self, text: &str) -> Option<Refusal> {
        let mut marks = (1..).zip(text.chars());
        let (column, found) = marks.find(|&(_, it)| !is_frame(it) && self.value(it).is_none())?;
        Some(Refusal::Character { column, found, size: self })
    }

    /// Whether `text` is a long number with only zeros after the digits that a spreadsheet keeps.
    /// It may be a grid too, but one of so few clues that it cannot be a puzzle.
    #[inline]
    fn is_rounded(self, text: &str) -> bool {
        let digits = text.trim_end_matches('0');
        (1..=SPREADSHEET_DIGITS + 1).contains(&digits.len())
            && text.len() >= self.most_cells().max(SHORTEST + 1)
            && !digits.starts_with('0')
            && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The puzzle in a field that may have been through a spreadsheet.
    #[inline]
    pub fn parse_field(self, text: &str) -> Result<Cells, Refusal> {
        if self.is_rounded(text) { Err(Refusal::Numeric(excerpt(text))) } else { self.parse(text) }
    }

    /// The solution that `text` claims. An empty field claims none.
    pub fn parse_solution(self, text: &str) -> Result<Option<Cells>, Refusal> {
        if is_null(text.trim()) || text.trim() == "-" {
            return Ok(None);
        }
        let grid = self.parse_field(text).map_err(Refusal::in_solution)?;
        if grid.is_full() { Ok(Some(grid)) } else { Err(Refusal::SolutionUnfinished) }
    }
}

/// The size of which `text` has exactly the cells.
fn size_of(text: &str) -> Option<Size> {
    let marks = text.chars().filter(|&mark| !is_frame(mark));
    let count = marks.clone().count();
    Size::all().find(|it| it.cells() == count && marks.clone().all(|mark| it.value(mark).is_some()))
}

/// Whether `text` is like `3.81E+75`. A hash like `333347782e79` is not.
fn is_huge_number(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        matches!(mantissa.as_bytes(), [b'0'..=b'9', rest @ ..]
            if exponent.starts_with('+') || matches!(rest, [] | [b'.' | b',', ..]))
            && mantissa.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
            && exponent.parse().is_ok_and(|exponent: u32| (40..=81).contains(&exponent))
    })
}

/// Whether the cells come in groups of one length: singly, or in threes, rows or bands.
pub fn is_even<'a>(groups: impl Iterator<Item = &'a str>) -> bool {
    let mut lengths = groups.map(|group| group.chars().count());
    lengths.next().is_some_and(|first| lengths.all(|length| length == first))
}

/// The cell that has digit `n` in its `n`th place, if that is a candidate. A lone one is a clue.
fn pencil_marks(places: &[u8]) -> Result<Mark, Refusal> {
    let in_place = (1..).zip(places).all(|(digit, &mark)| mark == 0 || mark == digit);
    let list = places.iter().fold(0u32, |list, digit| list | 1 << digit) & !1;
    match list.count_ones() {
        1 if in_place => Ok(Mark::Value(list.trailing_zeros() as u8)),
        2.. if in_place => Ok(Mark::Candidates(list)),
        _ => Err(Refusal::PencilMarks),
    }
}
