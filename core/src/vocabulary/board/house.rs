//! The 27 houses: boxes, columns and rows.

use derive_more::{Debug, Display};

use super::{Cell, CellSet};

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display(rename_all = "lowercase")]
pub enum HouseKind {
    /// A 3x3 box.
    Box,
    /// A column.
    Column,
    /// A row.
    Row,
}

/// Nine cells that hold each digit once. Boxes have indices 0 to 8, columns 9 to 17 and rows 18
/// to 26, which is the order in which the rating scale scans them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{} {}", self.kind(), self.number() + 1)]
pub struct House(u8);

impl House {
    /// The house with this index.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }

    /// The box with this number, from 0.
    #[inline(always)]
    pub const fn of_box(number: usize) -> Self {
        Self::from_index(number)
    }

    /// The column with this number, from 0.
    #[inline(always)]
    pub const fn of_column(number: usize) -> Self {
        Self::from_index(9 + number)
    }

    /// The row with this number, from 0.
    #[inline(always)]
    pub const fn of_row(number: usize) -> Self {
        Self::from_index(18 + number)
    }

    /// Every house: boxes, columns, rows.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// Its index, 0 to 26.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its kind.
    #[inline(always)]
    pub const fn kind(self) -> HouseKind {
        match self.0 {
            0..9 => HouseKind::Box,
            9..18 => HouseKind::Column,
            _ => HouseKind::Row,
        }
    }

    /// Its number among the houses of its kind, from 0.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    /// Its cell at `place`, 0 to 8, in reading order.
    #[inline(always)]
    pub const fn cell(self, place: usize) -> Cell {
        let number = self.number();
        match self.kind() {
            HouseKind::Box => Cell::at(number / 3 * 3 + place / 3, number % 3 * 3 + place % 3),
            HouseKind::Column => Cell::at(place, number),
            HouseKind::Row => Cell::at(number, place),
        }
    }

    /// Its nine cells.
    #[inline(always)]
    pub const fn cells(self) -> CellSet {
        CELLS[self.index()]
    }
}

static CELLS: [CellSet; 27] = {
    let mut cells = [CellSet::EMPTY; 27];
    let mut n = 0;
    while n < 27 * 9 {
        cells[n / 9].insert(House::from_index(n / 9).cell(n % 9));
        n += 1;
    }
    cells
};

impl Cell {
    /// Its box, row and column, in that order.
    #[inline(always)]
    pub(crate) const fn houses(self) -> [House; 3] {
        HOUSES[self.index()]
    }

    /// The 20 other cells that share a house with it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn peers(self) -> CellSet {
        PEERS[self.index()]
    }
}

static HOUSES: [[House; 3]; 81] = {
    let mut houses = [[House::of_box(0); 3]; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::new(index);
        houses[index] = [
            House::of_box(cell.box_index()),
            House::of_row(cell.row()),
            House::of_column(cell.column()),
        ];
        index += 1;
    }
    houses
};

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let [a, b, c] = Cell::new(index).houses();
        peers[index] = CellSet::from_bits(
            (a.cells().bits() | b.cells().bits() | c.cells().bits()) & !(1 << index),
        );
        index += 1;
    }
    peers
};
