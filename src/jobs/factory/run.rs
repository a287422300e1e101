//! Batches of ids go to the workers, and their rows come back in id order.

use std::ops::Range;
use std::time::Duration;

use crate::engines::classic::canon::KeySet;
use crate::engines::general::make::NewSudoku;
use crate::engines::key;
use crate::jobs::{Factory, Labeller};
use crate::runtime::{Aim, Pace, Pipeline, Stop, Workers};
use crate::vocabulary::Record;

/// Short enough that rows keep coming and a stop loses little, and large enough that the lanes are
/// nearly always full. The size changes no row, as each id stands alone.
const BATCHES: Aim =
    Aim { time: Duration::from_millis(400), largest: 1024, growth: 8, shrinkage: 2 };
/// The last batches shrink so that the workers end together, but not below a vector's worth.
const LAST_BATCH: u64 = 16;

/// One run of some ids of a plan.
pub struct Run<'a> {
    pub factory: &'a Factory,
    pub ids: Range<u64>,
    pub pipeline: &'a Pipeline,
    pub stop: &'a Stop,
}

/// Where a run ended.
#[derive(Clone, Copy)]
pub struct End {
    /// The first id that was not made.
    pub next: u64,
    /// Whether that is because no different puzzle was left for it.
    pub ran_out: bool,
}

impl End {
    pub fn at(next: u64) -> Self {
        Self { next, ran_out: false }
    }
}

impl Run<'_> {
    /// Makes the records. `written` has the keys of the
    /// rows that are written already, if its puzzles can collide.
    ///
    /// Each worker turns its batches into outputs with a function from `packer`, and `consume`
    /// gets those in order, with their ids. After a stop it still gets an unbroken run of ids.
    pub fn go<T: Send, Pack: FnMut(Vec<Record>) -> T, E>(
        &self,
        mut written: KeySet,
        packer: impl Fn() -> Pack + Sync,
        mut consume: impl FnMut(T, Range<u64>) -> Result<(), E>,
    ) -> Result<End, E> {
        let Factory { plan, needs, .. } = self.factory;
        let labeller = Labeller { levels: plan.levels(), needs: *needs };
        let records = |first, puzzles| labeller.records(first, puzzles, plan.calendar());
        if plan.can_repeat() {
            let mut pack = packer();
            return self.distinct(|first, puzzles| {
                let ids = first..first + puzzles.len() as u64;
                consume(pack(records(first, puzzles)), ids)
            });
        }
        let packer = || {
            let mut pack = packer();
            move |first, puzzles| pack(records(first, puzzles))
        };
        let first_tries = || {
            let mut maker = plan.maker(needs.grading, self.stop);
            move |ids| maker(ids, 0)
        };
        if !plan.can_collide() {
            let take_all = |output, ids: Range<u64>| consume(output, ids.clone()).map(|()| ids.end);
            return self.batches(first_tries, packer, take_all).map(End::at);
        }
        let mut maker = plan.maker(needs.grading, self.stop);
        let mut pack = packer();
        let without_repeats = |puzzles: Vec<NewSudoku>, ids: Range<u64>| {
            let unlike = |(id, first)| {
                let retries = (1..).map_while(|repeats| maker(id..id + 1, repeats).pop());
                [first].into_iter().chain(retries).find(|it| written.insert(key(&it.puzzle)))
            };
            let puzzles: Vec<_> = ids.clone().zip(puzzles).map_while(unlike).collect();
            let end = ids.start + puzzles.len() as u64;
            consume(pack(ids.start, puzzles), ids.start..end).map(|()| end)
        };
        self.batches(first_tries, || |_, puzzles| puzzles, without_repeats).map(End::at)
    }

    /// Each worker makes puzzles with a function from `maker`. `consume` returns the first id that it did
    /// not take.
    pub fn batches<
        T: Send,
        Make: FnMut(Range<u64>) -> Vec<NewSudoku>,
        Pack: FnMut(u64, Vec<NewSudoku>) -> T,
        E,
    >(
        &self,
        maker: impl Fn() -> Make + Sync,
        packer: impl Fn() -> Pack + Sync,
        mut consume: impl FnMut(T, Range<u64>) -> Result<u64, E>,
    ) -> Result<u64, E> {
        let (pace, mut rest) = (&Pace::toward(BATCHES), self.ids.clone());
        let batches = std::iter::from_fn(|| {
            let left = rest.end.checked_sub(rest.start).filter(|&left| left > 0)?;
            let fair = (left / (2 * self.pipeline.threads() as u64)).max(LAST_BATCH);
            let start = rest.start;
            rest.start += (pace.size() as u64).min(fair).min(left);
            Some(start..rest.start)
        });
        let worker = || {
            let (mut make, mut pack) = (maker(), packer());
            move |ids: Range<u64>| {
                let (first, count) = (ids.start, (ids.end - ids.start) as usize);
                let puzzles = pace.timed(count, || make(ids));
                Ok((first..first + puzzles.len() as u64, pack(first, puzzles)))
            }
        };
        let mut next = self.ids.start;
        self.pipeline.run(self.stop, batches, worker, |(ids, output)| {
            // A batch that was cut short leaves a gap, and nothing after a gap is kept.
            if ids.start == next && !ids.is_empty() {
                next = consume(output, ids)?;
            }
            Ok(())
        })?;
        Ok(next)
    }
}
