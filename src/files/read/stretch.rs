//! Lines that any thread can read, since each is sure to be one record and to change nothing for the next.
//!
//! Only one thread can cut a file into lines. It leaves the rest of the work to others where it can, or it
//! could keep only two or three of them busy.

use super::{Halt, Scanner, Sink};

/// Reads one line, given its number.
pub type LineReader = Box<dyn FnMut(u64, &str, &mut Sink) -> Result<(), Halt> + Send>;

/// Some lines, each with its end, and the number of the first.
pub struct PlainLines {
    pub text: Vec<u8>,
    pub first: u64,
    pub count: usize,
}

pub struct Stretch {
    pub(super) lines: PlainLines,
    pub(super) reader: LineReader,
    pub(super) sink: Sink,
}

impl Stretch {
    /// A scanner in which all its records wait.
    pub fn read(self) -> Scanner {
        let Self { lines, mut reader, mut sink } = self;
        sink.entries.reserve(lines.count);
        let text = str::from_utf8(&lines.text).expect("plain lines are ASCII");
        let mut start = 0;
        for (number, end) in (lines.first..).zip(memchr::memchr_iter(b'\n', &lines.text)) {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            sink.one_record(number, |sink| reader(number, line, sink));
        }
        Scanner::ended(sink)
    }
}
