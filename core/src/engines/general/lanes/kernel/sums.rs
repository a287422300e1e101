//! What a sum says of its digits.

use super::sliced::{Sliced, chosen_or, single};
use crate::engines::general::lanes::SumTable;
use crate::engines::general::model::MOST_SQUARES;
use crate::runtime::simd::Vector;
use crate::vocabulary::Square;

impl<V: Vector> Sliced<'_, V> {
    /// Keeps the digits that some set can put into each square, and takes those that every set has from the
    /// squares around.
    #[inline(always)]
    pub fn sum(&mut self, SumTable { squares, sets, around }: &SumTable) {
        let Some(sets) = sets else { return self.differ(squares) };
        let mut fitting = [V::splat(0); MOST_SQUARES];
        let mut needed = V::splat(self.tables.digits);
        for &set in sets {
            let set = V::splat(set);
            let [mut once, mut twice, mut placed, mut unfit] = [V::splat(0); 4];
            for &square in squares {
                let marks = self.get(square) & set;
                let own = single(marks);
                unfit = unfit | (placed & own) | set.where_none(marks);
                placed = placed | own;
                twice = twice | (once & marks);
                once = once | marks;
            }
            for &square in squares {
                unfit = unfit | (self.get(square) & set).without(twice).without_lowest();
            }
            let set = set.where_none(unfit | (once ^ set));
            needed = needed & chosen_or(set, needed);
            for (&square, fitting) in squares.iter().zip(&mut fitting) {
                let marks = self.get(square) & set;
                let rest = marks.without(placed.without(single(marks)));
                *fitting = *fitting | chosen_or(marks.without(twice), rest);
            }
        }
        for (&square, &fitting) in squares.iter().zip(&fitting) {
            self.narrow(square, self.get(square), fitting);
        }
        for &square in around {
            self.remove(square, needed);
        }
    }

    /// Takes the digit of each filled square from the others.
    #[inline(always)]
    fn differ(&mut self, squares: &[Square]) {
        let mut placed = V::splat(0);
        for &square in squares {
            let own = single(self.get(square));
            self.clashes = self.clashes | (placed & own);
            placed = placed | own;
        }
        for &square in squares {
            self.remove(square, placed.without(single(self.get(square))));
        }
    }

    /// Notes a clash in the lanes where no set is among the marks of the squares.
    #[inline(always)]
    pub fn check_sum(&mut self, SumTable { squares, sets, .. }: &SumTable) {
        let Some(sets) = sets else { return self.differ(squares) };
        let marks = self.union(squares);
        let mut fewest_missing = V::splat(u16::MAX);
        for &set in sets {
            fewest_missing = fewest_missing.min(V::splat(set).without(marks));
        }
        self.clashes = self.clashes | fewest_missing;
    }
}
