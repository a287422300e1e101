//! Reading one entry at a time, for users of the library.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Encoding, Entry, InputFormat, Keep, Options, Origin, ReadError, Scanner, Size};
use crate::vocabulary::Kind;

/// Reads puzzles in any common layout, which it detects from the content. It streams, and goes on
/// after a bad record.
///
/// ```
/// use gridmill::Reader;
///
/// let text = format!("id;puzzle;level\n7;12{};easy\n8;oops;hard\n", ".".repeat(79));
/// let mut reader = Reader::new(std::io::Cursor::new(text), "week.csv");
/// let entry = reader.next().unwrap()?;
/// assert_eq!((entry.grid.clue_count(), entry.claims().level.as_deref()), (2, Some("easy")));
/// assert_eq!(reader.next().unwrap().unwrap_err().place().to_string(), "week.csv: line 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader(Scanner);

impl Reader {
    /// A reader of `input`, which errors call `name`. It buffers, so `input` need not.
    pub fn new(input: impl Read + Send + 'static, name: &str) -> Self {
        Self::of(Origin::Stream(Box::new(input)), name)
    }

    /// A reader of the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Ok(Self::of(Origin::File(File::open(path)?), &path.to_string_lossy()))
    }

    fn of(origin: Origin, name: &str) -> Self {
        Self(Scanner::new(origin, name, &Options { keep: Keep::ALL, ..Options::default() }, 0))
    }

    /// Says what kind of file it is. Call it before the first entry.
    #[must_use]
    pub fn with_format(mut self, format: InputFormat) -> Self {
        self.0.sink.options.format = Some(format);
        self
    }

    /// Says that its text is not UTF-8. Call it before the first entry.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Self {
        self.0.sink.options.encoding = Some(encoding);
        self
    }

    /// Gives the `kind` of the puzzles that declare no rules. Call it before the first entry.
    #[must_use]
    pub fn with_rules(mut self, kind: Kind) -> Self {
        self.0.sink.options.rules = kind;
        self.0.sink.size = Size::of(kind);
        self
    }

    /// Names the column that holds the puzzles, or gives its number from 1. Call it before the
    /// first entry.
    #[must_use]
    pub fn with_puzzle_column(mut self, column: &str) -> Self {
        self.0.sink.options.puzzle_column = Some(column.into());
        self
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.0.is_done() {
            self.0.scan(1, false);
            if let Some(next) = self.0.take_one() {
                return Some(next);
            }
        }
        None
    }
}
