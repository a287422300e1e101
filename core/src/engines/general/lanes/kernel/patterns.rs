//! What follows once singles are stuck: intersections, leftovers, consecutive digits and pairs.

use super::sliced::{Sliced, chosen_or};
use crate::engines::general::lanes::Logic;
use crate::engines::general::model::MOST_SQUARES;
use crate::runtime::simd::Vector;
use crate::vocabulary::Square;

impl<V: Vector> Sliced<'_, V> {
    #[inline(always)]
    pub fn patterns(&mut self, logic: Logic) {
        let tables = self.tables;
        if logic == Logic::Search {
            for [one, other] in &tables.leftovers {
                self.match_digits(one, other);
            }
            for (square, beyond) in &tables.beyond_neighbours {
                self.bar_consecutive(*square, beyond);
            }
        } else {
            let crossings = tables.crossings();
            for first in (0..crossings.len()).step_by(2) {
                self.match_digits(&crossings[first], &crossings[first + 1]);
            }
        }
        if logic == Logic::Pairs {
            for house in tables.houses[..tables.known_houses].chunks_exact(tables.side) {
                self.pairs(house);
            }
        }
    }

    /// Two sets of squares hold the same digits, so neither has one that the other lacks.
    #[inline(always)]
    fn match_digits(&mut self, one: &[Square], other: &[Square]) {
        let unmatched = (self.union(one) ^ self.union(other)) & V::splat(self.tables.digits);
        for (&a, &b) in one.iter().zip(other) {
            self.remove(a, unmatched);
            self.remove(b, unmatched);
        }
    }

    /// A digit with no spot in `beyond` is in `square` or in a neighbour of it. Either way, `square` is not
    /// one more or one less than that digit.
    #[inline(always)]
    fn bar_consecutive(&mut self, square: Square, beyond: &[Square]) {
        let digits = V::splat(self.tables.digits);
        let near = digits.without(self.union(beyond));
        self.remove(square, ((near + near) | near.halved()) & digits);
    }

    /// Naked and hidden pairs in one house.
    #[inline(always)]
    fn pairs(&mut self, house: &[Square]) {
        let digits = V::splat(self.tables.digits);
        let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
        for &square in house {
            let marks = self.get(square);
            thrice = thrice | (twice & marks);
            twice = twice | (once & marks);
            once = once | marks;
        }
        let in_two_spots = (twice & digits).without(thrice);
        // For each square, its marks if they are two digits; and those of its digits that have two spots.
        let mut naked = [V::splat(0); MOST_SQUARES];
        let mut scarce = [V::splat(0); MOST_SQUARES];
        // For each square, the digits of the pair that it is in.
        let mut pairs = [V::splat(0); MOST_SQUARES];
        for (place, &square) in house.iter().enumerate().take(MOST_SQUARES) {
            let marks = self.get(square);
            naked[place] =
                marks.where_none(marks.without_lowest().without_lowest() | marks.without(digits));
            scarce[place] = marks & in_two_spots;
            let mut own = V::splat(0);
            for earlier in 0..place {
                let shared = scarce[place] & scarce[earlier];
                let hidden = shared ^ shared.where_none(shared.without_lowest());
                let pair = hidden | naked[place].where_none(naked[place] ^ naked[earlier]);
                pairs[earlier] = pairs[earlier] | pair;
                own = own | pair;
            }
            pairs[place] = own;
        }
        // Pairs that contradict each other must be seen to, or what they lead to would depend on their order.
        let [mut taken, mut taken_twice] = [V::splat(0); 2];
        for &pair in &pairs[..house.len()] {
            self.clashes =
                self.clashes | (taken_twice & pair) | pair.without_lowest().without_lowest();
            taken_twice = taken_twice | (taken & pair);
            taken = taken | pair;
        }
        for (&square, &pair) in house.iter().zip(&pairs) {
            let marks = self.get(square);
            self.narrow(square, marks, chosen_or(pair, marks.without(taken)));
        }
    }
}
