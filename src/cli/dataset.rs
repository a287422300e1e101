//! `gridmill dataset`.

use std::path::PathBuf;

use gridmill::Stop;
use gridmill::jobs::{
    Dataset, DatasetDesign, DatasetSummary, KeepApart, NearCopies, Output, PuzzleSource, Split,
};
use gridmill::options::{Reading, Wording};
use indicatif::HumanCount;

use super::order::{OrderArgs, seed_or_random};
use super::{InputArgs, Outcome, RunArgs, Screen, command_line};

/// What says which puzzles to make, and so has no meaning beside `--from`.
fn order_options() -> Vec<clap::Id> {
    let order = <OrderArgs as clap::Args>::augment_args(clap::Command::new("order"));
    let ids = order.get_arguments().map(|option| option.get_id().clone());
    ids.filter(|id| !["seed", "rules", "scale", "level_set", "levels_file"].contains(&id.as_str()))
        .collect()
}

const EXAMPLES: &str = "\
No two splits share a solution grid, even in disguise, nor a group or a near copy.

Examples:
  gridmill dataset -n 3M --level medium,hard,expert --split 80/10/10 --augment 2 --seed 3 -o sudoku
  gridmill dataset -n 100k --format parquet --by-level -o sudoku
  gridmill dataset -n 90k --level easy,medium,expert --same-clues --test-level expert --format npy -o sudoku
  gridmill dataset -n 20k --backtracks 22- --layout sudoku-extreme -o extreme
  gridmill dataset --from mine.csv --group-by author -o sudoku
  gridmill dataset -n 1000 --rules 4x4 --keep-apart solution -o sudoku";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_group("Reading", |group| group.requires("from")))]
#[command(mut_arg("keep_columns", |option| option.requires("from")))]
pub struct Args {
    /// The folder for the splits and their card
    #[arg(short, long, value_name = "DIR", help_heading = "Dataset")]
    output: PathBuf,

    #[command(flatten)]
    design: DatasetDesign,

    /// Split the puzzles of FILE instead of making new ones. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[arg(conflicts_with_all = order_options())]
    from: Vec<PathBuf>,

    #[command(flatten)]
    reading: Reading,

    /// Replace the dataset that is in the folder
    #[arg(long, help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    wording: Wording,

    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    fn job(&self, seed: u64, stop: &Stop) -> anyhow::Result<Dataset> {
        let options = &self.order.options;
        let source = if self.from.is_empty() {
            PuzzleSource::Order(self.order.factory(seed, &self.run, stop)?.into())
        } else {
            let rules = Some(options.order.kind());
            let input =
                InputArgs { files: self.from.clone(), reading: self.reading.clone(), rules };
            PuzzleSource::Files(input.survey(&options.grading, &self.run)?)
        };
        let folder = Output::to(&self.output).overwrite(self.force).protect(options.paths());
        let mut job = self.design.clone().builder(source, folder.protect(&self.wording.labels));
        if let Some(labels) = self.wording.labels()? {
            job = job.labels(labels);
        }
        if let Some(limit) = self.order.time_limit {
            job = job.time_limit(limit);
        }
        Ok(job.seed(seed).command(command_line::to_repeat(seed)).build()?)
    }
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let seed = seed_or_random(args.order.seed)?;
    let mut screen =
        Screen::new(if args.from.is_empty() { "making" } else { "reading" }, args.run.quiet);
    let done = args.job(seed, stop)?.run(stop, |event| screen.show(event))?;

    let puzzles: u64 = done.puzzles.iter().sum();
    if let Some(dropped) = done.dropped {
        let reason =
            if args.design.keep_apart == KeepApart::Class { "equivalent" } else { "repeats" };
        let rest = format_args!(", and dropped {} as {reason}", HumanCount(dropped));
        screen.finish(if done.graded { "graded" } else { "read" }, puzzles + dropped, rest);
    }
    let made = done.order.as_ref().map(|made| screen.finish_order(made));
    if puzzles == 0 {
        screen.say("there is no puzzle to make a dataset of");
        return Ok(Outcome::Flawed);
    }
    let notes =
        [missed_sizes(&done), missed_copies(&done, args.design.augment), near_copies(&done)];
    notes.into_iter().flatten().for_each(|note| screen.say(note));
    let rows = Split::ALL
        .iter()
        .copied()
        .filter(|&it| {
            done.rows[it as usize] > 0 || args.design.shares.splits().any(|shared| shared == it)
        })
        .map(|it| format!("{} {}", HumanCount(done.rows[it as usize]), it.name()));
    let (rows, folder) = (Vec::from_iter(rows).join(", "), args.output.display());
    screen.tell(format_args!("wrote {rows} rows to {folder}, seed {seed}"));
    Ok(made.unwrap_or(Outcome::after(done.bad_records)))
}

/// A note, if the splits do not have the sizes that were asked for.
fn missed_sizes(done: &DatasetSummary) -> Option<String> {
    (done.puzzles != done.wanted).then(|| format!("note: the splits hold {}", done.missed_sizes()))
}

/// A note, if the training puzzles have fewer disguises than the `copies` of each that were asked for.
fn missed_copies(done: &DatasetSummary, copies: u32) -> Option<String> {
    let puzzles = done.puzzles[Split::Train as usize];
    let written = done.rows[Split::Train as usize] - puzzles;
    let wanted = puzzles * u64::from(copies);
    (written < wanted).then(|| {
        format!(
            "note: there are {} disguised copies instead of {}, since no row is written twice",
            HumanCount(written),
            HumanCount(wanted)
        )
    })
}

/// A note, if `--keep-apart puzzle` left some near copies in two splits.
fn near_copies(done: &DatasetSummary) -> Option<String> {
    let near = done.near_copies.filter(|near| near.found > 0)?;
    Some(format!(
        "note: {} of {} held-out puzzles checked ({:.1}%) are within {} clues of one in another \
         split, which --keep-apart puzzle allows",
        HumanCount(near.found),
        HumanCount(near.checked),
        near.percent(),
        NearCopies::CLUES,
    ))
}
