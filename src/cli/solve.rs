//! `gridmill solve`.

use gridmill::internal::factory::Labeller;
use gridmill::internal::grade::{Grade, Rater};
use gridmill::internal::read::{Entry, refill};
use gridmill::internal::record::{Column, Needs, Record};
use gridmill::internal::write::{Chunk, Encoder};
use gridmill::{Answer, Flaw, Grid, Solver, Stop, Stopped};
use indicatif::HumanCount;

use super::Outcome;
use super::grading::GradingArgs;
use super::input::{Batch, Input, Report, RowArgs};
use super::progress::Progress;

const COLUMNS: &[Column] = &[Column::Id, Column::Puzzle, Column::Solutions, Column::Solution];

/// Lanes stand idle at the end of each batch, which in one this large costs next to nothing.
const LARGE_BATCH: usize = 1024;
/// The least that keeps the lanes reasonably full, for when large ones would leave workers idle.
const SMALL_BATCH: usize = 128;

const EXAMPLES: &str = "\
The columns are id, puzzle, solutions and solution unless others are chosen. The solution is filled
in when there is exactly one. None or many is an answer too, so the exit code is still 0.

Examples:
  gridmill solve puzzles.txt
  gridmill solve week.xlsx --keep-columns -o solved.csv
  gridmill solve --format grid < puzzle.txt
  gridmill solve --limit 1000 --columns id,solutions drafts.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop counting a puzzle's solutions at N
    #[arg(long, value_name = "N", default_value_t = 2, help_heading = "Solving")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: GradingArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let options = &args.rows.output;
    let (scale, levels) = args.grading.resolve()?;
    let (input, layout) = args.rows.prepare(COLUMNS, stop)?;
    options.note_bare_lines(&layout, Column::Solution);
    let needs = Needs::of(&layout.columns(), &levels);
    let pipeline = options.run.pipeline()?;
    let mut output = options.open(&layout, input.paths())?;
    let progress = Progress::new("solving", None, options.run.quiet).beside(options);
    let (mut report, mut tally) = (Report::new().quiet(options.run.quiet), Tally::default());

    let size = batch_size(&input, needs, pipeline.threads());
    let worker = || {
        let mut worker = Worker {
            solver: Solver::new(),
            rater: needs.grading.map(|_| Rater::new(scale)),
            encoder: Encoder::new(&layout),
            grids: Vec::new(),
            limit: args.limit,
            needs,
            labeller: Labeller { levels: &levels, canonical: needs.canonical },
            stop,
        };
        move |Batch { entries, problems, expected }| Ok((worker.rows(entries)?, problems, expected))
    };
    pipeline.run(stop, input.batches(size), worker, |((chunk, flaws), problems, expected)| {
        report.take(problems);
        tally.add(flaws);
        progress.set_total(expected);
        progress.advance(chunk.rows());
        output.write(chunk)
    })?;

    let rows = output.finish()?;
    let outcome = report.finish();
    progress.finish(if needs.solving { "solved" } else { "read" }, rows, tally);
    outcome
}

fn batch_size(input: &Input, needs: Needs, threads: usize) -> usize {
    match input.bytes() {
        _ if needs.grading.is_some() => SMALL_BATCH,
        // A short file is cut into about four batches for each worker.
        Some(bytes) if threads > 1 => {
            (bytes as usize / 82 / (4 * threads)).clamp(SMALL_BATCH, LARGE_BATCH)
        }
        _ => LARGE_BATCH,
    }
}

struct Worker<'a> {
    solver: Solver,
    rater: Option<Rater>,
    encoder: Encoder,
    grids: Vec<Grid>,
    limit: u64,
    needs: Needs,
    labeller: Labeller<'a>,
    stop: &'a Stop,
}

impl Worker<'_> {
    fn rows(&mut self, mut entries: Vec<Entry>) -> Result<(Chunk, Tally), Stopped> {
        let mut tally = Tally::default();
        if !self.needs.solving {
            return Ok((self.encoder.encode(entries.into_iter().map(Entry::into_record)), tally));
        }
        self.grids.clear();
        self.grids.extend(entries.iter().map(|entry| entry.grid));
        let answers = self.solver.solve_all(&self.grids, self.limit, self.stop)?;
        let mut grades = self.grades(&answers)?.into_iter();
        let mut draft = self.encoder.draft(entries.len());
        let mut record = Record::new(0, Grid::EMPTY);
        for (entry, answer) in entries.iter_mut().zip(&answers) {
            refill(&mut record, entry);
            record.solutions = Some(answer.count());
            match &answer.puzzle() {
                Ok(puzzle) => self.labeller.label(&mut record, puzzle, grades.next().flatten()),
                Err(Flaw::NoSolution) => tally.none += 1,
                Err(Flaw::ManySolutions) => tally.many += 1,
            }
            draft.push(&record);
        }
        Ok((draft.finish(), tally))
    }

    /// The grades of the proper puzzles, if any column needs them.
    fn grades(&mut self, answers: &[Answer]) -> Result<Vec<Option<Grade>>, Stopped> {
        let Some((rater, request)) = self.rater.as_mut().zip(self.needs.grading) else {
            return Ok(Vec::new());
        };
        let puzzles: Vec<_> = answers.iter().flat_map(Answer::puzzle).collect();
        rater.grade_all(&puzzles, &request, self.stop)
    }
}

/// How many grids were not proper puzzles. It prints as the end of the summary.
#[derive(Default)]
struct Tally {
    none: u64,
    many: u64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.none += other.none;
        self.many += other.many;
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [(self.none, "no solution"), (self.many, "more than one solution")];
        let mut parts = parts.into_iter().filter(|&(count, _)| count > 0);
        parts.try_for_each(|(count, what)| write!(f, "; {} with {what}", HumanCount(count)))
    }
}
