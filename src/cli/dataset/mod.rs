//! `gridmill dataset`.

mod args;
mod command_line;
mod folder;
mod gather;
mod names;
mod scribe;

use anyhow::Context;
use gridmill::internal::collection::dataset::{Card, Dataset, Pool, Recipe, WrittenPart};
use gridmill::internal::record::Needs;
use gridmill::{Column, Stop, Stopped};
use indicatif::HumanCount;

pub use self::args::Args;
use self::folder::Folder;
use self::gather::{Gathered, Gatherer, Supply};
use self::scribe::{Scribe, write_card};
use super::order::seed_or_random;
use super::output::Guard;
use super::progress::Progress;
use super::watchdog::Watchdog;
use super::{Outcome, say, signal};

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (scale, levels) = args.order.grading.resolve()?;
    let (seed, pipeline) = (seed_or_random(args.order.seed)?, &args.run.pipeline()?);
    let mut layout = args.layout()?;
    let supply = Supply::open(&args, seed, stop)?;
    if let Supply::Files(input) = &supply {
        input.extend_layout(&mut layout);
    }
    let planned = names::all_files(args.split, args.by_level.then_some(&levels), &layout);
    let inputs = [args.from.clone(), args.order.paths()].concat();
    let mut folder = Folder::open(&args.output, &planned, Guard::new(args.force, &inputs))?;

    // The levels decide the mix, whether or not they are written.
    let needs = Needs::of(&[layout.columns(), vec![Column::Level]].concat(), &levels);
    let recipe =
        Recipe { shares: args.split, copies: args.augment, seed, canonical: needs.canonical };
    let needs = Needs { canonical: false, ..needs };
    let mut pool = Pool::new(&levels, &args.output).with_context(|| cannot_spool(&args))?;
    let gatherer = Gatherer { args: &args, scale, needs, pipeline, stop };
    let Gathered { outcome, dropped } = gatherer.fill(&mut pool, supply)?;
    anyhow::ensure!(!signal::interrupted(), Stopped);
    if pool.puzzles() == 0 {
        say("there is no puzzle to make a dataset of");
        return Ok(Outcome::Flawed);
    }

    layout.text_ids = pool.has_text_ids();
    until_interrupted(|stop| {
        let progress = Progress::new("writing", None, args.run.quiet);
        let dataset = Dataset::new(pool, recipe, stop).with_context(|| cannot_spool(&args))?;
        let (dataset, layout) = (&dataset.ok_or(Stopped)?, &layout);
        let scribe = Scribe { dataset, layout, pipeline, progress, stop };
        let files = &scribe.write(args.by_level, &mut folder)?;
        let (command, picture) = (&command_line::to_repeat(seed), names::PICTURE);
        write_card(
            &Card { dataset, files, layout, scale, command, picture, dropped },
            &mut folder,
        )?;
        folder.finish()?;
        note_missed_sizes(dataset);
        if !args.run.quiet {
            say(summary(files, &args, seed));
        }
        Ok(outcome)
    })
}

/// Gives `work` a flag that only a signal raises. A time limit may have raised the usual one, and
/// the puzzles that were made by then are still to be written.
fn until_interrupted<T>(work: impl FnOnce(&Stop) -> T) -> T {
    let stop = &Stop::new();
    let forward = || {
        if signal::interrupted() {
            stop.raise();
        }
    };
    Watchdog { stop, time_limit: None }.during(forward, || work(stop))
}

fn cannot_spool(args: &Args) -> String {
    format!("cannot write a temporary file in {}", args.output.display())
}

fn note_missed_sizes(dataset: &Dataset<'_>) {
    let (sizes, wanted) =
        (dataset.sizes(), dataset.recipe().shares.sizes(dataset.stats().puzzles()));
    if sizes != wanted {
        let [sizes, wanted] = [sizes, wanted].map(|it| it.map(|size| size.to_string()).join("/"));
        say(format_args!(
            "note: the splits hold {sizes} puzzles instead of {wanted}, since puzzles that share \
             a solution grid stay together"
        ));
    }
}

fn summary(files: &[WrittenPart], args: &Args, seed: u64) -> String {
    let whole = files.iter().filter(|file| file.part.level.is_none());
    let rows =
        whole.map(|file| format!("{} {}", HumanCount(file.part.rows()), file.part.split.name()));
    format!(
        "wrote {} rows to {}, seed {seed}",
        Vec::from_iter(rows).join(", "),
        args.output.display()
    )
}
