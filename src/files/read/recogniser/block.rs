//! The grids in a block of rows: one under another, side by side, or anywhere among empty cells.

use std::ops::Range;

use super::pairing::Style;
use super::row::{Blank, Marks};
use crate::files::read::{Cells, Mark, Refusal, Size, solution};

/// A puzzle with more empty rows or columns than this at its edges has several solutions.
const EMPTY_EDGES: usize = 2;

/// A row and its line.
pub type Placed = (u64, Result<Marks, Refusal>);
/// A grid and the way that it was drawn.
type Drawn = Result<(Cells, Style), Refusal>;

#[derive(Default)]
pub struct Blocks {
    count: u64,
    /// Each grid or refusal that has not been taken, with its line.
    pub done: Vec<(u64, Drawn)>,
}

/// The rows or the columns of a block that one grid uses, of so many in all.
struct Span {
    used: Range<usize>,
    of: usize,
}

impl Blocks {
    /// Counts a grid that cannot be read. `refusal` is given its number.
    pub fn fail(&mut self, line: u64, refusal: impl FnOnce(u64) -> Refusal) {
        self.count += 1;
        self.done.push((line, Err(refusal(self.count))));
    }

    pub fn read(&mut self, size: Size, rows: Vec<Placed>) {
        let spans = Span::all(size, &Vec::from_iter(rows.iter().map(is_used)));
        let mut rows = rows.into_iter().enumerate().peekable();
        for mut span in spans {
            let within = std::iter::from_fn(|| rows.next_if(|(at, _)| *at < span.used.end));
            let mut stripe =
                Vec::from_iter(within.filter(|it| it.0 >= span.used.start).map(|it| it.1));
            if stripe.len() == size.side + 1 && is_ruler(size, &stripe[0]) {
                stripe.drain(..1);
                span.used.start += 1;
            }
            self.stripe(size, stripe, &span);
        }
    }

    /// Reads the rows of one grid, or of several side by side.
    fn stripe(&mut self, size: Size, stripe: Vec<Placed>, down: &Span) {
        let (line, height, side) = (stripe[0].0, stripe.len(), size.side);
        if stripe.iter().all(|(_, row)| row.is_err()) {
            // With no sound row, nothing says that these lines belong together.
            return self.done.extend(stripe.into_iter().filter_map(
                |(line, row)| match row.err()? {
                    Refusal::RowLength(cells, _) => Some((line, Err(Refusal::Length(cells, size)))),
                    other => Some((line, Err(other))),
                },
            ));
        }
        let rows = stripe.into_iter().map(|(line, row)| row.map_err(|refusal| (line, refusal)));
        let mut rows = match rows.collect::<Result<Vec<_>, _>>() {
            Ok(rows) => rows,
            Err((line, refusal)) => return self.fail(line, |_| refusal),
        };
        let has = |test: fn(Blank) -> bool| rows.iter().any(|row| test(row.blank));
        let is_sheet = has(|it| it == Blank::Cell);
        let may_shift = is_sheet || rows.iter().any(|row| row.marks.contains(&Mark::Absent));
        let is_pencilled = has(|it| it == Blank::Candidates);
        // A cell with two digits may pass for candidates, and a lost one for a space.
        let is_mixed = has(|it| matches!(it, Blank::Sign(_)))
            && has(|it| matches!(it, Blank::Candidates | Blank::Space));
        let width = rows.iter().map(|row| row.marks.len()).fold(side, usize::max);
        if height == 1 {
            return self.fail(line, |_| Refusal::Length(rows[0].values().count(), size));
        } else if height > side || height + if may_shift { EMPTY_EDGES } else { 0 } < side {
            return self.fail(line, |grid| Refusal::Rows { grid, rows: height, side });
        } else if is_mixed || (!is_sheet && rows.iter().any(|row| row.marks.len() != width)) {
            return self.fail(line, Refusal::Ragged);
        }
        rows.iter_mut().for_each(|row| row.marks.resize(width, Mark::Absent));
        for across in Span::all(size, &used_columns(size, &rows)) {
            self.count += 1;
            let style = if is_pencilled {
                Style::Pencilled
            } else if down.used.len() == side && across.used.len() == side {
                Style::Drawn
            } else {
                Style::Placed
            };
            let grid = self.place(size, &rows, down, &across);
            self.done.push((line, grid.map(|grid| (grid, style))));
        }
    }

    /// The grid in these spans. If it has an empty edge, its form does not say which: then it
    /// stands where it is a sound puzzle, or else where the block is cut to fit it.
    fn place(
        &self,
        size: Size,
        rows: &[Marks],
        down: &Span,
        across: &Span,
    ) -> Result<Cells, Refusal> {
        let (side, width) = (size.side, across.used.len());
        if width > side || width + EMPTY_EDGES < side {
            return Err(Refusal::RowLength(width, side));
        }
        let grid_at = |(top, left): (usize, usize)| {
            let mark = |cell: usize| {
                let (row, column) = (top + cell / side, left + cell % side);
                let row = row.checked_sub(down.used.start).and_then(|row| rows.get(row));
                let mark = row.and_then(|row| row.marks.get(column));
                *mark
                    .filter(|&&it| it == Mark::Stray || across.used.contains(&column))
                    .unwrap_or(&Mark::Absent)
            };
            size.grid(&Vec::from_iter((0..size.cells()).map(mark)))
        };
        let corners =
            down.starts(side).flat_map(|top| across.starts(side).map(move |left| (top, left)));
        let is_sound = |corner: &_| {
            grid_at(*corner).is_ok_and(|it| it.nine().and_then(|grid| solution(&grid)).is_some())
        };
        let fitted = down.fitted(side).zip(across.fitted(side));
        let is_forced = down.used.len() == side && width == side;
        match Vec::from_iter(corners.filter(|corner| is_forced || is_sound(corner)))[..] {
            [corner] => grid_at(corner),
            _ => fitted.map_or(Err(Refusal::Edges(self.count)), grid_at),
        }
    }
}

impl Span {
    /// One for each grid along a line of which these places are `used`.
    fn all(Size { side, .. }: Size, used: &[bool]) -> Vec<Self> {
        let (mut ranges, mut end) = (Vec::new(), 0);
        while let Some(start) = (end..used.len()).find(|&at| used[at]) {
            end = (start..used.len().min(start + side)).rfind(|&at| used[at]).unwrap_or(start);
            end += used[end..].iter().take_while(|&&is_used| is_used).count();
            ranges.push(start..end);
        }
        // Grids that touch can be told apart only if they fill the line.
        let is_filled = |tile: &[bool]| tile.iter().filter(|&&it| it).count() + EMPTY_EDGES >= side;
        let do_touch = ranges.iter().any(|range| range.len() > side && range.len() % side > 0);
        if do_touch && used.len().is_multiple_of(side) && used.chunks(side).all(is_filled) {
            ranges = Vec::from_iter(std::iter::once(0..used.len()));
        }
        let cut = |range: Range<usize>| {
            let step = if range.len().is_multiple_of(side) { side } else { range.len() };
            range.step_by(step).map(move |start| Self { used: start..start + step, of: used.len() })
        };
        ranges.into_iter().flat_map(cut).collect()
    }

    /// Where the grid may start.
    fn starts(&self, side: usize) -> std::ops::RangeInclusive<usize> {
        self.used.end.saturating_sub(side)..=self.used.start
    }

    /// Where it starts if it fills the span, or if the line is whole grids with one place between.
    fn fitted(&self, side: usize) -> Option<usize> {
        let is_tiled =
            |start: &usize| self.of % (side + 1) == side && start.is_multiple_of(side + 1);
        self.starts(side).find(|start| self.used.len() == side || is_tiled(start))
    }
}

/// Which columns hold cells. One that numbers the rows does not.
fn used_columns(size: Size, rows: &[Marks]) -> Vec<bool> {
    let column = |at: usize| rows.iter().map(move |row| row.marks[at]);
    let is_used = |at| column(at).any(|mark| !matches!(mark, Mark::Absent | Mark::Stray));
    let mut used = Vec::from_iter((0..rows[0].marks.len()).map(is_used));
    let counts_from = |at, first| column(at).eq((first..).take(size.side).map(Mark::Value));
    if let Some(first) = used.iter().position(|&it| it) {
        let has_more = used[first..].iter().skip(size.side).any(|&it| it);
        let is_spare = used.iter().filter(|&&it| it).count() % size.side > 0;
        // A blank above 1, 2 and 3 is common enough in a small grid.
        used[first] =
            !(counts_from(first, 0) && used.len() > size.side && (is_spare || size.side >= 9)
                || counts_from(first, 1) && has_more && is_spare);
    }
    used
}

/// Whether the row holds anything. `,,,,,,,,` is an empty row of a grid, or a gap between two.
pub fn is_used((_, row): &Placed) -> bool {
    row.as_ref().map_or(true, |row| row.values().next().is_some())
}

/// Whether the row numbers the columns, or is the empty header of a Markdown table.
pub fn is_ruler(size: Size, (_, row): &Placed) -> bool {
    row.as_ref().is_ok_and(|row| {
        (0..2).any(|first| row.values().eq((first..).take(size.side)))
            || (row.blank == Blank::Space && row.values().all(|value| value == 0))
    })
}
