//! Finding the grid in an answer, as a person or a model writes one.
//!
//! Words cut the text into *runs* of cells. The answer is the last run that has a whole grid.

use super::is_frame;
use crate::vocabulary::{Grid, Kind, Verdict};

/// The value of a cell that holds no symbol of any kind.
const STRAY: u8 = u8::MAX;

/// Groups of characters with no word among them, row by row.
type Run<'a> = Vec<Vec<&'a str>>;

/// The values of the grid in `text`, 0 for a blank. They may be higher than any symbol of `kind`.
pub fn cells(text: &str, kind: Kind) -> Result<Vec<u8>, Verdict> {
    let plain = text.as_bytes().try_into().ok().filter(|_| kind.cells() == 81);
    match plain.and_then(Grid::from_ascii) {
        Some(grid) => Ok(grid.values().into()),
        None => tidy_rows(text, kind).map_or_else(|| among_words(text, kind), Ok),
    }
}

/// The fast path for nine full rows of nine digits, with nothing but spaces, commas and brackets.
fn tidy_rows(text: &str, kind: Kind) -> Option<Vec<u8>> {
    let mut values = Vec::with_capacity(81);
    for byte in text.bytes() {
        match byte {
            b'1'..=b'9' => values.push(byte - b'0'),
            b' ' | b',' | b'[' => {}
            b'\n' | b']' if values.len() % 9 == 0 => {}
            _ => return None,
        }
    }
    (values.len() == 81 && kind.cells() == 81).then_some(values)
}

fn among_words(text: &str, kind: Kind) -> Result<Vec<u8>, Verdict> {
    let (text, alphabet) = (text.replace("\\n", "\n").replace("\\hline", ""), Alphabet(kind));
    let runs = alphabet.runs(&text);
    let grids = runs.iter().flat_map(|run| alphabet.grids(run));
    // An answer may well repeat the puzzle, before it or after.
    grids.max_by_key(|values| !values.contains(&0)).ok_or_else(|| {
        let symbols = |run: &Run| {
            let marks = run.iter().flatten().flat_map(|group| group.chars());
            marks.filter(|&mark| alphabet.value(mark) > Some(0)).count()
        };
        let enough = if runs.len() == 1 { 1 } else { kind.side() };
        let is_tried = runs.iter().any(|run| symbols(run) >= enough);
        if is_tried { Verdict::WrongShape } else { Verdict::NoAnswer }
    })
}

/// How the cells of one kind are written.
#[derive(Clone, Copy)]
struct Alphabet(Kind);

impl Alphabet {
    fn value(self, mark: char) -> Option<u8> {
        let value = match mark {
            '.' | '_' | '?' | '·' => 0,
            'S' | 's' | '*' | '★' => self.0.star()?.value() as u32,
            _ => mark.to_digit(self.0.symbols().len().max(9) as u32 + 1)?,
        };
        Some(value as u8)
    }

    fn is_separator(self, mark: char) -> bool {
        is_frame(mark) || "-=<>`&$\\".contains(mark) || mark == '*' && self.0.star().is_none()
    }

    /// Whether `group` is meant for cells. A whole grid may have some strays.
    fn is_cells(self, group: &str) -> bool {
        let (length, cells) =
            (group.chars().count(), group.chars().filter_map(|it| self.value(it)).count());
        cells == length || length == self.0.cells() && 2 * cells > length
    }

    fn runs(self, text: &str) -> Vec<Run<'_>> {
        let groups =
            |text| str::split(text, |mark| self.is_separator(mark)).filter(|it| !it.is_empty());
        let mut runs = vec![Run::new()];
        for mut line in text.split(['\n', ']']) {
            if let Some((label, rest)) = line.split_once(':')
                && !groups(label).all(|group| self.is_cells(group))
                && groups(label).nth(2).is_none()
            {
                // A label such as `Row 3:` leaves its run whole, and a title such as `Try 2:` ends it.
                runs.extend(groups(rest).next().is_none().then(Run::new));
                line = rest;
            }
            let groups = Vec::from_iter(groups(line));
            for (words_before, row) in groups.split(|group| !self.is_cells(group)).enumerate() {
                runs.extend((words_before > 0).then(Run::new));
                // The corners of some frames are dots.
                let is_rule = line.contains("--") && row.iter().all(|&it| it == ".");
                if let Some(run) = runs.last_mut().filter(|_| !row.is_empty() && !is_rule) {
                    run.push(row.into());
                }
            }
        }
        runs
    }

    /// The grids that `run` holds: itself, with a number or else a character for each cell, or any of its
    /// groups alone.
    fn grids(self, run: &Run<'_>) -> Vec<Vec<u8>> {
        let characters =
            |group: &str| Vec::from_iter(group.chars().map(|it| self.value(it).unwrap_or(STRAY)));
        let number = |group: &str| match group.parse::<f32>() {
            Ok(number) if group.len() <= 4 => {
                vec![if number.fract() == 0.0 { number as u8 } else { STRAY }]
            }
            _ => characters(group),
        };
        let whole = |values: &dyn Fn(&str) -> Vec<u8>| {
            let rows = run.iter().map(|row| Vec::from_iter(row.iter().flat_map(|it| values(it))));
            self.grid(rows.collect())
        };
        let groups = run.iter().flatten().filter(|group| group.len() >= self.0.cells());
        let alone = groups.filter_map(|group| self.grid(vec![characters(group)]));
        alone.chain(whole(&number).or_else(|| whole(&characters))).collect()
    }

    /// The cells of `rows`, if they make one grid.
    fn grid(self, rows: Vec<Vec<u8>>) -> Option<Vec<u8>> {
        let (mut values, side) = (rows.concat(), self.0.side());
        // A full stop may end the sentence.
        if values.len() == self.0.cells() + 1
            && values.iter().position(|&it| it == 0) == Some(self.0.cells())
        {
            values.pop();
        }
        let is_ragged = rows.len() == side
            && side * side == self.0.cells()
            && rows[..side - 1].iter().any(|row| row.len() != side);
        (values.len() == self.0.cells() && !is_ragged).then_some(values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Stream;

    #[test]
    fn the_fast_path_reads_what_the_slow_one_does() {
        let (mut stream, mut tidy) = (Stream::new(&[1]), 0);
        for _ in 0..2000 {
            let mut text = String::new();
            for cell in 1..=80 + stream.below(3) {
                text += &(1 + stream.below(9)).to_string();
                let ends_row = cell % 9 == 0 || stream.below(200) == 0;
                let marks = if ends_row { ["\n", "], [", " "] } else { ["", " ", ", "] };
                text += marks[stream.below(3)];
            }
            if let Some(values) = tidy_rows(&text, Kind::CLASSIC) {
                assert_eq!(among_words(&text, Kind::CLASSIC), Ok(values), "{text}");
                tidy += 1;
            }
        }
        assert!(tidy > 300, "a third have 81 cells, and most of those have whole rows");
    }
}
