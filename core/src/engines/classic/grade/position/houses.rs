//! All 27 houses at once.
//!
//! ```text
//!  lane     0 ... 8    9 ... 17   18 ... 26   27 ... 31
//!  house     boxes     columns      rows        zero
//!  bit p of a lane: the cell at place p of that house, in reading order
//! ```
//!
//! A set of cells is thus held three times over, and "which houses have one spot left?" is a few
//! vector instructions.

use std::ops::Index;

use super::SetVector;
use crate::vocabulary::{Cell, CellSet, House, ones};

/// Some of the nine places of a house, or of any other nine things: bit `p` is place `p`.
pub type Places = u16;

/// `places` without its lowest member.
#[inline(always)]
pub const fn without_lowest(places: Places) -> Places {
    places & places.wrapping_sub(1)
}

/// `places` if it has one member, and otherwise nothing.
#[inline(always)]
pub const fn if_single(places: Places) -> Places {
    if without_lowest(places) == 0 { places } else { 0 }
}

static CELLS: [[Cell; 16]; 32] = {
    let mut cells = [[Cell::new(0); 16]; 32];
    let mut n = 0;
    while n < 27 * 9 {
        cells[n / 9][n % 9] = House::from_index(n / 9).cell(n % 9);
        n += 1;
    }
    cells
};

/// The cell at `place` in `house`, from a table.
#[inline(always)]
pub fn cell_at(house: House, place: usize) -> Cell {
    CELLS[house.index() % 32][place % 16]
}

/// The cells at `places` in `house`.
#[inline(always)]
pub fn cells_at(house: House, places: Places) -> CellSet {
    ones(places).map(|place| cell_at(house, place)).collect()
}

/// The houses that hold all of `cells`: box, row, column.
#[inline(always)]
pub fn houses_holding(cells: CellSet) -> impl Iterator<Item = House> + Clone {
    let houses = cells.first().map(Cell::houses).into_iter().flatten();
    houses.filter(move |house| (cells - house.cells()).is_empty())
}

/// The cells that see all of `cells`.
#[inline(always)]
pub fn seeing_all(cells: CellSet) -> CellSet {
    cells.into_iter().fold(CellSet::ALL, |seeing, cell| seeing & cell.peers())
}

/// The cells that see any of `cells`.
#[inline(always)]
pub fn seeing_any(cells: CellSet) -> CellSet {
    cells.into_iter().fold(CellSet::EMPTY, |seeing, cell| seeing | cell.peers())
}

/// A set of houses. It iterates over boxes, then columns, then rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HouseSet(u32);

crate::vocabulary::set_operators!(HouseSet);

impl HouseSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << 27) - 1);

    /// The three houses of `cell`.
    #[inline(always)]
    pub fn around(cell: Cell) -> Self {
        let [a, b, c] = cell.houses();
        Self(1 << a.index() | 1 << b.index() | 1 << c.index())
    }

    /// The houses `numbers` of the kind whose first house is `first`.
    pub fn numbered(first: House, numbers: Places) -> Self {
        Self(u32::from(numbers) << first.index())
    }

    #[inline(always)]
    pub fn contains(self, house: House) -> bool {
        self.0 >> house.index() & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<House> {
        self.iter().next()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = House> + Clone {
        ones(self.0).map(House::from_index)
    }

    /// The cells of all its houses.
    pub fn cells(self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |cells, house| cells | house.cells())
    }
}

/// Some places in each house.
pub type ByHouse = SetVector;

static OF_CELL: [ByHouse; 81] = ByHouse::table(false);
static OF_PEERS: [ByHouse; 81] = ByHouse::table(true);

impl ByHouse {
    /// Every place of the first nine houses.
    pub const BOXES: Self = Self::whole(9);
    pub const ALL: Self = Self::whole(27);

    const fn whole(houses: usize) -> Self {
        let (mut lanes, mut lane) = ([0; 32], 0);
        while lane < houses {
            lanes[lane] = 0x1FF;
            lane += 1;
        }
        Self::new(lanes)
    }

    /// For each cell, either its peers or itself.
    const fn table(peers: bool) -> [Self; 81] {
        let (mut table, mut index) = ([Self::EMPTY; 81], 0);
        while index < 81 {
            let (cell, mut lanes, mut n) = (Cell::new(index), [0; 32], 0);
            let [a, b, c] = cell.houses();
            let near = a.cells().bits() | b.cells().bits() | c.cells().bits();
            let cells = if peers { near ^ 1 << index } else { 1 << index };
            while n < 27 * 9 {
                lanes[n / 9] |= ((cells >> CELLS[n / 9][n % 9].index()) as u16 & 1) << (n % 9);
                n += 1;
            }
            table[index] = Self::new(lanes);
            index += 1;
        }
        table
    }

    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Self {
        OF_CELL[cell.index()]
    }

    #[inline(always)]
    pub fn of_peers(cell: Cell) -> Self {
        OF_PEERS[cell.index()]
    }

    /// The houses that have some place.
    #[inline(always)]
    pub fn occupied(self) -> HouseSet {
        HouseSet(self.occupied_bits())
    }

    /// The houses that have exactly one place.
    #[inline(always)]
    pub fn singles(self) -> HouseSet {
        self.only_singles().occupied()
    }

    /// The houses that have exactly two places.
    #[inline(always)]
    pub fn pairs(self) -> HouseSet {
        self.without_lowest().singles()
    }

    /// The cell at the first place of `house`, which must have one.
    #[inline(always)]
    pub fn first_cell(&self, house: House) -> Cell {
        cell_at(house, self[house].trailing_zeros() as usize)
    }

    /// The cells that any house names.
    #[inline(always)]
    pub fn cells(&self) -> CellSet {
        let (mut bands, mut columns, mut last_row) = ([0_u64; 3], 0_u128, 0);
        for n in 0..9 {
            let [in_box, column, row] = [0, 9, 18].map(|kind| u64::from(self.as_slice()[kind + n]));
            let in_box = in_box & 0o7 | (in_box & 0o70) << 6 | (in_box & 0o700) << 12;
            bands[n / 3] |= in_box << (n % 3 * 3) | row << (n % 3 * 9);
            // Eight copies of the low byte, of which copy p keeps its bit p: that is bit 9p.
            let upright = ((column & 0xFF) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            columns |= u128::from(upright) << n;
            last_row |= column >> 8 << n;
        }
        let [top, middle, bottom] = [bands[0], bands[1], bands[2] | last_row << 18];
        CellSet::from_bits(u128::from(top | middle << 27) | u128::from(bottom) << 54 | columns)
    }
}

impl Index<House> for ByHouse {
    type Output = Places;

    #[inline(always)]
    fn index(&self, house: House) -> &Places {
        &self.as_slice()[house.index() % 32]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_of_each_house_names_its_cell() {
        for house in House::all() {
            for place in 0..9 {
                let lanes =
                    ByHouse::new(std::array::from_fn(|n| u16::from(n == house.index()) << place));
                assert_eq!(lanes.cells(), CellSet::of(house.cell(place)));
                assert_eq!(Vec::from_iter(lanes.singles().iter()), [house]);
            }
        }
    }

    #[test]
    fn the_tables_agree_with_the_board() {
        for cell in Cell::all() {
            assert_eq!(ByHouse::of_peers(cell).cells(), cell.peers());
            assert_eq!(ByHouse::of_cell(cell).occupied(), HouseSet::around(cell));
        }
    }
}
