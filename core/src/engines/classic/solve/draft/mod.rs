//! A puzzle in the making: a solved grid, and which of its cells are clues.

mod singles;
mod trades;

use self::singles::Singles;
use self::trades::Trades;
use super::search::{Branching, Search};
use super::{Candidates, Lane};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle};

/// Some cells of a solved grid, with tables that make erasing one of them cheap.
///
/// It is only a pointer, which keeps small the tasks that hold one, and so cheap to start.
#[derive(Clone)]
pub struct DraftPuzzle(Box<Tables>);

#[derive(Clone)]
struct Tables {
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

impl DraftPuzzle {
    /// Every cell of `solution` as a clue.
    pub fn full(solution: Grid) -> Self {
        Self(tuned!(Box::new(Tables {
            board: Candidates::of(&solution),
            solution,
            count: 81,
            singles: Singles::FULL,
            trades: Trades::of(&solution),
        })))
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
        self.0.singles.clues()
    }

    pub fn count(&self) -> usize {
        self.0.count
    }

    pub fn solution(&self) -> &Grid {
        &self.0.solution
    }

    pub fn board(&self) -> &Candidates {
        &self.0.board
    }

    pub fn grid(&self) -> Grid {
        self.0.solution.only(self.clues())
    }

    /// The caller has kept the solution unique.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::proven(self.grid(), self.0.solution)
    }

    /// The solution's digit in `cell`.
    #[inline(always)]
    pub fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.0.solution.values()[cell.index()] - 1))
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
            self.0.count += 1;
            self.0.board.set(cell, DigitSet::of(self.digit(cell)));
        }
    }

    /// The same as `take_out`, for one cell.
    #[inline(always)]
    pub fn blank(&mut self, cell: Cell) {
        self.toggle(cell);
        self.0.count -= 1;
        self.0.board.set(cell, DigitSet::ALL);
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let digit = self.digit(cell);
        self.0.singles.toggle(cell, digit);
        self.0.trades.toggle(cell, digit);
    }

    /// A clue can go if no solution differs from the known one there. That is a yes or a no, so the
    /// shortcuts that answer most cases without a search change nothing but the speed.
    #[inline(always)]
    pub fn outlook(&self, clue: Cell) -> Outlook {
        if self.is_single(clue, true) {
            Outlook::Spare
        } else if self.0.trades.only_stopped_by(clue, self.digit(clue)) {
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
        tuned!(self.seek_other_solution(&mut lane.own(), clue));
        async move { lane.ending().await == 1 }
    }

    /// Starts the search that answers the same question.
    #[inline(always)]
    pub(super) fn seek_other_solution(&self, search: &mut Search, clue: Cell) {
        search.start(&self.0.board, 1, Branching::Hasty);
        search.stack[0].set(clue, self.0.singles.unseen_digits(clue));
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
        self.0.singles.force(clue, self.digit(clue), naked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::fill::Fill;
    use crate::engines::classic::solve::LaneEngine;
    use crate::runtime::{Stop, Stream};

    /// Whether `clue` is a hidden and a naked single, by their definitions.
    fn singles(draft: &DraftPuzzle, clue: Cell) -> [bool; 2] {
        let rest = draft.solution().only(draft.clues() - CellSet::of(clue));
        let fits = |cell: Cell, digit| {
            rest.get(cell).is_none()
                && cell.peers().into_iter().all(|it| rest.get(it) != Some(digit))
        };
        let spots =
            |cells: CellSet| cells.into_iter().filter(|&it| fits(it, draft.digit(clue))).count();
        let hidden = clue.houses().iter().any(|house| spots(house.cells()) == 1);
        [hidden, Digit::all().filter(|&digit| fits(clue, digit)).count() == 1]
    }

    #[test]
    fn every_shortcut_agrees_with_a_search() {
        let task = async |lane, seed| {
            let mut stream = Stream::new(&[seed]);
            let mut draft = DraftPuzzle::full(Fill::default().grid(lane, &mut stream).await);
            let (mut cells, mut trades) = (Vec::from_iter(Cell::all()), 0);
            stream.shuffle(&mut cells);
            for cell in cells {
                let [hidden, naked] = singles(&draft, cell);
                assert_eq!(draft.is_single(cell, false), hidden);
                assert_eq!(draft.is_single(cell, true), hidden || naked);
                let is_spare = draft.is_spare(lane, cell).await;
                trades += usize::from(matches!(draft.outlook(cell), Outlook::Needed));
                draft.blank(cell);
                assert_eq!(lane.count_grid(&draft.grid(), 2).await == 1, is_spare);
                if !is_spare {
                    draft.put_back(CellSet::of(cell));
                }
            }
            trades
        };
        let trades = LaneEngine::new().map(&Stop::new(), 0..100, task).unwrap();
        assert!(trades.iter().sum::<usize>() > 1000, "trades settle about 12 clues of a puzzle");
    }
}
