//! If a digit's spots in some lines lie in as many crossing lines, those have it nowhere else.

use std::ops::Range;

use super::subsets::{Items, first_subset};
use super::{Evidence, Finding, Position};
use crate::vocabulary::{Symbol, SymbolSet, ones};

pub fn find(position: &Position<'_>, size: usize) -> Option<Finding> {
    let board = position.board;
    let mut directions = board.crossing_lines().flat_map(|[a, b]| [[a.clone(), b.clone()], [b, a]]);
    directions.find_map(|lines| {
        board.digits.into_iter().find_map(|it| of_digit(position, &lines, it, size))
    })
}

/// The place of a square in a line is the number of the line that crosses it there.
fn of_digit(
    position: &Position<'_>,
    [bases, covers]: &[Range<usize>; 2],
    digit: Symbol,
    size: usize,
) -> Option<Finding> {
    let mut items = Items::default();
    items
        .iter_mut()
        .zip(bases.clone())
        .for_each(|(item, it)| *item = position.tally(it, digit).spots);
    first_subset(&items, (size, size), 0, &mut |chosen, crossed| {
        let covers = ones(crossed).map(|place| covers.start + place);
        let outside = |cover: usize| {
            position.board.groups[cover].at(position.tally(cover, digit).spots & !chosen)
        };
        let victims = covers.clone().flat_map(outside).map(|square| (square, SymbolSet::of(digit)));
        let effect = position.removal(victims)?;
        let bases = ones(chosen).map(|place| bases.start + place).collect();
        Some(effect.because(Evidence::Fish { digit, bases, covers: covers.collect() }))
    })
}
