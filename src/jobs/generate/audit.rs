//! Whether the rows of a file that is to be resumed are the run's own.
//!
//! The record's checkpoint vouches for the start of the file, unless the file was cut shorter or the
//! record is of format 1. Any other row is made again and compared. That takes as long as making it
//! did, so after a while the rows need only meet the order, and just the last is made again: a row
//! that was removed or added anywhere shows there. Rows of other kinds than classic get only that last check.

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Generate;
use crate::engines::classic::canon::{KeySet, key};
use crate::engines::classic::solve::Solver;
use crate::engines::order::Inspector;
use crate::files::resume::{EarlierFile, ResumeRecord, RowShape, Scanned, Tally, WholeRows};
use crate::files::write::Encoder;
use crate::jobs::{JobError, Monitor, Result, ResumeError};
use crate::runtime::{Pipeline, Stop, Workers};
use crate::vocabulary::{Grid, Record};

/// How long rows are made again. It covers the time between two checkpoints.
const REMAKING: Duration = Duration::from_secs(5);
/// How many rows are looked at together, and how many of those go to one worker.
const BATCH: usize = 1 << 16;
const SHARE: usize = 256;

type Row = Vec<u8>;

/// The start of a file, which can stay.
pub struct OwnRows {
    pub rows: u64,
    pub tally: Tally,
    /// Their keys, if later rows might repeat them.
    pub keys: KeySet,
    /// How many of them an older search made.
    pub older: u64,
}

pub struct Audit<'a> {
    job: &'a Generate,
    stored: &'a ResumeRecord,
    stop: &'a Stop,
    shape: RowShape,
    pipeline: Pipeline,
    /// How many first rows an older search made, or would have.
    older: u64,
    time_left: Duration,
    /// How many rows have passed, and those that wait.
    passed: u64,
    batch: Vec<Row>,
    /// The last row that passed, unless it was made again.
    last: Option<Row>,
    keys: KeySet,
}

impl<'a> Audit<'a> {
    /// An audit of the file of `job`, whose record is `stored`, and whose search may be older.
    pub fn new(
        job: &'a Generate,
        stored: &'a ResumeRecord,
        is_older: bool,
        stop: &'a Stop,
    ) -> Result<Self> {
        Ok(Self {
            job,
            stored,
            stop,
            shape: RowShape::new(&job.layout, job.factory.plan.kind()),
            pipeline: Pipeline::new(job.factory.threads).map_err(JobError::Threads)?,
            older: if is_older { u64::MAX } else { stored.older_rows() },
            time_left: REMAKING,
            passed: 0,
            batch: Vec::new(),
            last: None,
            keys: KeySet::new(),
        })
    }

    /// The rows of `file` that can stay, or `None` if the record vouches for a complete file. After
    /// a stop, the result means nothing.
    pub fn run(mut self, file: &EarlierFile) -> Result<Option<OwnRows>, ResumeError> {
        let written = self.stored.written();
        let tally = file.tally(Tally::default(), written.bytes, self.stop)?;
        let is_vouched = tally.checkpoint(written.rows) == written;
        if is_vouched && self.stored.complete_length() == Some(file.length()?) {
            return Ok(None);
        }
        let (known, tally) = if is_vouched && !self.job.factory.plan.can_collide() {
            (WholeRows { bytes: written.bytes, rows: written.rows }, tally)
        } else {
            Default::default()
        };
        self.passed = known.rows;
        let Scanned { whole, torn } =
            file.scan(known, self.job.as_run(), &mut |row| self.add(row))?;
        self.check_batch()?;
        self.check_end(&torn)?;
        if !is_vouched && whole.bytes >= written.bytes {
            return Err(ResumeError::Changed);
        }
        if known.rows < self.older.min(whole.rows) {
            self.check_next_is_new(file, known)?;
        }
        let (rows, tally) = (whole.rows, file.tally(tally, whole.bytes, self.stop)?);
        Ok(Some(OwnRows { rows, tally, keys: self.keys, older: self.older.min(rows) }))
    }

    fn add(&mut self, row: &[u8]) -> Result<(), ResumeError> {
        self.batch.push(row.into());
        let is_full =
            self.batch.len() == BATCH || self.passed + self.batch.len() as u64 == self.older;
        if is_full { self.check_batch() } else { Ok(()) }
    }

    fn check_batch(&mut self) -> Result<(), ResumeError> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let (mut rows, began) = (std::mem::take(&mut self.batch), Instant::now());
        let places = self.passed..self.passed + rows.len() as u64;
        let remade = if self.can_remake(self.passed) && !self.time_left.is_zero() {
            self.remake(places, Some(self.time_left))?
        } else {
            Vec::new()
        };
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        if let Some(place) = remade.iter().zip(&rows).position(|(ours, row)| ours != row) {
            return Err(self.shape.foreign(self.passed + place as u64));
        }
        self.passed += remade.len() as u64;
        rows.drain(..remade.len());
        self.check_fit(&rows)?;
        self.passed += rows.len() as u64;
        self.last = rows.pop();
        Ok(self.stop.check().map_err(io::Error::other)?)
    }

    /// Checks that the next `rows` hold puzzles which meet the order, and notes their keys.
    fn check_fit(&mut self, rows: &[Row]) -> Result<(), ResumeError> {
        let Self { job, stop, ref shape, ref mut keys, .. } = *self;
        let (plan, stop) = (&job.factory.plan, &stop.child());
        let worker = || {
            let (mut solver, inspector) = (Solver::new(), Inspector::new(plan, stop));
            move |(rows, first): (&[Row], u64)| {
                let grids = rows.iter().map(|row| shape.puzzle(row).unwrap_or(Grid::EMPTY));
                let answers = solver.solve_all(&Vec::from_iter(grids), 2, stop)?;
                let mut keys = Vec::new();
                for (answer, place) in answers.iter().zip(first..) {
                    match answer.puzzle() {
                        Ok(puzzle) if inspector.admits(job.ids.start + place, &puzzle)? => {
                            keys.extend(plan.can_collide().then(|| (key(&puzzle), place)));
                        }
                        _ => return Ok(Err(place)),
                    }
                }
                Ok(Ok(keys))
            }
        };
        let shares = rows.chunks(SHARE).zip((self.passed..).step_by(SHARE));
        let checked =
            self.pipeline.run(stop, shares.filter(|_| shape.has_puzzles()), worker, |found| {
                found?
                    .into_iter()
                    .try_for_each(|(key, place)| keys.insert(key).then_some(()).ok_or(place))
            });
        checked.map_err(|place| shape.foreign(place))
    }

    /// Compares the last whole row, if that is still to do, and the `torn` one after it.
    fn check_end(&self, torn: &[u8]) -> Result<(), ResumeError> {
        let last = self.last.as_deref().map(|row| (self.passed - 1, row));
        for (place, start) in last.into_iter().chain([(self.passed, torn)]) {
            if self.can_remake(place) && !start.is_empty() && !self.row(place)?.starts_with(start) {
                return Err(self.shape.foreign(place));
            }
        }
        Ok(())
    }

    /// An older search may well have given the same puzzles. Then rows that were removed show in
    /// that the next one is in the file already.
    fn check_next_is_new(&self, file: &EarlierFile, known: WholeRows) -> Result<(), ResumeError> {
        if self.passed == self.stored.count() || self.job.factory.plan.can_collide() {
            return Ok(());
        }
        let Some(next) = self.shape.puzzle(&self.row(self.passed)?) else { return Ok(()) };
        let mut is_new = |row: &[u8]| {
            if self.shape.puzzle(row) == Some(next) {
                Err(ResumeError::Changed)
            } else {
                Ok(self.stop.check().map_err(io::Error::other)?)
            }
        };
        file.scan(known, self.job.as_run(), &mut is_new).map(drop)
    }

    /// Whether the row at this place depends on nothing but its id and today's search.
    fn can_remake(&self, place: u64) -> bool {
        place >= self.older && !self.job.factory.plan.can_collide()
    }

    fn row(&self, place: u64) -> io::Result<Row> {
        Ok(self.remake(place..place + 1, None)?.concat())
    }

    /// The rows at these places, or as many first ones as the time `limit` allows.
    fn remake(&self, places: Range<u64>, limit: Option<Duration>) -> io::Result<Vec<Row>> {
        let Generate { factory, layout, ids, .. } = self.job;
        let packer = || {
            let mut encoder = Encoder::new(layout);
            move |records: Vec<Record>| Vec::from_iter(records.iter().map(|it| encoder.text(it)))
        };
        let (ids, mut rows) = (ids.start + places.start..ids.start + places.end, Vec::new());
        let collect = |mut more| {
            rows.append(&mut more);
            Ok(())
        };
        let unwatched = &Monitor::new(self.stop, |_| {});
        let made = factory.make((ids, KeySet::new()), limit, unwatched, packer, collect);
        made.map(|_| rows).map_err(io::Error::other)
    }
}
