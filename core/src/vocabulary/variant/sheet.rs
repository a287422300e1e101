//! Where the squares of a grid lie on the paper.

use std::fmt;

use super::{BySquare, Square, SquareSet};
use crate::vocabulary::{Cell, Motion, Symmetry};

/// A square field of cells. A samurai has only some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sheet {
    side: usize,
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
/// The first row and column of each of its five grids.
const SAMURAI_CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The place on the sheet of each square of a samurai, in reading order.
static SAMURAI_PLACES: [u16; Square::MOST] = {
    let (mut places, mut count, mut place) = ([0; Square::MOST], 0, 0);
    while count < Square::MOST {
        let (row, column) = (place / SAMURAI_SIDE, place % SAMURAI_SIDE);
        let is_in_corner = row % 12 < 9 && column % 12 < 9;
        if is_in_corner || (row.abs_diff(10) < 5 && column.abs_diff(10) < 5) {
            places[count] = place as u16;
            count += 1;
        }
        place += 1;
    }
    places
};

impl Sheet {
    pub const SAMURAI: Self = Self { side: SAMURAI_SIDE };

    pub const fn square(side: usize) -> Self {
        Self { side }
    }

    /// How many cells it is wide.
    pub fn side(self) -> usize {
        self.side
    }

    /// How many squares it has.
    #[expect(clippy::len_without_is_empty, reason = "no sheet is empty")]
    pub fn len(self) -> usize {
        if self == Self::SAMURAI { Square::MOST } else { self.side * self.side }
    }

    /// The first row and column of each of its grids.
    pub fn corners(self) -> &'static [(usize, usize)] {
        if self == Self::SAMURAI { &SAMURAI_CORNERS } else { &[(0, 0)] }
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
        match self {
            Self::SAMURAI => SAMURAI_PLACES.binary_search(&(place as u16)).ok().map(Square::new),
            _ => Some(Square::new(place)),
        }
    }

    /// The square at coordinates that came from this sheet.
    pub fn square_at(self, Coordinates { row, column }: Coordinates) -> Square {
        self.at(row, column).expect("the sheet has that cell")
    }

    pub fn coordinates(self, square: Square) -> Coordinates {
        let place = match self {
            Self::SAMURAI => SAMURAI_PLACES[square.index()].into(),
            _ => square.index(),
        };
        Coordinates { row: place / self.side, column: place % self.side }
    }

    /// The square that lies so many rows down and columns right of `square`.
    pub fn step(self, square: Square, (down, right): (isize, isize)) -> Option<Square> {
        let Coordinates { row, column } = self.coordinates(square);
        self.at(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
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
