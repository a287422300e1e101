//! A puzzle in the making: a solved grid, and which of its cells are clues.

use super::trades::{DigitTrades, LineTrades};
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle};
use crate::solve::{Candidates, Lane};

/// Some cells of a solved grid, with tables that make erasing one of them cheap.
#[derive(Clone)]
pub struct Draft {
    /// The clues, as the engine takes them.
    board: Candidates,
    solution: Grid,
    clues: CellSet,
    count: usize,
    /// For each house, the digits that are clues in it.
    given: [DigitSet; 27],
    /// For each digit, the cells of the boxes, the rows and the columns where it is a clue.
    covered: [[CellSet; 3]; 9],
    digit_trades: DigitTrades,
    line_trades: LineTrades,
}

impl Draft {
    /// Every cell of `solution` as a clue.
    pub fn full(solution: Grid) -> Self {
        let (given, covered) = ([DigitSet::ALL; 27], [[CellSet::ALL; 3]; 9]);
        Self {
            board: Candidates::of(&solution),
            solution,
            clues: CellSet::ALL,
            count: 81,
            given,
            covered,
            digit_trades: DigitTrades::of(&solution),
            line_trades: LineTrades::of(&solution),
        }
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
        self.clues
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
        self.solution.only(self.clues)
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
        cells.into_iter().for_each(|cell| self.blank(cell));
    }

    /// Makes clues of `cells`, which are all blank.
    #[inline]
    pub fn put_back(&mut self, cells: CellSet) {
        for cell in cells {
            self.toggle(cell);
            self.count += 1;
            self.board.set(cell, DigitSet::of(self.digit(cell)));
        }
    }

    #[inline(always)]
    fn blank(&mut self, cell: Cell) {
        self.toggle(cell);
        self.count -= 1;
        self.board.set(cell, DigitSet::ALL);
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let digit = self.digit(cell);
        self.clues ^= CellSet::of(cell);
        self.digit_trades.toggle(cell.row(), digit);
        self.line_trades.toggle(cell);
        for (kind, house) in cell.houses().iter().enumerate() {
            self.given[house.index()] ^= DigitSet::of(digit);
            self.covered[digit.index()][kind] ^= house.cells();
        }
    }

    /// Erases the clues of `orbit` if the solution stays unique, and says whether it did.
    ///
    /// A clue can go if no solution differs from the known one there. That is a yes or a no, so the
    /// shortcuts that answer most cases without a search change nothing but the speed.
    #[inline]
    pub async fn erase(&mut self, lane: Lane<'_>, orbit: CellSet) -> bool {
        for cell in orbit {
            let is_single = self.is_hidden_single(cell) | self.is_naked_single(cell);
            self.blank(cell);
            if is_single {
                continue;
            }
            let can_trade = self.digit_trades.is_free(cell.row(), self.digit(cell))
                | self.line_trades.is_free(cell);
            if can_trade || self.has_other_solution(lane, cell).await {
                self.put_back(orbit - self.clues);
                return false;
            }
        }
        true
    }

    /// The clues that could each be erased on their own.
    pub async fn spare_clues(&mut self, lane: Lane<'_>) -> CellSet {
        let mut spare = CellSet::EMPTY;
        for cell in self.clues {
            if self.erase(lane, CellSet::of(cell)).await {
                self.put_back(CellSet::of(cell));
                spare.insert(cell);
            }
        }
        spare
    }

    #[inline]
    fn has_other_solution<'e>(
        &mut self,
        lane: Lane<'e>,
        blank: Cell,
    ) -> impl Future<Output = bool> + use<'e> {
        self.board.set(blank, self.rivals(blank));
        let search = lane.is_solvable(&self.board);
        self.board.set(blank, DigitSet::ALL);
        search
    }

    /// The wrong digits that no other clue keeps out of a cell.
    #[inline(always)]
    fn rivals(&self, cell: Cell) -> DigitSet {
        let [a, b, c] = cell.houses();
        !(self.given[a.index()]
            | self.given[b.index()]
            | self.given[c.index()]
            | DigitSet::of(self.digit(cell)))
    }

    /// Whether the other clues leave a cell one digit.
    #[inline(always)]
    pub fn is_naked_single(&self, cell: Cell) -> bool {
        self.rivals(cell).is_empty()
    }

    /// Whether the other clues leave the digit of `clue` no other spot in one of its houses.
    #[inline(always)]
    pub fn is_hidden_single(&self, clue: Cell) -> bool {
        let [boxes, rows, columns] = self.covered[self.digit(clue).index()];
        let [a, b, c] = clue.houses();
        let (a, b, c) = (a.cells(), b.cells(), c.cells());
        let spots = !((boxes ^ a) | (rows ^ b) | (columns ^ c) | self.clues);
        (spots & a).is_empty() | (spots & b).is_empty() | (spots & c).is_empty()
    }
}
