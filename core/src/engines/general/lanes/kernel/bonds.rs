//! What the bonds of a puzzle leave of its marks. A law that goes from square to square is taken on vectors. The
//! others branch too much for that, and take one lane at a time once the vectors are stuck.

use super::sliced::Sliced;
use crate::engines::general::lanes::Marks;
use crate::engines::general::model::Bonds;
use crate::runtime::simd::Vector;
use crate::vocabulary::{Law, Square, SymbolSet};

/// What came of a look at one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Unchanged,
    Changed,
    Broken,
}

impl<V: Vector> Sliced<'_, V> {
    #[inline(always)]
    pub fn steps(&mut self, bonds: &Bonds<'_>) {
        for bond in bonds.all {
            let Law::Steps(table) = &bond.law else { continue };
            for pair in bond.squares.windows(2) {
                self.support(pair[0], pair[1], &table.after);
            }
            for pair in bond.squares.windows(2).rev() {
                self.support(pair[1], pair[0], &table.before);
            }
        }
    }

    /// Leaves `to` the digits that `table` allows beside some candidate of `from`.
    #[inline(always)]
    fn support(&mut self, from: Square, to: Square, table: &[SymbolSet; 9]) {
        let marks = self.get(from);
        let mut allowed = V::splat(0);
        for (index, digits) in table.iter().enumerate() {
            allowed = allowed | V::splat(digits.bits()).where_any(marks & V::splat(1 << index));
        }
        let before = self.get(to);
        self.narrow(to, before, before & allowed);
    }
}

/// Narrows the `marks` of one lane by the bonds that the vectors leave out.
pub fn narrow(bonds: &Bonds<'_>, marks: &mut Marks) -> Outcome {
    let mut outcome = Outcome::Unchanged;
    for (number, bond) in bonds.all.iter().enumerate() {
        if matches!(bond.law, Law::Steps(_)) {
            continue;
        }
        let before = bonds.gather(number, |square| SymbolSet::from_bits(marks[square.index()]));
        let Some(after) = bonds.fitting(number, &before) else { return Outcome::Broken };
        if after != before {
            bond.squares
                .iter()
                .zip(after)
                .for_each(|(square, left)| marks[square.index()] = left.bits());
            outcome = Outcome::Changed;
        }
    }
    outcome
}
