//! A digit that must be in one of a few squares is in no square that sees them all. In classic Sudoku
//! those squares are where a box crosses a line. Diagonals, sums and pairs give other shapes.

use std::ops::Range;

use itertools::Itertools;

use super::{Effect, Evidence, Finding, Memo, Position};
use crate::vocabulary::{Relation, Symbol};

/// The digits that have several spots in `house`.
#[inline(always)]
fn open_digits(position: &Position<'_>, house: usize) -> impl Iterator<Item = Symbol> {
    position.board.digits.into_iter().filter(move |&digit| position.tally(house, digit).spare > 0)
}

pub fn pointing(position: &mut Position<'_>, memo: Memo, houses: Range<usize>) -> Option<Finding> {
    position.in_groups(houses, memo, |position, base| {
        open_digits(position, base).find_map(|digit| {
            let effect = position.removal_around(digit, position.spots(base, digit))?;
            Some(effect.because(Evidence::Pointing { base, digit, leaves: None }))
        })
    })
}

/// Pointing from a box that leaves the digit one spot in another box. It only places.
pub fn direct(position: &mut Position<'_>, memo: Memo) -> Option<Finding> {
    let board = position.board;
    for base in board.boxes.clone() {
        if position.groups[base].searched & memo.0 != 0 {
            continue;
        }
        let mut points = false;
        for digit in open_digits(position, base) {
            let victims =
                position.model.seeing_all(position.spots(base, digit), position.holders(digit));
            points |= !victims.is_empty();
            let others =
                victims.iter().flat_map(|square| &board.seats[square]).map(|seat| seat.group());
            for other in others.filter(|other| board.boxes.contains(other)) {
                if let Ok(square) =
                    position.spots(other, digit).filter(|&it| !victims.contains(it)).exactly_one()
                {
                    let evidence = Evidence::Pointing { base, digit, leaves: Some(other) };
                    return Some(Effect::place(square, digit).because(evidence));
                }
            }
        }
        // What a box points at may leave a single later, when other boxes have changed.
        if !points {
            position.groups[base].searched |= memo.0;
        }
    }
    None
}

/// A square with 4 and 6 keeps its neighbours from 5, and one with 4 and 5 keeps them from both.
pub fn non_consecutive(position: &Position<'_>) -> Option<Finding> {
    position.blanks.iter().find_map(|square| {
        let forbidden = Some(position.marks[square].near_all()).filter(|it| !it.is_empty())?;
        let neighbours =
            position.board.partners[square].iter().filter(|it| it.1 == Relation::NotConsecutive);
        Some(
            position
                .removal(neighbours.map(|it| (it.0, forbidden)))?
                .because(Evidence::Neighbour(square)),
        )
    })
}
