//! `gridmill generate`.

use gridmill::Stop;
use gridmill::jobs::{Generate, Shard};

use super::OutputArgs;
use super::order::{OrderArgs, seed_or_random};
use super::{Outcome, values};

const EXAMPLES: &str = "\
Examples:
  gridmill generate -n 1M -o puzzles.csv
  gridmill generate --level easy:100,hard:50 --symmetry half-turn --seed 7
  gridmill generate -n 50 --rules killer --level hard -o killers.csv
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
    #[arg(long, value_name = "K/N", value_parser = values::shard, help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Go on with the -o file from where it was broken off. With no file it starts one, and with a
    /// complete one it does nothing
    #[arg(long, help_heading = "Long runs")]
    resume: bool,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let Args { order, output, shard, resume } = args;
    let factory = order.factory(seed_or_random(order.seed)?, &output.run, stop)?;
    let job = Generate::builder(factory, output.output().protect(order.options.paths()))
        .row_format(output.row_format(false)?)
        .maybe_shard(shard)
        .resume(resume)
        .arbitrary_seed(order.seed.is_none())
        .maybe_time_limit(order.time_limit)
        .build()?;
    let mut screen = output.screen("making");
    let made = job.run(stop, |event| screen.show(event))?;
    if resume && made.made.is_empty() && made.missing.is_empty() {
        screen.tell(format_args!("the file is complete already, seed {}", made.seed));
        return Ok(Outcome::Done);
    }
    Ok(screen.finish_order(&made))
}
