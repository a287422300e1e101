//! `gridmill hunt`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::ArgGroup;
use gridmill::internal::carve::Made;
use gridmill::internal::collection::Examiner;
use gridmill::internal::factory::{Labeller, Plan};
use gridmill::internal::hunt::{Best, Hunt, Quarry, SEVENTEENS};
use gridmill::internal::read::Keep;
use gridmill::internal::record::Needs;
use gridmill::internal::write::Encoder;
use gridmill::{Band, Column, Order, Rating, Scale, Stop};

use super::Outcome;
use super::grading::GradingArgs;
use super::input::{Input, Report};
use super::order::{say_shortfall, seed_or_random};
use super::output::{Output, OutputArgs};
use super::progress::Progress;
use super::values;
use super::watchdog::Watchdog;

const GIVEN_AT_ONCE: usize = 4096;

const EXAMPLES: &str = "\
One hunt's puzzles are close relatives, which suits research and not a book. For unrelated ones,
use `generate --clues` or `generate --rating`.

Examples:
  gridmill hunt --clues 17 -n 1000 -o seventeens.csv
  gridmill hunt --rating 10.0- --time-limit 10m -o hardest.csv
  gridmill hunt --rating 10.5- --from hardest.csv --memory 4G -o harder.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = "Hunt")]
#[command(group = ArgGroup::new("quarry").required(true))]
pub struct Args {
    /// Hunt for puzzles with exactly this many clues, from 17 to 22
    #[arg(long, value_name = "N", group = "quarry", value_parser = clap::value_parser!(u8).range(17..=22))]
    clues: Option<u8>,

    /// Hunt for puzzles rated in this range; with an open top, as in 10.0-, it keeps climbing
    #[arg(long, value_name = "A-B", group = "quarry", allow_hyphen_values = true)]
    rating: Option<Band<Rating>>,

    /// Stop at this many puzzles [default: no end]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,

    /// Stop after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "T", value_parser = values::time)]
    time_limit: Option<Duration>,

    /// Any 64-bit number; the same seed and memory give the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start from the puzzles in this file, and do not repeat them; may be given several times
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    /// The most memory for the pool and the record of what was seen, such as 200M or 4G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = values::bytes)]
    memory: usize,

    #[command(flatten)]
    grading: GradingArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (scale, levels) = args.grading.resolve()?;
    let quarry = match args.clues {
        Some(clues) => Quarry::Clues(clues.into()),
        None => Quarry::Rating(args.rating.unwrap_or_default()),
    };
    // What no order can ask for, no hunt can find.
    Plan::new(Order::new(0).scale(scale).rating(args.rating.unwrap_or_default()).minimal())?;
    ensure!(
        args.clues != Some(17) || args.count <= Some(SEVENTEENS),
        "only {SEVENTEENS} puzzles with 17 clues exist; ask for fewer, or for 18 clues"
    );
    let seed = seed_or_random(args.seed)?;
    let layout = args.output.layout(Column::DEFAULT)?;
    let needs = Needs::of(&layout.columns(), &levels);
    let inputs = Vec::from_iter(args.from.iter().chain(&args.grading.levels_file).cloned());
    args.output.check(&inputs)?;
    let pipeline = args.output.run.pipeline()?;

    let mut hunt = Hunt::new(quarry, seed, args.memory, (scale, needs.grading), &pipeline, stop);
    let outcome = give(&mut hunt, &args.from, stop)?;
    let mut rows = Rows {
        out: args.output.open(&layout, &inputs)?,
        encoder: Encoder::new(&layout),
        progress: Progress::new("hunting", args.count, args.output.run.quiet).beside(&args.output),
        labeller: Labeller { levels: &levels, canonical: needs.canonical },
        wanted: args.count.unwrap_or(u64::MAX),
        written: 0,
        best: None,
    };
    let watchdog = Watchdog { stop, time_limit: args.time_limit };
    watchdog.during(|| (), || hunt.run(|catches, best| rows.take(catches, best))).transpose()?;

    let Rows { out, progress, written, best, .. } = rows;
    out.finish()?;
    let best = best.map_or(String::new(), |best| format!(", best {best}"));
    progress.finish("found", written, format_args!("{best}, seed {seed}"));
    Ok(match args.count {
        Some(count) if written < count => say_shortfall(written + 1..count + 1, count),
        _ => outcome,
    })
}

/// Gives the hunt the puzzles in `paths`, and reports those that are not proper.
fn give(hunt: &mut Hunt<'_>, paths: &[PathBuf], stop: &Stop) -> anyhow::Result<Outcome> {
    if paths.is_empty() {
        return Ok(Outcome::Done);
    }
    let (mut examiner, mut report) = (Examiner::new(Scale::default(), None), Report::new());
    let mut puzzles = Vec::new();
    for mut batch in Input::open(paths, Keep::NOTHING, stop)?.batches(GIVEN_AT_ONCE) {
        for proper in
            examiner.examine(batch.entries, |at, why| batch.problems.push(at, why), stop)?
        {
            puzzles.push(proper.puzzle);
            // The reader's batches may vary with the timing of a pipe, and the hunt must not.
            if puzzles.len() == GIVEN_AT_ONCE {
                hunt.give(&std::mem::take(&mut puzzles));
            }
        }
        report.take(batch.problems);
    }
    hunt.give(&puzzles);
    report.finish()
}

/// Where the catches go.
struct Rows<'a> {
    out: Output,
    encoder: Encoder,
    progress: Progress,
    labeller: Labeller<'a>,
    wanted: u64,
    written: u64,
    best: Option<Best>,
}

impl Rows<'_> {
    fn take(
        &mut self,
        mut catches: Vec<Made>,
        best: Option<Best>,
    ) -> ControlFlow<anyhow::Result<()>> {
        if let Some(best) = best.filter(|&best| Some(best) > self.best) {
            self.best = Some(best);
            self.progress.set_message(format_args!("best so far: {best}"));
        }
        catches.truncate((self.wanted - self.written).try_into().unwrap_or(usize::MAX));
        if !catches.is_empty() {
            let ids = self.written + 1..;
            let records = ids.zip(&catches).map(|(id, made)| self.labeller.record(id, made));
            if let Err(error) = self.out.write(self.encoder.encode(records)) {
                return ControlFlow::Break(Err(error));
            }
            self.written += catches.len() as u64;
            self.progress.advance(catches.len() as u64);
        }
        if self.written == self.wanted {
            ControlFlow::Break(Ok(()))
        } else {
            ControlFlow::Continue(())
        }
    }
}
