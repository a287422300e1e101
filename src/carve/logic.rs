//! The logic of the `deduce` method. Unlike the rater, it takes every deduction of a kind at once,
//! and can be held back from filling cells.

use super::Draft;
use crate::board::{Cell, CellSet, Digit, House, HouseKind};

/// Pencil marks: the blank cells in which each digit may stand.
#[derive(Clone, Copy, PartialEq)]
pub struct Notes([CellSet; 9]);

impl Notes {
    pub fn of(draft: &Draft) -> Self {
        let mut notes = Self([!draft.clues(); 9]);
        for cell in draft.clues() {
            notes.0[draft.digit(cell).index()] -= cell.peers();
        }
        notes
    }

    pub fn place(&mut self, cell: Cell, digit: Digit) {
        self.0.iter_mut().for_each(|spots| spots.remove(cell));
        self.0[digit.index()] -= cell.peers();
    }

    /// The cells that are a digit's only spot in a house and, with `naked`, those with one digit.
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
    pub fn intersect(&mut self) -> bool {
        let before = *self;
        for in_box in (0..9).map(|number| House::of_box(number).cells()) {
            let lines =
                House::all().filter(|house| house.kind() != HouseKind::Box).map(House::cells);
            for line in lines.filter(|&line| !(line & in_box).is_empty()) {
                for spots in self.0.iter_mut().filter(|spots| !(**spots & line & in_box).is_empty())
                {
                    if (*spots & (in_box - line)).is_empty()
                        || (*spots & (line - in_box)).is_empty()
                    {
                        *spots -= line ^ in_box;
                    }
                }
            }
        }
        before != *self
    }

    /// Where two or three digits of a house have only as many cells (a hidden set), or that many
    /// cells have only those digits (a naked set), the digits and the cells belong to each other.
    /// Says whether anything changed.
    pub fn strip_sets(&mut self) -> bool {
        let before = *self;
        for house in House::all().map(House::cells) {
            let missing = (0..9)
                .filter(|&d| !(self.0[d] & house).is_empty())
                .fold(0_u16, |set, d| set | 1 << d);
            let mut set = missing;
            while set != 0 {
                if matches!(set.count_ones(), 2 | 3) {
                    self.strip_set(house, set);
                }
                // The next lower subset of `missing`.
                set = (set - 1) & missing;
            }
        }
        before != *self
    }

    fn strip_set(&mut self, house: CellSet, digits: u16) {
        let is_member = |digit: usize| digits >> digit & 1 == 1;
        let spots_of = |member| {
            (0..9)
                .filter(|&d| is_member(d) == member)
                .fold(CellSet::EMPTY, |all, d| all | self.0[d])
                & house
        };
        let (inside, outside) = (spots_of(true), spots_of(false));
        let size = digits.count_ones() as usize;
        if let Some(owned) =
            [inside, inside - outside].into_iter().find(|cells| cells.len() == size)
        {
            for (digit, spots) in self.0.iter_mut().enumerate() {
                *spots -= if is_member(digit) { house - owned } else { owned };
            }
        }
    }
}
