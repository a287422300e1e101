//! Pigeonhole contradictions, which singles cannot see.
//!
//! When three digits of a house fit only two of its cells, a sparse grid has no solution, yet a
//! search that guesses elsewhere tries billions of boards before it is sure. This test is too slow
//! for every guess, so only a search that has long found nothing asks for it.

use super::Candidates;
use crate::vocabulary::{Cell, Digit, DigitSet, House};

/// Whether some house cannot give each of its cells its own digit, or some digit cannot give each
/// row its own column.
pub(super) fn is_overcrowded(board: &Candidates) -> bool {
    let crowded_house = |house: House| {
        !has_matching(std::array::from_fn(|place| board.get(house.cell(place)).bits()))
    };
    let crowded_digit =
        |digit| !has_matching(std::array::from_fn(|row| spots(board, House::of_row(row), digit)));
    House::all().any(crowded_house) || Digit::all().any(crowded_digit)
}

/// The places in `house` where `digit` is a candidate, as bits.
pub(super) fn spots(board: &Candidates, house: House, digit: Digit) -> u16 {
    (0..9).map(|place| u16::from(board.get(house.cell(place)).contains(digit)) << place).sum()
}

/// A candidate with the fewest rivals, be they the other digits of its cell or the other spots of
/// its digit in a house. `turn` picks among equals. The board must have an open cell.
pub(super) fn tightest_candidate(board: &Candidates, turn: usize) -> (Cell, Digit) {
    let in_cells = Cell::all().filter_map(|cell| {
        let digits: DigitSet = board.get(cell);
        Some((digits.len(), cell, digits.first()?))
    });
    let in_houses = House::all().flat_map(|house| {
        Digit::all().filter_map(move |digit| {
            let spots = spots(board, house, digit);
            let cell = house.cell(spots.trailing_zeros().min(8) as usize);
            (board.get(cell).len() > 1).then_some((spots.count_ones() as usize, cell, digit))
        })
    });
    let mut choices: Vec<_> = in_cells.chain(in_houses).filter(|&(ways, ..)| ways > 1).collect();
    let fewest = choices.iter().map(|&(ways, ..)| ways).min();
    choices.retain(|&(ways, ..)| Some(ways) == fewest);
    let (_, cell, digit) = choices[turn % choices.len()];
    (cell, digit)
}

/// Whether each of nine takers can have its own one of the nine things that it `wants`.
fn has_matching(wants: [u16; 9]) -> bool {
    /// Finds `taker` a thing, if need be by moving its holder on to another (Kuhn's algorithm).
    fn serve(
        taker: usize,
        wants: &[u16; 9],
        holders: &mut [Option<usize>; 9],
        tried: &mut u16,
    ) -> bool {
        while wants[taker] & !*tried != 0 {
            let thing = (wants[taker] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << thing;
            if holders[thing].is_none_or(|holder| serve(holder, wants, holders, tried)) {
                holders[thing] = Some(taker);
                return true;
            }
        }
        false
    }
    let mut holders = [None; 9];
    (0..9).all(|taker| serve(taker, &wants, &mut holders, &mut 0))
}
