//! Showing the solving path of each puzzle, step by step.

#[cfg(feature = "print")]
mod illustrated;
mod rows;
mod walkthrough;

use std::ops::Range;

pub use self::rows::{StepRows, StepRowsBuilder};
use self::walkthrough::Walkthrough;
use super::{
    Batch, JobError, Monitor, Observer, Output, Pass, Proven, Result, RowFormat, Survey,
    SurveySummary,
};
use crate::engines::Engine;
use crate::files::output::Suffixes;
use crate::files::read::Keep;
use crate::files::write::{Encoder, Format, Layout};
use crate::runtime::Stop;
use crate::vocabulary::Rating;
use crate::vocabulary::path::Explanation;

/// Writes the steps of each puzzle. A grid without exactly one solution is a bad record.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Explain, Output, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).count(2).level("easy"))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let job = Explain::builder(Survey::of("puzzles.csv"), Output::to("steps.jsonl")).build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.proven, 2);
/// assert!(std::fs::read_to_string("steps.jsonl")?.contains(r#""technique":"hidden-single""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Explain {
    survey: Survey,
    output: Output,
    layout: Layout,
    format: ExplainFormat,
    up_to: Option<Rating>,
    hardest: bool,
}

/// How steps are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExplainFormat {
    /// Words for a player.
    Text,
    /// One JSON object for each puzzle.
    Jsonl,
    /// A row for each step.
    Rows(StepRows),
    /// A page for each step, with its picture and its words.
    #[cfg(feature = "print")]
    Pdf,
    /// The same as a folder of `ID-step-NUMBER.svg`.
    #[cfg(feature = "print")]
    Svg,
}

#[bon::bon]
impl Explain {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] output: Output,
        /// By default, the one that the output's extension names, or else text.
        format: Option<ExplainFormat>,
        /// Ends a puzzle's steps before the first one that rates above this.
        up_to: Option<Rating>,
        /// Gives only the first step that has the top rating.
        #[builder(default)]
        hardest: bool,
    ) -> Result<Self> {
        let name = Suffixes::of(output.path());
        let format = match (format, name.extension.as_str()) {
            (Some(format), _) => format,
            (_, "jsonl" | "ndjson") => ExplainFormat::Jsonl,
            #[cfg(feature = "print")]
            (_, "pdf") => ExplainFormat::Pdf,
            (_, "csv" | "json" | "parquet" | "xlsx") => ExplainFormat::Rows(StepRows::default()),
            (_, other) if other != "txt" && name.names_a_format() => {
                return Err(JobError::ExplainExtension(name.extension));
            }
            _ => ExplainFormat::Text,
        };
        let layout = match format {
            ExplainFormat::Rows(rows) => rows.layout(&output)?,
            // The others are plain lines to the writer, which still does the compressing.
            _ => RowFormat::builder().format(Format::Lines).build().layout(&output, &[])?,
        };
        let output = match format {
            #[cfg(feature = "print")]
            ExplainFormat::Pdf | ExplainFormat::Svg => {
                illustrated::checked(output, &survey, format)?
            }
            _ => survey.checked(output)?,
        };
        Ok(Self { output, survey, layout, format, up_to, hardest })
    }

    /// Explains the puzzles, and writes their steps in order.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<SurveySummary> {
        let monitor = &Monitor::new(stop, observer);
        match self.format {
            #[cfg(feature = "print")]
            ExplainFormat::Pdf | ExplainFormat::Svg => self.illustrate(monitor),
            ExplainFormat::Rows(rows) => self.write_rows(rows, monitor),
            ExplainFormat::Text | ExplainFormat::Jsonl => self.write_walkthroughs(monitor),
        }
    }

    fn write_rows(&self, rows: StepRows, monitor: &Monitor<'_>) -> Result<SurveySummary> {
        let (survey, mut layout) = (&self.survey, self.layout.clone());
        let worker = || {
            let mut engine = Engine::new(survey.scale);
            move |batch: &mut Batch, encoder: &mut Encoder| {
                let mut chunk = encoder.builder(batch.entries.len());
                for Proven { entry, puzzle, .. } in batch.proven() {
                    let explanation = engine.explain(&puzzle, self.up_to, &monitor.stop)?;
                    let shown = self.shown(&explanation);
                    rows.each_record(
                        (entry.id, &puzzle),
                        &explanation.steps,
                        |place| shown.contains(&place),
                        |it| chunk.push(it),
                    );
                }
                Ok(chunk.finish())
            }
        };
        let input = survey.open_into(&mut layout, &monitor.stop)?;
        survey.write(input, &Pass::rating(None), (&self.output, &layout), monitor, worker)
    }

    fn write_walkthroughs(&self, monitor: &Monitor<'_>) -> Result<SurveySummary> {
        let survey = &self.survey;
        let worker = || {
            let mut engine = Engine::new(survey.scale);
            move |batch: &mut Batch, encoder: &mut Encoder| {
                let (mut text, mut puzzles) = (Vec::new(), 0);
                for Proven { entry, puzzle, .. } in batch.proven() {
                    let walkthrough =
                        Walkthrough::new(&entry.id, &puzzle, survey.levels(), self.format);
                    let explanation = engine.explain(&puzzle, self.up_to, &monitor.stop)?;
                    let written =
                        walkthrough.write(&explanation, self.shown(&explanation), &mut text);
                    written.expect("memory takes any write");
                    puzzles += 1;
                }
                Ok(encoder.verbatim(text, puzzles))
            }
        };
        let input = survey.open(Keep::NOTHING, &monitor.stop)?;
        survey.write(input, &Pass::rating(None), (&self.output, &self.layout), monitor, worker)
    }

    /// The places of the steps that are wanted.
    fn shown(&self, explanation: &Explanation) -> Range<usize> {
        if self.hardest {
            explanation.hardest().map_or(0..0, |place| place..place + 1)
        } else {
            0..explanation.steps.len()
        }
    }
}
