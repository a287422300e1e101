//! Which candidates are worth a Nishio run: those that empty a house of their own digit.

use crate::engines::classic::grade::{ByHouse, CandidateSet, HouseSet, Marks, Truth};
use crate::runtime::tuned;
use crate::vocabulary::{CellSet, Digit};

/// The suspects of each digit, kept for as long as its spots stay the same.
#[derive(Default)]
pub struct Nishio {
    spots: CandidateSet,
    suspects: CandidateSet,
}

impl Nishio {
    /// The candidates whose false claim, on or off, meets a contradiction on their digit alone.
    pub fn suspects(&mut self, marks: &Marks, truth: &Truth) -> CandidateSet {
        tuned!({
            for digit in Digit::all() {
                if self.spots[digit] != marks.spots(digit) {
                    self.spots[digit] = marks.spots(digit);
                    self.suspects[digit] = suspects(marks, truth, digit);
                }
            }
            self.suspects
        })
    }
}

#[inline(always)]
fn suspects(marks: &Marks, truth: &Truth, digit: Digit) -> CellSet {
    let (places, spots) = (*marks.places(digit), marks.spots(digit));
    let houses = places.occupied();
    let (mut suspects, mut near) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in spots - truth.cells[digit] {
        if collapses(places - ByHouse::of_peers(cell), houses - HouseSet::around(cell)) {
            suspects.insert(cell);
            near |= cell.peers();
        }
    }
    // If a true candidate cannot be off, then whatever turns it off is a suspect too.
    for cell in spots & truth.cells[digit] & near {
        if collapses(places - ByHouse::of_cell(cell), houses) {
            suspects.insert(cell);
        }
    }
    suspects
}

/// Whether placing singles leaves one of the `wanting` houses without a spot.
#[inline(always)]
fn collapses(mut places: ByHouse, mut wanting: HouseSet) -> bool {
    loop {
        if !(wanting - places.occupied()).is_empty() {
            return true;
        }
        let Some(house) = (wanting & places.singles()).first() else { return false };
        let cell = places.first_cell(house);
        places -= ByHouse::of_peers(cell);
        wanting -= HouseSet::around(cell);
    }
}
