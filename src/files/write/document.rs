//! The formats that hold their rows as JSON, between a head and a tail.

use std::collections::HashSet;
use std::io;

use super::{Format, Layout, ipuz, jsonl, page};
use crate::engines::Engine;
use crate::files::wording::Labels;
use crate::runtime::Stop;
use crate::vocabulary::{Date, Kind, Record, Scale};

/// What stands before every row but the first.
const SEPARATOR: &[u8] = b",\n";

/// A file has more puzzles than its format holds.
#[derive(Debug, thiserror::Error)]
#[error("{}", match format {
    Format::Ipuz => "an ipuz file holds one puzzle; write one at a time, or end the name with .json".into(),
    _ => format!("a page holds up to {most} puzzles; split them among several pages"),
})]
pub struct TooManyRows {
    format: Format,
    most: u64,
}

impl TooManyRows {
    pub fn check(format: Format, rows: u64) -> Result<(), Self> {
        format
            .most_rows()
            .filter(|&most| rows > most)
            .map_or(Ok(()), |most| Err(Self { format, most }))
    }
}

/// One worker's means to write the rows of a document.
#[derive(Default)]
pub(super) struct RowMaker {
    tools: Option<Box<(Engine, Labels)>>,
    pub stop: Stop,
    /// The days and the kinds of the dated puzzles in the chunk under way.
    pub days: Vec<(Date, Kind)>,
}

impl RowMaker {
    pub fn push_row(
        &mut self,
        out: &mut Vec<u8>,
        layout: &Layout,
        record: &Record,
    ) -> io::Result<()> {
        out.extend_from_slice(SEPARATOR);
        if layout.format == Format::Json {
            jsonl::push_row(out, layout, record);
            out.pop();
            return Ok(());
        }
        let (engine, labels) = &mut **self
            .tools
            .get_or_insert_with(|| (Engine::new(Scale::Se), layout.labels()).into());
        let row = match layout.format {
            Format::Ipuz => ipuz::document(record, engine)?,
            _ => {
                let field = record.date.as_deref().filter(|field| Date::is_meant_by(field));
                let date = field.map(|field| date_of(record, field)).transpose()?;
                self.days.extend(date.map(|date| (date, record.kind())));
                page::row(layout, record, date, engine, labels, &self.stop)
            }
        };
        out.extend_from_slice(row.as_bytes());
        Ok(())
    }
}

fn date_of(record: &Record, field: &str) -> io::Result<Date> {
    Date::in_field(field).map_err(|cause| {
        io::Error::other(format!("puzzle {} has the date {field:.40?}; {cause}", record.id))
    })
}

/// What a document lacks so far.
pub(super) struct Document {
    format: Format,
    rows: u64,
    days: HashSet<(Date, Kind)>,
    pub tail: String,
}

impl Document {
    /// The document of `layout`, and its head.
    pub fn new(layout: &Layout) -> (Self, String) {
        let (head, tail) = match layout.format {
            Format::Html => page::frame(layout),
            Format::Json => ("[\n".into(), "\n]\n".into()),
            _ => (String::new(), "\n".into()),
        };
        (Self { format: layout.format, rows: 0, days: HashSet::new(), tail }, head)
    }

    /// Notes the `days` of some more rows. A second puzzle of one kind on one day is refused.
    pub fn take_days(&mut self, days: &[(Date, Kind)]) -> io::Result<()> {
        match days.iter().find(|&&day| !self.days.insert(day)) {
            Some((date, kind)) => Err(io::Error::other(format!(
                "two {kind} puzzles have the date {date}; give one of them another day"
            ))),
            None => Ok(()),
        }
    }

    /// What goes into the file for the `text` of so many more `rows`.
    pub fn admit<'a>(&mut self, text: &'a [u8], rows: u64) -> io::Result<&'a [u8]> {
        let is_first = self.rows == 0;
        self.rows += rows;
        TooManyRows::check(self.format, self.rows).map_err(io::Error::other)?;
        Ok(text.strip_prefix(SEPARATOR).filter(|_| is_first).unwrap_or(text))
    }
}
