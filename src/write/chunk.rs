//! The two halves of writing, and the chunks that pass between them.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

use super::compress::Compressor;
use super::xlsx::Workbook;
use super::{Compression, Format, Layout, csv, grid, jsonl, lines};
use crate::record::Record;

/// Less text than this compresses badly on its own. The writer gathers it instead.
const SMALL_PIECE: usize = 8 << 10;
/// How much of such text the writer gathers into one piece.
const GATHERED_PIECE: usize = 64 << 10;
/// Rows that come further apart than this are not gathered, so that a kill loses few of them.
const PATIENCE: Duration = Duration::from_secs(2);

/// Some rows, made ready for the writer.
pub struct Chunk {
    rows: u64,
    body: io::Result<Body>,
}

enum Body {
    /// Bytes of the file.
    Ready(Vec<u8>),
    /// Text that is still to be compressed.
    Small(Vec<u8>),
    #[cfg(feature = "parquet")]
    Pages(super::parquet::Pages),
    Records(Vec<Record>),
}

impl Chunk {
    /// How many rows it holds.
    pub fn rows(&self) -> u64 {
        self.rows
    }
}

/// Turns records into chunks. Each worker has its own.
pub struct Encoder {
    layout: Layout,
    compressor: Compressor,
    /// The length of a row in the last chunk, rounded up, to size the next one.
    row_bytes: usize,
}

impl Encoder {
    /// An encoder for a file of this layout.
    pub fn new(layout: &Layout) -> Self {
        let compressor = Compressor::new(layout.compression);
        Self { layout: layout.clone(), compressor, row_bytes: 192 }
    }

    /// The chunk of `records`, which may be owned or borrowed. A fault shows when it is written.
    pub fn encode(&mut self, records: impl IntoIterator<Item: Borrow<Record>>) -> Chunk {
        let records = records.into_iter();
        let mut draft = self.draft(records.size_hint().0);
        records.for_each(|record| draft.push(record.borrow()));
        draft.finish()
    }

    /// Starts a chunk of about `rows` rows. Adding them one by one spares moving the records,
    /// which takes as long as formatting them.
    pub fn draft(&mut self, rows: usize) -> Draft<'_> {
        let bytes = if self.layout.format.is_text() { rows * self.row_bytes } else { 0 };
        Draft { encoder: self, rows: 0, text: Vec::with_capacity(bytes), records: Vec::new() }
    }

    /// The chunk of `rows` rows that are text already, each with its line end.
    pub fn verbatim(&mut self, text: Vec<u8>, rows: u64) -> Chunk {
        let small = self.layout.compression != Compression::None && text.len() < SMALL_PIECE;
        let body = if small {
            Ok(Body::Small(text))
        } else {
            self.compressor.piece(text).map(Body::Ready)
        };
        Chunk { rows, body }
    }
}

/// A chunk under way.
pub struct Draft<'a> {
    encoder: &'a mut Encoder,
    rows: usize,
    text: Vec<u8>,
    /// The rows of a format that is not text.
    records: Vec<Record>,
}

impl Draft<'_> {
    /// Adds one row.
    pub fn push(&mut self, record: &Record) {
        let (out, layout) = (&mut self.text, &self.encoder.layout);
        self.rows += 1;
        match layout.format {
            Format::Csv => csv::push_row(out, layout, record),
            Format::Lines => lines::push_row(out, layout, record),
            Format::Jsonl => jsonl::push_row(out, layout, record),
            Format::Grid => grid::push_row(out, layout, record),
            Format::Parquet | Format::Xlsx => self.records.push(record.clone()),
        }
    }

    /// The chunk. A fault shows when it is written.
    pub fn finish(self) -> Chunk {
        let Self { encoder, rows, text, records } = self;
        let body = match encoder.layout.format {
            format if format.is_text() => {
                encoder.row_bytes = text.len() / rows.max(1) + 8;
                return encoder.verbatim(text, rows as u64);
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                super::parquet::Pages::new(&encoder.layout, &records).map(Body::Pages)
            }
            _ => Ok(Body::Records(records)),
        };
        Chunk { rows: rows as u64, body }
    }
}

/// Writes chunks in the order in which it gets them. The file is whole only after `finish`.
pub struct ChunkWriter<W: Write + Send>(Kind<W>);

enum Kind<W: Write + Send> {
    Text(TextFile<W>),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::File<W>>),
    Xlsx(Box<Workbook<W>>),
}

impl<W: Write + Send> ChunkWriter<W> {
    /// Starts a file of this layout, with its header.
    pub fn new(out: W, layout: &Layout) -> io::Result<Self> {
        match layout.format {
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Ok(Self(Kind::Parquet(super::parquet::File::new(out, layout)?.into())))
            }
            Format::Xlsx => Ok(Self(Kind::Xlsx(Workbook::new(out, layout)?.into()))),
            format if format.is_text() => {
                let mut writer = Self::continuing(out, layout);
                writer.write(Encoder::new(layout).verbatim(layout.preamble(), 0))?;
                Ok(writer)
            }
            format => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("this gridmill was built without the {format} feature"),
            )),
        }
    }

    /// Goes on with a text file that has its header already.
    pub fn continuing(out: W, layout: &Layout) -> Self {
        let compressor = Compressor::new(layout.compression);
        Self(Kind::Text(TextFile { out, compressor, gathered: Vec::new(), written: None }))
    }

    /// Adds the rows of `chunk`, which an encoder of the same layout made.
    pub fn write(&mut self, chunk: Chunk) -> io::Result<()> {
        match (&mut self.0, chunk.body?) {
            (Kind::Text(file), Body::Ready(bytes)) => file.write(&bytes),
            (Kind::Text(file), Body::Small(text)) => file.gather(&text),
            #[cfg(feature = "parquet")]
            (Kind::Parquet(file), Body::Pages(pages)) => file.write(pages),
            (Kind::Xlsx(book), Body::Records(records)) => book.write(&records),
            _ => Err(io::Error::other("the rows were made for another format")),
        }
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Kind::Text(file) => file.finish(),
            #[cfg(feature = "parquet")]
            Kind::Parquet(file) => file.finish(),
            Kind::Xlsx(book) => book.finish(),
        }
    }
}

/// Text, plain or compressed. Every write to `out` ends on a whole row.
struct TextFile<W> {
    out: W,
    compressor: Compressor,
    gathered: Vec<u8>,
    /// When something was last written.
    written: Option<Instant>,
}

impl<W: Write> TextFile<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.gathered.is_empty() {
            self.write_gathered()?;
        }
        self.written = Some(Instant::now());
        self.out.write_all(bytes)
    }

    fn gather(&mut self, text: &[u8]) -> io::Result<()> {
        self.gathered.extend_from_slice(text);
        let is_due = self.written.is_none_or(|then| then.elapsed() > PATIENCE);
        if is_due || self.gathered.len() >= GATHERED_PIECE { self.write_gathered() } else { Ok(()) }
    }

    fn write_gathered(&mut self) -> io::Result<()> {
        let piece = self.compressor.piece(mem::take(&mut self.gathered))?;
        self.write(&piece)
    }

    fn finish(mut self) -> io::Result<()> {
        // A compressed file needs one piece even when it holds nothing.
        if !self.gathered.is_empty() || self.written.is_none() {
            self.write_gathered()?;
        }
        self.out.flush()
    }
}
