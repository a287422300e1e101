//! A puzzle on one line, perhaps with a label before it and a solution and a note after.

use std::sync::Arc;

use super::{Declaration, Look, Meaning, Role};
use crate::files::read::declared::{Code, has_link};
use crate::files::read::{Cells, Doubt, Found, Refusal, Sink, Size, offset};
use crate::vocabulary::Grid;

/// What opens and closes a block of code in Markdown.
pub const FENCE: &str = "```";
/// The longest hash that stands before a puzzle, and the longest name of a section.
const HASH: usize = 64;

#[inline]
fn is_separator(mark: char) -> bool {
    match mark {
        '.' | '0'..='9' => false,
        ',' | ';' | ':' | '|' | '"' | '\'' | '=' | '(' | ')' | '[' | ']' | '`' | '#' => true,
        _ => mark.is_whitespace() || matches!(mark, '‘' | '’' | '“' | '”' | '\u{FEFF}'),
    }
}

/// The words of `line`. In a link, each part of the path and of the query is one.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_link = line.contains('/')
        && line.split('/').any(|it| it.contains(char::is_lowercase) && it.contains('.'));
    let parts = line.split(move |mark| is_separator(mark) || is_link && "/?&".contains(mark));
    parts.filter(|word| !word.is_empty())
}

/// Whether `line` is a comment. `#12` before a puzzle is its label.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_label = |rest: &str| {
        let mut words = words(rest);
        rest.starts_with(|mark: char| mark.is_ascii_digit())
            && words.next().is_some_and(|number| number.len() < 10)
            && words.next().is_some_and(|word| Size::CLASSIC.resembles(word))
    };
    match line.strip_prefix('#') {
        Some(rest) => !is_label(rest),
        None => ["%", "//", FENCE].iter().any(|start| line.starts_with(start)),
    }
}

/// The name in a line like `[Puzzle]`.
pub fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']').filter(|it| it.len() < HASH)?;
    name.starts_with(|mark: char| mark.is_alphabetic() && !matches!(mark, 'x' | 'X'))
        .then_some(name)
}

/// Whether `line` is what generators print between puzzles, or the header of a lone column.
pub fn is_remark(line: &str) -> bool {
    let is_label = |label: &str| label.chars().all(|it| it.is_alphabetic() || " /".contains(it));
    line.split_once(": ").is_some_and(|(label, value)| is_label(label) && value.len() < 30)
        || is_log(line)
        || Role::of(line).marks_header()
}

/// Whether `line` is one of the sentences that QQwing prints among its puzzles.
pub fn is_log(line: &str) -> bool {
    let line = line.trim_end();
    line.contains(". Round: ")
        || (line.contains(" solution") && line.ends_with('.'))
        || (line.contains(" puzzle") && line.ends_with(" seconds."))
}

/// The puzzle of a line, and what is wrong with the solution beside it.
pub type Read = Result<(Found, Option<Refusal>), Refusal>;

/// The puzzle of a line, with nothing but its text.
pub fn bare(number: u64, grid: Cells, line: &str, sink: &Sink) -> Found {
    let mut found = Found::new(number, grid);
    found.details.text = sink.options.keep.text.then(|| format!("{line}\n"));
    found
}

/// How the lines of a file are read.
#[derive(Default)]
pub struct Listing {
    /// Which word is the puzzle, if the user said.
    pub word: Option<usize>,
    /// Whether there is cause to think that the file was saved by a spreadsheet.
    pub from_spreadsheet: bool,
}

impl Listing {
    /// The puzzle on `line` with any rules that it declares, or `None` if no word of it resembles a grid.
    pub fn read(&self, number: u64, line: &str, sink: &Sink) -> Option<Read> {
        // Most lines are one word of cells, and need not be taken apart.
        let is_bare = line.bytes().all(|it| it == b'.' || it.is_ascii_digit());
        if is_bare && self.word.is_none() && sink.size.resembles(line) {
            return Some(self.read_grids((number, line), &[line], 0, sink.size, sink));
        }
        if let Some(code) = Code::find(line.split(" #").next()?) {
            return Some(read_code(number, line, code, sink));
        }
        let usual = sink.usual_kind();
        let Some((declaration, rest)) = Declaration::among_words(line, usual) else {
            return self.read_words(number, line, sink.size, sink);
        };
        let read = self.read_words(number, &rest, Size::of(declaration.kind?), sink)?;
        Some(read.and_then(|(mut found, refusal)| {
            found.rules = declaration.rules(usual)?;
            found.details.text.iter_mut().for_each(|text| *text = format!("{line}\n"));
            Ok((found, refusal))
        }))
    }

    fn read_words(&self, number: u64, line: &str, size: Size, sink: &Sink) -> Option<Read> {
        let mut grids = Vec::from_iter(words(line).filter(|word| size.resembles(word)));
        // A grid in a trailing comment is no part of the record.
        let comment = offset(line, grids.first()?);
        let comment = line[comment..].find('#').map_or(line.len(), |more| comment + more);
        grids.retain(|word| offset(line, word) < comment);
        if let Some(place) = self.word {
            let Some(chosen) = words(line).nth(place) else { return Some(Err(Refusal::Missing)) };
            grids = vec![chosen];
        }
        // What stands before a sound puzzle may be its solution, or a hash that resembles a grid.
        let is_turned = grids.len() > 1 && size.look(grids[1]) == Look::Puzzle;
        let is_solution = is_turned && size.look(grids[0]) == Look::Full;
        let is_hash =
            is_turned && !is_solution && grids[0].len() <= HASH && !grids[0].contains('.');
        let place = usize::from(is_solution);
        Some(self.read_grids((number, line), &grids[usize::from(is_hash)..], place, size, sink))
    }

    fn read_grids(
        &self,
        (number, line): (u64, &str),
        words: &[&str],
        place: usize,
        size: Size,
        sink: &Sink,
    ) -> Read {
        let doubt = doubt_in_link(line, words[place])?;
        let puzzle = self.parse(size, line, words[place])?;
        let (mut found, mut solution_refusal) = (bare(number, puzzle, line, sink), None);
        found.details.doubt = doubt;
        let Found { cells: puzzle, solution, .. } = &mut found;
        for (_, word) in words.iter().enumerate().filter(|&(other, _)| other != place) {
            match size.parse_field(word) {
                Ok(grid) if grid.is_full() && !puzzle.is_full() => {
                    solution.get_or_insert(grid);
                }
                // A full grid is its own solution, and the canonical form may stand beside any.
                Ok(grid) if is_like(&grid, puzzle) && words.len() <= 3 => {}
                Ok(_) => return Err(Refusal::SeveralGrids(words.len())),
                Err(refusal) => solution_refusal = Some(refusal.in_solution()),
            }
        }
        if sink.options.keep_outside_tables().fields {
            found.details.fields = fields(line, words, found.solution.as_ref());
        }
        Ok((found, solution_refusal))
    }

    fn parse(&self, size: Size, line: &str, word: &str) -> Result<Cells, Refusal> {
        let mut result = if line.starts_with(':') && word.contains('+') {
            size.parse(&without_placed_digits(word))
        } else if self.from_spreadsheet {
            size.parse_field(word)
        } else {
            size.parse(word)
        };
        if let Err(Refusal::Character { column, .. }) = &mut result {
            *column += line[..offset(line, word)].chars().count();
        }
        result
    }
}

/// The puzzle of the `code` that stands on `line`.
fn read_code(number: u64, line: &str, code: Code, sink: &Sink) -> Read {
    let mut found = code.read(number)?;
    if let Code::Link(link) = code {
        if has_link(&line[offset(line, link.address) + link.address.len()..]) {
            return Err(Refusal::SeveralGrids(line.matches("://").count().max(2)));
        }
        found.details.fields.extend(fields(line, &[link.address], None));
    }
    found.details.text = sink.options.keep.text.then(|| format!("{line}\n"));
    Ok((found, None))
}

/// What the address says of the rules, if the `cells` on `line` are a part of a link.
fn doubt_in_link(line: &str, cells: &str) -> Result<Option<Doubt>, Refusal> {
    const GAPS: [char; 4] = [' ', '\t', ',', ';'];
    let (before, after) = line.split_at(offset(line, cells));
    let address = before.rsplit(GAPS).next().unwrap_or_default();
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let Some((_, path)) = address.split_once('/').filter(|(host, _)| host.contains('.')) else {
        return Ok(None);
    };
    let rest = after[cells.len()..].split(GAPS).next().unwrap_or_default();
    match Meaning::of_words("link", &format!("{path}{rest}"))? {
        Meaning::Doubt(doubt) => Ok(Some(doubt)),
        Meaning::Nothing | Meaning::Kind(_) => Ok(None),
    }
}

/// HoDoKu puts `+` before each digit that the player placed. Those are not clues, unless they are
/// all there is: then the puzzle was typed in as a game.
fn without_placed_digits(word: &str) -> String {
    let mut parts = word.split('+');
    let first = parts.next().unwrap_or_default().to_owned();
    let clues = parts.fold(first, |text, part| text + "." + part.get(1..).unwrap_or_default());
    if clues.contains(|sign| matches!(sign, '1'..='9')) { clues } else { word.replace('+', "") }
}

fn is_like(one: &Cells, other: &Cells) -> bool {
    one == other
        || one.nine().zip(other.nine()).is_some_and(|(one, other)| tally(&one) == tally(&other))
}

/// How many clues each digit, box and line has, in rising order. Equivalent puzzles agree on it,
/// and others next to never.
fn tally(grid: &Grid) -> ([u8; 9], [u8; 9], [u8; 18]) {
    let (mut digits, mut boxes, mut lines) = ([0; 9], [0; 9], [0; 18]);
    for (cell, digit) in grid.clues() {
        digits[digit.index()] += 1;
        boxes[cell.box_index()] += 1;
        lines[cell.row()] += 1;
        lines[9 + cell.column()] += 1;
    }
    for counts in [&mut digits[..], &mut boxes, &mut lines] {
        counts.sort_unstable();
    }
    (digits, boxes, lines)
}

/// The columns of a line: what stands before its grids, its solution, and what stands after.
fn fields(line: &str, grids: &[&str], solution: Option<&Cells>) -> Vec<(Arc<str>, String)> {
    let (first, last) = (grids[0], grids[grids.len() - 1]);
    let is_gap = |mark: char| is_separator(mark) && !"()[]".contains(mark);
    let label = line[..offset(line, first)].trim_matches(is_gap).to_owned();
    let note = line[offset(line, last) + last.len()..].trim_matches(is_gap).to_owned();
    let solution = solution.map(|grid| grid.to_string()).unwrap_or_default();
    let fields = [("label", label), ("solution", solution), ("note", note)].into_iter();
    fields.filter(|(_, text)| !text.is_empty()).map(|(name, text)| (name.into(), text)).collect()
}
