//! `gridmill generate`.

use gridmill::internal::canon::KeySet;
use gridmill::internal::factory::{Run, Shard};
use gridmill::internal::record::Needs;
use gridmill::internal::write::Encoder;
use gridmill::{Column, Record, Stop};

use super::Outcome;
use super::order::{OrderArgs, Watch, Watchdog, seed_or_random};
use super::output::OutputArgs;
use super::progress::Progress;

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

    /// Make only the Kth of N consecutive slices of the ids, K from 0
    #[arg(long, value_name = "K/N", value_parser = shard, requires = "seed", help_heading = "Long runs")]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts =
        text.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    let shard = parts.filter(|(index, of)| index < of).map(|(index, of)| Shard { index, of });
    shard.ok_or("write K/N with K from 0 to N - 1, such as 0/4 for the first of four".into())
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let plan = &args.order.plan(seed_or_random(args.order.seed)?)?;
    let layout = &args.output.layout(Column::DEFAULT)?;
    let pipeline = &args.output.run.pipeline()?;
    let mut out = args.output.open(layout, &args.order.paths())?;

    let (ids, quiet) = (plan.ids(args.shard), args.output.run.quiet);
    let bar = |label: &str, length| Progress::new(label, Some(length), quiet).beside(&args.output);
    let watch = Watch::new(plan, ids.clone(), quiet, bar);
    let needs = Needs::of(&layout.columns(), plan.levels());
    let run = Run { plan, ids, needs, pipeline, stop, written: KeySet::new() };
    let packer = || {
        let mut encoder = Encoder::new(layout);
        move |records: Vec<Record>| encoder.encode(&records)
    };
    let watchdog = Watchdog { stop, time_limit: args.order.time_limit };
    watch.during(&watchdog, || {
        run.go(packer, |chunk, ids| out.write(chunk).map(|()| watch.advance(ids)))
    })?;
    out.finish()?;
    Ok(watch.finish())
}
