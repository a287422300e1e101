//! Symbols that a group holds some other number of times than once: stars, and the digits of a fault.

use super::{Effect, Evidence, Finding, Position};
use crate::vocabulary::{Symbol, SymbolSet};

/// A digit that the fault has as often as its list does is nowhere else on it.
pub fn used_up(position: &Position<'_>) -> Option<Finding> {
    let (board, fault) = (position.board, position.board.faults().next()?);
    let digits = SymbolSet::from_iter(board.digits.into_iter().filter(|&digit| {
        let tally = position.tally(fault, digit);
        tally.lacking == 0 && tally.spots != 0
    }));
    if digits.is_empty() {
        return None;
    }
    let squares = board.groups[fault].squares.iter();
    Some(
        position.removal(squares.map(|&square| (square, digits)))?.because(Evidence::UsedUp(fault)),
    )
}

/// If a group has too few spots outside a crossing one, the crossing takes all that the other lacks.
/// So the other has no more of the symbol, and the first needs each of its spots outside.
pub fn crossing(position: &Position<'_>) -> Option<Finding> {
    let board = position.board;
    board.counted.iter().find_map(|&(group, symbol)| {
        let others = position.spots(group, symbol).flat_map(|square| &board.seats[square]);
        others.map(|seat| seat.group()).filter(|&other| other != group).find_map(|other| {
            cross(position, group, other, symbol).or_else(|| cross(position, other, group, symbol))
        })
    })
}

fn cross(position: &Position<'_>, base: usize, cover: usize, symbol: Symbol) -> Option<Finding> {
    let outside = |one, other: usize| {
        position
            .spots(one, symbol)
            .filter(move |&it| !position.board.groups[other].set.contains(it))
    };
    let [wanted, room] =
        [base, cover].map(|group| usize::from(position.tally(group, symbol).lacking));
    if room == 0 || wanted < room || outside(base, cover).count() != wanted - room {
        return None;
    }
    let removal =
        position.removal(outside(cover, base).map(|square| (square, SymbolSet::of(symbol))));
    let effect = removal.or_else(|| Some(Effect::place(outside(base, cover).next()?, symbol)))?;
    Some(effect.because(Evidence::Crossing { base, cover, symbol }))
}
