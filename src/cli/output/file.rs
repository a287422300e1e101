//! An open output.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridmill::internal::write::{Chunk, ChunkWriter, Layout};

/// An open output. Finish it after an interruption too, so that it ends whole.
pub struct Output {
    writer: ChunkWriter<Box<dyn Write + Send>>,
    name: PathBuf,
    rows: u64,
}

impl Output {
    /// Starts a file on `out`, which messages call `name`.
    pub fn new(
        out: impl Write + Send + 'static,
        name: &Path,
        layout: &Layout,
    ) -> anyhow::Result<Self> {
        let writer = ChunkWriter::new(Box::new(out) as _, layout).with_context(|| failed(name))?;
        Ok(Self { writer, name: name.into(), rows: 0 })
    }

    /// Goes on with a text file that has its header already.
    pub fn continuing(out: impl Write + Send + 'static, name: &Path, layout: &Layout) -> Self {
        Self { writer: ChunkWriter::continuing(Box::new(out), layout), name: name.into(), rows: 0 }
    }

    pub fn write(&mut self, chunk: Chunk) -> anyhow::Result<()> {
        self.rows += chunk.rows();
        self.writer.write(chunk).with_context(|| failed(&self.name))
    }

    /// Ends the file, and returns how many rows were written.
    pub fn finish(self) -> anyhow::Result<u64> {
        self.writer.finish().with_context(|| failed(&self.name))?;
        Ok(self.rows)
    }
}

fn failed(name: &Path) -> String {
    format!("cannot write {}", name.display())
}
