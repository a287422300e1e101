//! The options that make up an order, shared by `generate` and `dataset`.

use std::time::Duration;

use gridmill::jobs::JobError;
use gridmill::options::OrderOptions;
use gridmill::{Factory, OrderError, Stop};

use super::{RunArgs, say, values};

#[derive(clap::Args)]
pub struct OrderArgs {
    #[command(flatten)]
    pub options: OrderOptions,

    /// Any 64-bit number; the same seed and order give the same puzzles [default: random]
    #[arg(long, value_name = "N", help_heading = "Order")]
    pub seed: Option<u64>,

    /// Stop after this long, such as 90s, 10m or 2h, and keep the puzzles that are finished
    #[arg(long, value_name = "T", value_parser = values::time, help_heading = "Order")]
    pub time_limit: Option<Duration>,
}

/// The seed that was given, or a random one.
pub fn seed_or_random(seed: Option<u64>) -> anyhow::Result<u64> {
    seed.map_or_else(getrandom::u64, Ok)
        .map_err(|error| anyhow::anyhow!("cannot draw a seed ({error}); give one with --seed"))
}

impl OrderArgs {
    /// The checked order, with this seed. The check ends at a `stop`, and at the time limit.
    pub fn factory(&self, seed: u64, run: &RunArgs, stop: &Stop) -> anyhow::Result<Factory> {
        let order = self.options.read()?.seed(seed);
        match Factory::within(order, self.time_limit, stop) {
            Err(OrderError::Stopped { cause, .. }) => {
                let why =
                    if stop.is_raised() { "interrupted" } else { "the time limit was reached" };
                say(format_args!("{why} while the order was being checked: no puzzle was made"));
                Err(JobError::Stopped(cause).into())
            }
            factory => Ok(run.threads.into_iter().fold(factory?, Factory::with_threads)),
        }
    }
}
