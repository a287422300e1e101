//! The bivalue universal grave.
//!
//! A grid in which every empty cell has two candidates, and every digit two spots in each house
//! that lacks it, has no solution or several. If a few *extra* candidates are all that keep the
//! marks from being such a grid, then one of the extras is true.

use super::Subset;
use super::choose::Choice;
use crate::engines::classic::grade::{
    ByHouse, Candidate, CandidateSet, Census, Deduction, Effect, Evidence, HouseSet, Marks,
    cell_at, cells_at, houses_holding, seeing_all,
};
use crate::runtime::tuned;
use crate::vocabulary::{CellSet, Digit, DigitSet, Technique};

#[derive(Clone, Copy, Debug)]
pub struct Bug {
    pub extras: CandidateSet,
    pub kind: BugKind,
}

#[derive(Clone, Copy, Debug)]
pub enum BugKind {
    /// Type 1: the extras are all in one cell.
    OneCell,
    /// Type 2: the extras are all one digit.
    OneDigit,
    /// Type 3: the cells with extras act as one cell of a naked set with these others.
    NakedSet(Subset),
    /// Type 4: the two cells with extras must hold this digit between them.
    Locked(Digit),
}

pub fn find(marks: &Marks, census: &Census) -> Option<Deduction> {
    tuned!({ step(marks, extras(marks, census.three | census.more)?) })
}

/// The houses where a digit has spots, but not two.
#[inline(always)]
fn odd_houses(places: ByHouse) -> HouseSet {
    places.occupied() - places.pairs()
}

/// The candidates of `large` cells without which the marks would be a grave.
#[inline(always)]
fn extras(marks: &Marks, large: CellSet) -> Option<CandidateSet> {
    let mut odd_digits = Digit::all().filter(|&digit| !odd_houses(*marks.places(digit)).is_empty());
    let one_odd_digit = odd_digits.nth(1).is_none();
    let (mut extras, mut any_certain) = (CandidateSet::EMPTY, false);
    for cell in large {
        let mut kept = marks.digits(cell);
        for digit in kept {
            let (mut odd, mut certain) = (false, false);
            for house in cell.houses() {
                let is_odd = marks.places(digit)[house].count_ones() != 2;
                odd |= is_odd;
                certain |=
                    is_odd & (marks.spots(digit) & large & house.cells() == CellSet::of(cell));
            }
            any_certain |= certain;
            if certain | (odd & one_odd_digit) {
                extras.insert(Candidate { cell, digit });
                kept.remove(digit);
            }
        }
        if kept.len() != 2 {
            return None;
        }
    }
    let even = |digit| {
        let without = |places, cell| places - ByHouse::of_cell(cell);
        odd_houses(extras[digit].into_iter().fold(*marks.places(digit), without)).is_empty()
    };
    (any_certain && Digit::all().all(even)).then_some(extras)
}

fn step(marks: &Marks, extras: CandidateSet) -> Option<Deduction> {
    let cells = extras.cells();
    let digits: DigitSet = Digit::all().filter(|&digit| !extras[digit].is_empty()).collect();
    let step = |kind, tenths, effect| {
        Deduction::new(Technique::Bug, effect, Evidence::Bug(Bug { extras, kind })).plus(tenths)
    };
    if cells.len() == 1 {
        return Some(step(BugKind::OneCell, 0, Effect::Remove(marks.all().within(cells, !digits))));
    }
    if digits.len() == 1
        && let Some(effect) = Effect::removing_digit(marks, digits.first()?, seeing_all(cells))
    {
        return Some(step(BugKind::OneDigit, 1, effect));
    }
    if let Some((digit, effect)) = locked_digit(marks, &extras) {
        return Some(step(BugKind::Locked(digit), 1, effect));
    }
    let (set, effect) = naked_set(marks, cells, digits).filter(|_| digits.len() > 1)?;
    Some(step(BugKind::NakedSet(set), set.digits.len(), effect))
}

fn locked_digit(marks: &Marks, extras: &CandidateSet) -> Option<(Digit, Effect)> {
    let cells = extras.cells();
    houses_holding(cells).next().filter(|_| cells.len() == 2)?;
    let plain = |cell| marks.digits(cell) - extras.digits_in(cell);
    let shared = cells.into_iter().fold(DigitSet::ALL, |shared, cell| shared & plain(cell));
    let digit = shared.first().filter(|_| shared.len() == 1)?;
    let mut removed = CandidateSet::from_fn(|other| (marks.spots(other) & cells) - extras[other]);
    removed[digit] = CellSet::EMPTY;
    Some((digit, Effect::removing(removed)?))
}

fn naked_set(marks: &Marks, bug_cells: CellSet, extras: DigitSet) -> Option<(Subset, Effect)> {
    let searches = (2..=6).flat_map(|n| houses_holding(bug_cells).map(move |house| (n, house)));
    searches.into_iter().find_map(|(n, house)| {
        let mut sets = marks.digits_by_place(house);
        for (place, digits) in sets.iter_mut().enumerate() {
            *digits = if bug_cells.contains(cell_at(house, place)) { 0 } else { *digits };
        }
        Choice { count: n - 1, size: n, seed: 0 }.find(&sets, |places, digits| {
            let (cells, digits) = (cells_at(house, places), DigitSet::from_bits(digits));
            let removed = marks.all().within(house.cells() - cells - bug_cells, digits);
            let effect = Effect::removing(removed).filter(|_| (extras - digits).is_empty())?;
            Some((Subset { house, cells, digits }, effect))
        })
    })
}
