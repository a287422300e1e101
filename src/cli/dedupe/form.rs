//! How the kept puzzles are written: as they were, where that can be, and else as records.

use std::path::Path;

use gridmill::Stop;
use gridmill::internal::collection::Examined;
use gridmill::internal::factory::Labeller;
use gridmill::internal::read::{InputFormat, Keep, Shape};
use gridmill::internal::record::Column;
use gridmill::internal::write::{Chunk, Encoder, Format, Layout};

use crate::cli::input::{Input, InputArgs, RowArgs};
use crate::cli::output::{Name, OutputArgs};

pub struct Form {
    pub layout: Layout,
    rows: Rows,
}

enum Rows {
    /// The rows of one layout, under its header.
    Copied(Option<String>),
    /// Lines of several styles. Each record is put on one line, since a solution on a line of its
    /// own would read as a puzzle among the others.
    Lines,
    Records,
}

impl Form {
    pub fn choose(args: &RowArgs, input: &Input, stop: &Stop) -> anyhow::Result<Self> {
        let output = &args.output;
        let (format, rows) = match input.shape() {
            Some(Shape { format, header, .. }) => {
                (text_format(format), Rows::Copied(header.filter(|_| !output.no_header)))
            }
            None => (are_all_lines(&args.input, stop).then_some(Format::Lines), Rows::Lines),
        };
        if format.is_some_and(|format| asks_no_change(output, format, &input.paths()[0])) {
            let layout = OutputArgs { format, no_header: true, ..output.clone() }.layout(&[])?;
            return Ok(Self { layout, rows });
        }
        let mut layout = output.layout(&[Column::Id, Column::Puzzle])?;
        let own_columns = layout.headings.len();
        input.extend_layout(&mut layout);
        if !args.keep_columns && (!output.columns.is_empty() || layout.format == Format::Lines) {
            layout.headings.truncate(own_columns);
        }
        Ok(Self { layout, rows: Rows::Records })
    }

    /// The inputs' header, if their rows are copied and they have one.
    pub fn header(&self, encoder: &mut Encoder) -> Option<Chunk> {
        let Rows::Copied(Some(header)) = &self.rows else { return None };
        Some(encoder.verbatim(header.clone().into(), 0))
    }

    pub fn encode(
        &self,
        kept: Vec<Examined>,
        encoder: &mut Encoder,
        labeller: Labeller<'_>,
    ) -> Chunk {
        let texts = kept.iter().map(|it| it.entry.text().expect("text formats keep their text"));
        let one_line = |text: &str| Vec::from_iter(text.lines()).join(" ") + "\n";
        let text = match self.rows {
            Rows::Copied(_) => String::from_iter(texts),
            Rows::Lines => texts.map(one_line).collect(),
            Rows::Records => {
                return encoder.encode(kept.into_iter().map(|it| it.into_record(labeller)));
            }
        };
        encoder.verbatim(text.into(), kept.len() as u64)
    }
}

/// Whether every input is a file of lines or of drawn grids. A pipe cannot be looked into.
fn are_all_lines(input: &InputArgs, stop: &Stop) -> bool {
    input.paths().into_iter().all(|path| {
        let is_file = path != Path::new("-") && path.is_file();
        let alone = InputArgs { files: vec![path], ..input.clone() };
        let shape = is_file.then(|| alone.open(Keep::NOTHING, stop).ok()?.shape()).flatten();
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

/// Whether the options leave rows of `format`, from the file `input`, as they are.
fn asks_no_change(output: &OutputArgs, format: Format, input: &Path) -> bool {
    let by_name = || {
        let named = Name::of(output.path()).extension;
        named.is_empty() || named == Name::of(Some(input)).extension || {
            output.layout(&[]).is_ok_and(|layout| layout.format == format)
        }
    };
    output.columns.is_empty()
        && output.blank.is_none()
        && output.format.map_or_else(by_name, |asked| asked == format)
}
