//! Y cycles, which pass only through cells with two candidates.
//!
//! Such a cell that takes its false digit makes some of its peers take theirs. A *ring* is a largest
//! set of cells that all lead to each other in this way, and a Y cycle stays within one. A ring is
//! solved whole or not at all, so it changes only when a cell joins it.

use crate::engines::classic::grade::{Candidate, CandidateSet, Effect, Marks, Truth};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet};

/// A cycle of three cells is a naked triple, and has done its work.
const SHORTEST: usize = 4;

/// A Y cycle that removes something.
#[derive(Clone, Copy)]
pub struct YCycle {
    pub cells: usize,
    pub start: Candidate,
    pub effect: Effect,
}

/// The search. It remembers the cells whose ring has no such cycle.
#[derive(Default)]
pub struct Rings {
    barren: CellSet,
    queue: Queue,
}

/// The candidates that are on, in the order reached, each with the cells of its path.
type Queue = Vec<(Candidate, CellSet)>;

impl Rings {
    /// Prepares for another puzzle.
    pub fn forget(&mut self) {
        self.barren = CellSet::EMPTY;
    }

    /// Of the shortest cycles, the one with the first start, unless it has more than `most` cells.
    pub fn best(&mut self, marks: &Marks, truth: &Truth, mut most: usize) -> Option<YCycle> {
        tuned!({
            let bivalue = marks.census().two;
            let (mut untried, mut best) = (bivalue - self.barren, None::<YCycle>);
            while let Some(cell) = untried.first() {
                let ring = Ring::through(cell, bivalue, marks, truth);
                untried -= ring.cells;
                let is_idle = ring.is_idle();
                if !is_idle && let Some(found) = ring.best(most, &mut self.queue) {
                    most = found.cells;
                    best = best.into_iter().chain([found]).min_by_key(|it| (it.cells, it.start));
                } else if is_idle || ring.cells.len() <= most {
                    self.barren |= ring.cells;
                }
            }
            best
        })
    }
}

#[derive(Clone, Copy)]
struct Ring<'a> {
    cells: CellSet,
    marks: &'a Marks,
    truth: &'a Truth,
}

impl<'a> Ring<'a> {
    #[inline(always)]
    fn through(cell: Cell, bivalue: CellSet, marks: &'a Marks, truth: &'a Truth) -> Self {
        let onward = spread(cell, bivalue, |it| truth.cells[false_digit(marks, truth, it)]);
        let cells = if onward.contains(cell) {
            spread(cell, onward, |it| marks.spots(truth.of(it).digit))
        } else {
            CellSet::of(cell)
        };
        Self { cells, marks, truth }
    }

    /// Whether it is plain that none of its cycles removes anything.
    #[inline(always)]
    fn is_idle(self) -> bool {
        self.cells.len() < SHORTEST || self.victims(self.cells).is_empty()
    }

    #[inline(always)]
    fn best(self, most: usize, queue: &mut Queue) -> Option<YCycle> {
        let mut best: Option<YCycle> = None;
        for cell in self.cells {
            for digit in self.marks.digits(cell) {
                let most = best.as_ref().map_or(most, |best| best.cells - 1);
                if let found @ Some(_) = self.cycle_from(Candidate { cell, digit }, most, queue) {
                    best = found;
                }
                if best.as_ref().is_some_and(|best| best.cells == SHORTEST) {
                    return best;
                }
            }
        }
        best
    }

    /// The first cycle of at most `most` cells that the scale's walk from `start` finds.
    #[inline(always)]
    fn cycle_from(self, start: Candidate, most: usize, queue: &mut Queue) -> Option<YCycle> {
        let other = |Candidate { cell, digit }| {
            let rest = self.marks.digits(cell) - DigitSet::of(digit);
            Candidate { cell, digit: Digit::from_index(rest.bits().trailing_zeros() as usize) }
        };
        let (is_true, closer) = (self.truth.of(start.cell) == start, other(start));
        queue.clear();
        queue.push((start, CellSet::of(start.cell)));
        let (mut fresh, mut next) = (self.cells - CellSet::of(start.cell), 0);
        while let Some(&(Candidate { cell, digit }, path)) = queue.get(next) {
            if digit == closer.digit
                && cell.peers().contains(closer.cell)
                && path.len() >= SHORTEST
                && let victims = self.victims(path).within(!path, DigitSet::ALL)
                && let Some(effect) = Effect::removing(victims)
            {
                return Some(YCycle { cells: path.len(), start, effect });
            }
            // A true claim never leads back to a false one.
            let spots = if is_true { self.marks.spots(digit) } else { self.truth.cells[digit] };
            if path.len() < most && !(fresh & spots & cell.peers()).is_empty() {
                for house in cell.houses() {
                    for cell in fresh & spots & house.cells() {
                        queue.push((other(Candidate { cell, digit }), path | CellSet::of(cell)));
                        fresh.remove(cell);
                    }
                }
            }
            next += 1;
        }
        None
    }

    /// The candidates that see their digit as true in one of `cells`, and as false in another.
    #[inline(always)]
    fn victims(self, cells: CellSet) -> CandidateSet {
        let (mut seeing_true, mut victims) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
        for cell in cells {
            seeing_true[self.truth.of(cell).digit] |= cell.peers();
        }
        for cell in cells {
            let digit = false_digit(self.marks, self.truth, cell);
            victims[digit] |= self.marks.spots(digit) & seeing_true[digit] & cell.peers();
        }
        victims
    }
}

#[inline(always)]
fn false_digit(marks: &Marks, truth: &Truth, cell: Cell) -> Digit {
    let rest = marks.digits(cell) - DigitSet::of(truth.of(cell).digit);
    Digit::from_index(rest.bits().trailing_zeros() as usize)
}

/// The cells `among` that `start` leads to in one step or more, if each leads to its peers in `next`.
#[inline(always)]
fn spread(start: Cell, among: CellSet, next: impl Fn(Cell) -> CellSet) -> CellSet {
    let mut reached = among & start.peers() & next(start);
    let mut done = CellSet::of(start);
    while let Some(cell) = (reached - done).first() {
        reached |= among & cell.peers() & next(cell);
        done.insert(cell);
    }
    reached
}
