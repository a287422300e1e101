//! One puzzle as its file has it.

use std::sync::Arc;
use std::{fmt, mem};

use crate::vocabulary::{AnyPuzzle, Blank, Column, Grid, Id, Kind, Record, VariantGrid};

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
    /// Its solution, if it is classic: a grid with no blanks.
    pub solution: Option<Grid>,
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
    /// Its clues and the solution that the file gives, if it is not classic.
    pub(super) variant: Option<Box<(VariantGrid, Option<VariantGrid>)>>,
}

static NO_DETAILS: Details = Details {
    claims: Claims { solution: None, clues: None, rating: None, level: None, technique: None },
    fields: Vec::new(),
    json_values: Vec::new(),
    text: None,
    answer: None,
    is_damaged: false,
    doubt: None,
    variant: None,
};

/// One puzzle as its file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The id that the file gives it, or else its number from 1. Bad records are counted too.
    pub id: Id,
    /// Where it starts.
    pub place: Place,
    /// Its clues. They may have any number of solutions. It is empty if there is a [`Entry::variant`].
    pub grid: Grid,
    pub(super) details: Option<Box<Details>>,
}

impl Entry {
    fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    /// Its clues and its rules, if it is not classic. A [`Reader`](super::Reader) gives such entries only
    /// after [`with_rules`](super::Reader::with_rules).
    #[inline]
    pub fn variant(&self) -> Option<&VariantGrid> {
        Some(&self.details.as_ref()?.variant.as_ref()?.0)
    }

    /// Its size and its variant.
    pub(crate) fn kind(&self) -> Kind {
        self.variant().map_or(Kind::CLASSIC, VariantGrid::kind)
    }

    /// Its clues in the form that any kind can have.
    pub(crate) fn general_grid(&self) -> VariantGrid {
        self.variant().cloned().unwrap_or_else(|| (&self.grid).into())
    }

    /// The same for the solution that the file gives.
    pub(crate) fn claimed_solution(&self) -> Option<VariantGrid> {
        match &self.details().variant {
            Some(variant) => variant.1.clone(),
            None => self.claims().solution.as_ref().map(VariantGrid::from),
        }
    }

    /// Whether the file gives another solution than that of `puzzle`.
    pub(crate) fn has_wrong_solution(&self, puzzle: &AnyPuzzle) -> bool {
        match puzzle {
            AnyPuzzle::Classic(puzzle) => {
                self.claims().solution.is_some_and(|it| it != *puzzle.solution())
            }
            AnyPuzzle::Variant(puzzle) => {
                self.claimed_solution().is_some_and(|it| it != *puzzle.solution())
            }
        }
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

    /// Which rule its clues break in plain sight, in words.
    pub(crate) fn clash(&self) -> Option<String> {
        self.general_grid().clash()
    }

    /// The puzzle on one line.
    pub(super) fn one_line(&self) -> String {
        self.variant()
            .map_or_else(|| self.grid.to_string(), |it| it.with_rules(Blank::Dot).to_string())
    }

    /// What the file says about it.
    pub fn claims(&self) -> &Claims {
        &self.details().claims
    }

    /// The names and values of its columns, other than the id and the puzzle.
    pub fn fields(&self) -> &[(Arc<str>, String)] {
        &self.details().fields
    }

    /// The value in its `family` column, unless that is missing or empty.
    #[inline]
    pub(crate) fn family(&self) -> Option<&str> {
        let is_family = |name: &str| name.trim().eq_ignore_ascii_case(Column::Family.name());
        let (_, value) = self.details.as_ref()?.fields.iter().find(|(name, _)| is_family(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Its line or row as it was written, with a line end. Documents, workbooks and Parquet have
    /// none, and a drawn grid gives its cells on one line.
    pub fn text(&self) -> Option<&str> {
        self.details().text.as_deref()
    }

    /// A record with its id, its clues, its family and its other columns. Claims are left behind.
    #[inline]
    pub fn into_record(self) -> Record {
        let family = self.family().map(String::from);
        let mut record = Record { family, ..Record::new(self.id, self.grid) };
        if let Some(details) = self.details {
            record.extra = details.fields;
            record.json_values = details.json_values;
            record.variant = details.variant.map(|variant| variant.0.into());
        }
        record
    }
}

/// Makes `record` what [`Entry::into_record`] would return, in place, which spares copying both.
/// `entry` loses its id and its other columns.
#[inline(always)]
pub fn refill(record: &mut Record, entry: &mut Entry) {
    let Record {
        id,
        puzzle,
        solution,
        solutions,
        grade,
        level,
        canonical,
        backtracks,
        family,
        link,
        extra,
        variant,
        json_values,
        proof,
    } = record;
    mem::swap(id, &mut entry.id);
    *puzzle = entry.grid;
    *solution = None;
    *solutions = None;
    *grade = None;
    *level = None;
    *canonical = None;
    *backtracks = None;
    *link = None;
    *family = entry.family().map(String::from);
    *variant = entry.variant().cloned().map(Box::from);
    proof.0 = None;
    match &mut entry.details {
        Some(details) => {
            *extra = mem::take(&mut details.fields);
            *json_values = mem::take(&mut details.json_values);
        }
        None => extra.clear(),
    }
}
