//! `gridmill rate`.

use gridmill::internal::factory::Labeller;
use gridmill::internal::record::Needs;
use gridmill::internal::write::{Chunk, Encoder};
use gridmill::{Column, Rater, Rating, Request, Solver, Stop, Stopped};
use indicatif::HumanCount;

use super::Outcome;
use super::grading::{GradingArgs, Pace, prove};
use super::input::{Batch, Problems, Report, RowArgs};
use super::progress::Progress;

const EXAMPLES: &str = "\
The columns are those of `generate`. A puzzle without exactly one solution keeps its row, with empty
grades, and makes the exit code 1. One that is stopped by --up-to has empty grades too, but is no
fault.

Examples:
  gridmill rate puzzles.txt
  gridmill rate week.xlsx --keep-columns -o rated.csv
  gridmill rate --columns id,rating,pearl,diamond,effort,techniques puzzles.txt
  gridmill rate --scale sukaku --up-to 9.0 hardest.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: GradingArgs,

    /// Give up on a puzzle once it is known to rate above R, and leave its grades empty
    #[arg(long, value_name = "R", help_heading = "Grading")]
    up_to: Option<Rating>,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let options = &args.rows.output;
    let (scale, levels) = args.grading.resolve()?;
    let (input, layout) = args.rows.prepare(Column::DEFAULT, stop)?;
    options.note_bare_lines(&layout, Column::Rating);
    let mut needs = Needs::of(&layout.columns(), &levels);
    if let Some(request) = &mut needs.grading {
        request.up_to = args.up_to;
    }
    let (pipeline, pace) = (Pace::pipeline(&options.run)?, &Pace::new());
    let mut output = options.open(&layout, input.paths())?;
    let progress = Progress::new("rating", None, options.run.quiet).beside(options);
    let (mut report, mut too_hard) = (Report::new().quiet(options.run.quiet), 0);

    let worker = || {
        let mut worker = Worker {
            solver: Solver::new(),
            rater: Rater::new(scale),
            encoder: Encoder::new(&layout),
            request: needs.grading,
            labeller: Labeller { levels: &levels, canonical: needs.canonical },
            progress: &progress,
            stop,
        };
        move |job| pace.timed(job, |job| worker.rate(job))
    };
    pipeline.run(stop, pace.jobs(input), worker, |rated| {
        report.take(rated.problems);
        too_hard += rated.too_hard;
        output.write(rated.chunk)
    })?;

    let rows = output.finish()?;
    let outcome = report.finish();
    let above = args.up_to.filter(|_| too_hard > 0);
    let rest = above.map(|rating| format!("; {} above {rating}", HumanCount(too_hard)));
    progress.finish("rated", rows, rest.unwrap_or_default());
    outcome
}

struct Worker<'a> {
    solver: Solver,
    rater: Rater,
    encoder: Encoder,
    /// What the columns ask of the rater, if anything.
    request: Option<Request>,
    labeller: Labeller<'a>,
    progress: &'a Progress,
    stop: &'a Stop,
}

struct Rated {
    chunk: Chunk,
    problems: Problems,
    too_hard: u64,
}

impl Worker<'_> {
    fn rate(&mut self, mut job: Batch) -> Result<Rated, Stopped> {
        self.progress.set_total(job.expected);
        let proven = prove(&mut self.solver, &mut job, self.stop)?;
        let (mut records, mut too_hard) = (Vec::with_capacity(proven.len()), 0);
        for (entry, puzzle) in job.entries.into_iter().zip(proven) {
            let mut record = entry.into_record();
            match &puzzle {
                Ok(puzzle) => {
                    let grade =
                        self.request.map(|it| self.rater.grade_with(puzzle, &it, self.stop));
                    let grade = grade.transpose()?;
                    too_hard += u64::from(grade == Some(None));
                    self.labeller.label(&mut record, puzzle, grade.flatten());
                }
                Err(solutions) => record.solutions = Some(*solutions),
            }
            records.push(record);
            self.progress.advance(1);
        }
        Ok(Rated { chunk: self.encoder.encode(records), problems: job.problems, too_hard })
    }
}
