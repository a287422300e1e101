//! Choosing a guess, and splitting a board on it. Here a vector holds cells of one board.

use crate::engines::classic::solve::candidates::{Candidates, SLOTS};
use crate::engines::classic::solve::matching;
use crate::engines::classic::solve::search::{Branching, Search};
use crate::runtime::simd::Vector;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, House};

/// A search that has guessed this often without a solution starts to look before it leaps. The
/// hardest proper puzzles seldom get here.
const PATIENCE: u32 = 2000;

/// A hasty search chooses with care after this many guesses.
const HASTE: u32 = 8;

/// For each cell, all ones in the slots of its three houses.
static SIGHT_MASKS: [Candidates; 81] = {
    let mut masks = [Candidates::NONE; 81];
    let mut n = 0;
    while n < 27 * 81 {
        let house = House::from_index(n / 81);
        masks[house.cell(n / 9 % 9).index()].0[house.cell(n % 9).index()] = u16::MAX;
        n += 1;
    }
    masks
};

/// Guesses on the top board of `search`. Returns whether that board proved dead instead.
#[inline(always)]
pub fn guess<V: Vector>(search: &mut Search) -> bool {
    let board = &search.stack[search.depth];
    let (open, bivalue) = open_cells::<V>(board);
    let Some(first_open) = open.first() else {
        // The sweep's last eliminations left only singles; the next sweep will judge them.
        return false;
    };
    search.barren_guesses = search.barren_guesses.saturating_add(1);
    let wary = search.barren_guesses > PATIENCE;
    if wary && matching::is_overcrowded(board) {
        return true;
    }
    let (cell, digit) = match search.branching {
        Branching::Ordered(order) => (first_open, order.first(first_open, board.get(first_open))),
        _ if wary => matching::tightest_candidate(board, search.barren_guesses as usize),
        branching => {
            let cells = if bivalue.is_empty() { narrowest::<V>(board, open) } else { bivalue };
            let is_hasty = matches!(branching, Branching::Hasty) && search.barren_guesses <= HASTE;
            let Some(first) = cells.first().filter(|_| is_hasty) else {
                split_with_care::<V>(search, most_open_peers(cells, open));
                return false;
            };
            if let Some(far) = (bivalue - first.peers() - CellSet::of(first)).last() {
                split_twice::<V>(search, first, far);
                return false;
            }
            (first, lowest_digit(search, first))
        }
    };
    split::<V>(search, cell, digit);
    false
}

/// The guess of a strict search by cells, on a top board that is neither solved nor dead.
#[inline(always)]
pub fn guess_by_cell<V: Vector>(search: &mut Search) {
    let board = &search.stack[search.depth];
    let (open, bivalue) = open_cells::<V>(board);
    let cells = if bivalue.is_empty() { narrowest::<V>(board, open) } else { bivalue };
    let cell = most_open_peers(cells, open);
    split_with_care::<V>(search, cell);
}

#[inline(always)]
fn lowest_digit(search: &Search, cell: Cell) -> Digit {
    Digit::from_index(search.stack[search.depth].get(cell).bits().trailing_zeros() as usize)
}

/// The cells with two or more candidates, and those with exactly two.
#[inline(always)]
fn open_cells<V: Vector>(board: &Candidates) -> (CellSet, CellSet) {
    let (mut up_to_one, mut up_to_two) = (0, 0);
    for start in (0..SLOTS).step_by(V::LANES) {
        let rest = V::load(&board.0[start..]).without_lowest();
        up_to_one |= u128::from(rest.zero_lanes()) << start;
        up_to_two |= u128::from(rest.without_lowest().zero_lanes()) << start;
    }
    let open = CellSet::from_bits(!up_to_one);
    (open, open & CellSet::from_bits(up_to_two))
}

/// The `open` cells with the fewest candidates.
#[inline(always)]
fn narrowest<V: Vector>(board: &Candidates, open: CellSet) -> CellSet {
    let mut rest = *board;
    loop {
        let mut emptied = 0;
        for start in (0..SLOTS).step_by(V::LANES) {
            let fewer = V::load(&rest.0[start..]).without_lowest();
            fewer.store(&mut rest.0[start..]);
            emptied |= u128::from(fewer.zero_lanes()) << start;
        }
        let cells = open & CellSet::from_bits(emptied);
        if !cells.is_empty() {
            return cells;
        }
    }
}

/// The one of `cells` that sees the most `open` cells, where a guess reaches furthest.
#[inline(always)]
fn most_open_peers(cells: CellSet, open: CellSet) -> Cell {
    let mut best = 0;
    for cell in cells {
        best = best.max((cell.peers() & open).len() << 7 | cell.index());
    }
    Cell::new(best & 127)
}

/// Leaves on the stack the board without `digit` in `cell`, and above it the board with it.
#[inline(always)]
fn split<V: Vector>(search: &mut Search, cell: Cell, digit: Digit) {
    let [without, with, ..] = &mut search.stack[search.depth..] else {
        unreachable!("each guess settles a cell")
    };
    search.depth += 1;
    let (others, digit) = (without.get(cell) - DigitSet::of(digit), DigitSet::of(digit));
    strike::<V>(without, cell, digit, with);
    with.set(cell, digit);
    without.set(cell, others);
}

/// Splits on the lowest digits of two cells that do not see each other. Nearly every hasty search that has
/// to guess has many solutions, so a second guess saves more sweeps than it wastes. A third does not.
#[inline(always)]
fn split_twice<V: Vector>(search: &mut Search, first: Cell, second: Cell) {
    let (one, two) =
        (DigitSet::of(lowest_digit(search, first)), DigitSet::of(lowest_digit(search, second)));
    let [with_neither, with_one, with_both, ..] = &mut search.stack[search.depth..] else {
        unreachable!("each guess settles a cell")
    };
    search.depth += 2;
    let (not_one, not_two) = (with_neither.get(first) - one, with_neither.get(second) - two);
    // Single cells are written last, since reading a whole vector just after one stalls.
    strike::<V>(with_neither, first, one, with_one);
    strike::<V>(with_one, second, two, with_both);
    with_neither.set(first, not_one);
    with_one.set(first, one);
    with_one.set(second, not_two);
    with_both.set(first, one);
    with_both.set(second, two);
}

/// Splits on the lowest digit, for a search that will most likely come back to the other board. If that has
/// one digit left in `cell`, its peers lose that digit now, which spares a sweep.
#[inline(always)]
fn split_with_care<V: Vector>(search: &mut Search, cell: Cell) {
    let (before, digit) = (search.stack[search.depth], DigitSet::of(lowest_digit(search, cell)));
    let [without, with, ..] = &mut search.stack[search.depth..] else {
        unreachable!("each guess settles a cell")
    };
    search.depth += 1;
    let others = before.get(cell) - digit;
    strike::<V>(&before, cell, digit, with);
    strike::<V>(&before, cell, if others.len() == 1 { others } else { DigitSet::EMPTY }, without);
    with.set(cell, digit);
    without.set(cell, others);
}

/// Makes `rest` all of `board` but `digits` in the houses of `cell`.
#[inline(always)]
fn strike<V: Vector>(board: &Candidates, cell: Cell, digits: DigitSet, rest: &mut Candidates) {
    for start in (0..SLOTS).step_by(V::LANES) {
        let houses = V::load(&SIGHT_MASKS[cell.index()].0[start..]);
        V::load(&board.0[start..])
            .without(houses & V::splat(digits.bits()))
            .store(&mut rest.0[start..]);
    }
}
