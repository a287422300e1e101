//! The formats that hold their rows as JSON, between a head and a tail.

use std::io;

use super::{Format, Layout, ipuz, jsonl, page};
use crate::engines::Engine;
use crate::files::wording::Labels;
use crate::runtime::Stop;
use crate::vocabulary::{Record, Scale};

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
            _ => page::row(layout, record, engine, labels, &self.stop),
        };
        out.extend_from_slice(row.as_bytes());
        Ok(())
    }
}

/// What a document lacks so far.
pub(super) struct Document {
    format: Format,
    rows: u64,
    pub tail: String,
}

impl Document {
    /// The document of `layout`, and its head.
    pub fn new(layout: &Layout) -> (Self, String) {
        let (head, tail) = match layout.format {
            Format::Html => page::frame(&layout.labels()),
            Format::Json => ("[\n".into(), "\n]\n".into()),
            _ => (String::new(), "\n".into()),
        };
        (Self { format: layout.format, rows: 0, tail }, head)
    }

    /// What goes into the file for the `text` of so many more `rows`.
    pub fn admit<'a>(&mut self, text: &'a [u8], rows: u64) -> io::Result<&'a [u8]> {
        let is_first = self.rows == 0;
        self.rows += rows;
        TooManyRows::check(self.format, self.rows).map_err(io::Error::other)?;
        Ok(text.strip_prefix(SEPARATOR).filter(|_| is_first).unwrap_or(text))
    }
}
