//! `gridmill dedupe`.

use std::path::PathBuf;

use gridmill::Stop;
use gridmill::jobs::{Dedupe, Event};
use indicatif::HumanCount;

use super::{Grading, Outcome, RowArgs, SHOWN, counted};

const EXAMPLES: &str = "\
Two puzzles are equivalent when relabelling digits, transposing, and permuting bands, stacks, rows
and columns turns one into the other, at any size. A variant's rules must move along with its clues.
The first of each class is kept, as it was written.

Examples:
  gridmill dedupe puzzles.csv -o distinct.csv
  gridmill dedupe new.csv --against volume-1.csv --against volume-2.txt -o volume-3.csv
  gridmill dedupe shard-*.csv.zst --dropped repeats.csv -o all.csv.zst";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also drop what is equivalent to a puzzle in FILE. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Repeats")]
    against: Vec<PathBuf>,

    /// List every dropped puzzle in FILE, with the place of the one that it repeats. It is CSV
    /// unless its extension picks another format
    #[arg(long, value_name = "FILE", help_heading = "Repeats")]
    dropped: Option<PathBuf>,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: Grading,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let hint = if args.dropped.is_some() { "" } else { "; --dropped FILE lists them all" };
    let (survey, output, row_format) = args.rows.resolve(&args.grading)?;
    let job = Dedupe::builder(survey, output);
    let job =
        job.row_format(row_format).against(args.against).maybe_dropped(args.dropped).build()?;
    let (mut screen, mut shown) = (args.rows.output.screen("deduplicating"), 0);
    let done = job.run(stop, |event| match event {
        Event::Dropped { place, file, line, .. } if shown < SHOWN => {
            screen.tell(format_args!("{place}: dropped, since it repeats {file}:{line}"));
            shown += 1;
        }
        other => screen.show(other),
    })?;

    if done.dropped > shown {
        screen
            .tell(format_args!("... and {} more dropped{hint}", HumanCount(done.dropped - shown)));
    }
    let against =
        (done.against > 0).then(|| format!(", against {}", counted(done.against, "other")));
    let (kept, dropped) = (HumanCount(done.kept), HumanCount(done.dropped));
    let rest = format_args!("{}: kept {kept}, dropped {dropped}", against.unwrap_or_default());
    screen.finish("compared", done.kept + done.dropped, rest);
    Ok(Outcome::after(done.bad_records))
}
