//! The solutions of a puzzle that may have many, in an order that no CPU changes.

use super::Engine;
use super::classic::solve::dlx::Dlx;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Flaw, Sudoku};

/// How many open cases are split at once, to fill the lanes.
const CASES_AT_ONCE: usize = 16;

/// Some of the solutions: those that have the digits of a grid.
enum Case {
    Solved(Sudoku),
    /// It has two or more.
    Open(Sudoku),
}

impl Engine {
    /// The first solutions of `puzzle`, up to `limit`. They are always the same ones, in the same order.
    pub fn list_solutions(
        &mut self,
        puzzle: &Sudoku,
        limit: usize,
        stop: &Stop,
    ) -> Result<Vec<Sudoku>, Stopped> {
        if let Some(grid) = puzzle.classic() {
            return Ok(Dlx::new().list(grid, limit, stop)?.into_iter().map(Sudoku::from).collect());
        }
        let mut solutions = Vec::new();
        // The next case is the last.
        let mut waiting = self.cases(vec![puzzle.clone()], stop)?;
        while solutions.len() < limit {
            let most = (limit - solutions.len()).div_ceil(2).min(CASES_AT_ONCE);
            let mut narrower = Vec::new();
            for _ in 0..most {
                let Some(Case::Open(grid)) = waiting.pop_if(|it| matches!(it, Case::Open(_)))
                else {
                    break;
                };
                narrower.extend(with_first_blank_filled(&grid));
            }
            if !narrower.is_empty() {
                waiting.extend(self.cases(narrower, stop)?.into_iter().rev());
            } else if let Some(Case::Solved(solution)) = waiting.pop() {
                solutions.push(solution);
            } else {
                break;
            }
        }
        Ok(solutions)
    }

    /// The case of each of `grids` that has any solution.
    fn cases(&mut self, grids: Vec<Sudoku>, stop: &Stop) -> Result<Vec<Case>, Stopped> {
        let solved = self.solve_all(&grids, 2, stop)?;
        let cases = grids.into_iter().zip(solved).filter_map(|(grid, found)| match found.puzzle {
            Ok(proven) => Some(Case::Solved(proven.solution().clone())),
            Err(Flaw::ManySolutions) => Some(Case::Open(grid)),
            Err(Flaw::NoSolution) => None,
        });
        Ok(cases.collect())
    }
}

/// `grid` with each symbol in turn in its first blank.
fn with_first_blank_filled(grid: &Sudoku) -> impl Iterator<Item = Sudoku> {
    let mut cells = Vec::from_iter(grid.cells().iter().copied());
    let blank = cells.iter().position(Option::is_none).expect("it has several solutions");
    grid.kind().symbols().into_iter().map(move |symbol| {
        cells[blank] = Some(symbol);
        grid.with_cells(cells.iter().copied())
    })
}
