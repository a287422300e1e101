//! Steps as pictures: the pages of one PDF, or a folder of SVGs.

use super::{Explain, ExplainFormat};
use crate::engines::Engine;
use crate::files::output::Folder;
use crate::files::print::{Cards, Fonts, Lesson, Pdf, PictureFormat, Rendering, Scene};
use crate::files::read::Keep;
use crate::files::wording::Lettering;
use crate::jobs::{
    Batch, JobError, Labels, Monitor, Output, Pass, Proven, Result, Survey, SurveySummary,
};
use crate::vocabulary::path::{Explanation, Position};
use crate::vocabulary::{Id, Sudoku};

/// A PDF is held in memory until it is whole.
const MOST_STEPS: usize = 20_000;

/// A puzzle with its steps.
type Solved = (Id, Sudoku, Explanation);

/// `output`, if it can take pictures in this `format`.
pub fn checked(output: Output, survey: &Survey, format: ExplainFormat) -> Result<Output> {
    if format == ExplainFormat::Svg {
        output.check_folder("")?;
        return Ok(output.protect(&survey.files));
    }
    output.check_binary("a PDF")?;
    output.check_name("a PDF", "pdf")?;
    survey.checked(output)
}

impl Explain {
    pub(super) fn illustrate(&self, monitor: &Monitor<'_>) -> Result<SurveySummary> {
        let (fonts, labels) = (&Fonts::built_in(), &Labels::default());
        let rendering =
            Rendering { format: PictureFormat::Svg, outlines: false, size: None, dpi: 0 };
        let cards =
            Cards { fonts, labels, lettering: Lettering::default(), credit: None, rendering };
        if self.format == ExplainFormat::Pdf {
            let mut pdf = Pdf::new();
            let summary = self.each_lesson(monitor, |lesson| {
                pdf.add(lesson.picture(&cards)?, 1.0);
                Ok(())
            })?;
            monitor.check_replacing(self.output.is_replacement())?;
            self.output.write(pdf.finish()?.as_slice())?;
            return Ok(summary);
        }
        let (mut folder, mut replaces) = (Folder::open(&self.output)?, false);
        let summary = self.each_lesson(monitor, |lesson| {
            let name = |copy: usize| {
                format!(
                    "{}{}-step-{:03}.svg",
                    lesson.id.file_stem(),
                    "_".repeat(copy),
                    lesson.number
                )
            };
            // Two puzzles may have one id.
            let name =
                (0..).map(name).find(|name| !folder.aside(name).exists()).unwrap_or_default();
            replaces |= folder.check(&name)?;
            Ok(folder.write(&name, rendering.file(lesson.picture(&cards)?)?)?)
        })?;
        monitor.check_replacing(replaces)?;
        folder.finish(&[])?;
        Ok(summary)
    }

    /// Hands `draw` every step that is wanted. It fails unless there is one, and all are handed over.
    fn each_lesson(
        &self,
        monitor: &Monitor<'_>,
        mut draw: impl FnMut(Lesson<'_>) -> Result<()>,
    ) -> Result<SurveySummary> {
        let (survey, stop, mut drawn) = (&self.survey, &monitor.stop, 0);
        let worker = || {
            let mut engine = Engine::new(survey.scale);
            move |batch: &mut Batch| {
                let solve = |Proven { entry, puzzle, .. }| {
                    Ok((entry.id, entry.grid, engine.explain(&puzzle, self.up_to, stop)?))
                };
                batch.proven().map(solve).collect()
            }
        };
        let draw_all = |puzzles: Vec<Solved>| {
            for (id, clues, explanation) in &puzzles {
                let shown = self.shown(explanation);
                drawn += shown.len();
                if drawn > MOST_STEPS {
                    return Err(JobError::TooManySteps(MOST_STEPS));
                }
                let mut position = Position::new(clues);
                for (place, step) in explanation.steps.iter().enumerate().take(shown.end) {
                    stop.check()?;
                    if shown.contains(&place) {
                        let scene = Scene {
                            clues: clues.clone(),
                            position: position.clone(),
                            step: step.clone(),
                        };
                        draw(Lesson { id, number: place + 1, scale: survey.scale, scene })?;
                    }
                    position.take(step);
                }
            }
            Ok(())
        };
        let input = survey.open(Keep::NOTHING, stop)?;
        let summary = survey.each(input, &Pass::rating(None), monitor, worker, draw_all)?;
        stop.check()?;
        (drawn > 0).then_some(()).ok_or(JobError::NothingToDraw)?;
        Ok(SurveySummary { bad_records: monitor.bad_records()?, ..summary })
    }
}
