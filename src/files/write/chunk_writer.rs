//! The one writer's half of the work: putting ready chunks into a file.

use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

use super::compress::Compressor;
use super::document::Document;
use super::encoder::Body;
use super::xlsx::Workbook;
use super::{Chunk, CutCells, Encoder, Format, Layout};
use crate::runtime::{Stop, Stopped};

/// How much text from small chunks is gathered into one piece.
const GATHERED_PIECE: usize = 64 << 10;
/// Rows that come further apart than this are not gathered, so that a kill loses few of them.
const PATIENCE: Duration = Duration::from_secs(2);

/// Writes chunks in the order in which it gets them. The file is whole only after `finish`.
pub struct ChunkWriter<W: Write + Send>(Kind<W>);

enum Kind<W: Write + Send> {
    Text(TextFile<W>),
    Document(TextFile<W>, Document),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::ParquetFile<W>>),
    Xlsx(Box<Workbook<W>>),
}

impl<W: Write + Send> ChunkWriter<W> {
    /// Starts a file of this layout, with its header.
    pub fn new(out: W, layout: &Layout) -> io::Result<Self> {
        match layout.format {
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Ok(Self(Kind::Parquet(super::parquet::ParquetFile::new(out, layout)?.into())))
            }
            Format::Xlsx => Ok(Self(Kind::Xlsx(Workbook::new(out, layout)?.into()))),
            Format::Json | Format::Ipuz | Format::Html => {
                let ((document, head), mut file) =
                    (Document::new(layout), TextFile::new(out, layout));
                file.gathered = head.into();
                Ok(Self(Kind::Document(file, document)))
            }
            format if format.is_text() => {
                let mut writer = Self::continuing(out, layout);
                // Even with no header, since a compressed file needs at least one piece.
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
        Self(Kind::Text(TextFile::new(out, layout)))
    }

    /// Adds the rows of `chunk`, which an encoder of the same layout made.
    pub fn write(&mut self, chunk: Chunk) -> io::Result<()> {
        match (&mut self.0, chunk.body?) {
            (Kind::Text(file), Body::Ready(bytes)) => file.write(&bytes),
            (Kind::Text(file), Body::Small(text)) => file.gather(&text),
            (Kind::Document(file, document), Body::Small(text)) => {
                document.take_days(&chunk.days)?;
                file.gather(document.admit(&text, chunk.rows)?)
            }
            #[cfg(feature = "parquet")]
            (Kind::Parquet(file), Body::Pages(pages)) => file.write(pages),
            (Kind::Xlsx(book), Body::Records(records)) => book.write(&records),
            _ => Err(io::Error::other("the rows were made for another format")),
        }
    }

    /// Whether some of the rows that it was given are not in the file yet.
    pub fn is_holding_rows(&self) -> bool {
        !matches!(&self.0, Kind::Text(file) if file.gathered.is_empty())
    }

    /// The texts that were too long for the format.
    pub fn cut_cells(&self) -> Option<CutCells> {
        if let Kind::Xlsx(book) = &self.0 { book.cut_cells() } else { None }
    }

    /// Ends the file. Only a large workbook takes long over that, and `stop` gives it up.
    pub fn finish(self, stop: &Stop) -> io::Result<Result<(), Stopped>> {
        match self.0 {
            Kind::Text(file) => file.finish().map(Ok),
            Kind::Document(mut file, document) => {
                file.gather(document.tail.as_bytes()).and_then(|()| file.finish()).map(Ok)
            }
            #[cfg(feature = "parquet")]
            Kind::Parquet(file) => file.finish().map(Ok),
            Kind::Xlsx(book) => book.finish(stop),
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
    fn new(out: W, layout: &Layout) -> Self {
        Self {
            out,
            compressor: Compressor::new(layout.compression),
            gathered: Vec::new(),
            written: None,
        }
    }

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
        if !self.gathered.is_empty() {
            self.write_gathered()?;
        }
        self.out.flush()
    }
}
