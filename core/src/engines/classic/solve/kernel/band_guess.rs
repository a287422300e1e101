//! The guess of a strict search by bands: whether a digit is in a triad.
//!
//! A band here is three boxes in a row or in a column. A digit crosses it by one triad in each box,
//! all on different lines, which it can do in six ways at most. Settling one of those reaches
//! further than settling a cell, and finds a digit with two places as readily as a cell with two
//! digits.

use crate::engines::classic::solve::candidates::{Candidates, SLOTS};
use crate::engines::classic::solve::search::Search;
use crate::runtime::simd::Vector;
use crate::vocabulary::{Cell, House};

/// For each house, all ones in the slots of its cells.
static HOUSE_MASKS: [Candidates; 27] = {
    let mut masks = [Candidates::NONE; 27];
    let mut n = 0;
    while n < 27 * 9 {
        masks[n / 9].0[House::from_index(n / 9).cell(n % 9).index()] = u16::MAX;
        n += 1;
    }
    masks
};

/// The candidates in the triads of a band that is settled.
const SETTLED: u32 = 27;

/// For each box of a band, the digits that it may hold on each line.
type BandTriads = [[u16; 3]; 3];

/// Guesses on the top board of `search`, which is neither solved nor dead.
#[inline(always)]
pub fn guess_by_band<V: Vector>(search: &mut Search) {
    let board = &search.stack[search.depth];
    let band = tightest_band(board);
    let triads = triads(board, band);
    let digit = tightest_digit(&triads);
    let (box_place, line) = first_open_triad(&triads, digit);
    let [in_box, in_row, in_column] = Cell::new(cell(band, line, 3 * box_place)).houses();
    let in_line = if band < 3 { in_row } else { in_column };

    let [without, with, ..] = &mut search.stack[search.depth..] else {
        unreachable!("a puzzle's clues leave fewer choices of a triad than it has cells")
    };
    search.depth += 1;
    let digit = V::splat(digit);
    for start in (0..SLOTS).step_by(V::LANES) {
        let in_box = digit & V::load(&HOUSE_MASKS[in_box.index()].0[start..]);
        let in_line = digit & V::load(&HOUSE_MASKS[in_line.index()].0[start..]);
        let cells = V::load(&without.0[start..]);
        cells.without(in_box ^ in_line).store(&mut with.0[start..]);
        cells.without(in_box & in_line).store(&mut without.0[start..]);
    }
}

/// The cell at `place` on a line of a band. Bands 0 to 2 lie across, and 3 to 5 run down.
#[inline(always)]
const fn cell(band: usize, line: usize, place: usize) -> usize {
    let line = band % 3 * 3 + line;
    if band < 3 { 9 * line + place } else { 9 * place + line }
}

#[inline(always)]
fn triads(board: &Candidates, band: usize) -> BandTriads {
    let mut triads = BandTriads::default();
    for (box_place, lines) in triads.iter_mut().enumerate() {
        for (line, digits) in lines.iter_mut().enumerate() {
            for place in 3 * box_place..3 * box_place + 3 {
                *digits |= board.0[cell(band, line, place)];
            }
        }
    }
    triads
}

/// The first of the unsettled bands with the fewest candidates in their triads.
#[inline(always)]
fn tightest_band(board: &Candidates) -> usize {
    let mut best = u32::MAX;
    for band in 0..6 {
        let mut candidates = 0;
        for [a, b, c] in triads(board, band) {
            candidates += (u32::from(a) | u32::from(b) << 9 | u32::from(c) << 18).count_ones();
        }
        // A settled band wraps round to the worst rank.
        best = best.min(candidates.wrapping_sub(SETTLED + 1) << 3 | band as u32);
    }
    best as usize & 7
}

/// The bit of the lowest of the digits with the fewest ways to cross the band, but more than one.
#[inline(always)]
fn tightest_digit([left, middle, right]: &BandTriads) -> u16 {
    let mut more_ways_than = [0; 7];
    for [a, b, c] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let digits = left[a] & middle[b] & right[c];
        for count in (1..6).rev() {
            more_ways_than[count] |= more_ways_than[count - 1] & digits;
        }
        more_ways_than[0] |= digits;
    }
    let mut tightest = 0;
    for ways in (2..=6).rev() {
        let digits = more_ways_than[ways - 1] & !more_ways_than[ways];
        tightest = if digits == 0 { tightest } else { digits };
    }
    tightest & tightest.wrapping_neg()
}

/// The first box in which `digit` has a choice of lines, and the first of those.
#[inline(always)]
fn first_open_triad(triads: &BandTriads, digit: u16) -> (usize, usize) {
    // If the first box has no choice, the other two share one.
    let [a, b, c] = triads[0];
    let box_place = usize::from((a & b | c & (a | b)) & digit == 0);
    (box_place, usize::from(triads[box_place][0] & digit == 0))
}
