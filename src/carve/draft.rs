//! A puzzle in the making: a solved grid, and which of its cells are clues.

use super::singles::Singles;
use super::trades::Trades;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle};
use crate::simd::tuned;
use crate::solve::{Candidates, Lane};

/// Some cells of a solved grid, with tables that make erasing one of them cheap.
#[derive(Clone)]
pub struct Draft {
    /// The clues, as the engine takes them.
    board: Candidates,
    solution: Grid,
    count: usize,
    singles: Singles,
    trades: Trades,
}

/// What can be told about a clue without a search.
pub enum Outlook {
    /// The other clues force its digit.
    Spare,
    /// Without it, some cells could trade digits.
    Needed,
    Unclear,
}

impl Draft {
    /// Every cell of `solution` as a clue.
    pub fn full(solution: Grid) -> Self {
        tuned!(Self {
            board: Candidates::of(&solution),
            solution,
            count: 81,
            singles: Singles::FULL,
            trades: Trades::of(&solution),
        })
    }

    /// Only these cells of `solution` as clues.
    pub fn new(solution: Grid, clues: CellSet) -> Self {
        let mut draft = Self::full(solution);
        draft.take_out(!clues);
        draft
    }

    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(*puzzle.solution(), puzzle.clues().filled())
    }

    pub fn clues(&self) -> CellSet {
        self.singles.clues()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    pub fn board(&self) -> &Candidates {
        &self.board
    }

    pub fn grid(&self) -> Grid {
        self.solution.only(self.clues())
    }

    /// The caller has kept the solution unique.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::proven(self.grid(), self.solution)
    }

    /// The solution's digit in `cell`.
    #[inline(always)]
    pub fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.solution.values()[cell.index()] - 1))
    }

    /// Blanks `cells`, which are all clues, whatever that does to uniqueness.
    #[inline]
    pub fn take_out(&mut self, cells: CellSet) {
        tuned!(for cell in cells {
            self.blank(cell);
        })
    }

    /// Makes clues of `cells`, which are all blank.
    #[inline(always)]
    pub fn put_back(&mut self, cells: CellSet) {
        for cell in cells {
            self.toggle(cell);
            self.count += 1;
            self.board.set(cell, DigitSet::of(self.digit(cell)));
        }
    }

    /// The same as `take_out`, for one cell.
    #[inline(always)]
    pub fn blank(&mut self, cell: Cell) {
        self.toggle(cell);
        self.count -= 1;
        self.board.set(cell, DigitSet::ALL);
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let digit = self.digit(cell);
        self.singles.toggle(cell, digit);
        self.trades.toggle(cell, digit);
    }

    /// A clue can go if no solution differs from the known one there. That is a yes or a no, so the
    /// shortcuts that answer most cases without a search change nothing but the speed.
    #[inline(always)]
    pub fn outlook(&self, clue: Cell) -> Outlook {
        if self.is_single(clue, true) {
            Outlook::Spare
        } else if self.trades.only_stopped_by(clue, self.digit(clue)) {
            Outlook::Needed
        } else {
            Outlook::Unclear
        }
    }

    /// Whether the other clues allow a solution with another digit in the cell of `clue`.
    #[inline(always)]
    pub fn has_other_solution<'e>(
        &self,
        lane: Lane<'e>,
        clue: Cell,
    ) -> impl Future<Output = bool> + use<'e> {
        lane.is_solvable_with(&self.board, clue, self.singles.unseen_digits(clue))
    }

    /// Whether the solution stays unique without `clue`.
    pub async fn is_spare(&self, lane: Lane<'_>, clue: Cell) -> bool {
        match tuned!(self.outlook(clue)) {
            Outlook::Spare => true,
            Outlook::Needed => false,
            Outlook::Unclear => !self.has_other_solution(lane, clue).await,
        }
    }

    /// The clues that could each be erased on their own.
    pub async fn spare_clues(&self, lane: Lane<'_>) -> CellSet {
        let mut spare = CellSet::EMPTY;
        for cell in self.clues() {
            if self.is_spare(lane, cell).await {
                spare.insert(cell);
            }
        }
        spare
    }

    /// Whether the other clues make `clue` a hidden single or, with `naked`, a naked one.
    #[inline(always)]
    pub fn is_single(&self, clue: Cell, naked: bool) -> bool {
        self.singles.force(clue, self.digit(clue), naked)
    }
}
