//! Naked and hidden pairs, triples and quads.
//!
//! If n cells of a house have only n digits between them (naked), no other cell of the house can
//! have those. If n digits have only n cells between them (hidden), those cells can have no other.

use super::choose::{Choice, spills};
use crate::engines::classic::grade::{
    ByHouse, Deduction, Effect, Evidence, HouseSet, Marks, cell_at, cells_at, if_single,
};
use crate::runtime::tuned;
use crate::vocabulary::{CellSet, Digit, DigitSet, House, Technique};

/// Cells of one house, and the digits that they must hold.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub house: House,
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl Subset {
    #[inline(always)]
    fn at(house: House, places: u16, digits: u16) -> Self {
        Self { house, cells: cells_at(house, places), digits: DigitSet::from_bits(digits) }
    }
}

/// The houses that have a hidden pair with other digits in it. It needs no solution.
#[inline(always)]
pub fn houses_with_hidden_pairs(marks: &Marks) -> HouseSet {
    let crowded = crowded_places(marks);
    let mut found = ByHouse::EMPTY;
    each_pair_of_digits(marks, |a, b| {
        found |= a.only_pairs().where_equal(b);
    });
    (found & crowded).occupied()
}

/// The houses that have a naked pair whose digits have other spots. It needs no solution.
#[inline(always)]
pub fn houses_with_naked_pairs(marks: &Marks) -> HouseSet {
    let crowded = crowded_places(marks);
    let mut found = ByHouse::EMPTY;
    each_pair_of_digits(marks, |a, b| {
        let pair = (a & b) - crowded;
        found |= ((a | b) - pair).where_occupied(pair.without_lowest());
    });
    found.occupied()
}

/// The places that have three or more candidates.
#[inline(always)]
fn crowded_places(marks: &Marks) -> ByHouse {
    let mut over = [ByHouse::EMPTY; 3];
    for digit in Digit::all() {
        let places = *marks.places(digit);
        over = [over[0] | places, over[1] | over[0] & places, over[2] | over[1] & places];
    }
    over[2]
}

#[inline(always)]
fn each_pair_of_digits(marks: &Marks, mut visit: impl FnMut(ByHouse, ByHouse)) {
    for a in Digit::all() {
        for b in Digit::all().take(a.index()) {
            visit(*marks.places(a), *marks.places(b));
        }
    }
}

/// Offers `take` each naked set of `n` in `houses`, until it takes one.
pub fn naked<T>(
    marks: &Marks,
    houses: HouseSet,
    n: usize,
    mut take: impl FnMut(Deduction) -> Option<T>,
) -> Option<T> {
    tuned!({
        let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][n - 2];
        for house in houses.iter().filter(|&house| marks.room(house) >= 2 * n) {
            let sets = marks.digits_by_place(house);
            let taken = Choice::locked(n).find(&sets, |places, digits| {
                let set =
                    spills(&sets, places, digits).then(|| Subset::at(house, places, digits))?;
                let effect =
                    Effect::Remove(marks.all().within(house.cells() - set.cells, set.digits));
                take(Deduction::new(technique, effect, Evidence::NakedSet(set)))
            });
            if taken.is_some() {
                return taken;
            }
        }
        None
    })
}

/// Offers `take` each hidden set of `n` in `houses`, until it takes one.
pub fn hidden<T>(
    marks: &Marks,
    houses: HouseSet,
    n: usize,
    mut take: impl FnMut(Deduction) -> Option<T>,
) -> Option<T> {
    tuned!({
        let technique =
            [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][n - 2];
        for house in houses.iter().filter(|&house| marks.room(house) > 2 * n) {
            let sets = marks.places_by_digit(house);
            let taken = Choice::locked(n).find(&sets, |digits, places| {
                let set =
                    spills(&sets, digits, places).then(|| Subset::at(house, places, digits))?;
                let effect = Effect::Remove(marks.all().within(set.cells, !set.digits));
                take(Deduction::new(technique, effect, Evidence::HiddenSet(set)))
            });
            if taken.is_some() {
                return taken;
            }
        }
        None
    })
}

/// The first hidden set of `n` in `houses` that leaves another digit one spot in its house.
pub fn direct(marks: &Marks, houses: HouseSet, n: usize) -> Option<Deduction> {
    tuned!({
        let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][n - 2];
        for house in houses.iter() {
            let sets = marks.places_by_digit(house);
            let step = Choice::locked(n).find(&sets, |digits, places| {
                let digit = (0..9).find(|&digit| if_single(sets[digit] & !places) != 0)?;
                let cell = cell_at(house, (sets[digit] & !places).trailing_zeros() as usize);
                let evidence = Evidence::HiddenSet(Subset::at(house, places, digits));
                Some(Deduction::new(
                    technique,
                    Effect::place(cell, Digit::from_index(digit)),
                    evidence,
                ))
            });
            if step.is_some() {
                return step;
            }
        }
        None
    })
}
