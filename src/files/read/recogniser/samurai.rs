//! A samurai drawn over several lines. The length of its first row tells how.

use crate::files::read::{Cells, Refusal, Size, is_frame};
use crate::vocabulary::{Kind, Sheet};

const SHEET: Sheet = Sheet::SAMURAI;
/// The orders in which files give the five grids: for each grid in reading order, its place in the file.
const ORDERS: [[usize; 5]; 4] =
    [[0, 1, 2, 3, 4], [0, 1, 4, 2, 3], [1, 2, 0, 3, 4], [0, 1, 4, 3, 2]];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// 21 rows of 21, with blanks in the gaps.
    WithGaps,
    /// Only the cells that exist. A second grid may stand beside the first.
    Ruled { grids: usize },
    /// Five 9x9 grids, one under another.
    Blocks,
}

#[derive(Default)]
pub struct Samurai {
    /// The first line of the rows in hand, and their form.
    start: Option<(u64, Form)>,
    rows: Vec<Vec<u8>>,
}

type Drawn = (u64, Result<Cells, Refusal>);

impl Form {
    fn height(self) -> usize {
        if self == Self::Blocks { 5 * 9 } else { SHEET.side() }
    }

    fn width(self, row: usize) -> usize {
        match self {
            Self::WithGaps => SHEET.side(),
            Self::Ruled { grids } => {
                grids * (0..SHEET.side()).filter_map(|it| SHEET.at(row, it)).count()
            }
            Self::Blocks => 9,
        }
    }
}

impl Samurai {
    /// Takes a line, and returns the grids that it ends. Rules and titles are passed over.
    pub fn push(&mut self, number: u64, line: &str) -> Vec<Drawn> {
        let (size, signs) = (Size::of(Kind::SAMURAI), line.chars().filter(|&sign| !is_frame(sign)));
        let row = Vec::from_iter(signs.clone().filter_map(|sign| size.value(sign)));
        let is_title =
            2 * row.len() <= signs.clone().count() || (self.rows.is_empty() && row.len() < 4);
        if is_title || signs.clone().all(|sign| matches!(sign, '-' | '=')) {
            return Vec::new();
        }
        let forms =
            [Form::WithGaps, Form::Ruled { grids: 1 }, Form::Ruled { grids: 2 }, Form::Blocks];
        let form =
            forms.into_iter().find(|form| form.width(0) == row.len()).unwrap_or(Form::WithGaps);
        let (first, form) = *self.start.get_or_insert((number, form));
        let wanted = form.width(self.rows.len());
        let refusal = size
            .stray(line)
            .or((row.len() != wanted).then_some(Refusal::RowLength(row.len(), wanted)));
        // A damaged row keeps its place, so that the next puzzle starts where it should.
        let is_first_refusal = self.rows.iter().all(|row| !row.is_empty());
        self.rows.push(if refusal.is_some() { Vec::new() } else { row });
        let mut drawn = Vec::from_iter(
            refusal.filter(|_| is_first_refusal).map(|refusal| (number, Err(refusal))),
        );
        if self.rows.len() == form.height() {
            let rows = std::mem::take(self).rows;
            let grids = rows.iter().all(|row| !row.is_empty()).then(|| grids(form, &rows));
            drawn.extend(
                grids
                    .into_iter()
                    .flatten()
                    .map(|grid| (first, grid.map(|it| Cells::new(Kind::SAMURAI, it)))),
            );
        }
        drawn
    }

    /// The refusal of the rows in hand, if no more are coming.
    pub fn end(&mut self) -> Option<(u64, Refusal)> {
        let Self { start, rows } = std::mem::take(self);
        let (line, form) = start.filter(|_| rows.iter().all(|row| !row.is_empty()))?;
        Some((line, Refusal::SamuraiRows(rows.len(), form.height())))
    }
}

fn grids(form: Form, rows: &[Vec<u8>]) -> Vec<Result<Vec<u8>, Refusal>> {
    match form {
        Form::WithGaps => vec![without_gaps(&rows.concat())],
        Form::Ruled { grids } => {
            let grid = |n: usize| {
                rows.iter()
                    .flat_map(|row| &row[n * row.len() / grids..][..row.len() / grids])
                    .copied()
                    .collect()
            };
            (0..grids).map(grid).map(Ok).collect()
        }
        Form::Blocks => {
            let mut fitting =
                Vec::from_iter(ORDERS.iter().filter_map(|order| overlaid(order, &rows.concat())));
            fitting.dedup();
            vec![<[_; 1]>::try_from(fitting).map(|[only]| only).map_err(|_| Refusal::Corners)]
        }
    }
}

/// The cells of a whole sheet, which must have nothing in its gaps.
pub fn without_gaps(values: &[u8]) -> Result<Vec<u8>, Refusal> {
    let clues = |values: &[u8]| values.iter().filter(|&&value| value > 0).count();
    SHEET.without_gaps(values).filter(|cells| clues(cells) == clues(values)).ok_or(Refusal::Corners)
}

/// The samurai that five grids make in this `order`, if they agree where they overlap.
fn overlaid(order: &[usize; 5], values: &[u8]) -> Option<Vec<u8>> {
    let mut cells = SHEET.table(None);
    for (&(top, left), &place) in SHEET.corners().iter().zip(order) {
        for (n, &value) in values[81 * place..][..81].iter().enumerate() {
            let earlier = cells[SHEET.at(top + n / 9, left + n % 9)?].replace(value);
            earlier.is_none_or(|earlier| earlier == value).then_some(())?;
        }
    }
    cells.iter().copied().collect()
}
