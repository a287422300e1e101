//! How the kept puzzles are written: as they were, where that can be, and else as records.

use std::path::Path;

use gridmill::internal::collection::Examined;
use gridmill::internal::grade::Levels;
use gridmill::internal::read::{InputFormat, Shape};
use gridmill::internal::record::Column;
use gridmill::internal::write::{Chunk, Compression, Encoder, Format, Layout};

use crate::cli::input::{Input, RowArgs};
use crate::cli::output::OutputArgs;

pub struct Form {
    pub layout: Layout,
    /// The inputs' one layout, if their rows are copied.
    copied: Option<Shape>,
}

impl Form {
    pub fn choose(args: &RowArgs, input: &Input) -> anyhow::Result<Self> {
        let (output, shape) = (&args.output, input.shape());
        let format = shape.as_ref().and_then(|shape| text_format(shape.format));
        if format.is_some_and(|format| asks_no_change(output, format, &input.paths()[0])) {
            let layout = OutputArgs { format, ..output.clone() }.layout(&[])?;
            return Ok(Self { layout: Layout { header: false, ..layout }, copied: shape });
        }
        let mut layout = output.layout(&[Column::Id, Column::Puzzle])?;
        let own_columns = layout.headings.len();
        input.extend_layout(&mut layout);
        let chosen = !output.columns.is_empty() || layout.format == Format::Lines;
        if !args.keep_columns && (chosen || shape.is_none()) {
            layout.headings.truncate(own_columns);
        }
        Ok(Self { layout, copied: None })
    }

    /// The inputs' header, if their rows are copied and they have one.
    pub fn header(&self, encoder: &mut Encoder) -> Option<Chunk> {
        Some(encoder.verbatim(self.copied.as_ref()?.header.clone()?.into(), 0))
    }

    pub fn encode(
        &self,
        kept: Vec<Examined>,
        encoder: &mut Encoder,
        levels: &Levels,
        canonical: bool,
    ) -> Chunk {
        if self.copied.is_none() {
            return encoder.encode(kept.into_iter().map(|it| it.into_record(levels, canonical)));
        }
        let texts = kept.iter().map(|it| it.entry.text().expect("text formats keep their text"));
        encoder.verbatim(String::from_iter(texts).into(), kept.len() as u64)
    }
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
        let named = output.path().and_then(extension);
        named.is_none() || named == extension(input) || {
            output.layout(&[]).is_ok_and(|layout| layout.format == format)
        }
    };
    output.columns.is_empty()
        && output.blank.is_none()
        && output.format.map_or_else(by_name, |asked| asked == format)
}

/// The extension that names a file's format: `csv` in `a.csv.gz`.
fn extension(path: &Path) -> Option<String> {
    let last = path.extension()?.to_string_lossy().to_lowercase();
    match Compression::from_extension(&last) {
        Compression::None => Some(last),
        _ => extension(&path.with_extension("")),
    }
}
