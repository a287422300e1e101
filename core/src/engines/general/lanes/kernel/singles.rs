//! One sweep of singles: what each filled square bars, and the symbols that have no spot to spare.

use super::sliced::{Sliced, chosen_or, single};
use crate::engines::general::lanes::Logic;
use crate::engines::general::lanes::tables::Counted;
use crate::engines::general::model::{Bonds, Lists, MOST_SQUARES};
use crate::runtime::simd::Vector;
use crate::vocabulary::Square;

impl<V: Vector> Sliced<'_, V> {
    #[inline(always)]
    pub fn singles(&mut self, logic: Logic, bonds: &Bonds<'_>) {
        let tables = self.tables;
        self.steps(bonds);
        if let Some(differing) = &tables.differing {
            for square in self.squares() {
                *self.note(square) = single(self.get(square));
            }
            self.bar_notes(differing);
        }
        if let Some(neighbours) = &tables.neighbours {
            for square in self.squares() {
                let marks = self.get(square);
                *self.note(square) =
                    near_all(if logic == Logic::Singles { single(marks) } else { marks });
            }
            self.bar_notes(neighbours);
        }
        let houses = if logic == Logic::Search {
            &tables.houses
        } else {
            &tables.houses[..tables.known_houses]
        };
        // A house of a known size stays in registers.
        match tables.side {
            6 => self.houses(houses, 6),
            9 => self.houses(houses, 9),
            side => self.houses(houses, side),
        }
        for counted in &tables.counted {
            self.count(counted);
        }
        let mut fewest = V::splat(1);
        self.open = V::splat(0);
        for square in self.squares() {
            fewest = fewest.min(self.get(square));
            self.open = self.open | self.get(square).without_lowest();
        }
        self.clashes = self.clashes | (fewest ^ V::splat(1));
    }

    /// Takes from each square what its `partners` have in their notes.
    #[inline(always)]
    fn bar_notes(&mut self, partners: &Lists<Square>) {
        for square in self.squares() {
            let mut barred = V::splat(0);
            for &partner in &partners[square] {
                barred = barred | *self.note(partner);
            }
            self.remove(square, barred);
        }
    }

    /// Naked and hidden singles, in houses of this `side`.
    #[inline(always)]
    fn houses(&mut self, houses: &[Square], side: usize) {
        let digits = V::splat(self.tables.digits);
        let mut singles = [V::splat(0); MOST_SQUARES];
        let singles = &mut singles[..side];
        for house in houses.chunks_exact(side) {
            let [mut once, mut twice, mut placed, mut repeated] = [V::splat(0); 4];
            for (&square, own) in house.iter().zip(&mut *singles) {
                let marks = self.get(square);
                *own = single(marks);
                repeated = repeated | (placed & *own);
                placed = placed | *own;
                twice = twice | (once & marks);
                once = once | marks;
            }
            let placed = placed & digits;
            let hidden = digits.without(twice);
            let mut clashes = (repeated & digits) | digits.without(once);
            for (&square, &own) in house.iter().zip(&*singles) {
                let marks = self.get(square);
                let only = marks & hidden;
                clashes = clashes | only.without_lowest();
                self.narrow(square, marks, chosen_or(only, marks.without(placed.without(own))));
            }
            self.clashes = self.clashes | clashes;
        }
    }

    /// A symbol that some squares have often enough goes nowhere else in them, and one that has just enough
    /// spots takes them all. A count is kept times the symbol's bit, which is low enough for that.
    #[inline(always)]
    fn count(&mut self, Counted { squares, counts }: &Counted) {
        for &(bit, count) in counts {
            let symbol = V::splat(bit);
            let wanted = V::splat(bit * count);
            let [mut placed, mut spots] = [V::splat(0); 2];
            for &square in squares {
                let marks = self.get(square);
                placed = placed + symbol.where_none(marks ^ symbol);
                spots = spots + (marks & symbol);
            }
            self.clashes =
                self.clashes | (placed ^ placed.min(wanted)) | (wanted ^ wanted.min(spots));
            let used_up = symbol.where_none(placed ^ wanted);
            let due = symbol.where_none(spots ^ wanted);
            for &square in squares {
                let marks = self.get(square);
                let rest = marks.without(used_up.without(single(marks)));
                self.narrow(square, marks, chosen_or(marks & due, rest));
            }
        }
    }
}

/// The digits that are equal or next to every one of `marks`.
#[inline(always)]
fn near_all<V: Vector>(marks: V) -> V {
    let higher = marks.without_lowest();
    let lowest = marks ^ higher;
    let second = lowest + lowest;
    let beyond_second = higher.without(second);
    lowest.halved().where_none(higher)
        | lowest.where_none(beyond_second)
        | second.where_none(beyond_second.without(second + second))
}
