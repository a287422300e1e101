//! What a file holds, and how it is written.

use std::sync::Arc;

use super::{Compression, Format, Kept, RulesPlace};
use crate::files::FileError;
use crate::files::wording::Labels;
use crate::vocabulary::{Blank, Column, Field, Id, Levels, Rating, Record};

/// Where the values of one column of a file come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// One of gridmill's columns.
    Column(Column),
    /// The user's column of this name in [`Record::extra`].
    Extra(Arc<str>),
    /// The same, where that is a whole number.
    ExtraNumber(Arc<str>),
    /// The same text in every row.
    Constant(String),
}

/// The type of a column's values, for formats and loaders that must be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// A whole number.
    Integer,
    /// A rating.
    Decimal,
    /// Anything else.
    Text,
}

/// One column of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// What the header calls it.
    pub name: String,
    /// What it holds.
    pub source: Source,
}

impl Heading {
    /// `column` under another name.
    pub fn renamed(column: Column, name: &str) -> Self {
        Self { name: name.into(), source: Source::Column(column) }
    }

    /// The value of this name in [`Record::extra`].
    pub fn extra(name: &str) -> Self {
        Self { name: name.into(), source: Source::Extra(name.into()) }
    }

    /// Its value for `record`.
    #[inline(always)]
    pub fn field<'a>(&'a self, record: &'a Record) -> Field<'a> {
        match &self.source {
            Source::Column(column) => record.field(*column),
            Source::Extra(name) => extra(record, name).map_or(Field::Empty, Field::Text),
            Source::ExtraNumber(name) => extra_number(record, name),
            Source::Constant(text) => Field::Text(text),
        }
    }
}

fn extra<'a>(record: &'a Record, name: &Arc<str>) -> Option<&'a str> {
    Some(&record.extra.iter().find(|(key, text)| key == name && !text.is_empty())?.1)
}

#[cold]
fn extra_number(record: &Record, name: &Arc<str>) -> Field<'static> {
    extra(record, name).and_then(|text| text.parse().ok()).map_or(Field::Empty, Field::Number)
}

impl From<Column> for Heading {
    fn from(column: Column) -> Self {
        Self::renamed(column, column.name())
    }
}

/// The number of `id`, if a column of [`ValueType::Integer`] can hold it.
pub fn integer_id(id: &Id) -> Option<u64> {
    match *id {
        Id::Number(number) if i64::try_from(number).is_ok() => Some(number),
        _ => None,
    }
}

/// What a file holds, and how it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Its format.
    pub format: Format,
    /// Its compression. Only text takes one.
    pub compression: Compression,
    /// Its columns, in order.
    pub headings: Vec<Heading>,
    /// Whether CSV starts with the names of the columns.
    pub header: bool,
    /// What stands for a blank cell.
    pub blank: Blank,
    /// Whether ids are known to be other than numbers. Parquet otherwise finds out as it goes.
    pub text_ids: bool,
    /// Where the columns of rules go that its puzzles need.
    pub rules_place: RulesPlace,
    /// Which of the input's columns it takes.
    pub kept: Kept,
    /// A page's hints give no reason that rates above this.
    pub hardest_hint: Option<Rating>,
    /// The words of a page or a prompt, unless they are English, and the levels whose titles it shows.
    pub labels: Option<Labels>,
    pub levels: Option<Levels>,
    /// What stands at the top of a page, and at its foot.
    pub title: Option<String>,
    pub credit: Option<String>,
}

impl Layout {
    /// These columns under their own names, with dots for blanks and no compression.
    pub fn new(format: Format, columns: &[Column]) -> Self {
        Self {
            format,
            compression: Compression::None,
            headings: columns.iter().copied().map(Heading::from).collect(),
            header: true,
            blank: Blank::Dot,
            text_ids: false,
            rules_place: RulesPlace::AroundPuzzle,
            kept: Kept::Nothing,
            hardest_hint: None,
            labels: None,
            levels: None,
            title: None,
            credit: None,
        }
    }

    pub fn labels(&self) -> Labels {
        self.labels.clone().unwrap_or_default()
    }

    pub(super) fn title_of(&self, level: &str) -> Option<&str> {
        self.levels.as_ref()?.named(level).ok()?.title()
    }

    /// Refuses a format that holds only puzzles, for rows that are something else.
    pub fn require_table(&self) -> Result<(), FileError> {
        let is_table = !matches!(self.format, Format::Grid | Format::Ipuz | Format::Html);
        if is_table { Ok(()) } else { Err(FileError::NotATable(self.format)) }
    }

    pub fn has(&self, column: Column) -> bool {
        self.headings.iter().any(|heading| heading.source == Source::Column(column))
    }

    /// The columns that a record must have filled in.
    pub fn columns(&self) -> Vec<Column> {
        let column = |heading: &Heading| match heading.source {
            Source::Column(column) => Some(column),
            Source::Extra(_) | Source::ExtraNumber(_) | Source::Constant(_) => None,
        };
        // These two formats hold the solution whatever the columns are.
        let is_solved = matches!(self.format, Format::Html | Format::Ipuz);
        let solution = is_solved.then_some(Column::Solution);
        self.headings.iter().filter_map(column).chain(solution).collect()
    }

    /// Where the id stands among the columns.
    #[cfg(feature = "parquet")]
    pub fn place_of_id(&self) -> Option<usize> {
        self.headings.iter().position(|heading| heading.source == Source::Column(Column::Id))
    }

    /// The type of the values under `heading`.
    pub fn value_type(&self, heading: &Heading) -> ValueType {
        use Column::*;
        match heading.source {
            Source::Column(Id) if !self.text_ids => ValueType::Integer,
            Source::Column(Solutions | Clues | Effort | Backtracks) | Source::ExtraNumber(_) => {
                ValueType::Integer
            }
            Source::Column(Rating | Pearl | Diamond) => ValueType::Decimal,
            _ => ValueType::Text,
        }
    }

    /// The values of `record`, in the order of the columns.
    #[inline(always)]
    pub fn fields<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = Field<'a>> {
        self.headings.iter().map(|heading| heading.field(record))
    }

    /// The text that stands before the first row.
    pub(crate) fn preamble(&self) -> Vec<u8> {
        let mut text = Vec::new();
        if self.format == Format::Csv && self.header {
            super::csv::push_header(&mut text, self);
        }
        text
    }
}
