//! How the kept puzzles are written: as they were, where that can be, and else as records.

use super::Dedupe;
use crate::files::input::{Input, is_stdin};
use crate::files::output::Suffixes;
use crate::files::read::{InputFormat, Keep, Shape};
use crate::files::write::{Chunk, Encoder, Format, Kept, Layout};
use crate::jobs::{Labeller, Proven, Result, Survey};
use crate::runtime::Stop;
use crate::vocabulary::Column;

pub struct Copying {
    pub layout: Layout,
    manner: Manner,
}

enum Manner {
    /// The rows of one layout, under its header.
    Copied(Option<String>),
    /// Lines of several styles. Each record is put on one line, since a solution on a line of its
    /// own would read as a puzzle among the others.
    Lines,
    Records,
}

impl Copying {
    pub fn choose(job: &Dedupe, input: &mut Input, stop: &Stop) -> Result<Self> {
        let asked = &job.row_format;
        let (format, manner) = match input.shape() {
            Some(Shape { format, header, .. }) => {
                (text_format(format), Manner::Copied(header.filter(|_| asked.header)))
            }
            None => (are_all_lines(&job.survey, stop).then_some(Format::Lines), Manner::Lines),
        };
        if format.is_some_and(|format| asks_no_change(job, format)) {
            let mut same = asked.clone();
            (same.format, same.header) = (format, false);
            return Ok(Self { layout: same.layout(&job.output, &[])?, manner });
        }
        let mut layout = asked.keeping_layout(&job.output, &[Column::Id, Column::Puzzle])?;
        // A page would show its readers every column, so it takes them only on request.
        if layout.kept == Kept::NotWorkedOut && layout.format != Format::Html {
            layout.kept = Kept::All;
        }
        job.survey.fit(input, &mut layout, stop)?;
        Ok(Self { layout, manner: Manner::Records })
    }

    /// The inputs' header, if their rows are copied and they have one.
    pub fn header(&self, encoder: &mut Encoder) -> Option<Chunk> {
        let Manner::Copied(Some(header)) = &self.manner else { return None };
        Some(encoder.verbatim(header.clone().into(), 0))
    }

    pub fn encode(
        &self,
        kept: Vec<Proven>,
        encoder: &mut Encoder,
        labeller: Labeller<'_>,
    ) -> Chunk {
        let texts = kept.iter().map(|it| it.entry.text().expect("text formats keep their text"));
        let one_line = |text: &str| Vec::from_iter(text.lines()).join(" ") + "\n";
        let text = match self.manner {
            Manner::Copied(_) => String::from_iter(texts),
            Manner::Lines => texts.map(one_line).collect(),
            Manner::Records => {
                return encoder.encode(kept.into_iter().map(|it| it.into_record(labeller)));
            }
        };
        encoder.verbatim(text.into(), kept.len() as u64)
    }
}

/// Whether there are several inputs, and each is a file of lines or of drawn grids. A pipe cannot
/// be looked into.
fn are_all_lines(survey: &Survey, stop: &Stop) -> bool {
    survey.files.len() > 1
        && survey.files.iter().all(|path| {
            let shape = || survey.with_file(path).open(Keep::NOTHING, stop).ok()?.shape();
            let shape = (!is_stdin(path) && path.is_file()).then(shape).flatten();
            shape.is_some_and(|shape| text_format(shape.format) == Some(Format::Lines))
        })
}

/// The format of the text that the reader keeps for each record of such a file, if it keeps any.
fn text_format(format: InputFormat) -> Option<Format> {
    match format {
        InputFormat::Lines | InputFormat::Grid => Some(Format::Lines),
        InputFormat::Csv => Some(Format::Csv),
        InputFormat::Jsonl => Some(Format::Jsonl),
        _ => None,
    }
}

/// Whether the job leaves rows of `format` as they are.
fn asks_no_change(Dedupe { survey, output, row_format, .. }: &Dedupe, format: Format) -> bool {
    let by_name = || {
        let named = Suffixes::of(output.path()).extension;
        named.is_empty() || named == Suffixes::of(Some(&survey.files[0])).extension || {
            row_format.layout(output, &[]).is_ok_and(|layout| layout.format == format)
        }
    };
    row_format.columns.is_empty()
        && row_format.blank.is_none()
        && row_format.format.map_or_else(by_name, |asked| asked == format)
}
