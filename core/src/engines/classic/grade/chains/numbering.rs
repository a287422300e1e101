//! A puzzle's false candidates, numbered once so that sets of them fit in a register.
//!
//! Each unit has one true candidate, so a unit is named here by that candidate's cell and by its
//! kind: cell, box, row or column. A unit with one false candidate left is a strong link.

use super::walk::ChainKind;
use super::wide::Wide;
use crate::engines::classic::grade::{Candidate, CandidateSet, Marks, Truth};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, Digit, DigitSet};

/// In place of a cell, where a unit is no strong link.
pub const NO_LINK: u8 = 81;
/// The last number is no candidate's, so that it can be written to in place of a branch.
const NOBODY: usize = Wide::CAPACITY - 1;

/// A false candidate, with what does not change about it.
#[derive(Clone, Copy)]
pub struct FalseCandidate {
    pub candidate: Candidate,
    /// The cells of the true candidates of its cell, box, row and column.
    pub blocked: [Cell; 4],
}

/// The false candidates, numbered in their order. Its sets include those that have gone since.
pub struct Numbering {
    candidates: [FalseCandidate; Wide::CAPACITY],
    numbers: [u8; 729],
    in_unit: [[Wide; 4]; 81],
    of_digit: [Wide; 9],
    rivals: [Wide; Wide::CAPACITY],
    /// For each cell, those that turn its true candidate off: within houses, and in any way.
    blockers: [[Wide; 81]; 2],
    pub left: Survivors,
    /// Whether they have been numbered for this puzzle.
    ready: bool,
}

/// The false candidates that a unit has left: their count in the low four bits, and the sum of
/// their numbers above. When the count is down to one, the sum names the last.
#[derive(Clone, Copy)]
struct Remaining(u16);

impl Remaining {
    const NOTHING: Self = Self(0);

    #[inline(always)]
    fn insert(&mut self, number: usize) {
        self.0 += (number << 4 | 1) as u16;
    }

    #[inline(always)]
    fn remove(&mut self, number: usize) {
        self.0 -= (number << 4 | 1) as u16;
    }

    /// The only one, or else `NOBODY`.
    #[inline(always)]
    fn last(self) -> usize {
        std::hint::select_unpredictable(self.0 & 15 == 1, usize::from(self.0 >> 4), NOBODY)
    }
}

/// The false candidates that are left, and their strong links.
#[derive(Clone)]
pub struct Survivors {
    pub all: Wide,
    spots: CandidateSet,
    remaining: [[Remaining; 4]; 81],
    /// For each, those of the cells that it blocks to which it has a strong link.
    partners: [[u8; 4]; Wide::CAPACITY],
    /// Those that have had a strong link in their cell, and in a house.
    linked: [Wide; 2],
}

impl Survivors {
    const NONE: Self = Self {
        all: Wide::EMPTY,
        spots: CandidateSet::EMPTY,
        remaining: [[Remaining::NOTHING; 4]; 81],
        partners: [[NO_LINK; 4]; Wide::CAPACITY],
        linked: [Wide::EMPTY; 2],
    };

    /// Those that have a strong link in `kind`.
    #[inline(always)]
    pub fn linked(&self, kind: ChainKind) -> Wide {
        let [in_cell, in_house] = self.linked;
        self.all & if kind == ChainKind::X { in_house } else { in_cell | in_house }
    }

    #[inline(always)]
    pub fn partners(&self, number: usize, kind: ChainKind) -> [u8; 4] {
        let [in_cell, in_box, in_row, in_column] = self.partners[number % Wide::CAPACITY];
        [if kind == ChainKind::X { NO_LINK } else { in_cell }, in_box, in_row, in_column]
    }

    #[inline(always)]
    fn remove(&mut self, number: usize, blocked: [Cell; 4]) {
        self.all -= Wide::of(number);
        for (unit, cell) in blocked.into_iter().enumerate() {
            self.remaining[cell.index()][unit].remove(number);
            self.note_link(cell, unit);
        }
    }

    #[inline(always)]
    fn note_link(&mut self, cell: Cell, unit: usize) {
        let last = self.remaining[cell.index()][unit].last();
        self.partners[last % Wide::CAPACITY][unit] = cell.index() as u8;
        self.linked[usize::from(unit > 0)] |= Wide::of(last);
    }
}

impl Numbering {
    pub fn new() -> Self {
        let blank =
            FalseCandidate { candidate: Candidate::FIRST, blocked: [Candidate::FIRST.cell; 4] };
        Self {
            candidates: [blank; Wide::CAPACITY],
            numbers: [0; 729],
            in_unit: [[Wide::EMPTY; 4]; 81],
            of_digit: [Wide::EMPTY; 9],
            rivals: [Wide::EMPTY; Wide::CAPACITY],
            blockers: [[Wide::EMPTY; 81]; 2],
            left: Survivors::NONE,
            ready: false,
        }
    }

    pub fn forget(&mut self) {
        self.ready = false;
    }

    /// Catches up with `marks`. Tells whether the false candidates fit.
    pub fn update(&mut self, marks: &Marks, truth: &Truth) -> bool {
        tuned!({
            let spots = CandidateSet::from_fn(|digit| marks.spots(digit) - truth.cells[digit]);
            if self.ready {
                for digit in Digit::all() {
                    for cell in self.left.spots[digit] - spots[digit] {
                        let number = self.number(Candidate { cell, digit });
                        self.left.remove(number, self.candidates[number].blocked);
                    }
                }
            } else if spots.len() <= NOBODY {
                self.number_all(marks, truth);
            }
            self.left.spots = spots;
            self.ready
        })
    }

    #[inline(always)]
    fn number_all(&mut self, marks: &Marks, truth: &Truth) {
        (self.left, self.of_digit, self.ready) = (Survivors::NONE, [Wide::EMPTY; 9], true);
        for cell in marks.empty() {
            self.in_unit[cell.index()] = [Wide::EMPTY; 4];
        }
        let mut count = 0;
        for cell in marks.empty() {
            for digit in marks.digits(cell) - DigitSet::of(truth.of(cell).digit) {
                self.add(count, Candidate { cell, digit }, truth);
                count += 1;
            }
        }
        for number in 0..count {
            let mut rivals = Wide::EMPTY;
            for (unit, cell) in self.candidates[number].blocked.into_iter().enumerate() {
                rivals |= self.in_unit[cell.index()][unit];
            }
            self.rivals[number] = rivals - Wide::of(number);
        }
        for cell in marks.empty() {
            let [in_cell, in_box, in_row, in_column] = self.in_unit[cell.index()];
            self.blockers[0][cell.index()] = in_box | in_row | in_column;
            self.blockers[1][cell.index()] = in_box | in_row | in_column | in_cell;
            for unit in 0..4 {
                self.left.note_link(cell, unit);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, number: usize, candidate: Candidate, truth: &Truth) {
        let (Candidate { cell, digit }, own) = (candidate, Wide::of(number));
        let ([a, b, c], places) = (cell.houses(), &truth.places[digit.index()]);
        let blocked = [cell, places.first_cell(a), places.first_cell(b), places.first_cell(c)];
        for (unit, cell) in blocked.into_iter().enumerate() {
            self.left.remaining[cell.index()][unit].insert(number);
            self.in_unit[cell.index()][unit] |= own;
        }
        self.candidates[number] = FalseCandidate { candidate, blocked };
        self.numbers[candidate.index()] = number as u8;
        self.of_digit[digit.index()] |= own;
        self.left.all |= own;
    }

    #[inline(always)]
    fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &FalseCandidate {
        &self.candidates[number % Wide::CAPACITY]
    }

    #[inline(always)]
    pub fn of_digit(&self, digit: Digit) -> Wide {
        self.of_digit[digit.index()]
    }

    /// The false candidates that are weakly linked to this one.
    #[inline(always)]
    pub fn rivals(&self, number: usize) -> Wide {
        self.rivals[number % Wide::CAPACITY]
    }

    /// For each empty cell, the false candidates that turn its true one off in `kind`.
    #[inline(always)]
    pub fn blockers(&self, kind: ChainKind) -> &[Wide; 81] {
        &self.blockers[usize::from(kind != ChainKind::X)]
    }
}
