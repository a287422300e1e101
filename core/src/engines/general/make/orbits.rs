//! The squares that a symmetry ties together.

use crate::vocabulary::{Sheet, Square, Symmetry};

/// Squares that are all clues or all blanks.
pub type Orbit = Vec<Square>;

/// Every orbit of `symmetry` once.
pub fn orbits(sheet: Sheet, symmetry: Symmetry) -> Vec<Orbit> {
    let all = sheet
        .squares()
        .map(|square| (square, Vec::from_iter(sheet.orbit(square, symmetry).iter())));
    all.filter(|(square, orbit)| orbit[0] == *square).map(|(_, orbit)| orbit).collect()
}

/// For each count of clues from 0, whether whole orbits of `symmetry` can make it.
pub fn can_make(sheet: Sheet, symmetry: Symmetry) -> Vec<bool> {
    let mut counts = Vec::from_iter((0..=sheet.len()).map(|count| count == 0));
    for orbit in orbits(sheet, symmetry) {
        (orbit.len()..counts.len())
            .rev()
            .for_each(|count| counts[count] |= counts[count - orbit.len()]);
    }
    counts
}
