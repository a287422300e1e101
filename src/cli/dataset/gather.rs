//! Where a dataset's puzzles come from: an order, or the user's files.

use anyhow::Context;
use gridmill::internal::canon::KeySet;
use gridmill::internal::collection::Examiner;
use gridmill::internal::collection::dataset::{Candidate, Pool};
use gridmill::internal::factory::{Labeller, Plan, Run};
use gridmill::internal::pipeline::Pipeline;
use gridmill::internal::read::Keep;
use gridmill::internal::record::Needs;
use gridmill::{Record, Scale, Stop};
use indicatif::HumanCount;

use super::Args;
use crate::cli::Outcome;
use crate::cli::input::{Batch, Input, InputArgs, Report};
use crate::cli::order::Watch;
use crate::cli::progress::Progress;
use crate::cli::watchdog::Watchdog;

const BATCH: usize = 256;

/// A source of puzzles that has been checked.
pub enum Supply {
    Order(Box<Plan>),
    Files(Box<Input>),
}

impl Supply {
    pub fn open(args: &Args, seed: u64, stop: &Stop) -> anyhow::Result<Self> {
        if args.from.is_empty() {
            return Ok(Self::Order(args.order.plan(seed)?.into()));
        }
        let files = InputArgs {
            files: args.from.clone(),
            puzzle_column: args.puzzle_column.clone(),
            input_format: args.input_format,
        };
        let keep = Keep { fields: args.keep_columns, ..Keep::NOTHING };
        Ok(Self::Files(files.open(keep, stop)?.into()))
    }
}

/// How gathering went.
pub struct Gathered {
    pub outcome: Outcome,
    /// For files, how many puzzles were equivalent to earlier ones.
    pub dropped: Option<u64>,
}

/// What filling a pool takes.
pub struct Gatherer<'a> {
    pub args: &'a Args,
    pub scale: Scale,
    pub needs: Needs,
    pub pipeline: &'a Pipeline,
    pub stop: &'a Stop,
}

impl Gatherer<'_> {
    pub fn fill(&self, pool: &mut Pool<'_>, supply: Supply) -> anyhow::Result<Gathered> {
        match supply {
            Supply::Order(plan) => self.make(pool, &plan),
            Supply::Files(input) => self.read(pool, *input),
        }
    }

    fn make(&self, pool: &mut Pool<'_>, plan: &Plan) -> anyhow::Result<Gathered> {
        let Self { args, needs, pipeline, stop, .. } = *self;
        let (ids, quiet) = (plan.ids(None), args.run.quiet);
        let bar = |label: &str, length| Progress::new(label, Some(length), quiet);
        let watch = Watch::new(plan, ids.clone(), quiet, bar);
        let run = Run { plan, ids, needs, pipeline, stop, written: KeySet::new() };
        let packer = || |records: Vec<Record>| Vec::from_iter(records.iter().map(Candidate::new));
        watch.during(&Watchdog { stop, time_limit: args.order.time_limit }, || {
            run.go(packer, |candidates, ids| {
                watch.advance(ids);
                candidates.into_iter().try_for_each(|candidate| self.add(pool, candidate))
            })
        })?;
        Ok(Gathered { outcome: watch.finish(), dropped: None })
    }

    fn read(&self, pool: &mut Pool<'_>, input: Input) -> anyhow::Result<Gathered> {
        let Self { scale, needs, stop, .. } = *self;
        let labeller = Labeller { levels: pool.levels(), canonical: false };
        let progress = Progress::new("grading", None, self.args.run.quiet);
        let mut report = Report::new().quiet(self.args.run.quiet);
        let (mut classes, mut read) = (KeySet::new(), 0);
        let worker = || {
            let mut examiner = Examiner::new(scale, needs.grading);
            move |Batch { entries, mut problems, expected }| {
                let good = examiner.examine(entries, |at, why| problems.push(at, why), stop)?;
                let records = good.into_iter().map(|it| it.into_record(labeller));
                Ok((Vec::from_iter(records.map(|it| Candidate::new(&it))), problems, expected))
            }
        };
        self.pipeline.run(stop, input.batches(BATCH), worker, |(good, problems, expected)| {
            report.take(problems);
            progress.set_total(expected);
            progress.advance(good.len() as u64);
            read += good.len() as u64;
            let mut firsts = good.into_iter().filter(|candidate| classes.insert(candidate.key()));
            firsts.try_for_each(|candidate| self.add(pool, candidate))
        })?;
        let (outcome, dropped) = (report.finish()?, read - pool.puzzles());
        let rest = format_args!(", and dropped {} as equivalent", HumanCount(dropped));
        progress.finish("graded", read, rest);
        Ok(Gathered { outcome, dropped: Some(dropped) })
    }

    fn add(&self, pool: &mut Pool<'_>, candidate: Candidate) -> anyhow::Result<()> {
        pool.add(candidate).with_context(|| super::cannot_spool(self.args))
    }
}
