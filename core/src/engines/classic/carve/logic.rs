//! The logic of the `deduce` method. Unlike the rater, it takes every deduction of a kind at once,
//! and can be held back from filling cells.

use super::DraftPuzzle;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, House};

/// Pencil marks: the blank cells in which each digit may stand.
#[derive(Clone, Copy, PartialEq)]
pub struct Notes([CellSet; 9]);

impl Notes {
    #[inline(always)]
    pub fn of(draft: &DraftPuzzle) -> Self {
        let mut notes = Self([!draft.clues(); 9]);
        for cell in draft.clues() {
            notes.0[draft.digit(cell).index()] -= cell.peers();
        }
        notes
    }

    #[inline(always)]
    pub fn place(&mut self, cell: Cell, digit: Digit) {
        self.0.iter_mut().for_each(|spots| spots.remove(cell));
        self.0[digit.index()] -= cell.peers();
    }

    /// The cells that are a digit's only spot in a house and, with `naked`, those with one digit.
    #[inline(always)]
    pub fn singles(&self, naked: bool) -> CellSet {
        let (mut hidden, mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY, CellSet::EMPTY);
        for &spots in &self.0 {
            (once, twice) = (once | spots, twice | once & spots);
            for inside in House::all().map(|house| spots & house.cells()) {
                if inside.bits().is_power_of_two() {
                    hidden |= inside;
                }
            }
        }
        if naked { hidden | (once - twice) } else { hidden }
    }

    /// Where a digit's spots in a box all lie in one line, or the reverse, it leaves the rest of
    /// the other house. Says whether anything changed.
    #[inline(always)]
    pub fn intersect(&mut self) -> bool {
        let before = *self;
        for number in 0..9 {
            let in_box = House::of_box(number).cells();
            for n in 0..6 {
                let line = match n {
                    0..3 => House::of_row(number / 3 * 3 + n).cells(),
                    _ => House::of_column(number % 3 * 3 + n - 3).cells(),
                };
                for spots in &mut self.0 {
                    let is_confined = (*spots & (in_box - line)).is_empty()
                        | (*spots & (line - in_box)).is_empty();
                    let is_there = !(*spots & line & in_box).is_empty();
                    *spots -= if is_there & is_confined { line ^ in_box } else { CellSet::EMPTY };
                }
            }
        }
        before != *self
    }

    /// Where two or three digits of a house have only as many cells (a hidden set), or that many
    /// cells have only those digits (a naked set), the digits and the cells belong to each other.
    /// Says whether anything changed.
    #[inline(always)]
    pub fn strip_sets(&mut self) -> bool {
        let before = *self;
        for house in House::all() {
            self.strip_sets_in(house);
        }
        before != *self
    }

    #[inline(always)]
    fn strip_sets_in(&mut self, house: House) {
        // The digits that the house lacks, and for each choice of them, their spots in all.
        let (mut digits, mut unions) = (DigitSet::EMPTY, [0_u32; 512]);
        for digit in Digit::all() {
            let (spots, known) = (folded(self.0[digit.index()] & house.cells()), 1 << digits.len());
            if spots != 0 {
                digits.insert(digit);
                let (without, with) = unions.split_at_mut(known);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | spots);
            }
        }
        let all = (1_usize << digits.len()) - 1;
        for choice in (0..all).filter(|choice| matches!(choice.count_ones(), 2 | 3)) {
            let (inside, outside, size) =
                (unions[choice], unions[all ^ choice], choice.count_ones());
            let is_set = inside.count_ones() == size || (inside & !outside).count_ones() == size;
            if is_set && inside & outside != 0 {
                let owned = if inside.count_ones() == size { inside } else { inside & !outside };
                let is_owned = |&cell: &Cell| folded(CellSet::of(cell)) & owned != 0;
                let owned: CellSet = house.cells().into_iter().filter(is_owned).collect();
                for (n, digit) in digits.into_iter().enumerate() {
                    let is_member = choice >> n & 1 == 1;
                    self.0[digit.index()] -= if is_member { house.cells() - owned } else { owned };
                }
            }
        }
    }
}

/// Each cell's index modulo 32, which tells the cells of any one house apart.
#[inline(always)]
fn folded(cells: CellSet) -> u32 {
    let bits = cells.bits();
    (bits | bits >> 32 | bits >> 64) as u32
}
