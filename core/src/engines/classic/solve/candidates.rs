//! The board that a search works on: the digits that each cell may still hold.

use std::fmt;

use crate::vocabulary::{Cell, DigitSet, Grid, set_operators};

/// The 81 cells, rounded up to whole vectors of the widest path.
pub(super) const SLOTS: usize = 96;
/// The slot in which a board remembers how far the latest sweep got, to tell when sweeps stop gaining.
pub(super) const PROGRESS: usize = 81;
/// The slot that has all ones if a board waits for that before each guess, and else zero.
pub(super) const PATIENT: usize = 82;
/// The slot in which a board of a strict search remembers how many guesses have led to it.
pub(super) const GUESSES_ABOVE: usize = 83;

/// A digit set for each cell, in reading order. The slots after the cells are the kernel's own:
/// what they hold never changes a search's solutions.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Candidates(pub(super) [u16; SLOTS]);

impl Candidates {
    /// No candidate anywhere.
    pub const NONE: Self = Self([0; SLOTS]);

    /// Each clue alone in its cell, and every digit in the blank cells.
    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        let mut board = Self::NONE;
        for (slot, &value) in board.0.iter_mut().zip(grid.values()) {
            // A shift in place of a table, since that vectorises.
            let clue = (1_u32 << (value & 15) >> 1) as u16;
            *slot = if clue == 0 { DigitSet::ALL.bits() } else { clue };
        }
        board
    }

    /// The candidates of `cell`.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.0[cell.index()])
    }

    /// Replaces the candidates of `cell`.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) {
        self.0[cell.index()] = digits.bits();
    }

    /// How many candidates there are in all.
    #[inline]
    pub fn total(&self) -> usize {
        self.cells().iter().map(|set| set.count_ones() as u16).sum::<u16>().into()
    }

    /// Only the cells that have one candidate.
    #[inline]
    pub fn singles(self) -> Self {
        self.zip(self, |set, _| if set & set.wrapping_sub(1) == 0 { set } else { 0 })
    }

    /// Whether there is no candidate anywhere.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().iter().fold(0, |any, set| any | set) == 0
    }

    #[inline(always)]
    fn cells(&self) -> &[u16] {
        &self.0[..81]
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for (set, other) in self.0.iter_mut().zip(other.0) {
            *set = operation(*set, other);
        }
        self
    }

    /// The grid of a board with one candidate in each cell.
    #[inline(always)]
    pub fn to_grid(self) -> Grid {
        let mut values = [0; 81];
        for (value, set) in values.iter_mut().zip(&self.0) {
            // The place of the only bit, one binary digit at a time, since that vectorises.
            let bit = |places: u16, weight: u16| if set & places == 0 { 0 } else { weight };
            *value = (1 + bit(0xAA, 1) + bit(0xCC, 2) + bit(0xF0, 4) + bit(0x100, 8)) as u8;
        }
        Grid::from_values(values).expect("each cell has one candidate")
    }
}

impl PartialEq for Candidates {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cells() == other.cells()
    }
}

set_operators!(Candidates, |a, b| a & b, |a, b| a | b, |a, b| a & !b);

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all() {
            let digits: String = self.get(cell).into_iter().map(|d| d.to_string()).collect();
            write!(f, "{}{digits:9}", if cell.column() == 0 { "\n" } else { " " })?;
        }
        Ok(())
    }
}
