//! The two halves of writing, and the chunks that pass between them.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::mem;

use super::compress::Compressor;
use super::xlsx::Workbook;
use super::{Compression, Format, Layout, csv, grid, jsonl, lines};
use crate::record::Record;

/// Less text than this compresses badly on its own. The writer gathers it instead.
const SMALL_PIECE: usize = 8 << 10;
/// How much of such text the writer gathers into one piece.
const GATHERED_PIECE: usize = 64 << 10;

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
        match self.layout.format {
            Format::Csv => self.text(records, |out, layout, record| {
                csv::push_row(out, layout.fields(record), layout.blank);
            }),
            Format::Lines => self.text(records, |out, layout, record| {
                lines::push_row(out, layout.fields(record), layout.blank);
            }),
            Format::Jsonl => self.text(records, jsonl::push_row),
            Format::Grid => self.text(records, grid::push_row),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                let records: Vec<_> = records.collect();
                let pages = super::parquet::Pages::new(&self.layout, &records);
                Chunk { rows: records.len() as u64, body: pages.map(Body::Pages) }
            }
            _ => {
                let records: Vec<_> = records.map(|record| record.borrow().clone()).collect();
                Chunk { rows: records.len() as u64, body: Ok(Body::Records(records)) }
            }
        }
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

    fn text(
        &mut self,
        records: impl Iterator<Item: Borrow<Record>>,
        push_row: impl Fn(&mut Vec<u8>, &Layout, &Record),
    ) -> Chunk {
        let mut text = Vec::with_capacity(records.size_hint().0 * self.row_bytes);
        let mut rows = 0;
        for record in records {
            push_row(&mut text, &self.layout, record.borrow());
            rows += 1;
        }
        self.row_bytes = text.len() / rows.max(1) + 8;
        self.verbatim(text, rows as u64)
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
        Self(Kind::Text(TextFile { out, compressor, gathered: Vec::new(), started: false }))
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
    started: bool,
}

impl<W: Write> TextFile<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.gathered.is_empty() {
            self.write_gathered()?;
        }
        self.started = true;
        self.out.write_all(bytes)
    }

    fn gather(&mut self, text: &[u8]) -> io::Result<()> {
        self.gathered.extend_from_slice(text);
        if self.gathered.len() < GATHERED_PIECE { Ok(()) } else { self.write_gathered() }
    }

    fn write_gathered(&mut self) -> io::Result<()> {
        let piece = self.compressor.piece(mem::take(&mut self.gathered))?;
        self.write(&piece)
    }

    fn finish(mut self) -> io::Result<()> {
        // A compressed file needs one piece even when it holds nothing.
        if !self.gathered.is_empty() || !self.started {
            self.write_gathered()?;
        }
        self.out.flush()
    }
}
