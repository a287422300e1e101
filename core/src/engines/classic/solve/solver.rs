//! Solving and counting for users of the library.

use super::LaneEngine;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Flaw, Grid, Puzzle};

/// Solves grids and counts their solutions. Keep one for each thread.
///
/// It works on many grids at once, one in each lane of the CPU's vectors, so
/// [`solve_all`](Self::solve_all) on a few hundred is many times faster than one at a time.
///
/// ```
/// use gridmill::{Flaw, Grid, Solver};
///
/// let clues = "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7....";
/// let mut solver = Solver::new();
/// let puzzle = solver.prove(&clues.parse()?)?;
/// assert_eq!(puzzle.solution().clue_count(), 81);
/// assert_eq!(solver.prove(&Grid::EMPTY), Err(Flaw::ManySolutions));
/// assert_eq!(solver.count(&Grid::EMPTY, 1000), 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(super) engine: LaneEngine,
}

/// What the solver found out about one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    count: u64,
    puzzle: Result<Puzzle, Flaw>,
}

impl Answer {
    /// How many solutions the grid has, capped at the limit that was asked for.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The grid with its solution, if it has exactly one. That is known whatever the limit was.
    #[inline]
    pub fn puzzle(&self) -> Result<Puzzle, Flaw> {
        self.puzzle
    }
}

impl Solver {
    /// A solver on the vector path in use.
    pub fn new() -> Self {
        Self { engine: LaneEngine::new() }
    }

    /// The answer for each grid, with its solutions counted up to `limit`.
    pub fn solve_all(
        &mut self,
        grids: &[Grid],
        limit: u64,
        stop: &Stop,
    ) -> Result<Vec<Answer>, Stopped> {
        let mut answers = vec![Answer { count: 0, puzzle: Err(Flaw::NoSolution) }; grids.len()];
        self.solve_each(grids.iter().enumerate(), limit, stop, |place, count, puzzle| {
            answers[place] = Answer { count, puzzle };
        })?;
        Ok(answers)
    }

    /// Gives `take` the number of each of `grids`, its count of solutions and its puzzle, in any order.
    #[inline(always)]
    pub(crate) fn solve_each<'g>(
        &mut self,
        grids: impl Iterator<Item = (usize, &'g Grid)>,
        limit: u64,
        stop: &Stop,
        mut take: impl FnMut(usize, u64, Result<Puzzle, Flaw>),
    ) -> Result<(), Stopped> {
        self.engine.run(
            stop,
            grids,
            // Two solutions are looked for even under a lower limit, to tell one from many.
            |lane, (number, grid)| async move {
                (number, grid, lane, lane.count_grid(grid, limit.max(2)).await)
            },
            |_, (number, grid, lane, count)| match count {
                0 => take(number, 0, Err(Flaw::NoSolution)),
                1 => take(number, count.min(limit), Ok(Puzzle::proven(*grid, lane.found_grid(0)))),
                _ => take(number, count.min(limit), Err(Flaw::ManySolutions)),
            },
        )
    }

    /// The grid with its solution, if it has exactly one.
    pub fn prove(&mut self, grid: &Grid) -> Result<Puzzle, Flaw> {
        self.solve_one(grid, 2).puzzle
    }

    /// How many solutions the grid has, up to `limit`.
    pub fn count(&mut self, grid: &Grid, limit: u64) -> u64 {
        self.solve_one(grid, limit).count
    }

    /// Its lanes, for other work between its batches.
    pub(crate) fn engine(&self) -> &LaneEngine {
        &self.engine
    }

    fn solve_one(&mut self, grid: &Grid, limit: u64) -> Answer {
        self.solve_all(&[*grid], limit, &Stop::new()).expect("nobody else holds the flag")[0]
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
