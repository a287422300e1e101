//! Telling what was dropped: the first few on stderr, and all of them in a file on request.

use std::fs::File;
use std::path::Path;

use anyhow::Context;
use gridmill::internal::collection::Spot;
use gridmill::internal::read::Entry;
use indicatif::HumanCount;

use crate::cli::output::Guard;
use crate::cli::progress::say_above;

/// How many are named on stderr.
const SHOWN: u64 = 20;

pub struct Dropped<'a> {
    count: u64,
    quiet: bool,
    list: Option<(csv::Writer<File>, &'a Path)>,
}

impl<'a> Dropped<'a> {
    pub fn new(list: Option<&'a Path>, guard: Guard<'_>, quiet: bool) -> anyhow::Result<Self> {
        let open = |path| anyhow::Ok((csv::Writer::from_writer(guard.create(path)?), path));
        let mut dropped = Self { count: 0, quiet, list: list.map(open).transpose()? };
        dropped.write(|| ["place", "puzzle", "repeats"].map(String::from))?;
        Ok(dropped)
    }

    /// Notes that `entry` repeats the puzzle at `first`.
    pub fn add(&mut self, entry: &Entry, first: Spot<'_>) -> anyhow::Result<()> {
        self.count += 1;
        if !self.quiet && self.count <= SHOWN {
            say_above(format_args!("{}: dropped, since it repeats {first}", entry.place));
        }
        let place = Spot::from(&entry.place);
        self.write(|| [place.to_string(), entry.grid.to_string(), first.to_string()])
    }

    /// Ends the list, and says how many were dropped.
    pub fn finish(self) -> anyhow::Result<u64> {
        if !self.quiet && self.count > SHOWN {
            let rest = HumanCount(self.count - SHOWN);
            let hint = if self.list.is_some() { "" } else { "; --dropped FILE lists them all" };
            say_above(format_args!("... and {rest} more dropped{hint}"));
        }
        if let Some((mut list, path)) = self.list {
            list.flush().with_context(|| failed(path))?;
        }
        Ok(self.count)
    }

    fn write(&mut self, row: impl FnOnce() -> [String; 3]) -> anyhow::Result<()> {
        let Some((list, path)) = &mut self.list else { return Ok(()) };
        list.write_record(row()).with_context(|| failed(path))
    }
}

fn failed(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
