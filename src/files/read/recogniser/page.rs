//! A text or a sheet. Its rows are held down to the first that holds cells, which shows whether
//! one of them is a header.

use super::columns::{Columns, cell_columns, find_named};
use super::loose::{Loose, holds_cells};
use super::pairing::Pairing;
use super::table::{Splitter, Table};
use super::{Look, Role, Row, answered, is_comment, simplify, words};
use crate::files::read::declared::has_link;
use crate::files::read::{Halt, InputFormat, Refusal, Sink, Size};

/// How many rows may stand above the first puzzle of a table.
const HEAD_ROWS: usize = 200;
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Default)]
pub struct Page {
    head: Vec<(u64, Row<'static>)>,
    body: Option<Body>,
}

enum Body {
    Table(Box<Table>),
    Loose(Box<Loose>),
    /// Puzzles and their answers, with no header.
    Answered,
}

/// A row of the head that may name the columns.
struct Header {
    place: usize,
    /// How many rows of the head it takes.
    height: usize,
    delimiter: char,
    names: Vec<String>,
    /// The last row of the head.
    sample: Vec<String>,
}

impl Page {
    pub fn is_undecided(&self) -> bool {
        self.body.is_none()
    }

    pub fn push(&mut self, number: u64, row: Row, sink: &mut Sink) -> Result<(), Halt> {
        let bytes = match &row {
            Row::Line(line) => line.len(),
            Row::Cells(cells) => cells.iter().map(|cell| size_of::<String>() + cell.len()).sum(),
        };
        sink.spend(number, bytes)?;
        if let Some(body) = &mut self.body {
            return body.push(number, &row, sink);
        }
        let is_last = holds_cells(sink.size, &row) || self.head.len() + 1 == HEAD_ROWS;
        self.head.push(match row {
            Row::Line(line) => (number, Row::Line(line.into_owned().into())),
            Row::Cells(cells) => (number, Row::Cells(cells)),
        });
        let is_cell_header = |it: &Header| cell_columns(sink.size, &it.names).is_some();
        let is_wide = bytes > 2 * sink.size.cells();
        match is_wide.then(|| self.headers(self.head.len() - 1).find(is_cell_header)).flatten() {
            Some(header) => self.decide(Some(header), sink),
            None if is_last => self.decide(self.find_header(sink), sink),
            None => Ok(()),
        }
    }

    /// Passes on `more`. Unless that says that there is, what the page holds back is read.
    pub fn end_unless(&mut self, more: Result<bool, Halt>, sink: &mut Sink) -> Result<bool, Halt> {
        if !matches!(more, Ok(true)) && self.body.is_none() {
            self.decide(self.find_header(sink), sink)?;
        }
        match &mut self.body {
            _ if matches!(more, Ok(true)) => {}
            Some(Body::Table(table)) => table.end_row(sink),
            Some(Body::Loose(loose)) => loose.end(more.is_ok(), sink),
            Some(Body::Answered) | None => {}
        }
        more
    }

    pub fn table(&self) -> Option<&Table> {
        if let Some(Body::Table(table)) = &self.body { Some(table) } else { None }
    }

    /// What must be asked of each bare puzzle, if the page need not see such lines itself.
    pub fn among_plain_lines(&mut self, sink: &Sink) -> Option<&mut Pairing> {
        let Some(Body::Loose(loose)) = &mut self.body else { return None };
        loose.among_plain_lines(sink)
    }

    fn decide(&mut self, header: Option<Header>, sink: &mut Sink) -> Result<(), Halt> {
        let may_have_header = matches!(sink.options.format, None | Some(InputFormat::Csv));
        let header = header.filter(|_| may_have_header);
        // A lone column needs no table, and is read faster without.
        let lone = self.find_lone_header(sink.size).filter(|_| may_have_header);
        let rows =
            header.as_ref().map(|it| it.place..it.place + it.height).or(lone.map(|it| it..it + 1));
        if let Some(rows) = rows.clone().filter(|_| sink.format.is_none()) {
            sink.header =
                Some(self.head[rows].iter().map(|(_, row)| format!("{}\n", row.text())).collect());
            sink.format = Some(InputFormat::Csv);
        }
        let has_cells = self.head.last().is_some_and(|(_, row)| holds_cells(sink.size, row));
        let (body, start) = match (header, &sink.options.answer_column) {
            (Some(Header { place, height, delimiter, names, sample }), _) => {
                let columns =
                    Columns::new(&names, &sample, sink).map_err(|it| it.at(self.head[place].0))?;
                (Body::Table(Table::new(names, columns, delimiter).into()), place + height)
            }
            (None, Some(name)) if has_cells => match name.parse::<usize>() {
                Ok(2..) => (Body::Answered, 0),
                _ => return Err(Refusal::NoAnswerColumn(name.clone()).at(0)),
            },
            (None, _) => {
                let header = lone.map(|place| self.head[place].0);
                (Body::Loose(Loose::new(header, self.wanted_word(sink), sink).into()), 0)
            }
        };
        let body = self.body.insert(body);
        self.head.drain(..).skip(start).try_for_each(|(number, row)| body.push(number, &row, sink))
    }

    /// The rows above the last that are not empty or a rule, nearest first.
    fn titles(&self) -> impl Iterator<Item = (usize, String)> {
        let above = self.head.iter().enumerate().rev().skip(1);
        let texts = above.map(|(place, (_, row))| (place, row.text().into_owned()));
        texts.filter(|(_, text)| text.contains(char::is_alphanumeric))
    }

    /// The place of the puzzle among the words of a line, if the user gave it.
    fn wanted_word(&self, sink: &Sink) -> Option<usize> {
        let wanted = sink.options.puzzle_column.as_deref()?;
        let (_, above) = self.titles().next().unwrap_or_default();
        let named = find_named(&Vec::from_iter(words(&above)), wanted);
        named.ok().or(wanted.parse::<usize>().ok()?.checked_sub(1))
    }

    /// The row just above a puzzle on one line, if it names a grid, or any that says `puzzle`.
    fn find_lone_header(&self, size: Size) -> Option<usize> {
        let last = self.head.last()?.1.text();
        if !words(&last).any(|word| size.resembles(word)) && !has_link(&last) {
            return None;
        }
        let (place, text) =
            (self.titles().next().filter(|(_, text)| Role::of(text).marks_header()))
                .or_else(|| self.titles().find(|(_, text)| Role::of(text) == Role::Puzzle))?;
        (!text.starts_with(['#', '[', '%'])).then_some(place)
    }

    /// The likeliest header: best one that names the puzzles, else the row just above them.
    fn find_header(&self, sink: &Sink) -> Option<Header> {
        let wanted = sink.options.puzzle_column.as_deref().map(simplify);
        let is_name = |name: &str| Role::of(name).marks_header() || wanted == Some(simplify(name));
        let nearest = self.titles().find(|(_, text)| !text.starts_with('#')).map(|it| it.0);
        let titles = self
            .titles()
            .filter(|(place, text)| Some(*place) == nearest || text.split(DELIMITERS).any(is_name));
        let headers = titles.flat_map(|(place, _)| self.headers(place));
        let scored = headers.filter_map(|header| Some((header.score(sink.size, is_name)?, header)));
        scored
            .max_by_key(|(score, header)| (*score, header.place, header.names.len()))
            .map(|it| it.1)
    }

    /// Each way in which the row at `place` can be cut into names.
    fn headers(&self, place: usize) -> impl Iterator<Item = Header> {
        let rows = &self.head[place..];
        DELIMITERS.into_iter().filter_map(move |delimiter| {
            let mut records = Vec::new();
            let mut splitter =
                rows[0].1.text().contains(delimiter).then(|| Splitter::new(delimiter))?;
            for (height, (_, row)) in (1..).zip(rows) {
                match row {
                    Row::Cells(cells) => records.push((height, cells.clone())),
                    Row::Line(line) if splitter.push(line) || height == rows.len() => records.push(
                        (height, splitter.take(|row| row.iter().map(|&it| it.into()).collect())),
                    ),
                    Row::Line(_) => {}
                }
            }
            let mut records = records.into_iter();
            let ((height, names), sample) = (records.next()?, records.last().unwrap_or_default().1);
            Some(Header { place, height, delimiter, names, sample })
        })
    }
}

impl Body {
    fn push(&mut self, number: u64, row: &Row, sink: &mut Sink) -> Result<(), Halt> {
        match self {
            Self::Table(table) => return table.push(number, row, sink),
            Self::Loose(loose) => loose.push(number, row, sink),
            Self::Answered if row.text().trim().is_empty() || is_comment(&row.text()) => {}
            Self::Answered => {
                sink.one_record(number, |sink| answered::read(number, &row.text(), sink))
            }
        }
        Ok(())
    }
}

impl Header {
    /// How much it looks like a header, or `None` if it cannot be one.
    fn score(&self, size: Size, is_name: impl Fn(&str) -> bool) -> Option<(bool, bool)> {
        let Self { names, sample, .. } = self;
        let looks =
            Vec::from_iter(sample.iter().take(names.len()).map(|it| (size.look(it), it.trim())));
        let is_sound =
            looks.iter().any(|it| matches!(it.0, Look::Puzzle | Look::Full | Look::Link));
        let has_grid =
            is_sound || looks.iter().any(|it| it.0 == Look::Damaged && !it.1.contains(' '));
        let is_named = names.iter().filter(|name| !name.trim().is_empty()).count() >= 2
            && names.iter().any(|name| {
                if has_grid {
                    is_name(name)
                } else {
                    Role::of(name).is_grid() && names.len() >= sample.len()
                }
            });
        let is_wordy = names.iter().all(|name| name.trim().parse::<u64>().is_err());
        let is_as_wide = names.len().abs_diff(sample.len()) <= 1;
        let is_header = names.len() >= 2
            && (is_named || (has_grid && is_wordy && is_as_wide && sample.len() >= 2));
        is_header.then_some((is_named, is_sound))
    }
}
