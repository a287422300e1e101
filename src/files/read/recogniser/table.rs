//! The rows under a header: delimited lines, or the cells of a sheet.

use std::mem;

use csv_core::ReadFieldResult;
use memchr::{memchr, memchr_iter, memchr2};

use super::columns::Columns;
use super::line::is_log;
use super::{FENCE, Look, Row, words};
use crate::files::read::{Halt, LineReader, MAX_LINE, Refusal, Sink, unguard};

/// Cuts lines into fields. A quoted field may go on over several lines.
pub struct Splitter {
    parser: csv_core::Reader,
    /// The fields of the row in hand, without their quotes, and where each but the last ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { parser, bytes: Vec::new(), ends: Vec::new() }
    }

    /// Returns whether `line` ends a row.
    pub fn push(&mut self, line: &str) -> bool {
        let mut piece = [0; 256];
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written) = self.parser.read_field(input, &mut piece);
                self.bytes.extend(&piece[..written]);
                input = &input[read..];
                match result {
                    ReadFieldResult::Field { record_end: true } => return true,
                    ReadFieldResult::Field { .. } => self.ends.push(self.bytes.len()),
                    _ => {}
                }
            }
        }
        false
    }

    /// Takes the row in hand, whole or not.
    pub fn take<T>(&mut self, read: impl FnOnce(&[&str]) -> T) -> T {
        let text = str::from_utf8(&self.bytes).expect("only quotes and delimiters were taken out");
        let mut start = 0;
        let ends = self.ends.drain(..).chain([text.len()]);
        let result =
            read(&Vec::from_iter(ends.map(|end| &text[mem::replace(&mut start, end)..end])));
        self.bytes.clear();
        result
    }
}

pub struct Table {
    header: Header,
    delimiter: char,
    splitter: Splitter,
    /// The first and the last line and the text of a row whose quote is still open.
    open: Option<(u64, u64, String)>,
}

#[derive(Clone)]
struct Header {
    names: Vec<String>,
    columns: Columns,
}

impl Table {
    pub fn new(names: Vec<String>, columns: Columns, delimiter: char) -> Self {
        let splitter = Splitter::new(delimiter);
        Self { header: Header { names, columns }, delimiter, splitter, open: None }
    }

    pub fn push(&mut self, number: u64, row: &Row, sink: &mut Sink) -> Result<(), Halt> {
        match row {
            Row::Cells(cells) => {
                // A sheet does not store the empty cells at the end of a row.
                let width = cells.len().max(self.header.names.len());
                let row = Vec::from_iter((0..width).map(|at| cells.get(at).map_or("", |it| it)));
                self.header.read(&row, number, None, sink);
            }
            Row::Line(line) if self.open.is_none() && !line.contains('"') => {
                self.header.read_unquoted(number, line, self.delimiter, sink);
            }
            Row::Line(line) => {
                let (first, last, text) = self.open.get_or_insert((number, 0, String::new()));
                text.extend([if *first == number { "" } else { "\n" }, line]);
                *last = number;
                if text.len() > MAX_LINE {
                    return Err(
                        Refusal::OpenQuote(number).at(self.open.take().map_or(0, |it| it.0))
                    );
                } else if self.splitter.push(line) {
                    self.end_row(sink);
                }
            }
        }
        Ok(())
    }

    /// A test that passes only lines which are one whole record, unless none can be told so easily.
    pub fn test_of_plain_rows(&self) -> Option<impl Fn(&[u8]) -> bool> {
        let delimiter = self.delimiter as u8;
        // Rules, fences and a repeated header start otherwise.
        let starts_like_row = |line: &[u8]| matches!(line, [b'0'..=b'9' | b'.', ..]);
        let is_plain = move |line: &[u8]| {
            starts_like_row(line)
                && memchr2(b'"', b'#', line).is_none()
                && memchr(delimiter, line).is_some()
        };
        let first_name = unguard(self.header.names.first()?).as_bytes();
        (!self.is_inside_row() && !starts_like_row(first_name)).then_some(is_plain)
    }

    /// What reads such lines on another thread.
    pub fn reader(&self) -> LineReader {
        let (header, delimiter) = (self.header.clone(), self.delimiter);
        Box::new(move |number, line, sink| {
            header.read_unquoted(number, line, delimiter, sink);
            Ok(())
        })
    }

    /// Whether a quote is open, so that the row goes on in the next line.
    pub fn is_inside_row(&self) -> bool {
        self.open.is_some()
    }

    pub fn end_row(&mut self, sink: &mut Sink) {
        let (Some((first, last, text)), size) = (self.open.take(), sink.size) else { return };
        // A prompt may have its puzzle on a line of its own, but not among other fields.
        // An answer may have a grid anywhere, but hardly just where a row has its puzzle.
        let has_answers = sink.options.answer_column.is_some();
        let is_row = |line: &str| {
            let puzzle = line.split(self.delimiter).nth(self.header.columns.puzzle);
            line.contains(self.delimiter)
                && if has_answers {
                    puzzle.is_some_and(|it| size.look(it) == Look::Puzzle)
                } else {
                    words(line).any(|it| size.resembles(it))
                }
        };
        self.splitter.take(|row| {
            if row.iter().any(|field| field.lines().skip(1).any(is_row)) {
                sink.bad(first, Refusal::OpenQuote(last));
                // Each line keeps its number, so that the rows after them keep theirs.
                (first + 1..=last).for_each(|line| sink.bad(line, Refusal::InOpenQuote(first)));
            } else {
                self.header.read(row, first, Some(&text), sink)
            }
        });
        self.splitter.parser.reset();
    }
}

impl Header {
    fn read_unquoted(&self, number: u64, line: &str, delimiter: char, sink: &mut Sink) {
        let mut row = Vec::with_capacity(self.names.len());
        let (ends, mut start) =
            (memchr_iter(delimiter as u8, line.as_bytes()).chain([line.len()]), 0);
        row.extend(ends.map(|end| &line[mem::replace(&mut start, end + 1)..end]));
        self.read(&row, number, Some(line), sink);
    }

    fn read(&self, row: &[&str], line: u64, text: Option<&str>, sink: &mut Sink) {
        let found =
            row.iter().rposition(|field| !field.trim_ascii().is_empty()).map_or(0, |it| it + 1);
        if found == 0 || self.is_aside(row, sink) {
        } else if found > self.names.len() && text.is_some() {
            sink.bad(line, Refusal::Fields { found, wanted: self.names.len() });
        } else {
            self.columns.read(row, line, text, sink);
        }
    }

    /// Whether `row` is no record: a rule, a comment, or the header of a joined file.
    fn is_aside(&self, row: &[&str], sink: &Sink) -> bool {
        let puzzle = row.get(self.columns.puzzle).unwrap_or(&"");
        let is_name =
            |(field, name): (&&str, &String)| unguard(field).eq_ignore_ascii_case(unguard(name));
        if sink.size.resembles(puzzle) {
            puzzle.starts_with('#') || row[0].starts_with("# ")
        } else {
            row.iter().all(|field| field.trim().trim_matches([':', '-']).is_empty())
                || row[0].starts_with(FENCE)
                || (row.len() == 1 && is_log(row[0]))
                || row[0].starts_with('#') && !row[1..].iter().any(|it| sink.size.resembles(it))
                || row.iter().zip(&self.names).all(is_name)
        }
    }
}
