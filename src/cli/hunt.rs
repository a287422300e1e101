//! `gridmill hunt`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;
use gridmill::jobs::{Hunt, JobError, Target};
use gridmill::{Band, Kind, Rating, Stop};

use super::order::seed_or_random;
use super::{Grading, Outcome, OutputArgs, values};

const EXAMPLES: &str = "\
The puzzles of one family are close relatives, which suits research and not a book. For unrelated
ones, use `generate` with --clues, --rating or --backtracks.

Examples:
  gridmill hunt --clues 17 -n 1000 -o seventeens.csv
  gridmill hunt --rating 10.0- --time-limit 10m -o hardest.csv
  gridmill hunt --rating 11.6- --from hardest.csv --memory 4G -o harder.csv
  gridmill hunt --backtracks 22- --families 20 -n 20000 -o relatives.csv";

const MORE_MEMORY: &str = "raise the limit with --memory";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = "Hunt")]
#[command(group = ArgGroup::new("target").required(true))]
pub struct Args {
    /// Hunt for puzzles with exactly this many clues, from 17 to 22
    #[arg(long, value_name = "N", group = "target", value_parser = clap::value_parser!(u8).range(17..=22))]
    clues: Option<u8>,

    /// Hunt for puzzles rated in this range; with an open top, as in 10.0-, it keeps climbing
    #[arg(long, value_name = "A-B", group = "target", allow_hyphen_values = true)]
    rating: Option<Band<Rating>>,

    /// Hunt for puzzles that cost a solver about this many guesses, such as 22- or 5-10. They are
    /// rated only if --columns asks for it
    #[arg(long, value_name = "A-B", group = "target", allow_hyphen_values = true)]
    backtracks: Option<Band<u32>>,

    /// Run this many separate walks with equal shares of the puzzles, and add the column family.
    /// Puzzles of different families are unrelated
    #[arg(long, value_name = "N", value_parser = families)]
    families: Option<NonZeroUsize>,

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

    /// A hunt is for classic puzzles only
    #[arg(long, value_name = "R")]
    rules: Option<Kind>,

    /// The most memory for the pool and the record of what was seen, such as 200M or 4G. The hunt
    /// stops once the puzzles that it found fill it, at 36 bytes each
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = values::bytes)]
    memory: usize,

    #[command(flatten)]
    grading: Grading,

    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    if let Some(kind) = args.rules.filter(|kind| !kind.is_classic()) {
        anyhow::bail!("a hunt is for classic puzzles only; use `gridmill generate --rules {kind}`");
    }
    let seed = seed_or_random(args.seed)?;
    if args.count.is_none() {
        args.output.wait_for_workbook();
    }
    let target = match (args.clues, args.backtracks) {
        (Some(clues), _) => Target::Clues(clues.into()),
        (_, Some(band)) => Target::Backtracks(band),
        _ => Target::Rating(args.rating.unwrap_or_default()),
    };
    let job = Hunt::builder(target, seed)
        .maybe_count(args.count)
        .maybe_families(args.families)
        .maybe_time_limit(args.time_limit)
        .memory(args.memory)
        .from(args.from)
        .scale(args.grading.scale)
        .maybe_levels(args.grading.levels()?)
        .maybe_threads(args.output.run.threads)
        .build()
        .map_err(with_remedy)?;
    let output = args.output.output().protect(args.grading.levels_file);
    let mut screen = args.output.screen("hunting");
    let hunt = job.run(output, &args.output.row_format(false)?, stop, |event| screen.show(event));
    let hunt = hunt.map_err(with_remedy)?;

    let best = hunt.best.map_or(String::new(), |best| format!(", best {best}"));
    screen.finish("found", hunt.found, format_args!("{best}, seed {seed}"));
    if hunt.is_memory_full {
        screen.say(format_args!("stopped early: {}; {MORE_MEMORY}", JobError::MemoryFull));
        return Ok(Outcome::Flawed);
    }
    Ok(match args.count {
        Some(count) if hunt.found < count => screen.shortfall(hunt.found + 1..count + 1, count),
        _ => Outcome::after(hunt.bad_records),
    })
}

fn families(text: &str) -> Result<NonZeroUsize, String> {
    let families = values::count(text)?.try_into().ok().and_then(NonZeroUsize::new);
    families.ok_or("give a number from 1 up".into())
}

fn with_remedy(error: JobError) -> anyhow::Error {
    match error {
        JobError::MemoryFull | JobError::CrowdedFamilies { .. } => {
            anyhow::anyhow!("{error}; {MORE_MEMORY}")
        }
        _ => error.into(),
    }
}
