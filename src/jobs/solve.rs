//! Solving the puzzles of files, and counting their solutions.

use std::time::Duration;

use super::{Batch, Monitor, Observer, Output, Pass, Result, RowFormat, Survey, SurveySummary};
use crate::files::write::{Encoder, Format, Layout};
use crate::runtime::{Aim, LEAD, Pace, Stop, thread_count};
use crate::vocabulary::Column;

const COLUMNS: &[Column] = &[Column::Id, Column::Puzzle, Column::Solutions, Column::Solution];

/// After each batch the lanes stand idle and the writer is woken, which in one this large costs little.
const LARGE_BATCH: usize = 4096;
/// The least that keeps the lanes reasonably full, for when large ones would leave workers idle.
const SMALL_BATCH: usize = 128;
/// Slow puzzles go in batches that take about this long, so that a stop loses few of them.
const BATCH_TIME: Duration = Duration::from_millis(100);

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
    limit: u64,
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
    ) -> Result<Self> {
        let layout = row_format.keeping_layout(&output, COLUMNS)?;
        Ok(Self { output: survey.checked(output)?, survey, layout, limit: limit.max(2) })
    }

    /// Solves the grids, and writes their rows in order.
    pub fn run(mut self, stop: &Stop, observer: impl Observer) -> Result<SurveySummary> {
        let (monitor, survey) = (&Monitor::new(stop, observer), &self.survey);
        let input = survey.open_into(&mut self.layout, &monitor.stop)?;
        let labeller = survey.labeller(&self.layout.columns());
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
        let pass = Pass { pace, lead: LEAD, ..Pass::answering(labeller.needs, self.limit) };
        let encode = |batch: &mut Batch, encoder: &mut Encoder| Ok(batch.encode(labeller, encoder));
        survey.write(input, &pass, (&self.output, &self.layout), monitor, || encode)
    }
}
