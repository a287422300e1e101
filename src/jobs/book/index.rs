//! The index of a book: a row for each printed puzzle, with its number, its pages and its file.

use std::sync::Arc;

use crate::files::FileError;
use crate::files::print::Interior;
use crate::files::write::{Heading, Kept, Layout, Source};
use crate::jobs::printable::Printable;
use crate::jobs::{Output, RowFormat};
use crate::vocabulary::{Column, Record};

const NUMBERS: [&str; 3] = ["number", "page", "answer_page"];

/// What a record calls the index's own column of this `name`. No column of a user's file is called that.
fn key(name: &str) -> Arc<str> {
    format!("\0{name}").into()
}

/// The layout of the index in `output`, without the columns that depend on its puzzles.
pub fn layout(output: &Output) -> Result<Layout, FileError> {
    let columns = [Column::Id, Column::Puzzle, Column::Solution, Column::Level];
    let mut layout = RowFormat::default().layout(output, &columns)?;
    layout.require_table()?;
    let numbers =
        NUMBERS.map(|name| Heading { name: name.into(), source: Source::ExtraNumber(key(name)) });
    layout.headings.splice(0..0, numbers.into_iter().chain([text_heading("file")]));
    Ok(layout)
}

fn text_heading(name: &str) -> Heading {
    Heading { name: name.into(), source: Source::Extra(key(name)) }
}

/// The records of the index, for which `layout` gets its other columns.
pub fn records(book: &Interior<'_>, puzzles: &[Printable], layout: &mut Layout) -> Vec<Record> {
    layout.make_room_for(puzzles.iter().map(|it| it.levelled.puzzle.kind()));
    if book.placed().any(|(printed, ..)| printed.word.is_some()) {
        layout.headings.push(text_heading("word"));
    }
    layout.kept = Kept::NotWorkedOut;
    puzzles.iter().flat_map(|it| &it.fields).for_each(|(name, _)| layout.keep_column(name));
    layout.kept = Kept::Nothing;

    let mut records = Vec::new();
    for (number, (printed, page, answer_page)) in (1_u64..).zip(book.placed()) {
        let Printable { id, place, levelled, fields, .. } = &puzzles[printed.source];
        let mut record = Record::solved(id.clone(), printed.puzzle.clone());
        record.level = Some(levelled.level.clone());
        record.extra = fields.clone();
        record.extra.extend([
            (key("number"), number.to_string()),
            (key("page"), page.to_string()),
            (key("file"), place.file().into()),
        ]);
        record.extra.extend(answer_page.map(|page| (key("answer_page"), page.to_string())));
        record.extra.extend(printed.word.iter().map(|it| (key("word"), it.word.clone())));
        records.push(record);
    }
    records
}
