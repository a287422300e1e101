//! A puzzle part of the way through its solve.

mod candidate;
mod changes;
mod houses;
mod marks;
mod set_vector;

pub use candidate::{Candidate, CandidateSet, Claim, Unit};
pub use changes::Snapshot;
pub use houses::{
    ByHouse, HouseSet, Places, cell_at, cells_at, houses_holding, if_single, seeing_all,
    seeing_any, without_lowest,
};
pub use marks::{Census, Marks};
pub use set_vector::SetVector;

use crate::vocabulary::{Cell, CellSet, Digit, Grid};

/// A puzzle's solution, in the same views as its marks.
///
/// No step is ever read off it. It serves to rule searches out: a sound step removes only false
/// candidates, and only a false assumption can meet a contradiction.
pub struct Truth {
    pub cells: CandidateSet,
    pub places: [ByHouse; 9],
    digits: [Digit; 81],
}

impl Truth {
    pub const BLANK: Self = Self {
        cells: CandidateSet::EMPTY,
        places: [ByHouse::EMPTY; 9],
        digits: [Digit::from_index(0); 81],
    };

    #[inline(always)]
    pub fn learn(&mut self, solution: &Grid) {
        *self = Self::BLANK;
        for cell in Cell::all() {
            let digit = Digit::from_index(usize::from(solution.values()[cell.index()]) - 1);
            self.digits[cell.index()] = digit;
            self.cells[digit] |= CellSet::of(cell);
            self.places[digit.index()] = self.places[digit.index()] | ByHouse::of_cell(cell);
        }
    }

    /// The true candidate of `cell`.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> Candidate {
        Candidate { cell, digit: self.digits[cell.index()] }
    }
}
