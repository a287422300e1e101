//! Solving the puzzles of files, and counting their solutions.

use std::time::Duration;

use super::{
    Batch, JobError, Labeller, Monitor, Observer, Output, Pass, Result, RowFormat, Rows, Survey,
    SurveySummary,
};
use crate::engines::Engine;
use crate::files::read::Keep;
use crate::files::write::{Encoder, Format, Layout};
use crate::runtime::{Aim, LEAD, Pace, Stop, Stopped, thread_count};
use crate::vocabulary::{Column, Needs, Record, Scale};

const COLUMNS: &[Column] = &[Column::Id, Column::Puzzle, Column::Solutions, Column::Solution];

/// After each batch the lanes stand idle and the writer is woken, which in one this large costs little.
const LARGE_BATCH: usize = 4096;
/// The least that keeps the lanes reasonably full, for when large ones would leave workers idle.
const SMALL_BATCH: usize = 128;
/// Slow puzzles go in batches that take about this long, so that a stop loses few of them.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// The solutions of one grid are held in memory until they are all found.
const MOST_LISTED: u64 = 1_000_000;
/// A batch has so few grids that it lists about this many solutions at most.
const LISTED_AT_ONCE: u64 = 16_384;

/// Writes a row for each grid, with its number of solutions, and the solution if there is exactly
/// one. None or many is an answer, and no bad record.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Output, Solve, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// std::fs::write("empty.txt", ".".repeat(81))?;
/// let job = Solve::builder(Survey::of("empty.txt"), Output::to("solved.csv")).limit(50).build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.many_solutions, 1);
/// assert!(std::fs::read_to_string("solved.csv")?.ends_with("...,50,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solve {
    survey: Survey,
    output: Output,
    layout: Layout,
    counting: Counting,
}

/// How far the solutions of each grid are counted, and whether each gets a row.
#[derive(Clone, Copy, Debug)]
struct Counting {
    limit: u64,
    list: bool,
}

#[bon::bon]
impl Solve {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] output: Output,
        /// Its columns are the id, the puzzle, the solutions, the solution and the input's own, unless it has others.
        #[builder(default)]
        row_format: RowFormat,
        /// Stops counting a grid's solutions at this many. By default, two. It always goes on to two, so that a count of
        /// one means exactly one.
        #[builder(default = 2)]
        limit: u64,
        /// Writes a row for each solution, up to the limit, which may then be a million at most. A grid with no
        /// solution still gets its row.
        #[builder(default)]
        list: bool,
    ) -> Result<Self> {
        let layout = row_format.keeping_layout(&output, COLUMNS)?;
        Ok(Self {
            output: survey.checked(output)?,
            survey,
            layout,
            counting: Counting::new(limit, list)?,
        })
    }

    /// The records that a job with this `limit` and `list` would write, with what these `columns` need, to be pulled.
    pub fn rows(
        survey: Survey,
        columns: &[Column],
        limit: u64,
        list: bool,
        stop: &Stop,
    ) -> Result<Rows> {
        let (counting, columns) = (Counting::new(limit, list)?, columns.to_vec());
        Ok(Rows::spawn(stop, move |monitor, take| {
            let input = survey.open(Keep { fields: true, ..Keep::NOTHING }, &monitor.stop)?;
            let labeller = survey.labeller(&columns);
            let records = |batch: &mut Batch| counting.records(batch, labeller, &monitor.stop);
            survey.each(input, &counting.pass(labeller.needs), monitor, || records, take)?;
            monitor.bad_records().map(drop)
        }))
    }

    /// Solves the grids, and writes their rows in order.
    pub fn run(mut self, stop: &Stop, observer: impl Observer) -> Result<SurveySummary> {
        let (monitor, survey) = (&Monitor::new(stop, observer), &self.survey);
        let input = survey.open_into(&mut self.layout, &monitor.stop)?;
        let labeller = survey.labeller(&self.layout.columns());
        let files = (&self.output, &self.layout);
        if self.counting.list {
            let encode = |batch: &mut Batch, encoder: &mut Encoder| {
                Ok(encoder.encode(self.counting.records(batch, labeller, &monitor.stop)?))
            };
            return survey.write(
                input,
                &self.counting.pass(labeller.needs),
                files,
                monitor,
                || encode,
            );
        }
        let largest = match (input.bytes(), thread_count(survey.threads)) {
            // A short file is cut into about four batches for each worker.
            (Some(bytes), threads @ 2..) => {
                (bytes as usize / 82 / (4 * threads)).clamp(SMALL_BATCH, LARGE_BATCH)
            }
            _ => LARGE_BATCH,
        };
        let needs = labeller.needs;
        let is_slow =
            needs.grading.is_some() || needs.backtracks || self.layout.format == Format::Html;
        let growth = if is_slow { 2 } else { SMALL_BATCH };
        let pace = Pace::toward(Aim { time: BATCH_TIME, largest, growth, shrinkage: usize::MAX });
        let pass = Pass { pace, lead: LEAD, ..self.counting.pass(labeller.needs) };
        let encode = |batch: &mut Batch, encoder: &mut Encoder| Ok(batch.encode(labeller, encoder));
        survey.write(input, &pass, files, monitor, || encode)
    }
}

impl Counting {
    fn new(limit: u64, list: bool) -> Result<Self> {
        if list && limit > MOST_LISTED {
            return Err(JobError::TooLongAList(MOST_LISTED));
        }
        Ok(Self { limit, list })
    }

    fn pass(self, needs: Needs) -> Pass<'static> {
        if !self.list {
            return Pass::answering(needs, self.limit.max(2));
        }
        let pace =
            Pace::fixed((LISTED_AT_ONCE / self.limit.max(1)).clamp(1, SMALL_BATCH as u64) as usize);
        Pass {
            pace,
            lead: 1,
            ..Pass::answering(Needs { solving: true, ..needs }, self.limit.max(2))
        }
    }

    /// The records of `batch`: one for each grid, or for each solution that is listed.
    fn records(
        self,
        batch: &mut Batch,
        labeller: Labeller<'_>,
        stop: &Stop,
    ) -> Result<Vec<Record>, Stopped> {
        let mut of_grids = Vec::new();
        batch.for_each_record(labeller, true, |record| of_grids.push(record.clone()));
        if !self.list {
            return Ok(of_grids);
        }
        let (mut engine, mut records) = (Engine::new(Scale::Se), Vec::new());
        for mut record in of_grids {
            if record.solutions < Some(2) {
                records.push(record);
                continue;
            }
            for solution in
                engine.list_solutions(&record.puzzle, self.limit.max(1) as usize, stop)?
            {
                record.solution = Some(solution);
                records.push(record.clone());
            }
        }
        Ok(records)
    }
}
