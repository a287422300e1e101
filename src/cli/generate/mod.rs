//! `gridmill generate`.

mod resume;

use std::ops::Range;

use anyhow::{Context, ensure};
use gridmill::internal::canon::KeySet;
use gridmill::internal::factory::{Plan, Run, Shard};
use gridmill::internal::record::Needs;
use gridmill::internal::resume::{Note, holds_keys};
use gridmill::internal::write::{Encoder, Layout};
use gridmill::{Column, Record, Stop};

use self::resume::{Earlier, Kept};
use super::order::{OrderArgs, Watch, seed_or_random};
use super::output::{Guard, Output, OutputArgs};
use super::progress::Progress;
use super::watchdog::Watchdog;
use super::{Outcome, say};

const EXAMPLES: &str = "\
Examples:
  gridmill generate -n 1M -o puzzles.csv
  gridmill generate --level easy:100,hard:50 --symmetry half-turn --seed 7
  gridmill generate -n 25 --needs swordfish --avoid xy-wing --columns puzzle,techniques
  gridmill generate -n 1e9 --seed 1 --shard 3/64 --resume -o part3.csv.zst";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Make only the Kth of N consecutive slices of the ids, K from 0. It needs --seed
    #[arg(long, value_name = "K/N", value_parser = shard, help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Go on with the -o file from where it was broken off. With no file it starts one, and with a
    /// complete one it does nothing
    #[arg(long, help_heading = "Long runs")]
    resume: bool,
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts =
        text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    let shard = parts.filter(|(index, of)| index < of).map(|(index, of)| Shard { index, of });
    shard.ok_or("write K/N with K from 0 to N - 1, such as 0/4 for the first of four".into())
}

/// An open output, and what is to go into it.
struct Start {
    ids: Range<u64>,
    /// The keys of the rows that it has already, if the plan needs them.
    written: KeySet,
    kept: Option<Kept>,
    output: Output,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (layout, quiet) = (&args.output.layout(Column::DEFAULT)?, args.output.run.quiet);
    let earlier = args.earlier(layout)?;
    let plan = &args.plan(earlier.as_ref(), layout)?;
    let pipeline = &args.output.run.pipeline()?;

    let (ids, is_resumed) = (plan.ids(args.shard), earlier.is_some());
    let start = match earlier {
        Some(earlier) => earlier.take_up(plan, ids, layout, stop)?,
        None => Some(args.start_afresh(plan, ids, layout)?),
    };
    if is_resumed && !quiet {
        match &start {
            Some(start) => say(format_args!("resuming at id {}", start.ids.start)),
            None => say(format_args!("the file is complete already, seed {}", plan.seed())),
        }
    }
    let Some(Start { ids, written, kept, mut output }) = start else { return Ok(Outcome::Done) };

    let bar = |label: &str, length| Progress::new(label, Some(length), quiet).beside(&args.output);
    let watch = Watch::new(plan, ids.clone(), quiet, bar);
    let needs = Needs::of(&layout.columns(), plan.levels());
    let run = Run { plan, ids: ids.clone(), needs, pipeline, stop, written };
    let packer = || {
        let mut encoder = Encoder::new(layout);
        move |records: Vec<Record>| encoder.encode(&records)
    };
    let watchdog = Watchdog { stop, time_limit: args.order.time_limit };
    let end = watch.during(&watchdog, || {
        run.go(packer, |chunk, ids| output.write(chunk).map(|()| watch.advance(ids)))
    })?;
    output.finish()?;
    if let Some(kept) = kept.filter(|_| end == ids.end) {
        kept.complete()?;
    }
    Ok(watch.finish())
}

impl Args {
    /// The run to go on with, if that is asked for and there is one.
    fn earlier(&self, layout: &Layout) -> anyhow::Result<Option<Earlier>> {
        if !self.resume {
            return Ok(None);
        }
        let path = self.output.path().filter(|path| resume::can_have_note(path)).context(
            "--resume needs a regular file, which a pipe or a device is not; name one with -o",
        )?;
        ensure!(
            layout.format.is_text(),
            "{} cannot be resumed, since its index comes last; write .csv.zst, and convert that \
             with `gridmill rate`",
            layout.format
        );
        Earlier::find(path, &self.order.paths())
    }

    fn plan(&self, earlier: Option<&Earlier>, layout: &Layout) -> anyhow::Result<Plan> {
        let seed = self.order.seed.or(earlier.map(Earlier::seed));
        ensure!(
            seed.is_some() || self.shard.is_none(),
            "--shard needs --seed, so that all the shards belong to one run"
        );
        let plan = self.order.plan(seed_or_random(seed)?)?;
        ensure!(
            !(self.resume && plan.can_collide()) || holds_keys(layout),
            "with so few clues, --resume reads the puzzles back so as not to repeat one; add \
             puzzle to --columns"
        );
        Ok(plan)
    }

    fn start_afresh(&self, plan: &Plan, ids: Range<u64>, layout: &Layout) -> anyhow::Result<Start> {
        let inputs = self.order.paths();
        let path = self.output.path().filter(|path| resume::can_have_note(path));
        let (kept, output) = match path.filter(|_| layout.format.is_text()) {
            None => (None, self.output.open(layout, &inputs)?),
            Some(path) => {
                // A run that was killed before it had saved its record left an empty file.
                let is_left_over = self.resume && path.metadata().is_ok_and(|it| it.len() == 0);
                let file = Guard::new(self.output.force || is_left_over, &inputs).create(path)?;
                let kept = Kept::start(path, &file, Note::new(plan, &ids, layout))?;
                (Some(kept), Output::new(file, path, layout)?)
            }
        };
        Ok(Start { ids, written: KeySet::new(), kept, output })
    }
}
