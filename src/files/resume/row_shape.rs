//! What the rows of a layout look like as text.

use super::ResumeError;
use crate::files::write::{Format, Layout, grid_lines};
use crate::vocabulary::{Column, Grid, Kind};

/// How wide a drawn grid is.
const DRAWN_WIDTH: usize = 25;

pub struct RowShape {
    /// How many lines a row has, and how many stand before the first.
    pub(super) lines: u64,
    header_lines: u64,
    /// Whether a row also has line ends inside its quotes.
    has_quoted_lines: bool,
    /// What stands before the id and after it, if a row starts with its id.
    around_id: Option<(&'static [u8], &'static [u8])>,
    starts_with_a_name: bool,
    /// The columns that hold grids.
    grids: Vec<Column>,
    kind: Kind,
}

impl RowShape {
    pub fn new(layout: &Layout, kind: Kind) -> Self {
        let mut columns = layout.columns();
        let around_id: (&[u8], &[u8]) = match layout.format {
            Format::Jsonl => (b"{\"id\":", b",}"),
            Format::Grid => (b"# id=", b" \n"),
            _ => (b"", b", \n"),
        };
        let around_id = (columns.first() == Some(&Column::Id)).then_some(around_id);
        let names =
            [Column::Level, Column::Technique, Column::Techniques, Column::Family, Column::Prompt];
        let starts_with_a_name =
            !kind.is_classic() || columns.first().is_some_and(|first| names.contains(first));
        let has_quoted_lines = layout.format == Format::Csv && columns.contains(&Column::Prompt);
        columns.retain(|it| matches!(it, Column::Puzzle | Column::Solution | Column::Canonical));
        let lines = if layout.format == Format::Grid { grid_lines(kind) } else { 1 };
        let header_lines = u64::from(!layout.preamble().is_empty());
        Self {
            lines,
            header_lines,
            has_quoted_lines,
            around_id,
            starts_with_a_name,
            grids: columns,
            kind,
        }
    }

    /// The error for a file whose row after the first `rows` is not the run's.
    pub fn foreign(&self, rows: u64) -> ResumeError {
        ResumeError::Foreign(self.header_lines + rows * self.lines + 1)
    }

    /// Whether `start`, which ends on a line end, stops inside a field.
    pub(super) fn is_open(&self, start: &[u8]) -> bool {
        self.has_quoted_lines && memchr::memchr_iter(b'"', start).count() % 2 == 1
    }

    /// Whether `row` could be that of `id`, at a glance.
    pub(super) fn admits(&self, id: u64, row: &[u8]) -> bool {
        let has_id = |(before, after): (&[u8], &[u8])| {
            let mut digits = itoa::Buffer::new();
            let rest = row.strip_prefix(before)?.strip_prefix(digits.format(id).as_bytes())?;
            rest.first().filter(|byte| after.contains(byte)).map(drop)
        };
        row.len() >= (self.kind.cells() + 1) * self.grids.len()
            && !row.ends_with(b"\r\n")
            && self.around_id.is_none_or(|around| has_id(around).is_some())
    }

    /// Whether a row could break off after `start`, at a glance.
    pub(super) fn admits_start(&self, start: &[u8]) -> bool {
        let is_first = |byte: &u8| byte.is_ascii_digit() || b".{#".contains(byte);
        !start.contains(&b'\r') && (self.starts_with_a_name || start.first().is_none_or(is_first))
    }

    /// Whether the rows hold classic puzzles, which [`Self::puzzle`] can find.
    pub fn has_puzzles(&self) -> bool {
        self.kind.is_classic() && self.grids.contains(&Column::Puzzle)
    }

    /// The puzzle of `row`, if it has one where it should.
    pub fn puzzle(&self, row: &[u8]) -> Option<Grid> {
        let (row, is_cell) = (str::from_utf8(row).ok()?, |mark| matches!(mark, '0'..='9' | '.'));
        let place =
            self.grids.iter().position(|&column| column == Column::Puzzle && self.has_puzzles())?;
        if self.lines == 1 {
            let mut grids = row.split(|mark| !is_cell(mark)).filter(|word| word.len() == 81);
            return grids.nth(place)?.parse().ok();
        }
        let drawn = row.lines().skip(1).flat_map(|line| line.chars().take(DRAWN_WIDTH));
        String::from_iter(drawn.filter(|&mark| is_cell(mark))).parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write::Encoder;
    use crate::vocabulary::{Blank, Record};

    #[test]
    fn the_puzzle_is_found_among_the_other_grids() {
        let [puzzle, other] = ["12.", "345"].map(|it| it.repeat(27).parse::<Grid>().unwrap());
        let mut record = Record::new(1, puzzle);
        record.solution = Some(other.into());
        record.canonical = Some(other);
        let columns = [Column::Canonical, Column::Id, Column::Solution, Column::Puzzle];
        for format in [Format::Csv, Format::Lines, Format::Jsonl, Format::Grid] {
            let layout = Layout { blank: Blank::Zero, ..Layout::new(format, &columns) };
            let row = Encoder::new(&layout).text(&record);
            assert_eq!(
                RowShape::new(&layout, Kind::CLASSIC).puzzle(&row),
                Some(puzzle),
                "{format}"
            );
        }
    }
}
