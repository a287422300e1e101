//! Putting the rows of a reply together into grids.

use std::ops::Range;

use super::rows::{Parting, Row};
use crate::vocabulary::Kind;

/// Some rows that belong together.
pub struct Block {
    pub span: Range<usize>,
    pub rows: Vec<Vec<u8>>,
    /// Whether they have the shape of a grid.
    pub is_whole: bool,
}

/// The grids that `rows` make, and the rows that are left over between them.
pub fn blocks(rows: &[Row<'_>], kind: Kind) -> Vec<Block> {
    let mut blocks = Vec::new();
    for run in rows.chunk_by(|_, next| next.parting != Parting::Prose) {
        let is_grid = |row: &Row<'_>| row.values.len() >= kind.cells();
        let paragraphs = run.chunk_by(|row, next| {
            next.parting == Parting::Nothing
                && row.style == next.style
                && !is_grid(row)
                && !is_grid(next)
        });
        let mut bounds = vec![0];
        paragraphs.for_each(|it| bounds.push(bounds[bounds.len() - 1] + it.len()));
        let mut used = 0;
        for (place, &start) in bounds.iter().enumerate() {
            if start >= used
                && let Some((grids, end)) = grids_from(run, &bounds[place..], kind)
            {
                blocks.extend(leftover(&run[used..start]));
                blocks.extend(grids);
                used = end;
            }
        }
        blocks.extend(leftover(&run[used..]));
    }
    blocks
}

/// The grids that begin at the first of the `bounds` between paragraphs, and the bound where they end.
/// One paragraph may hold several grids, and one grid may take a paragraph for its header and for each row.
fn grids_from(run: &[Row<'_>], bounds: &[usize], kind: Kind) -> Option<(Vec<Block>, usize)> {
    let &[start, first_end, ref ends @ ..] = bounds else { return None };
    let height = kind.sheet().side();
    let joined = |&end: &usize| Some((vec![grid(&run[start..end], kind)?], end));
    let stacked = || {
        let grids = run[start..first_end].chunks(height).map(|rows| grid(rows, kind));
        Some((grids.collect::<Option<_>>()?, first_end))
    };
    joined(&first_end).or_else(stacked).or_else(|| ends.iter().take(height).rev().find_map(joined))
}

/// Where `rows` stand. Labels and notes that all of them have are a part of them, and no prose.
fn span(rows: &[Row<'_>]) -> Option<Range<usize>> {
    match rows {
        [first, .., last] if first.style == last.style => Some(first.phrase.start..last.phrase.end),
        _ => Some(rows.first()?.span.start..rows.last()?.span.end),
    }
}

fn leftover(rows: &[Row<'_>]) -> Option<Block> {
    let span = span(rows)?;
    Some(Block { span, rows: rows.iter().map(|it| it.values.clone()).collect(), is_whole: false })
}

/// The grid that `rows` make, without the numbers of its columns and its rows.
fn grid(rows: &[Row<'_>], kind: Kind) -> Option<Block> {
    let height = kind.sheet().side();
    let is_header = |row: &Row<'_>| {
        row.values.len() >= height && counts_up(row.values.iter().map(|&it| it.into()))
    };
    let body = if rows.len() == height + 1 && is_header(&rows[0]) { &rows[1..] } else { rows };
    let unnumbered = || {
        let numbered = body.iter().map_while(|row| row.numbered.as_ref());
        let is_numbered = body.len() == height && counts_up(numbered.clone().map(|it| it.0));
        is_numbered.then(|| cells(numbered.map(|it| &it.1[..]), kind))?
    };
    let values = cells(body.iter().map(|row| &row.values[..]), kind).or_else(unnumbered)?;
    Some(Block {
        span: span(rows)?,
        rows: values.chunks(kind.side()).map(Vec::from).collect(),
        is_whole: true,
    })
}

/// Whether `numbers` count up from 0 or from 1.
fn counts_up(numbers: impl Iterator<Item = usize> + Clone) -> bool {
    (0..=1).any(|first| numbers.clone().zip(first..).all(|(number, wanted)| number == wanted))
}

/// The cells of `rows`, if they are as many as a grid has, and its rows are not ragged.
fn cells<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone, kind: Kind) -> Option<Vec<u8>> {
    let side = kind.sheet().side();
    let lengths = rows.clone().map(<[u8]>::len);
    let count = lengths.clone().sum::<usize>();
    let is_ragged =
        count == side * side && lengths.clone().count() == side && lengths.max() != Some(side);
    if is_ragged || ![kind.cells(), side * side].contains(&count) {
        return None;
    }
    kind.sheet().without_gaps(&Vec::from_iter(rows.flatten().copied()))
}

impl Block {
    /// Whether it lists the houses of an earlier `grid`, as a reply does that checks its work.
    pub fn checks(&self, grid: &Block, kind: Kind) -> bool {
        if !grid.is_whole {
            return false;
        }
        let lists = houses(&grid.rows.concat(), kind);
        if self.is_whole {
            let [rows, others @ ..] =
                lists.map(|list| list.iter().zip(&self.rows).filter(|(a, b)| a == b).count());
            return others.into_iter().any(|same| same > rows && 2 * same > self.rows.len());
        }
        let has_house = |row: &Vec<u8>| {
            row.windows(kind.side()).any(|cells| lists.iter().flatten().any(|house| house == cells))
        };
        self.rows.len() > 1 && self.rows.iter().all(has_house)
    }
}

/// The rows of a grid with these `values`, its columns, its boxes, and its rows once they are sorted.
fn houses(values: &[u8], kind: Kind) -> [Vec<Vec<u8>>; 4] {
    let sheet = kind.sheet();
    let side = kind.side();
    let blocks = |(height, width): (usize, usize)| {
        itertools::iproduct!(sheet.corners(), 0..side).map(move |(&(top, left), house)| {
            let top = top + house / (side / width) * height;
            let left = left + house % (side / width) * width;
            let squares = (0..side).filter_map(|n| sheet.at(top + n / width, left + n % width));
            Vec::from_iter(squares.map(|square| values[square.index()]))
        })
    };
    let rows = Vec::from_iter(blocks((1, side)));
    let sorted = rows.iter().map(|row| itertools::sorted(row.iter().copied()).collect()).collect();
    [rows, blocks((side, 1)).collect(), blocks(kind.box_shape()).collect(), sorted]
}
