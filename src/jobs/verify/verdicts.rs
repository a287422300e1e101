//! The file that has a verdict for every record.

use crate::files::write::{Chunk, Encoder, Format, Heading, Layout};
use crate::jobs::{Batch, Output, Result, RowFormat};
use crate::vocabulary::{Column, Grid, Id, Record};

const VERDICT: &str = "verdict";
/// The verdict of a record that cannot be read.
pub const MALFORMED: &str = "malformed";

pub fn layout(output: &Output) -> Result<Layout> {
    let mut layout = RowFormat::builder().columns([Column::Id]).build().layout(output, &[])?;
    layout.require_table()?;
    layout.headings.push(Heading::extra(VERDICT));
    Ok(layout)
}

/// Whether a file of this `layout` can answer each line as it comes.
pub fn is_prompt(layout: &Layout) -> bool {
    matches!(layout.format, Format::Csv | Format::Lines | Format::Jsonl)
        && layout.compression == Default::default()
}

/// The rows of `batch`, whose entries have these `verdicts`.
pub fn encode(batch: &Batch, verdicts: &[&str], encoder: &mut Encoder) -> Chunk {
    let header = batch.has_header.then(|| (Id::from(Column::Id.name()), VERDICT));
    let read = batch
        .entries
        .iter()
        .zip(verdicts)
        .enumerate()
        .map(|(place, (entry, &verdict))| (place, (entry.id.clone(), verdict)));
    let unread = batch.unread.iter().map(|(before, id)| (*before, (id.clone(), MALFORMED)));
    let rows = itertools::Itertools::merge_by(unread, read, |a, b| a.0 <= b.0).map(|(_, row)| row);
    let record = |(id, verdict): (Id, &str)| {
        let mut record = Record::new(id, Grid::EMPTY);
        record.extra.push((VERDICT.into(), verdict.into()));
        record
    };
    encoder.encode(header.into_iter().chain(rows).map(record))
}
