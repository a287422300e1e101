//! Reading one file in batches.

use std::mem;
use std::sync::Arc;

use super::containers::{Container, Origin, open};
use super::{Entry, Halt, InputFormat, Options, Place, ReadError, Refusal, Sink, Stretch};
use crate::vocabulary::{Column, Id, Kind};

/// After this much text a scanner lets its caller look up, so fat records make short batches.
const BATCH_TEXT: u64 = 1 << 20;
/// How much text is searched for the first puzzle, before anything is written.
const HEAD_TEXT: u64 = 8 << 20;

/// The layout of a file, as its first puzzle shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its kind.
    pub format: InputFormat,
    /// Its header as it was written, with a line end.
    pub header: Option<String>,
    /// The names of [`Entry::fields`].
    pub columns: Vec<Arc<str>>,
}

enum State {
    Closed(Origin),
    Open(Box<dyn Container>),
    Ended,
}

/// Reads one file in batches.
pub struct Scanner {
    state: State,
    pub(super) sink: Sink,
}

impl Scanner {
    /// A scanner of the file that messages call `name`. Its numbers follow `last_number`.
    pub fn new(origin: Origin, name: &str, options: &Options, last_number: u64) -> Self {
        Self { state: State::Closed(origin), sink: Sink::new(name, options.clone(), last_number) }
    }

    /// A scanner of entries that have been read already.
    pub fn of_entries(entries: Vec<Entry>) -> Self {
        let mut sink = Sink::new("", Options::default(), entries.len() as u64);
        let kinds = entries.iter().map(|entry| entry.grid.kind());
        kinds.flat_map(Kind::columns).for_each(|column| sink.expect(column));
        sink.entries = entries.into();
        Self::ended(sink)
    }

    pub(super) fn ended(sink: Sink) -> Self {
        Self { state: State::Ended, sink }
    }

    /// Up to `size` records that are still to be read, if none waits and the next lines allow it.
    /// If `prompt`, it does not wait for input.
    pub fn stretch(&mut self, size: usize, prompt: bool) -> Option<Stretch> {
        let sink = &mut self.sink;
        let State::Open(open) = &mut self.state else { return None };
        let is_clear = sink.entries.is_empty() && sink.errors.is_empty() && sink.notes.is_empty();
        let (lines, reader) = is_clear.then(|| open.plain_lines(size, !prompt))??;
        Some(Stretch { sink: sink.branch(lines.count), lines, reader })
    }

    /// Reads until `size` records wait or the file ends, or for a long while. If `prompt`, it
    /// also returns rather than wait for input while it has something to give.
    pub fn scan(&mut self, size: usize, prompt: bool) {
        self.sink.entries.reserve(size.saturating_sub(self.sink.entries.len()));
        let enough = self.sink.spent + BATCH_TEXT;
        while self.sink.spent < enough {
            let waiting = self.sink.entries.len()
                + self.sink.errors.len()
                + usize::from(self.sink.owes_header);
            match &self.state {
                _ if waiting >= size => return,
                State::Ended => return,
                State::Open(open) if prompt && waiting > 0 && !open.is_ready() => return,
                _ => self.step(),
            }
        }
    }

    fn step(&mut self) {
        let sink = &mut self.sink;
        let goes_on = match mem::replace(&mut self.state, State::Ended) {
            State::Closed(origin) => open(origin, sink).map(Some),
            State::Open(mut open) => open.step(sink).map(|more| more.then_some(open)),
            State::Ended => return,
        };
        match goes_on {
            Ok(Some(open)) => self.state = State::Open(open),
            Ok(None) if sink.given() + sink.refusals > 0 => {}
            Ok(None) => sink.refuse(0, Refusal::Empty),
            Err(Halt { line, refusal }) => sink.refuse(line, refusal),
        }
    }

    /// Takes up to `size` waiting entries, and the errors that stand among them, each with how many of
    /// those entries come before it.
    pub fn take(&mut self, size: usize) -> (Vec<Entry>, Vec<(usize, ReadError)>) {
        let (first, sink) = (self.sink.taken, &mut self.sink);
        let entries: Vec<_> = if sink.entries.len() <= size {
            mem::take(&mut sink.entries).into()
        } else {
            sink.entries.drain(..size).collect()
        };
        sink.taken += entries.len() as u64;
        // A name of its own for each batch keeps the threads off each other's reference counts.
        sink.part = Arc::new((*sink.part).clone());
        let due = sink.errors.partition_point(|(before, _)| *before <= sink.taken);
        let placed = |(before, error): (u64, _)| ((before - first) as usize, error);
        (entries, sink.errors.drain(..due).map(placed).collect())
    }

    /// Takes the next waiting entry, or the error that stands before it.
    pub(super) fn take_one(&mut self) -> Option<Result<Entry, ReadError>> {
        let sink = &mut self.sink;
        if let Some((_, error)) = sink.errors.pop_front_if(|(before, _)| *before <= sink.taken) {
            return Some(Err(error));
        }
        sink.entries.pop_front().inspect(|_| sink.taken += 1).map(Ok)
    }

    /// Takes the remarks on choices that were made for the user.
    pub fn take_notes(&mut self) -> Vec<(Place, String)> {
        mem::take(&mut self.sink.notes)
    }

    /// Whether the header of a dialogue was read since it was last asked.
    pub fn take_header(&mut self) -> bool {
        mem::take(&mut self.sink.owes_header)
    }

    /// Whether the file has ended and everything was taken.
    pub fn is_done(&self) -> bool {
        self.has_ended() && self.sink.entries.is_empty() && self.sink.errors.is_empty()
    }

    /// The number of the last record read, good or bad.
    pub fn last_number(&self) -> u64 {
        self.sink.number
    }

    /// Reads up to the first puzzle and returns the layout, or the reason why the file cannot be
    /// read at all. A file that starts with no puzzle has no layout.
    pub fn shape(&mut self) -> Result<Option<Shape>, ReadError> {
        let goes_on = |sink: &Sink| {
            sink.entries.is_empty() && sink.spent < HEAD_TEXT && !sink.options.is_dialogue
        };
        while goes_on(&self.sink) && !matches!(self.state, State::Ended) {
            self.step();
        }
        let Some(first) = self.sink.entries.front() else {
            let fatal = self.sink.errors.pop_back_if(|(_, error)| error.is_fatal());
            return fatal.map_or(Ok(None), |(_, error)| Err(error));
        };
        let columns = first.fields().iter().map(|(name, _)| name.clone()).collect();
        let header = self.sink.header.clone();
        Ok(self.sink.format.map(|format| Shape { format, header, columns }))
    }

    /// The columns that the rules of its puzzles need, as far as it has been read.
    pub fn rules_columns(&self) -> impl Iterator<Item = Column> {
        self.sink.rules_columns.iter().copied()
    }

    /// The entries that have been read, and not taken yet.
    pub fn waiting(&self) -> impl Iterator<Item = &Entry> {
        self.sink.entries.iter()
    }

    /// Whether a record that is still to be read may have a column that none before it had.
    pub fn may_gain_columns(&self) -> bool {
        use InputFormat::*;
        !self.has_ended() && matches!(self.sink.format, Some(Json | Jsonl | Xml | Xlsx | Grid))
    }

    fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    /// Whether the first waiting entry has an id that is not a number.
    pub fn has_text_id(&self) -> bool {
        self.sink.entries.front().is_some_and(|entry| matches!(entry.id, Id::Text(_)))
    }
}
