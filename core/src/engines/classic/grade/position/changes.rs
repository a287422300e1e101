//! What has changed since a search last looked, so that it can skip the rest.

use super::{CandidateSet, Marks};
use crate::vocabulary::{CellSet, Digit};

/// The candidates as a search last saw them.
#[derive(Default)]
pub struct Snapshot(CandidateSet);

impl Snapshot {
    /// The cells that have lost a candidate since. If any has gained one, this is another puzzle,
    /// and all cells count as changed.
    #[inline(always)]
    pub fn changes(&self, marks: &Marks) -> CellSet {
        let (mut lost, mut gained) = (CellSet::EMPTY, CellSet::EMPTY);
        for digit in Digit::all() {
            lost |= self.0[digit] - marks.spots(digit);
            gained |= marks.spots(digit) - self.0[digit];
        }
        if gained.is_empty() { lost } else { CellSet::ALL }
    }

    #[inline(always)]
    pub fn take(&mut self, marks: &Marks) {
        self.0 = *marks.all();
    }
}
