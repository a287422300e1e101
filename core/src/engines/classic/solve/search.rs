//! One backtracking search: what it was asked, its stack, and what it has found.

use super::Candidates;
use super::candidates::PATIENT;
use crate::runtime::{Stream, scramble};
use crate::vocabulary::{Cell, Digit, DigitSet};

/// Each guess settles a cell, so a stack holds the first board and at most 81 more.
const DEPTH: usize = 82;

/// A random order of the digits for each cell, computed on demand from one key.
#[derive(Clone, Copy, Debug)]
pub struct DigitOrder(u64);

impl DigitOrder {
    /// Draws the orders of all cells.
    pub fn random(stream: &mut Stream) -> Self {
        Self(stream.word())
    }

    /// The one of `digits` that comes first in the order of `cell`.
    #[inline(always)]
    pub fn first(self, cell: Cell, digits: DigitSet) -> Digit {
        let key = self.0.wrapping_add(16 * cell.index() as u64);
        let mut lowest = u64::MAX;
        for digit in digits {
            let index = digit.index() as u64;
            lowest = lowest.min(scramble(key.wrapping_add(index)) << 4 | index);
        }
        Digit::from_index((lowest & 15) as usize)
    }
}

/// What a strict search guesses. Either rule looks at the board alone.
#[derive(Clone, Copy, Debug)]
pub enum Guessing {
    /// That a digit is in a triad, in the band that is nearest to being settled.
    ByBand,
    /// The lowest digit of a cell: of those with the fewest, the last that sees the most open cells.
    ByCell,
}

/// Where a search guesses.
#[derive(Clone, Copy, Debug)]
pub(super) enum Branching {
    /// Wherever the tree is likely to be smallest. The order of the solutions is not defined.
    Free,
    /// At first wherever is quickest to find, for a board that a few guesses will likely settle.
    Hasty,
    /// In the first open cell, on its first digit. That finds the same first solution however
    /// much or little is deduced between guesses.
    Ordered(DigitOrder),
    /// Nowhere: the board on which the singles stop coming is taken as if it were a solution.
    Never,
    /// By a fixed rule, under the kernel's strict step.
    Strict(Guessing),
}

/// The state of the search in one lane.
#[derive(Clone)]
pub(super) struct Search {
    /// `stack[depth]` is being worked on; those below it are the alternatives not yet tried.
    pub stack: [Candidates; DEPTH],
    pub depth: usize,
    pub branching: Branching,
    /// The search ends at this many solutions.
    pub limit: u64,
    /// Its solutions so far or, in a strict search, its guesses.
    pub count: u64,
    /// Guesses since the start or the latest solution.
    pub barren_guesses: u32,
    /// The first two solutions found.
    pub solutions: [Candidates; 2],
}

impl Search {
    pub const IDLE: Self = Self {
        stack: [Candidates::NONE; DEPTH],
        depth: 0,
        branching: Branching::Free,
        limit: 0,
        count: 0,
        barren_guesses: 0,
        solutions: [Candidates::NONE; 2],
    };

    #[inline(always)]
    pub fn start(&mut self, board: &Candidates, limit: u64, branching: Branching) {
        self.stack[0] = *board;
        self.stack[0].0[PATIENT] = if matches!(branching, Branching::Ordered(_)) { 0 } else { !0 };
        (self.depth, self.count, self.barren_guesses) = (0, 0, 0);
        (self.limit, self.branching) = (limit, branching);
    }

    /// Goes back to the latest alternative. Returns whether there was none, which ends the search.
    #[inline(always)]
    pub fn backtrack(&mut self) -> bool {
        let exhausted = self.depth == 0;
        self.depth = self.depth.saturating_sub(1);
        exhausted
    }

    /// Takes the top board as a solution. Returns whether that ends the search.
    #[inline(always)]
    pub fn accept(&mut self) -> bool {
        if let Some(kept) = self.solutions.get_mut(self.count as usize) {
            *kept = self.stack[self.depth];
        }
        self.count += 1;
        self.barren_guesses = 0;
        self.backtrack() | (self.count >= self.limit)
    }
}
