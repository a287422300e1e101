//! Writing on one thread.

use std::io::{self, Write};

use super::{ChunkWriter, Compression, Encoder, Format, Layout};
use crate::runtime::Stop;
use crate::vocabulary::{Blank, Column, Record};

/// How many records are formatted at once.
const BATCH: usize = 1024;

/// Writes records in any [`Format`]. The file is whole only after [`Writer::finish`].
///
/// ```
/// use gridmill::{Column, Format, Grid, Record, Writer};
///
/// let grid: Grid = format!("12{}", ".".repeat(79)).parse()?;
/// let mut text = Vec::new();
/// let mut writer = Writer::new(&mut text, Format::Csv, &[Column::Id, Column::Clues]);
/// writer.write(Record::new(1, grid))?;
/// writer.finish()?;
/// assert_eq!(text, b"id,clues\n1,2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W: Write + Send> {
    layout: Layout,
    /// The destination, until the first batch starts `file` on it.
    out: Option<W>,
    file: Option<(Encoder, ChunkWriter<W>)>,
    batch: Vec<Record>,
}

impl<W: Write + Send> Writer<W> {
    /// A writer of these columns, or of the puzzle alone if there are none. It buffers, so `out` need not.
    pub fn new(out: W, format: Format, columns: &[Column]) -> Self {
        let columns = if columns.is_empty() { &[Column::Puzzle] } else { columns };
        Self { layout: Layout::new(format, columns), out: Some(out), file: None, batch: Vec::new() }
    }

    /// Chooses what stands for a blank cell. Call it before the first record.
    #[must_use]
    pub fn with_blank(mut self, blank: Blank) -> Self {
        self.layout.blank = blank;
        self
    }

    /// Compresses a text format. Call it before the first record.
    #[must_use]
    pub fn with_compression(mut self, compression: Compression) -> Self {
        self.layout.compression = compression;
        self
    }

    /// Adds one row. In a workbook, a text that is too long for a cell is cut, and is an error
    /// once the file is finished.
    pub fn write(&mut self, record: Record) -> io::Result<()> {
        self.batch.push(record);
        if self.batch.len() < BATCH { Ok(()) } else { self.write_batch() }
    }

    /// Writes what is left, and ends the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_batch()?;
        let Some((_, file)) = self.file else { return Ok(()) };
        let cut = file.cut_cells();
        file.finish(&Stop::new())?.map_err(io::Error::other)?;
        cut.map_or(Ok(()), |cut| Err(io::Error::other(cut.to_string())))
    }

    fn write_batch(&mut self) -> io::Result<()> {
        if let Some(out) = self.out.take() {
            self.file = Some((Encoder::new(&self.layout), ChunkWriter::new(out, &self.layout)?));
        }
        let (encoder, file) =
            self.file.as_mut().ok_or_else(|| io::Error::other("the file could not be started"))?;
        file.write(encoder.encode(self.batch.drain(..)))
    }
}
