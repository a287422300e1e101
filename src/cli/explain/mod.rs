//! `gridmill explain`.

mod page;

use std::path::PathBuf;

use gridmill::internal::read::Keep;
use gridmill::internal::write::{Chunk, Encoder, Format};
use gridmill::{Level, Levels, Rater, Rating, Solver, Stop, Stopped};
use page::{Page, Style};

use super::Outcome;
use super::grading::{GradingArgs, Pace, prove};
use super::input::{Batch, InputArgs, Problems, Report};
use super::output::{OutputArgs, RunArgs};
use super::progress::Progress;

const EXAMPLES: &str = "\
r4c7 is the cell in row 4 and column 7. In a chain, r4c7=5 says that it holds 5, and r4c7<>5 that it
does not. A puzzle without exactly one solution is reported, and makes the exit code 1.

Examples:
  gridmill explain puzzle.txt
  gridmill generate -n 1 --level hard | gridmill explain
  gridmill explain --scale sukaku --up-to 6.0 puzzle.txt
  gridmill explain puzzles.csv -o steps.jsonl.zst";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Write to FILE instead of stdout. .jsonl picks that format; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Words for a player, or one JSON object for each puzzle [default: text]
    #[arg(long, help_heading = "Output")]
    format: Option<Style>,

    /// Overwrite the output file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    grading: GradingArgs,

    /// End a puzzle's steps before the first one that rates above R
    #[arg(long, value_name = "R", help_heading = "Grading")]
    up_to: Option<Rating>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (scale, levels) = args.grading.resolve()?;
    let style = args.format.map_or_else(|| Style::of_file(args.output.as_deref()), Ok)?;
    // Either style is plain lines to the writer, which still does the compressing.
    let (output, format, force) = (args.output, Some(Format::Lines), args.force);
    let options = OutputArgs { output, format, force, ..OutputArgs::default() };
    let layout = options.layout(&[])?;
    options.check(&args.input.paths())?;
    let input = args.input.open(Keep::NOTHING, stop)?;
    let (pipeline, pace) = (args.run.pipeline()?, &Pace::new());
    let mut output = options.open(&layout, input.paths())?;
    let progress = Progress::new("explaining", None, args.run.quiet).beside(&options);
    let mut report = Report::new().quiet(args.run.quiet);

    let worker = || {
        let mut worker = Worker {
            solver: Solver::new(),
            rater: Rater::new(scale),
            encoder: Encoder::new(&layout),
            style,
            up_to: args.up_to,
            levels: &levels,
            progress: &progress,
            stop,
        };
        move |job| pace.timed(job, |job| worker.explain(job))
    };
    pipeline.run(stop, pace.jobs(input), worker, |(chunk, problems)| {
        report.take(problems);
        output.write(chunk)
    })?;

    let puzzles = output.finish()?;
    let outcome = report.finish();
    progress.finish("explained", puzzles, "");
    outcome
}

struct Worker<'a> {
    solver: Solver,
    rater: Rater,
    encoder: Encoder,
    style: Style,
    up_to: Option<Rating>,
    levels: &'a Levels,
    progress: &'a Progress,
    stop: &'a Stop,
}

impl Worker<'_> {
    fn explain(&mut self, mut job: Batch) -> Result<(Chunk, Problems), Stopped> {
        self.progress.set_total(job.expected);
        let proven = prove(&mut self.solver, &mut job, self.stop)?;
        let (mut text, mut pages) = (Vec::new(), 0);
        for (entry, puzzle) in job.entries.iter().zip(&proven) {
            if let Ok(puzzle) = puzzle {
                let explanation = &self.rater.explain(puzzle, self.up_to, self.stop)?;
                let clues = puzzle.clues().clue_count();
                let level = explanation.grade.and_then(|grade| self.levels.level_of(&grade, clues));
                let page =
                    Page { id: &entry.id, puzzle, explanation, level: level.map(Level::name) };
                page.write(self.style, &mut text).expect("memory takes any write");
                pages += 1;
            }
            self.progress.advance(1);
        }
        Ok((self.encoder.verbatim(text, pages), job.problems))
    }
}
