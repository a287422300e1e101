//! The workers' half of writing: from records to chunks.

use std::borrow::Borrow;
use std::io;

use super::compress::Compressor;
use super::document::RowMaker;
use super::{Compression, Format, Layout, csv, grid, jsonl, lines};
use crate::files::wording::Labels;
use crate::runtime::{Stop, tuned};
use crate::vocabulary::{Column, Date, Kind, Record};

/// Less text than this compresses badly on its own. The writer gathers it instead.
const SMALL_PIECE: usize = 8 << 10;

/// Some rows, made ready for the writer.
pub struct Chunk {
    pub rows: u64,
    pub(super) body: io::Result<Body>,
    /// The days and the kinds of the dated puzzles of a page.
    pub(super) days: Vec<(Date, Kind)>,
}

pub(super) enum Body {
    /// Bytes of the file.
    Ready(Vec<u8>),
    /// Text that is still to be compressed.
    Small(Vec<u8>),
    #[cfg(feature = "parquet")]
    Pages(super::parquet::Pages),
    Records(Vec<Record>),
}

/// Turns records into chunks. Each worker has its own.
pub struct Encoder {
    layout: Layout,
    compressor: Compressor,
    documents: RowMaker,
    /// The words of the column `prompt`, if the layout has that.
    prompt_words: Option<Labels>,
    /// The length of a row in the last chunk, rounded up, to size the next one.
    row_bytes: usize,
}

impl Encoder {
    /// An encoder for a file of this layout.
    pub fn new(layout: &Layout) -> Self {
        let compressor = Compressor::new(layout.compression);
        let prompt_words = layout.has(Column::Prompt).then(|| layout.labels());
        Self {
            layout: layout.clone(),
            compressor,
            documents: RowMaker::default(),
            prompt_words,
            row_bytes: 192,
        }
    }

    /// Once `stop` is raised, it writes the rows of a page quickly, without their hardest reasons.
    pub fn hurried_by(mut self, stop: &Stop) -> Self {
        self.documents.stop = stop.clone();
        self
    }

    /// The chunk of `records`, which may be owned or borrowed. An error shows when it is written.
    pub fn encode(&mut self, records: impl IntoIterator<Item: Borrow<Record>>) -> Chunk {
        let records = records.into_iter();
        let mut builder = self.builder(records.size_hint().0);
        records.for_each(|record| builder.push(record.borrow()));
        builder.finish()
    }

    /// The row of `record` in a text format, before any compression.
    pub fn text(&mut self, record: &Record) -> Vec<u8> {
        let mut builder = self.builder(1);
        builder.push(record);
        builder.text
    }

    /// Whether its format would have to solve a puzzle again whose record has no proof.
    pub fn needs_proof(&self) -> bool {
        matches!(self.layout.format, Format::Html | Format::Ipuz)
    }

    /// Starts a chunk of about `rows` rows. Adding them one by one spares moving the records,
    /// which takes as long as formatting them.
    pub fn builder(&mut self, rows: usize) -> ChunkBuilder<'_> {
        let bytes = if self.layout.format.is_text() { rows * self.row_bytes } else { 0 };
        let text = Vec::with_capacity(bytes);
        ChunkBuilder { encoder: self, rows: 0, text, records: Vec::new(), error: None }
    }

    /// The chunk of `rows` rows that are text already, each with its line end.
    pub fn verbatim(&mut self, text: Vec<u8>, rows: u64) -> Chunk {
        let body = if self.layout.compression != Compression::None && text.len() < SMALL_PIECE {
            Ok(Body::Small(text))
        } else {
            self.compressor.piece(text).map(Body::Ready)
        };
        Chunk { rows, body, days: Vec::new() }
    }
}

/// A chunk under way.
pub struct ChunkBuilder<'a> {
    encoder: &'a mut Encoder,
    rows: usize,
    text: Vec<u8>,
    /// The rows of a format that is not text.
    records: Vec<Record>,
    /// Why some row could not be written.
    error: Option<io::Error>,
}

impl ChunkBuilder<'_> {
    /// Adds one row.
    pub fn push(&mut self, record: &Record) {
        if let Some(words) = &self.encoder.prompt_words {
            let mut prompted = record.clone();
            prompted.prompt = Some(words.prompt(&record.puzzle));
            return self.push_whole(&prompted);
        }
        self.push_whole(record);
    }

    /// Adds a row with all its rules.
    #[inline(always)]
    fn push_whole(&mut self, record: &Record) {
        self.rows += 1;
        let layout = &self.encoder.layout;
        if let Some(wider) = layout.widened_for(record) {
            self.push_as(Some(&wider), record);
        } else if layout.lacks_rules(record.kind()) {
            let mut whole = record.clone();
            whole.spells_rules = true;
            self.push_as(None, &whole);
        } else {
            self.push_as(None, record);
        }
    }

    /// Adds a row in the file's layout, or in an `own` one.
    fn push_as(&mut self, own: Option<&Layout>, record: &Record) {
        let (out, layout) = (&mut self.text, own.unwrap_or(&self.encoder.layout));
        match layout.format {
            Format::Csv => tuned!(csv::push_row(out, layout, record)),
            Format::Lines => tuned!(lines::push_row(out, layout, record)),
            Format::Jsonl => jsonl::push_row(out, layout, record),
            Format::Grid => grid::push_row(out, layout, record),
            Format::Parquet | Format::Xlsx => self.records.push(record.clone()),
            Format::Json | Format::Ipuz | Format::Html => {
                self.error = self
                    .error
                    .take()
                    .or_else(|| self.encoder.documents.push_row(out, layout, record).err());
            }
        }
    }

    /// The chunk. An error shows when it is written.
    pub fn finish(self) -> Chunk {
        let Self { encoder, rows, text, records, error } = self;
        let body = match encoder.layout.format {
            format if format.is_text() => {
                encoder.row_bytes = text.len() / rows.max(1) + 8;
                return encoder.verbatim(text, rows as u64);
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                super::parquet::Pages::new(&encoder.layout, &records).map(Body::Pages)
            }
            Format::Json | Format::Ipuz | Format::Html => error.map_or(Ok(Body::Small(text)), Err),
            _ => Ok(Body::Records(records)),
        };
        Chunk { rows: rows as u64, body, days: std::mem::take(&mut encoder.documents.days) }
    }
}
