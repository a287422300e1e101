//! Text, as lines of bounded length. A line ends with LF, CRLF or CR.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::files::read::{Encoding, Halt, MAX_DOCUMENT, MAX_LINE, PlainLines, Refusal};

/// How much is read at once: the size of a pipe.
const BLOCK: usize = 64 << 10;
/// Longer lines would make a batch too large.
const LONGEST_PLAIN: usize = 2 << 10;

pub struct Lines {
    input: Box<dyn Read + Send>,
    /// `buffer[start..end]` has been read and not yet taken.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// What went wrong after the last plain line, which the next read is to report.
    failure: Option<Halt>,
    /// The number of the last line taken.
    pub number: u64,
}

impl Lines {
    pub fn new(bytes: Box<dyn Read + Send>, encoding: Option<Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.map(|it| it.0)).bom_override(true);
        Self::of_utf8(Box::new(decoder.utf8_passthru(true).strip_bom(true).build(bytes)))
    }

    /// It does not wait for enough bytes to hold a byte-order mark.
    pub fn of_utf8(input: Box<dyn Read + Send>) -> Self {
        Self { input, buffer: vec![], start: 0, end: 0, ended: false, failure: None, number: 0 }
    }

    /// What has been read and not yet taken.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Takes the next line, which the caller has seen to be `length` bytes with its end.
    #[inline]
    fn skip(&mut self, length: usize) {
        self.start += length;
        self.number += 1;
    }

    /// The same for `count` lines of that `length`.
    #[inline]
    pub fn skip_all(&mut self, count: usize, length: usize) {
        self.start += count * length;
        self.number += count as u64;
    }

    /// Whether the next line can be taken without reading.
    pub fn is_ready(&self) -> bool {
        self.ended || memchr::memchr2(b'\n', b'\r', self.buffered()).is_some()
    }

    /// Takes the next line, and returns its number and its text without the line end.
    pub fn next(&mut self) -> Result<Option<(u64, Cow<'_, str>)>, Halt> {
        let (length, with_end) = self.measure()?;
        if length > MAX_LINE {
            return Err(Refusal::LongLine.at(self.number + 1));
        }
        let line = self.start..self.start + length;
        self.skip(with_end);
        Ok((with_end > 0).then(|| (self.number, text(&self.buffer[line]))))
    }

    /// Takes up to `most` lines, for as long as they are short, ASCII and pass the `test`. Unless it
    /// `may_wait`, it takes only those that have come.
    pub fn take_plain(
        &mut self,
        most: usize,
        may_wait: bool,
        test: impl Fn(&[u8]) -> bool,
    ) -> Option<PlainLines> {
        let mut plain = PlainLines { text: Vec::new(), first: self.number + 1, count: 0 };
        while plain.count < most && (may_wait || self.is_ready()) {
            let Ok((length, with_end)) = self.measure().map_err(|halt| self.failure = Some(halt))
            else {
                break;
            };
            let line = &self.buffered()[..length];
            if length > LONGEST_PLAIN || !line.is_ascii() || !test(line) {
                break;
            }
            plain.text.reserve(if plain.count == 0 { most * (length + 16) } else { 0 });
            plain.text.extend_from_slice(line);
            plain.text.push(b'\n');
            plain.count += 1;
            self.skip(with_end);
        }
        (plain.count > 0).then_some(plain)
    }

    /// Takes everything that is left.
    pub fn document(mut self) -> Result<String, Halt> {
        // Memory that is never touched costs nothing, while growing would hold two copies.
        let mut bytes = Vec::with_capacity(MAX_DOCUMENT + MAX_LINE);
        bytes.extend(self.buffered());
        let room = if self.ended { 0 } else { MAX_DOCUMENT + 1 - bytes.len() };
        (&mut self.input).take(room as u64).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_DOCUMENT {
            return Err(Refusal::LongDocument.at(0));
        }
        Ok(String::from_utf8(bytes).unwrap_or_else(|other| text(other.as_bytes()).into()))
    }

    /// Reads until the next line is whole or too long. Returns its length without and with its end.
    pub fn measure(&mut self) -> Result<(usize, usize), Halt> {
        let mut length = 0;
        loop {
            let rest = self.buffered();
            length += memchr::memchr2(b'\n', b'\r', &rest[length..]).unwrap_or(rest.len() - length);
            match rest[length..] {
                [b'\r', b'\n', ..] => return Ok((length, length + 2)),
                [] | [b'\r'] if !self.ended && length <= MAX_LINE => self.fill()?,
                [] => return Ok((length, length)),
                _ => return Ok((length, length + 1)),
            }
        }
    }

    fn fill(&mut self) -> Result<(), Halt> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + BLOCK), 0);
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

#[inline]
fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

/// Finds the lines of places in a document, which must be asked for in rising order.
#[derive(Default)]
pub struct LineCounter {
    pub offset: usize,
    pub line: u64,
}

impl LineCounter {
    pub fn line_at(&mut self, document: &str, offset: usize) -> u64 {
        let passed = self.offset..offset.clamp(self.offset, document.len());
        self.offset = passed.end;
        self.line += memchr::memchr_iter(b'\n', &document.as_bytes()[passed]).count() as u64;
        self.line
    }
}
