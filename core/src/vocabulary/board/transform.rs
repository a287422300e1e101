//! The disguises that turn a puzzle into an equivalent one.

use super::{Cell, Grid, Puzzle};
use crate::runtime::Stream;

/// A relabelling of the digits, a transposition or none, and a permutation of bands, stacks, and
/// the rows and columns inside them. It keeps the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    transposed: bool,
    /// The row that each row is taken from, after transposing.
    rows: [u8; 9],
    /// The same for columns.
    columns: [u8; 9],
    /// The new value of each value; 0, the blank, stays.
    labels: [u8; 10],
}

impl Transform {
    /// One of the 2 x 6^8 x 9! transforms, each as likely as any other.
    pub fn random(stream: &mut Stream) -> Self {
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        stream.shuffle(&mut labels[1..]);
        Self {
            transposed: stream.below(2) == 1,
            rows: random_lines(stream),
            columns: random_lines(stream),
            labels,
        }
    }

    /// The disguised grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let (row_stride, column_stride) = if self.transposed { (1, 9) } else { (9, 1) };
        let mut values = [0; 81];
        for (line, row) in values.as_chunks_mut::<9>().0.iter_mut().zip(self.rows) {
            for (value, column) in line.iter_mut().zip(self.columns) {
                let source = usize::from(row * row_stride + column * column_stride);
                *value = self.labels[usize::from(grid.values()[source])];
            }
        }
        Grid::from_values(values).expect("labels are digits")
    }

    /// The cell that it moves to `cell`.
    pub(crate) fn source(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row()].into(), self.columns[cell.column()].into());
        if self.transposed { Cell::at(column, row) } else { Cell::at(row, column) }
    }

    /// The transform that takes this one off again.
    pub fn inverse(&self) -> Self {
        let (rows, columns) = (inverse(self.rows), inverse(self.columns));
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        Self { rows, columns, labels: inverse(self.labels), ..*self }
    }

    /// The disguised puzzle, with its solution disguised alike.
    pub fn apply_to_puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        Puzzle::proven(self.apply(puzzle.clues()), self.apply(puzzle.solution()))
    }
}

fn inverse<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    (0..).zip(permutation).for_each(|(place, value)| inverse[usize::from(value)] = place);
    inverse
}

/// A random order of nine lines that keeps each group of three together.
fn random_lines(stream: &mut Stream) -> [u8; 9] {
    const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    // Four orders of three, read as the base-6 digits of one draw.
    let draw = stream.below(6 * 6 * 6 * 6);
    let groups = ORDERS[draw % 6];
    let inner = [ORDERS[draw / 6 % 6], ORDERS[draw / 36 % 6], ORDERS[draw / 216]];
    std::array::from_fn(|line| groups[line / 3] * 3 + inner[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::CellSet;

    #[test]
    fn a_disguised_solution_is_still_a_solution() {
        let values = std::array::from_fn(|n| ((n / 9 * 3 + n / 27 + n % 9) % 9 + 1) as u8);
        let grid = Grid::from_values(values).unwrap();
        let mut stream = Stream::new(&[1]);
        for _ in 0..200 {
            let transform = Transform::random(&mut stream);
            let disguised = transform.apply(&grid);
            assert_eq!(transform.inverse().apply(&disguised), grid);
            assert_eq!((disguised.clue_count(), disguised.clash()), (81, None));
            assert_ne!(disguised, grid);
            let cell = Cell::new(stream.below(81));
            let alone = grid.only(CellSet::of(transform.source(cell)));
            assert_eq!(transform.apply(&alone).filled(), CellSet::of(cell));
        }
    }
}
