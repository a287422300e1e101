//! One puzzle as its file has it.

use std::sync::Arc;
use std::{fmt, mem};

use crate::vocabulary::{Column, Id, ProvenSudoku, Record, Sudoku};

/// Where something stands in a file. It prints as `puzzles.txt: line 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(super) part: Arc<Part>,
    /// From 1; 0 stands for the whole file.
    pub(super) line: u64,
}

/// A file, or one sheet of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub(super) name: String,
    /// What its lines are called.
    pub(super) unit: &'static str,
}

impl Place {
    /// The name of the file, and in a workbook that of the sheet.
    pub fn file(&self) -> &str {
        &self.part.name
    }

    /// The line or row, from 1. It is `None` for something said of the whole file.
    pub fn line(&self) -> Option<u64> {
        (self.line > 0).then_some(self.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file())?;
        self.line().map_or(Ok(()), |line| write!(f, ": {} {line}", self.part.unit))
    }
}

/// What a file says about a puzzle. None of it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// Its solution: a grid with no blanks.
    pub solution: Option<Sudoku>,
    /// Its number of clues.
    pub clues: Option<String>,
    /// Its rating, on the file's own scale, with a point for a decimal comma.
    pub rating: Option<String>,
    /// Its level.
    pub level: Option<String>,
    /// Its hardest technique.
    pub technique: Option<String>,
}

/// Something in a record that may stand for a rule which was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Rules in sentences.
    Prose,
    /// A word or a mark, as a message calls it. A classic puzzle must have one solution without it.
    Sign(String),
}

/// All that an entry may have beyond its cells. It is boxed so that a plain line stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub(super) claims: Claims,
    pub(super) fields: Vec<(Arc<str>, String)>,
    /// The names of those `fields` that are JSON other than a string.
    pub(super) json_values: Vec<Arc<str>>,
    pub(super) text: Option<String>,
    /// The answer that is to be marked.
    pub(super) answer: Option<String>,
    /// Whether its solution could not be read.
    pub(super) is_damaged: bool,
    pub(super) doubt: Option<Doubt>,
}

static NO_DETAILS: Details = Details {
    claims: Claims { solution: None, clues: None, rating: None, level: None, technique: None },
    fields: Vec::new(),
    json_values: Vec::new(),
    text: None,
    answer: None,
    is_damaged: false,
    doubt: None,
};

/// One puzzle as its file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The id that the file gives it, or else its number from 1. Bad records are counted too.
    pub id: Id,
    /// Where it starts.
    pub place: Place,
    /// Its clues, with their rules. They may have any number of solutions.
    pub grid: Sudoku,
    pub(super) details: Option<Box<Details>>,
}

impl Entry {
    fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    /// Whether the file gives another solution than that of `puzzle`.
    pub(crate) fn has_wrong_solution(&self, puzzle: &ProvenSudoku) -> bool {
        self.claims().solution.as_ref().is_some_and(|it| it.values() != puzzle.solution().values())
    }

    /// The text in its column of answers, if one was named.
    pub(crate) fn answer(&self) -> Option<&str> {
        self.details().answer.as_deref()
    }

    /// Whether a part of its record could not be read, which was reported.
    pub(crate) fn is_damaged(&self) -> bool {
        self.details().is_damaged
    }

    /// Whether its record has words or marks that may hold a rule which was not read, such as the
    /// `ruleset` of an f-puzzles file. If the puzzle has no solution, several, or another than its
    /// file gives, that rule is the likely cause.
    pub fn has_rules_in_prose(&self) -> bool {
        self.details().doubt.is_some()
    }

    /// What the file says about it.
    pub fn claims(&self) -> &Claims {
        &self.details().claims
    }

    /// The names and values of its columns, other than the id and the puzzle.
    pub fn fields(&self) -> &[(Arc<str>, String)] {
        &self.details().fields
    }

    /// The value that its file has in this `column`, unless that is missing or empty.
    #[inline]
    pub(crate) fn given(&self, column: Column) -> Option<&str> {
        let is_it = |name: &str| name.trim().eq_ignore_ascii_case(column.name());
        let (_, value) = self.details.as_ref()?.fields.iter().find(|(name, _)| is_it(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Its line or row as it was written, with a line end. Documents, workbooks and Parquet have
    /// none, and a drawn grid gives its cells on one line.
    pub fn text(&self) -> Option<&str> {
        self.details().text.as_deref()
    }

    /// A record with its id, its clues, its family, its date and its other columns. Claims are left behind.
    #[inline]
    pub fn into_record(self) -> Record {
        let family = self.given(Column::Family).map(String::from);
        let date = self.given(Column::Date).map(String::from);
        let mut record = Record::new(self.id, self.grid);
        record.family = family;
        record.date = date;
        if let Some(details) = self.details {
            record.extra = details.fields;
            record.json_values = details.json_values;
        }
        record
    }
}

/// Makes `record` what [`Entry::into_record`] would return, in place, which spares copying both.
/// `entry` loses its id and its other columns.
#[inline(always)]
pub fn refill(record: &mut Record, entry: &mut Entry) {
    record.reset(&entry.grid);
    record.family = entry.given(Column::Family).map(String::from);
    record.date = entry.given(Column::Date).map(String::from);
    mem::swap(&mut record.id, &mut entry.id);
    if let Some(details) = &mut entry.details {
        record.extra = mem::take(&mut details.fields);
        record.json_values = mem::take(&mut details.json_values);
    }
}

impl AsRef<Sudoku> for Entry {
    #[inline]
    fn as_ref(&self) -> &Sudoku {
        &self.grid
    }
}
