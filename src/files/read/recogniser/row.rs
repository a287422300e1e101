//! What a short line is: a row of a drawn grid, a rule between rows, or a title.

use super::field::is_even;
use super::stack::Break;
use crate::files::read::{Cells, Mark, Refusal, Size, groups};

const BARS: [char; 5] = ['|', '!', '│', '┃', '║'];

pub enum Kind {
    Gap(Break),
    Row(Marks),
    /// Meant to be a row, but unreadable.
    Damaged(Refusal),
    /// All the cells of a grid, with separators among them.
    Whole(Result<Cells, Refusal>),
    Number(u64),
    /// Words, though shaped like a row. Several in a run are a grid that cannot be read.
    Suspect,
    Prose,
}

/// The cells of one row. There may be its number before them, or several grids side by side.
pub struct Marks {
    pub marks: Vec<Mark>,
    pub blank: Blank,
}

/// How a row shows its blanks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// It has none.
    None,
    Sign(char),
    Space,
    Candidates,
    /// An empty field of a delimited line.
    Field,
    /// An empty cell of a sheet, whose rows end with their last full one.
    Cell,
}

impl Marks {
    /// Its values, without the empty fields.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Value(value) => Some(*value),
            Mark::Candidates(_) => Some(0),
            Mark::Absent | Mark::Stray => None,
        })
    }
}

impl Size {
    /// What `line` is. If it is the text of a sheet's row, `cells` are that row's.
    pub fn classify(self, line: &str, cells: Option<&[String]>) -> Kind {
        let delimiter = [',', ';', '\t'].into_iter().find(|&mark| line.contains(mark));
        let fields = match cells {
            Some(cells) => self.fields(cells.iter().map(String::as_str), Blank::Cell),
            None => delimiter.and_then(|mark| self.fields(line.split(mark), Blank::Field)),
        };
        // No grid takes eight bytes for each candidate, so the rest of a long line tells nothing.
        let line = &line[..line.floor_char_boundary(8 * self.cells() * self.side)];
        let line = line.split(" #").next().unwrap_or_default();
        if let Some(kind) = fields.or_else(|| self.between_bars(line).map(Kind::Row)) {
            return kind;
        }
        // Pencil marks with a space after each are the longest that a grid gets.
        let groups = Vec::from_iter(groups(line).take(self.cells() * self.side + 1));
        let signs = groups.concat();
        if let Some(gap) = self.gap(line, &signs) {
            return Kind::Gap(gap);
        } else if let Some(row) =
            self.row(&groups, self.grids_across(line)).or_else(|| self.labelled(&groups))
        {
            return Kind::Row(row);
        } else if let Some(other) = Size::all()
            .find(|it| it.side > self.side && groups.len() > 2 && it.row(&groups, 1).is_some())
        {
            return Kind::Damaged(Refusal::RowLength(other.side, self.side));
        }
        let number = || signs.trim_end_matches('.').parse().ok().filter(|_| groups.len() == 1);
        match (self.stray(line), signs.chars().count()) {
            (Some(refusal), _) if line.len() >= self.cells() && self.has_clues(line) => {
                Kind::Damaged(refusal)
            }
            (Some(refusal), _) => self.with_strays(&groups, &signs, refusal),
            (None, count) if count >= self.cells() / 2 => Kind::Whole(self.parse(line)),
            _ if is_date(line) || is_dimensions(line) => Kind::Prose,
            (None, count) => {
                number().map_or(Kind::Damaged(Refusal::RowLength(count, self.side)), Kind::Number)
            }
        }
    }

    /// A cell in each field, and an empty field for a blank. Words may stand beside the grid.
    fn fields<'a>(self, fields: impl Iterator<Item = &'a str>, blank: Blank) -> Option<Kind> {
        let row = Marks { marks: fields.map(|field| self.mark(field)).collect(), blank };
        let count = |mark| row.marks.iter().filter(|&&it| it == mark).count();
        let (values, width) = (row.values().count(), row.marks.len());
        let is_short = blank == Blank::Field && width < self.side;
        match (values, count(Mark::Stray)) {
            (0, 0) if is_short => Some(Kind::Gap(Break::Blank)),
            (1.., 0) if width == self.cells() => Some(Kind::Whole(self.grid(&row.marks))),
            _ if is_short || values >= self.cells() * 3 / 4 => None,
            (0 | 1, 1..) => None,
            (_, 1..) if blank == Blank::Field && count(Mark::Absent) < 2 => None,
            _ => Some(Kind::Row(row)),
        }
    }

    /// A row with spaces for blanks, which has bars around each box or each cell.
    fn between_bars(self, line: &str) -> Option<Marks> {
        let (all, stacks) = (Vec::from_iter(line.splitn(3 * self.side, BARS)), self.band);
        let parts = match all.len() {
            count if count == stacks || count == self.side => &all[..],
            count if count == stacks + 2 => &all[1..=stacks],
            count @ 2.. if matches!(count.checked_sub(self.side), Some(2 | 3)) => {
                &all[count - 1 - self.side..count - 1]
            }
            _ => return None,
        };
        let (each, width) = (self.side / parts.len(), parts[1].chars().count());
        let mut marks = vec![Mark::Value(0); self.side];
        for (place, (part, cells)) in parts.iter().zip(marks.chunks_mut(each)).enumerate() {
            // Without a frame, the first part is as wide as its indent, and the last may be trimmed.
            let length = part.chars().count();
            let is_open = parts.len() == all.len() && (place == 0 || place + 1 == parts.len());
            if each > 1 && (width < each || length != width && !is_open) {
                return None;
            }
            let indent = if place == 0 { length } else { width };
            for (at, sign) in part.chars().enumerate().filter(|(_, sign)| !sign.is_whitespace()) {
                let middle = || Some(2 * (at + width).checked_sub(indent)? + 1);
                let slot = if each == 1 { 0 } else { middle()? * each / (2 * width) };
                let cell = cells.get_mut(slot).filter(|it| **it == Mark::Value(0))?;
                *cell = Mark::Value(self.value(sign).filter(|&value| value > 0)?);
            }
        }
        marks.contains(&Mark::Value(0)).then_some(Marks { marks, blank: Blank::Space })
    }

    /// An empty line or a rule, unless the signs are the blanks of an empty row.
    fn gap(self, line: &str, signs: &str) -> Option<Break> {
        let is_stroke = |sign: char| "-=_*~–—".contains(sign);
        let Some(first) = signs.chars().next() else {
            let is_drawn = line.contains(|mark| matches!(mark, '\u{2500}'..='\u{257F}' | '+'));
            return Some(if is_drawn { Break::Rule } else { Break::Blank });
        };
        let is_empty_row = signs.chars().eq(std::iter::repeat_n(first, self.side))
            && self.value(first).is_some()
            && !line.contains(['+', '─', '═']);
        let is_rule =
            signs.contains(is_stroke) && signs.chars().all(|it| is_stroke(it) || it == '.');
        (is_rule && !is_empty_row).then_some(Break::Rule)
    }

    /// The row that `groups` are: a list of candidates or a number for each cell, or else a sign
    /// for each cell of so many `grids`.
    fn row(self, groups: &[&str], grids: usize) -> Option<Marks> {
        let cell = |group: &&str| match self.mark(group) {
            Mark::Stray | Mark::Absent => candidates(group),
            value => Some(value).filter(|_| self.side > 9 || group.len() == 1),
        };
        let listed =
            (groups.len() == self.side).then(|| groups.iter().map(cell).collect()).flatten();
        let signs = || groups.iter().flat_map(|group| group.chars());
        let marks: Vec<_> =
            listed.or_else(|| signs().map(|it| self.value(it).map(Mark::Value)).collect())?;
        let sign = signs().skip(marks.len() % self.side).find(|&sign| self.value(sign) == Some(0));
        let has_candidates = marks.iter().any(|mark| matches!(mark, Mark::Candidates(_)));
        let blank = match sign {
            Some(_) if has_candidates => return None,
            Some(sign) => Blank::Sign(sign),
            None if has_candidates => Blank::Candidates,
            None => Blank::None,
        };
        let is_numbered = marks.len() == self.side + 1
            && groups[0].len() == 1
            && is_even(groups[1..].iter().copied());
        (marks.len() == self.side * grids || is_numbered).then_some(Marks { marks, blank })
    }

    /// A row among words, as in `Row 1: 0 0 3` or `grid = [[0, 0, 3`.
    fn labelled(self, groups: &[&str]) -> Option<Marks> {
        let stretches = || groups.split(|group| self.stray(group).is_some());
        let cells = stretches().max_by_key(|cells| cells.len()).filter(|cells| cells.len() > 1)?;
        let others = stretches().map(<[_]>::len).sum::<usize>() - cells.len();
        self.row(cells, 1).filter(|_| others < 3 && is_even(cells[1..].iter().copied()))
    }

    /// How many rows of a grid each wide gaps split `line` into, or else 1.
    fn grids_across(self, line: &str) -> usize {
        let counts = line.split("  ").map(|it| it.chars().filter_map(|it| self.value(it)).count());
        let counts = Vec::from_iter(counts.filter(|&count| count > 0));
        if counts.len() <= 4 && counts.iter().all(|&it| it == self.side) {
            counts.len().max(1)
        } else {
            1
        }
    }

    /// Words use many letters, while a mistyped row has one or two.
    fn with_strays(self, groups: &[&str], signs: &str, refusal: Refusal) -> Kind {
        let cells_of = |text: &str| text.chars().filter(|&sign| self.value(sign).is_some()).count();
        let (cells, count, most) = (cells_of(signs), signs.chars().count(), self.side - 2);
        let strays = self.strays(signs);
        let is_long = |word: &&str| {
            word.len() >= self.cells() && cells_of(word) >= 2 * self.side || self.has_clues(word)
        };
        let is_cells = match strays[..] {
            _ if groups.len() == self.side && groups.iter().all(|it| it.len() == 2) => false,
            _ if groups.iter().any(is_long) => return Kind::Whole(Err(refusal)),
            ['…'] => true,
            [_] => cells > 0 && count >= most,
            [_, _] => cells >= most,
            _ => count == self.cells() && cells * 2 > count,
        };
        let is_row = |group: &&str| group.chars().count() == self.side && cells_of(group) > 1;
        let is_suspect = count == self.side
            || count > self.side && strays.len() < 3
            || groups.iter().filter(|group| group.chars().count() == 1).count() >= self.side
            || groups.iter().any(is_row)
            || cells * 4 > count * 3;
        if is_cells && count >= self.cells() / 2 {
            Kind::Whole(Err(refusal))
        } else if is_cells {
            Kind::Damaged(refusal)
        } else if is_suspect {
            Kind::Suspect
        } else {
            Kind::Prose
        }
    }
}

/// A list of rising candidates. `u7` is a digit that the player placed, and so is no clue.
fn candidates(group: &str) -> Option<Mark> {
    let list = group.strip_prefix('u').unwrap_or(group).as_bytes();
    let is_list =
        list.is_sorted_by(|a, b| a < b) && list.iter().all(|it| (b'1'..=b'9').contains(it));
    (is_list && !list.is_empty())
        .then(|| Mark::Candidates(list.iter().map(|it| 1 << (it - b'0')).sum()))
}

/// Whether `line` gives the rows and the columns of a square, as `9 9` and `9x9` do.
fn is_dimensions(line: &str) -> bool {
    let numbers = line.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    matches!(Vec::from_iter(numbers)[..], [rows, columns]
        if rows == columns && rows.parse().is_ok_and(|side: u8| (3..=25).contains(&side)))
}

fn is_date(line: &str) -> bool {
    let word = line.split([' ', ',', ';']).find(|word| !word.is_empty()).unwrap_or_default();
    matches!(Vec::from_iter(word.split(['-', '.', '/']).map(str::len))[..], [4, 2, 2] | [2, 2, 4])
}
