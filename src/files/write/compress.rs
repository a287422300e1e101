//! gzip and zstd. Both allow a file to be many independent pieces, so each worker compresses its
//! own, and a broken run can be continued after its last whole piece.

use std::io::{self, Write};

use zstd::bulk::Compressor as Zstd;

use crate::runtime::named_enum;

/// Rows are mostly random digits, which have few repeats to find. These are the quickest levels
/// that still give each digit a short code.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

named_enum! {
    /// How text is compressed.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Compression {
        /// Not at all.
        #[default]
        None = "none",
        /// With gzip: `.gz`.
        Gzip = "gzip",
        /// With Zstandard: `.zst`.
        Zstd = "zstd",
    }
}

impl Compression {
    /// The compression that a file with this extension is expected to have.
    pub fn from_extension(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "gz" => Self::Gzip,
            "zst" | "zstd" => Self::Zstd,
            _ => Self::None,
        }
    }
}

/// Compresses one piece after another, keeping its working memory.
pub(super) struct Compressor {
    compression: Compression,
    zstd: Option<Zstd<'static>>,
}

impl Compressor {
    pub(super) fn new(compression: Compression) -> Self {
        Self { compression, zstd: None }
    }

    /// `text` as one gzip member or zstd frame, with a checksum.
    pub(super) fn piece(&mut self, text: Vec<u8>) -> io::Result<Vec<u8>> {
        match self.compression {
            Compression::None => Ok(text),
            Compression::Gzip => {
                let out = Vec::with_capacity(text.len() / 2);
                let level = flate2::Compression::new(GZIP_LEVEL);
                let mut encoder = flate2::write::GzEncoder::new(out, level);
                encoder.write_all(&text)?;
                encoder.finish()
            }
            Compression::Zstd => {
                let mut zstd = self.zstd.take().map_or_else(|| Zstd::new(ZSTD_LEVEL), Ok)?;
                zstd.include_checksum(true)?;
                self.zstd.insert(zstd).compress(&text)
            }
        }
    }
}
