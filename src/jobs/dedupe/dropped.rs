//! The list of the puzzles that were dropped.

use std::sync::Arc;

use super::repeats::Spot;
use crate::files::FileError;
use crate::files::output::{Output, RowFile, RowFormat};
use crate::files::write::{Encoder, Format, Heading, Layout, Source};
use crate::vocabulary::{Column, ProvenSudoku, Record};

/// The columns before and after the puzzle.
const PLACES: [&str; 2] = ["place", "repeats"];

pub struct DroppedList {
    pub rows: RowFile,
    encoder: Encoder,
    names: [Arc<str>; 2],
    batch: Vec<Record>,
}

impl DroppedList {
    /// The layout that the name of `output` asks for. Plain text is CSV too.
    pub fn layout(output: &Output) -> Result<Layout, FileError> {
        let mut layout = RowFormat::default().layout(output, &[])?;
        let [place, repeats] =
            PLACES.map(|name| Heading { name: name.into(), source: Source::Extra(name.into()) });
        layout.headings = vec![place, Column::Puzzle.into(), repeats];
        if layout.format == Format::Lines {
            layout.format = Format::Csv;
        }
        Ok(layout)
    }

    pub fn open((output, layout): &(Output, Layout)) -> Result<Self, FileError> {
        let (rows, encoder) = (output.open_rows(layout)?, Encoder::new(layout));
        Ok(Self { rows, encoder, names: PLACES.map(Arc::from), batch: Vec::new() })
    }

    /// Notes that `puzzle` stands at the first of `spots`, and repeats the one at the second.
    pub fn add(&mut self, puzzle: &ProvenSudoku, spots: [Spot<'_>; 2]) {
        let extra = self.names.clone().into_iter().zip(spots.map(|spot| spot.to_string()));
        let mut record = Record::solved(0, puzzle.clone());
        record.extra = extra.collect();
        self.batch.push(record);
    }

    /// Writes what was noted.
    pub fn write(&mut self) -> Result<(), FileError> {
        self.rows.write(self.encoder.encode(self.batch.drain(..)))
    }
}
