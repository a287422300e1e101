//! One test that tells which houses hold a subset, and which digits a fish, of any size.
//!
//! In a house, nine digits are matched to nine places; for a digit, nine rows to nine columns. The
//! solution gives one such matching. Say that item `a` *reaches* item `b` if `a` could take the
//! place of `b`. The items that `a` reaches, directly or not, have only their own places between
//! them, so they form a subset. It removes something exactly when an item outside reaches into it.
//! So there is work to do unless reaching is symmetric, and Warshall's closure decides that for
//! every lane at once.

use crate::engines::classic::grade::{ByHouse, HouseSet, Marks, Truth};
use crate::runtime::tuned;
use crate::vocabulary::{Digit, DigitSet, House};

const LANES: usize = 16;

/// The houses in which some naked or hidden subset removes a candidate.
pub fn houses_with_subsets(marks: &Marks, truth: &Truth) -> HouseSet {
    tuned!({
        // Half of the houses at a time, since all nine items then fit in registers.
        let mut lanes = [0; 32];
        for (half, lanes) in lanes.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let of = |places: &ByHouse| places.lanes().as_chunks::<LANES>().0[half];
            *lanes =
                one_way(marks.all_places().each_ref().map(of), &truth.places.each_ref().map(of));
        }
        ByHouse::new(lanes).occupied() & HouseSet::ALL
    })
}

/// The digits for which some fish removes a candidate.
pub fn digits_with_fish(marks: &Marks, truth: &Truth) -> DigitSet {
    tuned!({
        let (mut options, mut own) = ([[0; LANES]; 9], [[0; LANES]; 9]);
        for digit in Digit::all() {
            for row in 0..9 {
                options[row][digit.index()] = marks.places(digit)[House::of_row(row)];
                own[row][digit.index()] = truth.places[digit.index()][House::of_row(row)];
            }
        }
        let lanes = one_way(options, &own);
        DigitSet::from_bits((0..9).fold(0, |digits, n| digits | u16::from(lanes[n] != 0) << n))
    })
}

/// Not zero in each lane where one item reaches another that does not reach it back.
#[inline(always)]
fn one_way(mut reach: [[u16; LANES]; 9], own: &[[u16; LANES]; 9]) -> [u16; LANES] {
    for item in 0..9 {
        for lane in 0..LANES {
            reach[item][lane] |= own[item][lane];
        }
    }
    for via in 0..9 {
        let (onward, place) = (reach[via], own[via]);
        for reach in &mut reach {
            for lane in 0..LANES {
                reach[lane] |= if reach[lane] & place[lane] == 0 { 0 } else { onward[lane] };
            }
        }
    }
    // An item *leads* if its own place is the lowest that it reaches. Reaching is symmetric exactly
    // when what the leaders reach covers the nine places once each.
    let (mut once, mut twice) = ([0; LANES], [0; LANES]);
    for item in 0..9 {
        for lane in 0..LANES {
            let (places, lower) = (reach[item][lane], own[item][lane].wrapping_sub(1));
            let led = if places & lower == 0 { places } else { 0 };
            twice[lane] |= once[lane] & led;
            once[lane] |= led;
        }
    }
    for lane in 0..LANES {
        twice[lane] |= once[lane] ^ 0x1FF;
    }
    twice
}
