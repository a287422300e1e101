//! The rows of cells among the words of a reply.

use std::mem;
use std::ops::Range;

use super::markup::ROW_END;
use super::spelling::{BLANK, Spelling};
use crate::files::read::offset;

/// How the labels of other houses than rows begin. A reply lists those to check its grid.
const OTHER_HOUSES: [&str; 9] =
    ["col", "box", "block", "square", "subgrid", "region", "cage", "diagonal", "window"];
/// A longer word is no label, which keeps comparing labels quick.
const LONGEST_LABEL: usize = 32;

/// Cells that stand together on one line.
pub struct Row<'a> {
    pub span: Range<usize>,
    /// Its span with its label and its note.
    pub phrase: Range<usize>,
    pub values: Vec<u8>,
    /// Its first number and the values after it, in case that number is its label.
    pub numbered: Option<(usize, Vec<u8>)>,
    pub style: Style<'a>,
    /// What stands between it and the row before.
    pub parting: Parting,
}

/// The words around a row. The rows of one grid mostly have the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style<'a> {
    label: Option<&'a str>,
    has_note: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parting {
    #[default]
    Nothing,
    BlankLine,
    Prose,
}

/// A group of characters between frames.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    is_cells: bool,
}

impl<'a> Token<'a> {
    /// The word up to its number: `R` for `R3`.
    fn stem(self) -> &'a str {
        self.text.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default()
    }

    fn is_row_label(self) -> bool {
        ["row", "r"].iter().any(|it| it.eq_ignore_ascii_case(self.stem()))
    }
}

/// The rows of a plain `text`.
pub fn rows(text: &str, spelling: Spelling) -> Vec<Row<'_>> {
    let has_other_stars = spelling.0.star().is_some()
        && (text.contains(['★', '☆', '⭐'])
            || text.split(|it: char| !it.is_alphabetic()).any(|word| word == "S"));
    let mut rows = Vec::new();
    let mut parting = Parting::Nothing;
    for line in text.lines() {
        let before = rows.len();
        let mut has_prose = false;
        for part in line.split(ROW_END) {
            let tokens = tokens(part, spelling, has_other_stars);
            let has_words = tokens.iter().any(|it| !it.is_cells);
            has_prose |=
                has_words && !tokens.iter().all(|it| it.is_row_label() || it.stem().is_empty());
            for phrase in tokens.chunk_by(|_, next| !next.is_row_label()) {
                let found = stretches(text, phrase, spelling);
                rows.extend(if has_words { among_words(found, spelling) } else { found });
            }
        }
        if let Some(first) = rows.get_mut(before) {
            first.parting = mem::take(&mut parting);
        } else if has_prose {
            parting = Parting::Prose;
        } else if line.trim().is_empty() || line.contains("```") {
            parting = parting.max(Parting::BlankLine);
        }
    }
    rows
}

/// The tokens of a `line`. An asterisk is a star unless the reply `has_other_stars`.
fn tokens(line: &str, spelling: Spelling, has_other_stars: bool) -> Vec<Token<'_>> {
    let is_frame = |mark: char| match mark {
        '*' if has_other_stars => true,
        '=' | '#' => false,
        _ => !mark.is_alphanumeric() && spelling.value(mark).is_none(),
    };
    let mut tokens: Vec<Token<'_>> = Vec::new();
    for text in line.split(is_frame).filter(|it| !it.is_empty()) {
        let (before, after) = line.split_at(offset(line, text));
        // The number in `Row 3` or `Attempt 2:` belongs to its word.
        let is_label = |word: &Token<'_>| {
            let is_row = word.text.eq_ignore_ascii_case("row")
                && before[..before.len() - 1].ends_with(word.text);
            is_row
                || after[text.len()..].trim_start_matches(['*', ')', '"']).starts_with([':', '：'])
        };
        let is_number = text.trim_end_matches('.').len() <= 2;
        if is_number
            && before.ends_with(' ')
            && tokens.last().is_some_and(|it| !it.is_cells && is_label(it))
        {
            tokens.push(Token { text, is_cells: false });
        } else if spelling.is_cells(text) {
            tokens.push(Token { text, is_cells: true });
        } else {
            tokens.push(Token { text, is_cells: false });
            // A grid may touch a word, as in `is...534678`.
            let pieces =
                text.split(|mark| spelling.value(mark).is_none()).map(|it| it.trim_matches('.'));
            let grids = pieces.filter(|it| it.len() >= spelling.0.cells());
            tokens.extend(grids.map(|text| Token { text, is_cells: true }));
        }
    }
    // Dots alone are an ellipsis, or the corners of a frame.
    let dots = tokens.iter().map(|it| it.text.len()).sum::<usize>();
    if tokens.iter().all(|it| it.text.bytes().all(|byte| byte == b'.'))
        && (dots < 4 || line.contains("--"))
    {
        tokens.clear();
    }
    tokens
}

/// Each stretch of cells in a `phrase` of `text`. A group as long as a grid stands alone.
fn stretches<'a>(text: &'a str, phrase: &[Token<'a>], spelling: Spelling) -> Vec<Row<'a>> {
    let label = phrase.first().filter(|it| !it.is_cells).map(|it| it.stem());
    let label = label.filter(|it| it.len() <= LONGEST_LABEL);
    let style = Style { label, has_note: phrase.last().is_some_and(|it| !it.is_cells) };
    let is_part = |token: &Token<'_>| token.is_cells && token.text.len() < spelling.0.cells();
    let span = |tokens: &[Token<'_>]| {
        let last = tokens[tokens.len() - 1].text;
        offset(text, tokens[0].text)..offset(text, last) + last.len()
    };
    let row = |stretch: &[Token<'a>]| {
        let groups = Vec::from_iter(stretch.iter().map(|it| it.text));
        let number = groups[0].trim_end_matches('.').parse().ok();
        Row {
            span: span(stretch),
            phrase: span(phrase),
            values: spelling.row(&groups),
            numbered: number.map(|number| (number, spelling.row(&groups[1..]))),
            style,
            parting: Parting::Nothing,
        }
    };
    let stretches = phrase.chunk_by(|one, next| is_part(one) && is_part(next));
    stretches.filter(|it| it[0].is_cells).map(row).collect()
}

/// Which of the `stretches` in a phrase with words are rows: every grid, or else the fullest row.
fn among_words(mut stretches: Vec<Row<'_>>, spelling: Spelling) -> Vec<Row<'_>> {
    let is_grid = |row: &Row<'_>| super::is_grid_sized(row.values.len(), spelling.0);
    if stretches.iter().any(is_grid) {
        stretches.retain(is_grid);
        return stretches;
    }
    let is_row = |row: &Row<'_>| {
        let label = || row.style.label.unwrap_or_default().to_lowercase();
        row.values.len() + 1 >= spelling.0.side()
            && !OTHER_HOUSES.iter().any(|it| label().starts_with(it))
    };
    let blanks = |row: &Row<'_>| row.values.iter().filter(|it| [0, BLANK].contains(it)).count();
    Vec::from_iter(stretches.into_iter().filter(is_row).min_by_key(blanks))
}
