//! The list of the pictures, as a source for a layout program's data merge.

use itertools::Itertools;

use super::days::is_date;
use crate::files::print::Wordoku;
use crate::files::write::push_csv_text;
use crate::jobs::printable::Printable;
use crate::vocabulary::{Column, Date};

pub const INDEX: &str = "index.csv";
/// InDesign takes a column whose name starts with `@` for the paths of pictures.
const HEADER: [&str; 6] = ["id", "level", "rating", "clues", "@puzzle", "@solution"];

pub struct Row {
    pub puzzle: Printable,
    pub date: Option<Date>,
    /// The place of the row whose answer its picture shows.
    pub before: Option<usize>,
    pub word: Option<Wordoku>,
    /// Of the puzzle, and of its solution.
    pub files: [String; 2],
}

/// After the usual columns come the kind, the day, the word and the user's own, where any row has them. No field has a
/// line break, and the file is UTF-16 unless it is ASCII, as data merge wants.
pub fn encode(rows: &[Row], are_dates_the_files: bool) -> Vec<u8> {
    let has_dates = rows.iter().any(|it| it.date.is_some());
    let has_words = rows.iter().any(|it| it.word.is_some());
    let names_kinds =
        rows.iter().any(|it| it.puzzle.levelled.puzzle.kind().columns().contains(&Column::Rules));
    let added =
        [names_kinds.then_some("rules"), has_dates.then_some("date"), has_words.then_some("word")];
    let mut header =
        Vec::from_iter(HEADER.into_iter().chain(added.into_iter().flatten()).map(String::from));
    let is_ours = |column| Column::DEFAULT.contains(&column) || Column::OF_RULES.contains(&column);
    let names = rows.iter().flat_map(|it| &it.puzzle.fields).map(|(name, _)| name);
    let names = names.filter(|name| !(has_dates && are_dates_the_files && is_date(name)));
    let own = Vec::from_iter(
        names.unique().filter(|name| !name.to_lowercase().parse().is_ok_and(is_ours)),
    );
    for name in &own {
        header.push(if header.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            format!("input_{name}")
        } else {
            name.to_string()
        });
    }

    let mut index = Vec::new();
    // The header's `@` would pass for a formula.
    index.extend(HEADER.join(",").bytes());
    push_fields(&mut index, [String::new()].into_iter().chain(header.drain(HEADER.len()..)));
    for Row { puzzle: Printable { id, levelled, fields, .. }, date, word, files, .. } in rows {
        let facts = [
            id.to_string(),
            levelled.level.clone(),
            levelled.rating.to_string(),
            levelled.puzzle.clue_count().to_string(),
        ];
        let added = [
            names_kinds.then(|| levelled.puzzle.kind().to_string()),
            date.map(|it| it.to_string()),
            has_words.then(|| word.as_ref().map_or(String::new(), |it| it.word.clone())),
        ];
        let values = own.iter().map(|&name| {
            fields.iter().find(|it| it.0 == *name).map_or(String::new(), |it| it.1.clone())
        });
        push_fields(
            &mut index,
            facts.into_iter().chain(files.clone()).chain(added.into_iter().flatten()).chain(values),
        );
    }
    if index.is_ascii() {
        return index;
    }
    let marked = format!("\u{FEFF}{}", String::from_utf8_lossy(&index));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Ends a line with these fields.
fn push_fields(index: &mut Vec<u8>, fields: impl Iterator<Item = String>) {
    for (place, field) in fields.enumerate() {
        index.extend((place > 0).then_some(b','));
        push_csv_text(index, &field.replace(char::is_control, " "));
    }
    index.push(b'\n');
}
