//! Writing an order to a file: whole, one shard of it, or the rest of a run that was broken off.

mod audit;

use std::io;
use std::ops::Range;
use std::time::Duration;

use self::audit::{Audit, OwnRows};
use super::{
    Event, Factory, JobError, Monitor, Observer, OrderSummary, Output, Result, RowFormat, Shard,
};
use crate::engines::classic::canon::KeySet;
use crate::engines::order::SEARCH_VERSION;
use crate::files::FileError;
use crate::files::resume::{EarlierFile, ResumableFile, ResumeRecord, Run};
use crate::files::write::TooManyRows;
use crate::files::write::{Chunk, Encoder, Layout, RulesPlace};
use crate::runtime::Stop;
use crate::vocabulary::{Column, Record};

/// Writes the puzzles of an order. Beside a text file it keeps the record that resuming goes by.
/// Such a file is written in place, so it replaces an old one as soon as it has rows.
///
/// ```
/// use gridmill::jobs::{Generate, Output, Shard};
/// use gridmill::{Factory, Order, Stop};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// let factory = Factory::new(Order::new(7).count(100))?;
/// let job = Generate::builder(factory, Output::to("part1.csv.zst"))
///     .shard(Shard::new(1, 4).unwrap())
///     .resume(true)
///     .build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.made, 26..51);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Generate {
    factory: Factory,
    output: Output,
    layout: Layout,
    ids: Range<u64>,
    time_limit: Option<Duration>,
    /// The file that is to be resumed, if there is one, and its record if it got as far as that.
    earlier: Option<(EarlierFile, Option<ResumeRecord>)>,
}

#[bon::bon]
impl Generate {
    /// Checks the job. It changes no file, but locks one that is to be resumed.
    #[builder]
    pub fn new(
        #[builder(start_fn)] mut factory: Factory,
        #[builder(start_fn)] output: Output,
        /// Its columns are [`Order::usual_columns`](crate::Order::usual_columns) and those of any rules, unless it has others. They replace the factory's.
        #[builder(default)]
        row_format: RowFormat,
        /// Makes only this slice of the ids.
        shard: Option<Shard>,
        /// Goes on with the output from where it was broken off. With no file it starts one, and
        /// with a complete one it makes nothing.
        #[builder(default)]
        resume: bool,
        /// Says that the order's seed was drawn and not chosen, so that a run which is resumed
        /// takes the seed of its record instead.
        #[builder(default)]
        arbitrary_seed: bool,
        /// Ends the run after this long, and keeps the puzzles that are finished.
        time_limit: Option<Duration>,
    ) -> Result<Self> {
        let mut layout = row_format.layout(&output, factory.plan.usual_columns())?;
        let earlier = if resume { earlier_run(&output, &layout)? } else { None };
        // Release 2 added no columns of rules to chosen ones, and a file ends as it began.
        if let Some((_, Some(record))) = &earlier
            && record.has_layout(&layout)
            && layout.rules_place != RulesPlace::AroundPuzzle
        {
            layout.rules_place = RulesPlace::Nowhere;
        }
        factory.fit(&mut layout)?;
        match &earlier {
            Some((_, Some(record))) if arbitrary_seed => factory.plan.set_seed(record.seed()),
            _ if arbitrary_seed && shard.is_some() => return Err(JobError::ShardWithoutSeed),
            _ => {}
        }
        if resume && factory.plan.can_collide() && !layout.columns().contains(&Column::Puzzle) {
            return Err(JobError::ResumeWithoutPuzzles);
        }
        if earlier.is_none() {
            output.check()?;
        }
        let ids = shard.unwrap_or(Shard { index: 0, of: 1 }).slice(factory.ids.clone());
        let too_many = |cause| FileError::writing(output.name())(io::Error::other(cause));
        TooManyRows::check(layout.format, ids.end - ids.start).map_err(too_many)?;
        let factory = factory.with_columns(&layout.columns());
        Ok(Self { factory, output, layout, ids, time_limit, earlier })
    }

    /// Makes the puzzles, and writes them as they come.
    pub fn run(mut self, stop: &Stop, observer: impl Observer) -> Result<OrderSummary> {
        let (monitor, earlier) = (&Monitor::new(stop, observer), self.earlier.take());
        let (plan, output, ids, layout) =
            (&self.factory.plan, &self.output, &self.ids, &self.layout);
        if output.file().is_none() || !layout.format.is_text() {
            let mut rows = output.open_rows(layout)?;
            let summary = self.make(0, KeySet::new(), monitor, |chunk| rows.write(chunk))?;
            return monitor.close(rows).map(|_| summary);
        }

        let record =
            ResumeRecord::new(plan.seed(), plan.description(), SEARCH_VERSION, ids, layout);
        let (mut file, rows, keys) = match earlier {
            None => (ResumableFile::create(output, record, layout)?, 0, KeySet::new()),
            Some((file, stored)) => {
                let stored = stored.as_ref().unwrap_or(&record);
                let Some(own) = self.own_rows(&file, (stored, &record), monitor)? else {
                    let (seed, end) = (plan.seed(), ids.end);
                    return Ok(OrderSummary {
                        seed,
                        made: end..end,
                        missing: end..end,
                        ran_out: false,
                        misses: 0,
                    });
                };
                let OwnRows { rows, tally, keys, older } = own;
                let record = record.after_older(older);
                (ResumableFile::continuing(file, (rows, tally), record, layout)?, rows, keys)
            }
        };
        let summary = self.make(rows, keys, monitor, |chunk| file.write(chunk))?;
        if !file.finish()? {
            monitor.tell(Event::Unwritten { output: output.name(), rows: None });
        }
        Ok(summary)
    }

    fn as_run(&self) -> Run<'_> {
        Run { ids: &self.ids, layout: &self.layout, kind: self.factory.plan.kind() }
    }

    /// The rows that can stay, if `file` is part of the `wanted` run, or `None` if it is all of it.
    fn own_rows(
        &self,
        file: &EarlierFile,
        (stored, wanted): (&ResumeRecord, &ResumeRecord),
        monitor: &Monitor<'_>,
    ) -> Result<Option<OwnRows>> {
        let refused = |cause| JobError::Resume(self.output.name().into(), cause);
        // Up to version 2 a link did not state its rules, so such a row cannot be made again.
        let has_old_links = stored.search() <= 2 && self.layout.has(Column::Link);
        let has_same_puzzles = self.factory.plan.is_same_in(stored.search()) && !has_old_links;
        let is_older = stored.admit(wanted, has_same_puzzles).map_err(refused)?;
        let own = Audit::new(self, stored, is_older, &monitor.stop)?.run(file);
        monitor.stop.check()?;
        let own = own.map_err(refused)?;
        if let Some(own) = own.as_ref().filter(|own| own.rows < stored.count()) {
            // Like the audit, this stands outside the time limit, so that every run gets further.
            self.factory.recall(self.ids.start + own.rows, &monitor.stop)?;
            monitor.tell(Event::Resumed(self.ids.start + own.rows));
            if is_older && own.rows > 0 {
                monitor.tell(Event::SearchChanged(stored.release()));
            }
        }
        Ok(own)
    }

    /// Makes all but the first `rows`, whose `keys` it does not repeat, and hands them to `write`.
    fn make(
        &self,
        rows: u64,
        keys: KeySet,
        monitor: &Monitor<'_>,
        mut write: impl FnMut(Chunk) -> Result<(), FileError>,
    ) -> Result<OrderSummary> {
        let packer = || {
            let mut encoder = Encoder::new(&self.layout).hurried_by(&monitor.stop);
            move |records: Vec<Record>| encoder.encode(&records)
        };
        let (rest, earlier_misses) =
            (self.ids.start + rows..self.ids.end, self.factory.plan.misses());
        let write = |chunk| Ok(write(chunk)?);
        let summary = self.factory.make((rest, keys), self.time_limit, monitor, packer, write)?;
        if !summary.missing.is_empty() {
            // Closing the file must know that the run fell short.
            monitor.stop.raise();
        }
        Ok(OrderSummary { misses: summary.misses - earlier_misses, ..summary })
    }
}

/// The file that an earlier run left at `output`.
fn earlier_run(
    output: &Output,
    layout: &Layout,
) -> Result<Option<(EarlierFile, Option<ResumeRecord>)>> {
    let path = output.file().ok_or(JobError::ResumeWithoutFile)?;
    if !layout.format.is_text() {
        return Err(JobError::ResumeWithoutText(layout.format));
    }
    let with_record = || {
        let file = EarlierFile::open(output)?;
        let record = file.record().map_err(|cause| JobError::Resume(path.into(), cause))?;
        Ok((file, record))
    };
    path.exists().then(with_record).transpose()
}
