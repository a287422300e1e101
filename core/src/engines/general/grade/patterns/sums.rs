//! What one sum says of its digits.

use super::{Effect, Evidence, Finding, Memo, Position};
use crate::engines::general::model::{MOST_SQUARES, Ways};
use crate::vocabulary::{Square, Symbol, SymbolSet};

pub fn last_in_sum(position: &Position<'_>) -> Option<Finding> {
    let sum =
        position.sums.iter().position(|sum| sum.open.is_power_of_two() && sum.total.is_some())?;
    let digit = Symbol::new(position.sums[sum].total? as u8)?;
    Some(
        Effect::place(open_squares(position, sum).next()?, digit).because(Evidence::LastInSum(sum)),
    )
}

/// A sum that only one set of digits can fill holds no others.
pub fn only_combination(position: &mut Position<'_>, memo: Memo) -> Option<Finding> {
    position.in_sums(memo, |position, sum| {
        let ways = Some(ways(position, sum)).filter(|ways| ways.count == 1)?;
        narrow(position, sum, &ways)
    })
}

/// A sum with no more than `most` empty squares holds only digits that some way to fill it has.
pub fn combinations(position: &mut Position<'_>, memo: Memo, most: usize) -> Option<Finding> {
    position.in_sums(memo, |position, sum| {
        let is_small = position.sums[sum].open.count_ones() as usize <= most;
        let ways = is_small.then(|| ways(position, sum))?;
        narrow(position, sum, &ways)
    })
}

/// A digit that every way to make a sum has is in no square that sees all its spots there. The sum
/// has no more than `most` ways.
pub fn pointing(position: &mut Position<'_>, memo: Memo, most: usize) -> Option<Finding> {
    position.in_sums(memo, |position, sum| {
        let ways = Some(ways(position, sum)).filter(|ways| ways.count <= most)?;
        let mut removed = Vec::new();
        let mut digits = SymbolSet::EMPTY;
        for digit in ways.needed {
            let spots =
                open_squares(position, sum).filter(|&it| position.marks[it].contains(digit));
            if let Some(Effect::Remove(more)) = position.removal_around(digit, spots) {
                removed.extend(more);
                digits.insert(digit);
            }
        }
        if removed.is_empty() {
            return None;
        }
        if ways.count == 1 {
            // Whoever has seen the one way also notes it in the squares of the sum.
            let unfit =
                open_squares(position, sum).map(|it| (it, position.marks[it] - ways.needed));
            removed.extend(unfit.filter(|(_, lost)| !lost.is_empty()));
        }
        Some(Effect::Remove(removed).because(Evidence::SumPointing { sum, digits }))
    })
}

fn open_squares<'a>(
    position: &Position<'a>,
    sum: usize,
) -> impl Iterator<Item = Square> + Clone + use<'a> {
    position.model.sums.at(sum, position.sums[sum].open)
}

fn ways(position: &mut Position<'_>, sum: usize) -> Ways {
    if let Some(ways) = position.sums[sum].ways {
        return ways;
    }
    let (mut marks, mut count) = ([SymbolSet::EMPTY; MOST_SQUARES], 0);
    for square in open_squares(position, sum) {
        (marks[count], count) = (position.marks[square], count + 1);
    }
    let state = &mut position.sums[sum];
    *state.ways.insert(Ways::new(&marks[..count], state.total.unwrap_or_default()))
}

/// Fills a square that has one digit left, or else removes what fits nowhere.
fn narrow(position: &Position<'_>, sum: usize, ways: &Ways) -> Option<Finding> {
    let fitting = open_squares(position, sum).zip(ways.fitting);
    let placement =
        fitting.clone().find_map(|(square, it)| Some(Effect::place(square, it.single()?)));
    let effect =
        placement.or_else(|| position.removal(fitting.map(|(square, it)| (square, !it))))?;
    Some(effect.because(Evidence::Combination(sum)))
}
