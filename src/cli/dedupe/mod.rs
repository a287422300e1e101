//! `gridmill dedupe`.

mod dropped;
mod form;

use std::path::{Path, PathBuf};

use gridmill::internal::canon::{Key, key};
use gridmill::internal::collection::{Examined, Examiner, Repeats};
use gridmill::internal::factory::Labeller;
use gridmill::internal::grade::{Request, Scale};
use gridmill::internal::pipeline::Pipeline;
use gridmill::internal::read::Keep;
use gridmill::internal::record::Needs;
use gridmill::internal::write::Encoder;
use gridmill::{Stop, Stopped};
use indicatif::HumanCount;

use self::dropped::Dropped;
use self::form::Form;
use super::Outcome;
use super::grading::GradingArgs;
use super::input::{Batch, Input, InputArgs, Report, RowArgs};
use super::output::Guard;
use super::progress::{Progress, counted};

const BATCH: usize = 512;

/// How many batches each worker may be ahead. They hold whole rows, and on many cores they all wait.
const LEAD: usize = 3;

const EXAMPLES: &str = "\
Two puzzles are equivalent when relabelling digits, transposing, and permuting bands, stacks, rows
and columns turns one into the other. The first of each class is kept, as it was written.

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

    /// List every dropped puzzle in FILE, as CSV, with the place of the one that it repeats
    #[arg(long, value_name = "FILE", help_heading = "Repeats")]
    dropped: Option<PathBuf>,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (scale, levels) = args.grading.resolve()?;
    let (output, quiet) = (&args.rows.output, args.rows.output.run.quiet);
    let paths = [
        args.rows.input.paths(),
        args.against.clone(),
        Vec::from_iter(args.grading.levels_file.clone()),
    ]
    .concat();
    args.check(&paths)?;
    let input = args.rows.input.open(Keep { fields: true, text: true, claims: false }, stop)?;
    let form = Form::choose(&args.rows, &input, stop)?;
    let needs = Needs::of(&form.layout.columns(), &levels);
    let labeller = Labeller { levels: &levels, canonical: needs.canonical };

    let report = Report::new().quiet(quiet);
    let pipeline = output.run.pipeline()?.with_lead(LEAD);
    let mut sieve = Sieve { pipeline, scale, stop, report, repeats: Repeats::default() };
    let mut against = 0;
    for volume in &args.against {
        against += sieve.learn(args.open_volume(volume, stop)?, quiet)?;
    }

    let mut out = output.open(&form.layout, &paths)?;
    let guard = Guard::new(output.force, &paths);
    let mut dropped = Dropped::new(args.dropped.as_deref(), guard, quiet)?;
    let mut encoder = Encoder::new(&form.layout);
    form.header(&mut encoder).map_or(Ok(()), |header| out.write(header))?;
    let progress = Progress::new("deduplicating", None, quiet).beside(output);
    let read = sieve.run(input, needs.grading, &progress, |batch, repeats| {
        let mut kept = Vec::with_capacity(batch.len());
        for (key, puzzle) in batch {
            match repeats.meet(key, (&puzzle.entry.place).into()) {
                Some(first) => dropped.add(&puzzle.entry, first)?,
                None => kept.push(puzzle),
            }
        }
        out.write(form.encode(kept, &mut encoder, labeller))
    })?;

    let (kept, dropped) = (HumanCount(out.finish()?), HumanCount(dropped.finish()?));
    let outcome = sieve.report.finish()?;
    let against = (against > 0).then(|| format!(", against {}", counted(against, "other")));
    let rest = format_args!("{}: kept {kept}, dropped {dropped}", against.unwrap_or_default());
    progress.finish("compared", read, rest);
    Ok(outcome)
}

impl Args {
    /// A volume may have any layout, so the input's options apply only if detection fails on it.
    fn open_volume(&self, path: &Path, stop: &Stop) -> anyhow::Result<Input> {
        let like_input = InputArgs { files: vec![path.into()], ..self.rows.input.clone() };
        match Input::open(&like_input.files, Keep::NOTHING, stop) {
            Err(_) if path.is_file() => like_input.open(Keep::NOTHING, stop),
            opened => opened,
        }
    }

    /// Refuses what would destroy a file, or read stdin twice.
    fn check(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let output = &self.rows.output;
        let from_stdin = inputs.iter().filter(|path| path.as_os_str() == "-").count();
        anyhow::ensure!(from_stdin < 2, "stdin can be read only once; name a file");
        output.check(inputs)?;
        let Some(list) = &self.dropped else { return Ok(()) };
        anyhow::ensure!(output.path() != Some(list), "--dropped and -o name one file; change one");
        Guard::new(output.force, inputs).check(list)
    }
}

/// What the pass over the earlier volumes and the pass over the input share.
struct Sieve<'a> {
    pipeline: Pipeline,
    scale: Scale,
    stop: &'a Stop,
    report: Report,
    repeats: Repeats,
}

impl Sieve<'_> {
    /// Meets the puzzles of an earlier volume, and counts them.
    fn learn(&mut self, input: Input, quiet: bool) -> anyhow::Result<u64> {
        let progress = Progress::new("reading --against", None, quiet);
        let count = self.run(input, None, &progress, |batch, repeats| {
            for (key, puzzle) in batch {
                repeats.meet(key, (&puzzle.entry.place).into());
            }
            Ok(())
        })?;
        anyhow::ensure!(!self.stop.is_raised(), Stopped);
        Ok(count)
    }

    /// Hands the good puzzles of `input` to `consume` with their keys, and counts them.
    fn run(
        &mut self,
        input: Input,
        grading: Option<Request>,
        progress: &Progress,
        mut consume: impl FnMut(Vec<(Key, Examined)>, &mut Repeats) -> anyhow::Result<()>,
    ) -> anyhow::Result<u64> {
        let (scale, stop, mut count) = (self.scale, self.stop, 0);
        let worker = || {
            let mut examiner = Examiner::new(scale, grading);
            move |Batch { entries, mut problems, expected }| {
                let good = examiner.examine(entries, |at, why| problems.push(at, why), stop)?;
                let keyed = Vec::from_iter(good.into_iter().map(|it| (key(&it.puzzle), it)));
                Ok((keyed, problems, expected))
            }
        };
        self.pipeline.run(stop, input.batches(BATCH), worker, |(keyed, problems, expected)| {
            self.report.take(problems);
            count += keyed.len() as u64;
            progress.set_total(expected);
            progress.advance(keyed.len() as u64);
            consume(keyed, &mut self.repeats)
        })?;
        Ok(count)
    }
}
