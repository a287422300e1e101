//! From bytes to lines, cells or named fields. Each kind of file is known by its first bytes.

mod dialogue;
mod json;
mod lines;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
mod workbook;
mod xml;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use super::{Halt, InputFormat, LineReader, MAX_DOCUMENT, PlainLines, Refusal, Sink};

/// One file, read a little at a time.
pub trait Container: Send {
    /// Reads on, and has what it finds put into `sink`. Returns whether there is more.
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt>;

    /// Takes up to `most` lines for a [`Stretch`](super::Stretch), if the next is fit for one. Unless it
    /// `may_wait`, it takes only those that have come.
    fn plain_lines(&mut self, _most: usize, _may_wait: bool) -> Option<(PlainLines, LineReader)> {
        None
    }

    /// Whether the next step can do without waiting for more input.
    fn is_ready(&self) -> bool {
        true
    }
}

type Opened = Result<Box<dyn Container>, Halt>;

/// How many times over a file may be compressed.
const MAX_WRAPPINGS: usize = 3;

/// Where the bytes come from.
pub enum Origin {
    /// A file. If it is a regular one, workbooks and Parquet are read in place.
    File(File),
    /// Anything else.
    Stream(Box<dyn Read + Send>),
}

pub fn open(mut origin: Origin, sink: &mut Sink) -> Opened {
    if sink.options.is_dialogue {
        return dialogue::open(origin.into_stream());
    }
    for _ in 0..=MAX_WRAPPINGS {
        let magic;
        (magic, origin) = origin.peek()?;
        origin = Origin::Stream(match magic[..] {
            [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(origin.into_stream())),
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
                Box::new(zstd::Decoder::new(origin.into_stream())?)
            }
            _ => return uncompressed(&magic, origin, sink),
        });
    }
    Err(Refusal::Unsupported("compressed many times over; unpack it first").at(0))
}

fn uncompressed(magic: &[u8], origin: Origin, sink: &mut Sink) -> Opened {
    let refusal = match (magic, sink.options.format) {
        (b"PK\x03\x04", _) => return workbook::open(origin.into_file()?, sink),
        #[cfg(feature = "parquet")]
        (b"PAR1", _) => return parquet::open(origin.into_file()?, sink),
        #[cfg(not(feature = "parquet"))]
        (b"PAR1", _) => Refusal::Unsupported("Parquet, and this gridmill was built without it"),
        (b"\xD0\xCF\x11\xE0", _) => {
            Refusal::Unsupported("an old or encrypted Office file; save it as .xlsx or CSV")
        }
        (b"%PDF", _) => Refusal::Unsupported("a PDF; give the file that it was made from"),
        (b"\xFD7zX" | b"7z\xBC\xAF" | b"BZh9", _) => {
            Refusal::Unsupported("compressed with neither gzip nor zstd; unpack it first")
        }
        (_, Some(InputFormat::Xlsx)) => Refusal::NotThisFormat("a workbook"),
        (_, Some(InputFormat::Parquet)) => Refusal::NotThisFormat("Parquet"),
        _ => {
            return text::open(
                lines::Lines::new(origin.into_stream(), sink.options.encoding),
                sink,
            );
        }
    };
    Err(refusal.at(0))
}

impl Origin {
    /// Its first four bytes, and itself with those still to come.
    fn peek(self) -> io::Result<(Vec<u8>, Self)> {
        let mut magic = Vec::new();
        match self {
            Self::File(mut file) if file.metadata()?.is_file() => {
                (&file).take(4).read_to_end(&mut magic)?;
                file.seek_relative(-(magic.len() as i64))?;
                Ok((magic, Self::File(file)))
            }
            other => {
                let mut stream = other.into_stream();
                (&mut stream).take(4).read_to_end(&mut magic)?;
                Ok((magic.clone(), Self::Stream(Box::new(Cursor::new(magic).chain(stream)))))
            }
        }
    }

    fn into_stream(self) -> Box<dyn Read + Send> {
        match self {
            Self::File(file) => Box::new(file),
            Self::Stream(stream) => stream,
        }
    }

    /// Workbooks and Parquet have their index at the end, so a stream goes to a temporary file.
    fn into_file(self) -> Result<File, Halt> {
        let stream = match self {
            Self::File(file) => return Ok(file),
            Self::Stream(stream) => stream,
        };
        let mut file = tempfile::tempfile()?;
        if io::copy(&mut stream.take(MAX_DOCUMENT as u64 + 1), &mut file)? > MAX_DOCUMENT as u64 {
            return Err(Refusal::LongDocument.at(0));
        }
        file.rewind()?;
        Ok(file)
    }
}
