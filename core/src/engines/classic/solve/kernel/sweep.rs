//! Deduction, for all lanes at once: every single, and all pointing and claiming.
//!
//! Boxes talk to each other only through *triads*, the digits that a box may hold in each of its
//! three rows and three columns:
//!
//! ```text
//!            box A    box B    this box      A digit can be in row 0 of this box only if the other
//!   row 0   [ a0 ]   [ b0 ]   [ x x x ]      two boxes can take it in rows 1 and 2, one way round
//!   row 1   [ a1 ]   [ b1 ]   [ x x x ]      or the other:
//!   row 2   [ a2 ]   [ b2 ]   [ x x x ]            a1 & b2 | a2 & b1
//! ```
//!
//! That one rule covers a placed digit, pointing and claiming, and it turns a hidden single in a
//! line into a hidden single in a box. So singles need only be looked for box by box, with the nine
//! cells in registers, and each box sees what the boxes before it have just found.

use std::mem::MaybeUninit;

use super::LaneSet;
use super::transpose::Slots;
use super::triples::locked_triples;
use crate::engines::classic::solve::candidates::{PATIENT, PROGRESS};
use crate::runtime::simd::Vector;
use crate::vocabulary::DigitSet;

/// The digits that one box may hold in each of its rows, and in each of its columns.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// The boards of all lanes, a vector for each cell.
pub struct Sliced<'s, V> {
    slots: &'s mut Slots<V>,
    triads: &'s mut [MaybeUninit<Triads<V>>; 9],
}

/// What a sweep found. A lane that is dead may be in the other two sets as well.
#[derive(Clone, Copy, Default)]
pub struct SweepResult {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// The sweep found no new single or, if it was thorough, removed nothing. Or the board does not wait for that.
    pub stuck: LaneSet,
}

/// What the boxes of one sweep add up to.
struct BoxTotals<V> {
    /// Has a digit's bit, or any higher one, if that digit broke a rule.
    clashes: V,
    /// One less than each cell, or-ed: has bits above the digits' if a cell had no candidate left.
    below: V,
    /// The digits that are placed in every box.
    placed_everywhere: V,
    /// The sum of the singles or, in a thorough sweep, of all cells. That cannot wrap, and falls
    /// with every candidate that goes.
    progress: V,
}

impl<'s, V: Vector> Sliced<'s, V> {
    /// `triads` is only room to work in.
    #[inline(always)]
    pub fn new(slots: &'s mut Slots<V>, triads: &'s mut [MaybeUninit<Triads<V>>; 9]) -> Self {
        // The first three boxes of the tour have new triads before any other asks for theirs.
        for visit in &TOUR[3..] {
            triads[visit.number].write(Triads::of(&cells(slots, visit.corner)));
        }
        Self { slots, triads }
    }

    /// Applies every rule to every box, once. A thorough sweep also looks for locked triples.
    #[inline(always)]
    pub fn sweep(&mut self, is_thorough: bool) -> SweepResult {
        let (none, all) = (V::splat(0), V::splat(DigitSet::ALL.bits()));
        let mut totals =
            BoxTotals { clashes: none, below: none, placed_everywhere: all, progress: none };
        // Unrolled, this loop spills so many registers that it runs a third slower.
        for visit in std::hint::black_box(&TOUR) {
            self.settle(visit, &mut totals, is_thorough);
        }
        let before = std::mem::replace(&mut self.slots[PROGRESS], totals.progress);
        SweepResult {
            dead: LaneSet(!(totals.clashes | totals.below.without(all)).zero_lanes()),
            solved: LaneSet((totals.placed_everywhere ^ all).zero_lanes()),
            stuck: LaneSet(((totals.progress ^ before) & self.slots[PATIENT]).zero_lanes()),
        }
    }

    #[inline(always)]
    fn settle(&mut self, visit: &Visit, totals: &mut BoxTotals<V>, is_thorough: bool) {
        let ([a, b], [c, d]) = (visit.band_mates, visit.stack_mates);
        // SAFETY: `TOUR` holds only numbers and corners of boxes.
        unsafe {
            std::hint::assert_unchecked(
                visit.number < 9 && visit.corner <= 60 && a < 9 && b < 9 && c < 9 && d < 9,
            )
        };
        let corner = visit.corner;
        // SAFETY: each mate was written by `new`, or comes earlier in the tour.
        let [a, b, c, d] = unsafe {
            [
                self.triads[a].assume_init_ref(),
                self.triads[b].assume_init_ref(),
                self.triads[c].assume_init_ref(),
                self.triads[d].assume_init_ref(),
            ]
        };
        let (rows, columns) = (left_over(a.rows, b.rows), left_over(c.columns, d.columns));
        let mut cells = cells(self.slots, corner);
        for (place, cell) in cells.iter_mut().enumerate() {
            *cell = *cell & rows[place / 3] & columns[place % 3];
        }

        if is_thorough {
            locked_triples(&mut cells, &mut totals.clashes);
        }
        let repeated = hidden_singles(&mut cells);
        for &cell in &cells {
            totals.below = totals.below | (cell - V::splat(1));
        }
        let placed = naked_singles(&mut cells, &mut totals.clashes);
        // A digit that is neither repeated nor placed has no cell, or shares its only one.
        totals.clashes = totals.clashes | V::splat(DigitSet::ALL.bits()).without(repeated | placed);
        totals.placed_everywhere = totals.placed_everywhere & placed;
        totals.progress = totals.progress + if is_thorough { sum(&cells) } else { placed };

        for (place, &cell) in cells.iter().enumerate() {
            self.slots[corner + offset(place)] = cell;
        }
        self.triads[visit.number].write(Triads::of(&cells));
    }
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub fn of(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> Self {
        Self { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i] }
    }
}

#[inline(always)]
fn cells<V: Vector>(slots: &Slots<V>, corner: usize) -> [V; 9] {
    let mut cells = [V::splat(0); 9];
    for (place, cell) in cells.iter_mut().enumerate() {
        *cell = slots[corner + offset(place)];
    }
    cells
}

/// The first cell of the box with this number.
#[inline(always)]
const fn corner(number: usize) -> usize {
    3 * offset(number)
}

/// How far the cell at `place` in a box is from the first.
#[inline(always)]
const fn offset(place: usize) -> usize {
    place / 3 * 9 + place % 3
}

/// One box, and those that it hears from.
struct Visit {
    number: usize,
    corner: usize,
    band_mates: [usize; 2],
    stack_mates: [usize; 2],
}

const fn visit(number: usize) -> Visit {
    let first = number / 3 * 3;
    let band_mates = [first + (number + 1) % 3, first + (number + 2) % 3];
    Visit {
        number,
        corner: corner(number),
        band_mates,
        stack_mates: [(number + 3) % 9, (number + 6) % 9],
    }
}

/// The boxes by diagonals, so that the CPU can start on one before the last is done.
static TOUR: [Visit; 9] =
    [visit(0), visit(4), visit(8), visit(1), visit(5), visit(6), visit(2), visit(3), visit(7)];

/// The digits that the other two boxes of a band or stack leave to each line of the third.
#[inline(always)]
fn left_over<V: Vector>([a0, a1, a2]: [V; 3], [b0, b1, b2]: [V; 3]) -> [V; 3] {
    [a1 & b2 | a2 & b1, a0 & b2 | a2 & b0, a0 & b1 | a1 & b0]
}

#[inline(always)]
fn sum<V: Vector>(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> V {
    (a + b + c) + (d + e + f) + (g + h + i)
}

/// Strips a cell that is the only one for some digit of its other digits. Returns the digits that
/// have several cells.
#[inline(always)]
fn hidden_singles<V: Vector>(cells: &mut [V; 9]) -> V {
    let triads = Triads::of(cells);
    let repeated = V::majority(triads.rows) | V::majority(triads.columns);
    for cell in cells {
        *cell = cell.without_unless_all(repeated);
    }
    repeated
}

/// Takes the digits of cells with one candidate out of the other cells, and returns those digits.
#[inline(always)]
fn naked_singles<V: Vector>(cells: &mut [V; 9], clashes: &mut V) -> V {
    let (mut placed, mut sum) = (V::splat(0), V::splat(0));
    let mut singles = *cells;
    for single in &mut singles {
        *single = single.where_single();
        (placed, sum) = (placed | *single, sum + *single);
    }
    // Adding bits equals or-ing them unless one comes twice.
    *clashes = *clashes | (placed ^ sum);
    for (cell, single) in cells.iter_mut().zip(singles) {
        *cell = cell.without(placed) | single;
    }
    placed
}
