//! Squares and symbols that have no choice left.

use std::ops::Range;

use super::{Effect, Evidence, Finding, Position};
use crate::vocabulary::SymbolSet;

pub fn full_house(position: &Position<'_>) -> Option<Finding> {
    let board = position.board;
    let house = position.nearly_full.first_in(board.houses())?;
    let square = board.groups[house].at(position.groups[house].open).next()?;
    Some(
        Effect::place(square, position.marks[square].single()?).because(Evidence::FullHouse(house)),
    )
}

/// One of `symbols` that has no more spots in one of `groups` than it must take there.
#[inline]
pub fn hidden(
    position: &Position<'_>,
    mut groups: Range<usize>,
    symbols: SymbolSet,
) -> Option<Finding> {
    while let Some(group) = position.with_due.first_in(groups.clone()) {
        if let Some(symbol) = (position.groups[group].due & symbols).first() {
            let square = position.spots(group, symbol).next()?;
            return Some(Effect::place(square, symbol).because(Evidence::HiddenSingle(group)));
        }
        groups.start = group + 1;
    }
    None
}

pub fn naked(position: &Position<'_>) -> Option<Finding> {
    let (square, symbol) =
        position.blanks.iter().find_map(|it| Some((it, position.marks[it].single()?)))?;
    Some(Effect::place(square, symbol).because(Evidence::NakedSingle))
}
