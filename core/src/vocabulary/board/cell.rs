//! The 81 cells, and sets of them.

use std::fmt;

use derive_more::Debug;

use super::bit_set::bit_set;

/// One of the 81 cells, numbered in reading order. It prints as players write it: `r4c7`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[debug("{self}")]
pub struct Cell(u8);

impl Cell {
    /// The cell with this place, 0 to 80, in reading order.
    ///
    /// # Panics
    /// If `index` is 81 or more.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        assert!(index < 81, "a grid has 81 cells");
        Self(index as u8)
    }

    /// The cell at a row and a column, both from 0 to 8.
    ///
    /// # Panics
    /// If either is 9 or more.
    #[inline(always)]
    pub const fn at(row: usize, column: usize) -> Self {
        assert!(column < 9, "a row has 9 cells");
        Self::new(row * 9 + column)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// Its place in reading order, 0 to 80.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its row, from 0.
    #[inline(always)]
    pub const fn row(self) -> usize {
        (self.0 / 9) as usize
    }

    /// Its column, from 0.
    #[inline(always)]
    pub const fn column(self) -> usize {
        (self.0 % 9) as usize
    }

    /// Its box, from 0, in reading order.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    // In one piece, since an explanation names hundreds of cells.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'r', b'1' + self.row() as u8, b'c', b'1' + self.column() as u8];
        f.write_str(str::from_utf8(&name).expect("it is ASCII"))
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// A set of cells: bit `i` is the cell with index `i`. It iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(u128);

bit_set!(CellSet(u128) of 81 Cell, Cells);

impl CellSet {
    /// Its last cell in reading order.
    #[inline(always)]
    pub const fn last(self) -> Option<Cell> {
        if self.is_empty() { None } else { Some(Cell(self.0.ilog2() as u8)) }
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all() {
            let start = if cell.column() == 0 { "\n" } else { " " };
            write!(f, "{start}{}", if self.contains(cell) { '#' } else { '.' })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_are_the_twenty_cells_that_share_a_house() {
        for cell in Cell::all() {
            assert_eq!(cell.peers().len(), 20);
            for peer in cell.peers() {
                assert!(
                    peer.row() == cell.row()
                        || peer.column() == cell.column()
                        || peer.box_index() == cell.box_index()
                );
            }
        }
    }

    #[test]
    fn a_cell_prints_from_one() {
        assert_eq!(Cell::at(3, 6).to_string(), "r4c7");
    }
}
