//! Grading the puzzles of files.

use super::{Batch, Monitor, Observer, Output, Pass, Result, RowFormat, Survey, SurveySummary};
use crate::files::write::{Encoder, Layout};
use crate::runtime::Stop;
use crate::vocabulary::{Column, Rating};

/// Writes a row for each grid, with its grades. One without exactly one solution keeps its row,
/// with empty grades, and is a bad record.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Output, Rate, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).level("easy").level("hard"))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let job = Rate::builder(Survey::of("puzzles.csv"), Output::to("rated.xlsx"))
///     .up_to("2.4".parse()?)
///     .build()?;
/// let summary = job.run(&Stop::new(), |_| {})?;
/// assert_eq!((summary.grids, summary.too_hard), (10, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Rate {
    survey: Survey,
    output: Output,
    layout: Layout,
    up_to: Option<Rating>,
}

#[bon::bon]
impl Rate {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] output: Output,
        /// Its columns are [`Column::DEFAULT`] and the input's own, unless it has others.
        #[builder(default)]
        row_format: RowFormat,
        /// Gives up on a puzzle once it is known to rate above this, and leaves its grades empty.
        up_to: Option<Rating>,
    ) -> Result<Self> {
        let mut layout = row_format.keeping_layout(&output, Column::DEFAULT)?;
        layout.hardest_hint = up_to;
        Ok(Self { output: survey.checked(output)?, survey, layout, up_to })
    }

    /// Grades the puzzles, and writes their rows in order.
    pub fn run(mut self, stop: &Stop, observer: impl Observer) -> Result<SurveySummary> {
        let (monitor, survey) = (&Monitor::new(stop, observer), &self.survey);
        let input = survey.open_into(&mut self.layout, &monitor.stop)?;
        let labeller = survey.labeller(&self.layout.columns());
        let grading = labeller.needs.grading.map(|it| it.with_up_to(self.up_to));
        let pass = Pass::rating(grading).measuring(labeller.needs);
        let encode = |batch: &mut Batch, encoder: &mut Encoder| Ok(batch.encode(labeller, encoder));
        survey.write(input, &pass, (&self.output, &self.layout), monitor, || encode)
    }
}
