//! Where the squares of a grid lie on the paper.

use std::fmt;

use super::{BySquare, Square, SquareSet};
use crate::vocabulary::{Cell, Motion, Symmetry};

/// A square field with one grid on it, or with several that overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sheet {
    side: usize,
    /// Its grids, unless one fills it.
    grids: Option<&'static Grids>,
}

/// Several grids on one sheet.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Grids {
    /// The first row and column of each.
    corners: &'static [(usize, usize)],
    /// The place on the sheet of each square, in reading order.
    places: &'static [u16],
}

/// A row and a column, both from 0. They print as players write them: `r4c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coordinates {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { row: row @ ..9, column: column @ ..9 } => Cell::at(row, column).fmt(f),
            Self { row, column } => write!(f, "r{}c{}", row + 1, column + 1),
        }
    }
}

impl serde::Serialize for Coordinates {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

const SAMURAI_SIDE: usize = 21;
const SAMURAI_CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
static SAMURAI: Grids = Grids {
    corners: &SAMURAI_CORNERS,
    places: &covered_places::<{ Square::MOST }>(SAMURAI_SIDE, &SAMURAI_CORNERS),
};

/// The `COUNT` places of a sheet with this `side` that 9x9 grids at the `corners` cover.
const fn covered_places<const COUNT: usize>(
    side: usize,
    corners: &[(usize, usize)],
) -> [u16; COUNT] {
    let mut places = [0; COUNT];
    let mut count = 0;
    let mut place = 0;
    while count < COUNT {
        let mut grid = 0;
        while grid < corners.len() {
            let (top, left) = corners[grid];
            if (place / side).wrapping_sub(top) < 9 && (place % side).wrapping_sub(left) < 9 {
                places[count] = place as u16;
                count += 1;
                break;
            }
            grid += 1;
        }
        place += 1;
    }
    places
}

impl Sheet {
    pub const SAMURAI: Self = Self { side: SAMURAI_SIDE, grids: Some(&SAMURAI) };

    pub const fn square(side: usize) -> Self {
        Self { side, grids: None }
    }

    /// How many cells it is wide.
    pub fn side(self) -> usize {
        self.side
    }

    /// How many squares it has.
    #[expect(clippy::len_without_is_empty, reason = "no sheet is empty")]
    pub fn len(self) -> usize {
        self.grids.map_or(self.side * self.side, |grids| grids.places.len())
    }

    /// The first row and column of each of its grids.
    pub fn corners(self) -> &'static [(usize, usize)] {
        self.grids.map_or(&[(0, 0)], |grids| grids.corners)
    }

    /// Every square, in reading order.
    #[inline(always)]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.len()).map(Square::new)
    }

    /// A table with `value` for every square.
    pub fn table<T: Clone>(self, value: T) -> BySquare<T> {
        vec![value; self.len()].into()
    }

    /// Those of `items` that stand on its squares, if there is one for each square or for each place.
    pub fn without_gaps<T: Copy>(self, items: &[T]) -> Option<Vec<T>> {
        let is_square = |place: &usize| self.at(place / self.side, place % self.side).is_some();
        match items.len() {
            count if count == self.len() => Some(items.to_vec()),
            count if count == self.side * self.side => {
                Some((0..count).filter(is_square).map(|it| items[it]).collect())
            }
            _ => None,
        }
    }

    /// The square at a row and a column, if the sheet has one there.
    pub fn at(self, row: usize, column: usize) -> Option<Square> {
        let place = (row < self.side && column < self.side).then(|| row * self.side + column)?;
        match self.grids {
            Some(grids) => grids.places.binary_search(&(place as u16)).ok().map(Square::new),
            None => Some(Square::new(place)),
        }
    }

    /// The square at coordinates that came from this sheet.
    pub fn square_at(self, Coordinates { row, column }: Coordinates) -> Square {
        self.at(row, column).expect("the sheet has that cell")
    }

    pub fn coordinates(self, square: Square) -> Coordinates {
        let place = self.grids.map_or(square.index(), |it| it.places[square.index()].into());
        Coordinates { row: place / self.side, column: place % self.side }
    }

    /// The square that lies so many rows down and columns right of `square`.
    pub fn step(self, square: Square, (down, right): (isize, isize)) -> Option<Square> {
        let Coordinates { row, column } = self.coordinates(square);
        self.at(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
    }

    /// The squares of one row, from the left.
    pub fn row(self, row: usize) -> Vec<Square> {
        (0..self.side).filter_map(|column| self.at(row, column)).collect()
    }

    /// The squares of one column, from the top.
    pub fn column(self, column: usize) -> Vec<Square> {
        (0..self.side).filter_map(|row| self.at(row, column)).collect()
    }

    /// The row and the column just before a straight `line` from an edge, and the step along it. A line of one
    /// square is the diagonal across a corner.
    pub fn before(self, line: &[Square]) -> ((isize, isize), (isize, isize)) {
        let place = |square| {
            let Coordinates { row, column } = self.coordinates(square);
            (row as isize, column as isize)
        };
        let (row, column) = place(line[0]);
        let (down, right) = match line.get(1).copied().map(place) {
            Some(second) => (second.0 - row, second.1 - column),
            None => (if row == 0 { 1 } else { -1 }, if column == 0 { -1 } else { 1 }),
        };
        ((row - down, column - right), (down, right))
    }

    /// The squares that share an edge with `square`.
    pub fn beside(self, square: Square) -> impl Iterator<Item = Square> + Clone {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |it| self.step(square, it))
    }

    /// Whether `squares` hang together by their edges.
    pub fn is_connected(self, mut squares: SquareSet) -> bool {
        let mut reached = Vec::from_iter(squares.iter().take(1));
        while let Some(square) = reached.pop() {
            squares.remove(square);
            reached.extend(self.beside(square).filter(|&next| squares.contains(next)));
        }
        squares.is_empty()
    }

    /// Where `motion` takes `square`.
    pub fn moved(self, square: Square, motion: Motion) -> Square {
        let Coordinates { row, column } = self.coordinates(square);
        let (row, column) = motion.apply(self.side, row, column);
        self.at(row, column).expect("a sheet has every symmetry")
    }

    /// The squares that must hold a clue if `square` does, itself included.
    pub fn orbit(self, square: Square, symmetry: Symmetry) -> SquareSet {
        symmetry.motions().iter().map(|&motion| self.moved(square, motion)).collect()
    }

    /// The first of `squares` whose orbit is not all among them.
    pub fn unmatched(self, squares: SquareSet, symmetry: Symmetry) -> Option<Square> {
        squares.iter().find(|&square| !(self.orbit(square, symmetry) - squares).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_samurai_is_five_grids_that_share_four_boxes() {
        let sheet = Sheet::SAMURAI;
        let grid =
            |&(top, left)| (0..81).map(move |n| sheet.at(top + n / 9, left + n % 9).unwrap());
        let all = SquareSet::from_iter(sheet.corners().iter().flat_map(grid));
        assert_eq!((all.len(), sheet.at(0, 9), sheet.at(10, 5)), (5 * 81 - 4 * 9, None, None));
        assert_eq!(sheet.coordinates(Square::new(9)).to_string(), "r1c13");
        assert_eq!(sheet.unmatched(all, Symmetry::Full), None);
    }
}
