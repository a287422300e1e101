//! Telling the user about bad records: the first few in full, and then how many more.

use std::fmt::Display;

use anyhow::ensure;
use gridmill::internal::read::{Place, ReadError};

use crate::cli::Outcome;
use crate::cli::progress::{counted, say_above};

/// How many bad records are described.
const SHOWN: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// A choice that was made for the user.
    Note,
    BadRecord,
    /// A file, or the rest of one, could not be read.
    Unreadable,
}

/// What was wrong in one batch.
#[derive(Default)]
pub struct Problems(Vec<(u64, Weight, String)>);

impl Problems {
    /// Adds a bad record.
    pub fn push(&mut self, place: &Place, message: impl Display) {
        self.0.push((rank(place), Weight::BadRecord, format!("{place}: {message}")));
    }

    pub(super) fn push_unreadable(&mut self, error: &anyhow::Error) {
        self.0.push((0, Weight::Unreadable, format!("error: {error:#}")));
    }

    pub(super) fn extend(&mut self, errors: Vec<ReadError>, notes: Vec<String>) {
        self.0.extend(notes.into_iter().map(|note| (0, Weight::Note, format!("note: {note}"))));
        self.0.extend(errors.into_iter().map(|error| match error.is_fatal() {
            true => (u64::MAX, Weight::Unreadable, format!("error: {error}")),
            false => (rank(error.place()), Weight::BadRecord, error.to_string()),
        }));
    }
}

/// What is said of a whole file comes after what is said of its lines.
fn rank(place: &Place) -> u64 {
    place.line().unwrap_or(u64::MAX)
}

/// The bad records of a run.
#[derive(Default)]
pub struct Report {
    bad: u64,
    unreadable: u64,
    quiet: bool,
}

impl Report {
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the notes, if `quiet`. Bad records are always reported.
    pub fn quiet(self, quiet: bool) -> Self {
        Self { quiet, ..self }
    }

    /// Reports the problems of one batch, in the order of their lines.
    pub fn take(&mut self, mut problems: Problems) {
        problems.0.sort_by_key(|(rank, ..)| *rank);
        for (_, weight, message) in problems.0 {
            self.add(weight, message);
        }
    }

    /// How many bad records there have been.
    pub fn count(&self) -> u64 {
        self.bad
    }

    fn add(&mut self, weight: Weight, message: impl Display) {
        self.bad += u64::from(weight == Weight::BadRecord);
        self.unreadable += u64::from(weight == Weight::Unreadable);
        match weight {
            Weight::Note if self.quiet => {}
            Weight::BadRecord if self.bad > SHOWN => {}
            _ => say_above(message),
        }
    }

    /// Counts what was not described, and says how the run has gone.
    pub fn finish(self) -> anyhow::Result<Outcome> {
        if self.bad > SHOWN {
            let more = counted(self.bad - SHOWN, "more bad record");
            say_above(format_args!("... and {more}, {} in all", self.bad));
        }
        let files = counted(self.unreadable, "file");
        ensure!(self.unreadable == 0, "{files} could not be read to the end");
        Ok(if self.bad == 0 { Outcome::Done } else { Outcome::Flawed })
    }
}
