//! What the sum of one cage says of its digits.

use super::{Effect, Evidence, Finding, Memo, Position};
use crate::engines::general::model::{MOST_SQUARES, Ways};
use crate::vocabulary::{Square, Symbol, SymbolSet};

pub fn last_in_cage(position: &Position<'_>) -> Option<Finding> {
    let cage = position.cages.iter().position(|cage| cage.open.is_power_of_two())?;
    let digit = Symbol::new(position.cages[cage].sum as u8)?;
    Some(
        Effect::place(open_squares(position, cage).next()?, digit)
            .because(Evidence::LastInCage(cage)),
    )
}

/// A cage that only one set of digits can fill holds no others.
pub fn only_combination(position: &mut Position<'_>, memo: Memo) -> Option<Finding> {
    position.in_cages(memo, |position, cage| {
        let ways = Some(ways(position, cage)).filter(|ways| ways.count == 1)?;
        narrow(position, cage, &ways)
    })
}

/// A cage with no more than `most` empty squares holds only digits that some way to fill it has.
pub fn combinations(position: &mut Position<'_>, memo: Memo, most: usize) -> Option<Finding> {
    position.in_cages(memo, |position, cage| {
        let is_small = position.cages[cage].open.count_ones() as usize <= most;
        let ways = is_small.then(|| ways(position, cage))?;
        narrow(position, cage, &ways)
    })
}

/// A digit that every way to fill a cage has is in no square that sees all its spots there. The cage
/// has no more than `most` ways.
pub fn pointing(position: &mut Position<'_>, memo: Memo, most: usize) -> Option<Finding> {
    position.in_cages(memo, |position, cage| {
        let needed = Some(ways(position, cage)).filter(|ways| ways.count <= most)?.needed;
        let (mut removed, mut digits) = (Vec::new(), SymbolSet::EMPTY);
        for digit in needed {
            let spots =
                open_squares(position, cage).filter(|&it| position.marks[it].contains(digit));
            if let Some(Effect::Remove(more)) = position.removal_around(digit, spots) {
                removed.extend(more);
                digits.insert(digit);
            }
        }
        (!removed.is_empty())
            .then(|| Effect::Remove(removed).because(Evidence::CagePointing { cage, digits }))
    })
}

fn open_squares<'a>(
    position: &Position<'a>,
    cage: usize,
) -> impl Iterator<Item = Square> + Clone + use<'a> {
    position.model.cages.at(cage, position.cages[cage].open)
}

fn ways(position: &mut Position<'_>, cage: usize) -> Ways {
    if let Some(ways) = position.cages[cage].ways {
        return ways;
    }
    let (mut marks, mut count) = ([SymbolSet::EMPTY; MOST_SQUARES], 0);
    for square in open_squares(position, cage) {
        (marks[count], count) = (position.marks[square], count + 1);
    }
    let state = &mut position.cages[cage];
    *state.ways.insert(Ways::new(&marks[..count], state.sum))
}

/// Fills a square that has one digit left, or else removes what fits nowhere.
fn narrow(position: &Position<'_>, cage: usize, ways: &Ways) -> Option<Finding> {
    let fitting = open_squares(position, cage).zip(ways.fitting);
    let placement =
        fitting.clone().find_map(|(square, it)| Some(Effect::place(square, it.single()?)));
    let effect =
        placement.or_else(|| position.removal(fitting.map(|(square, it)| (square, !it))))?;
    Some(effect.because(Evidence::Combination(cage)))
}
