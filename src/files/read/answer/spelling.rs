//! How a reply spells its cells.

use crate::vocabulary::Kind;

/// The value of a dot or another mark for a blank. A `0` keeps its own, since a 16x16 may count from it.
pub const BLANK: u8 = u8::MAX - 1;
/// The value of a cell that holds no symbol of any kind.
const STRAY: u8 = u8::MAX;
/// The side of the one grid that is also written with `0` to `F`, or `A` to `P`.
const HEXADECIMAL: usize = 16;

#[derive(Clone, Copy)]
pub struct Spelling(pub Kind);

impl Spelling {
    pub fn value(self, mark: char) -> Option<u8> {
        let value = match mark {
            '.' | '_' | '?' | '·' | 'x' | 'X' | '□' => return Some(BLANK),
            'S' | 's' | '*' | '★' | '☆' | '⭐' => self.0.star()?.value() as u32,
            'H'..='P' if self.0.side() == HEXADECIMAL => mark.to_digit(36)?,
            _ => mark.to_digit(self.0.symbols().len().max(9) as u32 + 1)?,
        };
        Some(value as u8)
    }

    /// Whether a `group` of characters is cells, and not a word such as `face`, `OK`, `C1` or `9x9`.
    pub fn is_cells(self, group: &str) -> bool {
        let length = group.chars().count();
        let cells = group.chars().filter_map(|mark| self.value(mark)).count();
        if length == self.0.cells() {
            // A whole grid may have some strays.
            return 2 * cells > length;
        }
        let bare = group.trim_end_matches('.');
        let is_lower_case =
            bare.bytes().all(|it| it.is_ascii_alphabetic()) && bare.contains(char::is_lowercase);
        let is_word = match bare.len() {
            0 | 1 => false,
            2 | 3 => bare.starts_with(char::is_alphabetic),
            letters => letters < self.0.side() && is_lower_case,
        };
        let is_size = bare.split_once('x').is_some_and(|(a, b)| a == b && a.parse::<u8>().is_ok());
        cells == length && !is_word && !is_size
    }

    /// The values of a row, which has either a group for each cell or a character for each.
    pub fn row(self, groups: &[&str]) -> Vec<u8> {
        let marks = groups.iter().flat_map(|group| group.chars());
        let mut values = if self.is_spaced(groups) {
            Vec::from_iter(groups.iter().map(|group| self.cell(group).unwrap_or(STRAY)))
        } else {
            Vec::from_iter(marks.map(|mark| self.value(mark).unwrap_or(STRAY)))
        };
        // A full stop may follow whole boxes.
        if let [cells @ .., BLANK] = &values[..]
            && cells.len() >= self.0.side()
            && cells.len() % self.0.box_shape().1 == 0
            && !cells.contains(&BLANK)
        {
            values.pop();
        }
        values
    }

    fn is_spaced(self, groups: &[&str]) -> bool {
        let side = self.0.side();
        let cells = groups.iter().filter_map(|group| self.cell(group));
        if [side, self.0.cells()].contains(&groups.len()) && cells.clone().count() == groups.len() {
            return true;
        }
        // Bold digits cut a row into groups of any length.
        let digits = groups.iter().map(|group| group.len()).sum::<usize>();
        let is_whole_rows =
            side <= 9 && digits % side == 0 && !groups.iter().any(|it| it.contains('.'));
        let is_symbol = |&value: &u8| value == BLANK || usize::from(value) <= self.0.sheet().side();
        !is_whole_rows && 2 * cells.filter(is_symbol).count() > groups.len()
    }

    /// The value of a `group` that is one cell: a character, or a number such as `12` or `3.0`.
    fn cell(self, group: &str) -> Option<u8> {
        let bare = group.strip_suffix(".0").or(group.strip_suffix('.')).unwrap_or(group);
        match (bare.parse::<char>(), bare.len()) {
            (Ok(mark), _) => self.value(mark),
            (_, 0) => Some(BLANK),
            (_, 2) => bare.parse().ok(),
            _ => None,
        }
    }

    /// The `values` of a grid counted from 1, with 0 for a blank.
    pub fn settled(self, values: &[u8]) -> Vec<u8> {
        let is_large = self.0.side() == HEXADECIMAL;
        let is_lettered = is_large && values.iter().all(|&value| value > 9);
        let is_from_zero = is_large && values.contains(&0) && !values.contains(&16);
        let settled = |&value: &u8| match value {
            BLANK => 0,
            _ if is_lettered => value - 9,
            _ => value.saturating_add(is_from_zero.into()),
        };
        values.iter().map(settled).collect()
    }
}
