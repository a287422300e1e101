//! Some squares of a house that have as many digits between them, and the other way round.

use std::array;

use super::{Effect, Evidence, Finding, Memo, Position};
use crate::engines::general::grade::finding::Subset;
use crate::engines::general::model::MOST_SQUARES;
use crate::runtime::tuned;
use crate::vocabulary::{Symbol, SymbolSet};

/// A small set of bits for each place, digit or line. Those that take no part have none.
pub type Items = [u16; MOST_SQUARES];

/// Shows `take` each choice of `picks` items whose bits, with those of `seed`, are just `size`. It gets
/// the items' places and their bits.
pub fn first_subset<T>(
    items: &Items,
    (picks, size): (usize, usize),
    seed: u16,
    take: &mut impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        items: &Items,
        (picks, size): (usize, usize),
        (chosen, bits): (u16, u16),
        among: u16,
        take: &mut impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        if picks == 0 {
            return (bits.count_ones() as usize == size).then(|| take(chosen, bits))?;
        }
        let mut rest = among & tuned!(fitting(items, bits, size));
        while rest.count_ones() as usize >= picks {
            let place = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let next = (chosen | 1 << place, bits | items[place]);
            if let Some(found) = extend(items, (picks - 1, size), next, rest, take) {
                return Some(found);
            }
        }
        None
    }
    extend(items, (picks, size), (0, seed), u16::MAX, take)
}

/// The places of the items that leave no more than `size` bits when they are added to `bits`.
#[inline(always)]
fn fitting(items: &Items, bits: u16, size: usize) -> u16 {
    let fits = |item: u16| (item != 0) & ((item | bits).count_ones() as u16 <= size as u16);
    items.iter().enumerate().fold(0, |all, (place, &item)| all | u16::from(fits(item)) << place)
}

/// The candidates of each square of `house`, unless it may hold a star.
pub fn digits_by_place(position: &Position<'_>, house: usize) -> Items {
    let (board, mut items) = (position.board, Items::default());
    for (item, &square) in items.iter_mut().zip(&board.groups[house].squares) {
        let marks = position.marks[square];
        *item = if marks.meets(!board.digits) { 0 } else { marks.bits() };
    }
    items
}

fn spots_by_digit(position: &Position<'_>, house: usize) -> Items {
    let spots = |digit| {
        if position.board.digits.contains(digit) { position.tally(house, digit).spots } else { 0 }
    };
    array::from_fn(|index| spots(Symbol::from_index(index)))
}

/// The removal of the digits of `subset` from the rest of its house, and not from `spared`.
pub fn removal_beside(position: &Position<'_>, subset: Subset, spared: u16) -> Option<Effect> {
    let others = position.groups[subset.house].open & !subset.places & !spared;
    position.removal(
        position.board.groups[subset.house].at(others).map(|square| (square, subset.digits)),
    )
}

fn is_larger(position: &Position<'_>, house: usize, size: usize) -> bool {
    position.groups[house].open.count_ones() as usize > size
}

pub fn naked(position: &mut Position<'_>, memo: Memo, size: usize) -> Option<Finding> {
    position.in_groups(position.board.houses(), memo, |position, house| {
        let items = is_larger(position, house, size).then(|| digits_by_place(position, house))?;
        first_subset(&items, (size, size), 0, &mut |places, digits| {
            let subset = Subset { house, places, digits: SymbolSet::from_bits(digits) };
            Some(removal_beside(position, subset, 0)?.because(Evidence::NakedSet(subset)))
        })
    })
}

pub fn hidden(position: &mut Position<'_>, memo: Memo, size: usize) -> Option<Finding> {
    first_hidden(position, memo, size, |position, Subset { house, places, digits }| {
        position.removal(position.board.groups[house].at(places).map(|square| (square, !digits)))
    })
}

/// A hidden set that leaves another digit one spot in its house. It only places.
pub fn direct_hidden(position: &mut Position<'_>, memo: Memo, size: usize) -> Option<Finding> {
    first_hidden(position, memo, size, |position, Subset { house, places, digits }| {
        let left = |digit| position.tally(house, digit).spots & !places;
        let digit =
            (position.board.digits - digits).into_iter().find(|&it| left(it).is_power_of_two())?;
        Some(Effect::place(position.board.groups[house].at(left(digit)).next()?, digit))
    })
}

fn first_hidden(
    position: &mut Position<'_>,
    memo: Memo,
    size: usize,
    effect: impl Fn(&Position<'_>, Subset) -> Option<Effect>,
) -> Option<Finding> {
    position.in_groups(position.board.houses(), memo, |position, house| {
        let items = is_larger(position, house, size).then(|| spots_by_digit(position, house))?;
        first_subset(&items, (size, size), 0, &mut |digits, places| {
            let subset = Subset { house, places, digits: SymbolSet::from_bits(digits) };
            Some(effect(position, subset)?.because(Evidence::HiddenSet(subset)))
        })
    })
}
