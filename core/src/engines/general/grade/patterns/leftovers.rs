//! The law of leftovers. Some lines hold each digit as often as that many pieces do. Take away the
//! squares that they share, and what is left of the lines holds the same digits as what is left of the pieces.

use std::ops::RangeInclusive;

use super::{Evidence, Finding, Position};
use crate::vocabulary::{Square, SymbolSet};

/// `sizes` bounds the squares on each side.
pub fn find(position: &Position<'_>, sizes: RangeInclusive<usize>) -> Option<Finding> {
    // A filled square has no marks, and the marks of a blank hold its solution.
    let possible =
        |&square: &Square| position.marks[square] | SymbolSet::of(position.solution[square]);
    let all = position.board.leftovers().iter().enumerate();
    all.filter(|(_, it)| sizes.contains(&it.sides[0].len())).find_map(|(number, leftovers)| {
        let of_side =
            |side: &Vec<_>| side.iter().map(possible).fold(SymbolSet::EMPTY, |all, it| all | it);
        let [inner, outer] = leftovers.sides.each_ref().map(of_side);
        let effect =
            position.removal(leftovers.sides.iter().flatten().map(|&it| (it, inner ^ outer)))?;
        Some(effect.because(Evidence::Leftovers(number)))
    })
}
