//! Rows parked in a nameless file until their splits and their order are known.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Rows of bytes that any thread can fetch by number. The file goes when the spool does.
pub struct Spool {
    file: BufWriter<File>,
    /// Where each row starts, and where the last one ends.
    bounds: Vec<u64>,
}

impl Spool {
    /// An empty spool on the disk that holds `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let file = BufWriter::with_capacity(1 << 18, tempfile::tempfile_in(folder)?);
        Ok(Self { file, bounds: vec![0] })
    }

    pub fn push(&mut self, row: &[u8]) -> io::Result<()> {
        self.bounds.push(self.bounds[self.bounds.len() - 1] + row.len() as u64);
        self.file.write_all(row)
    }

    /// How many rows it holds.
    pub fn rows(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Makes the rows so far fit to be fetched.
    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }

    /// The row with this number.
    pub fn fetch(&self, row: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (self.bounds[row + 1] - self.bounds[row]) as usize];
        self.fetch_part(row, 0, &mut bytes).map(|()| bytes)
    }

    /// Fills `bytes` from the row with this number, starting at `offset` within it.
    pub fn fetch_part(&self, row: usize, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        read_at(self.file.get_ref(), bytes, self.bounds[row] + offset)
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if read == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
