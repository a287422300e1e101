//! Solving, grading and explaining one puzzle after another.

use super::model::{Board, Model, split_sums};
use super::solve::{Found, Search};
use super::{check, grade};
use crate::engines::Solutions;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::path::{Explanation, Step};
use crate::vocabulary::{
    BySquare, Flaw, Grade, ProvenSudoku, Rating, Request, Rules, Sudoku, Sum, SymbolSet,
};

/// How many conflicts the SAT solver gets each time that the search is stuck. The two then take about
/// as long as each other.
const CONFLICTS_A_TURN: u64 = 500;

/// Works on puzzles of any kind. Keep one for each thread, since puzzles in a row often share a board.
#[derive(Default)]
pub struct GeneralEngine {
    board: Option<Board>,
    sums: Vec<Sum>,
}

impl GeneralEngine {
    fn model(&mut self, rules: &Rules) -> Model<'_> {
        let (others, sums) = split_sums(rules);
        self.sums = sums;
        self.board.take_if(|board| *board.rules() != others);
        Model::new(self.board.get_or_insert_with(|| Board::new(others)), &self.sums)
    }

    /// Counts the solutions of `grid` up to `limit`. Whether there is just one is known at any limit.
    pub fn solve(&mut self, grid: &Sudoku, limit: u64, stop: &Stop) -> Result<Solutions, Stopped> {
        let found = count(&self.model(grid.rules()), grid, limit.max(2), stop)?;
        let puzzle = match found.first {
            Some(solution) if found.count == 1 => {
                Ok(ProvenSudoku::proven(grid.clone(), solution.iter().copied()))
            }
            Some(_) => Err(Flaw::ManySolutions),
            None => Err(Flaw::NoSolution),
        };
        Ok(Solutions { count: found.count.min(limit), puzzle })
    }

    /// The grade of `puzzle`, or `None` if it rates above `up_to` or takes an avoided technique.
    pub fn grade(
        &mut self,
        puzzle: &ProvenSudoku,
        request: &Request,
        stop: &Stop,
    ) -> Result<Option<Grade>, Stopped> {
        let (model, clues) = (self.model(puzzle.clues().rules()), puzzle.clues().filled());
        grade::grade(&model, &puzzle.symbols(), clues, request, stop)
    }

    /// The very steps that grading takes, up to the first that rates above `up_to`.
    pub fn explain(
        &mut self,
        puzzle: &ProvenSudoku,
        up_to: Option<Rating>,
        stop: &Stop,
    ) -> Result<Explanation, Stopped> {
        let (model, clues) = (self.model(puzzle.clues().rules()), puzzle.clues().filled());
        grade::explain(&model, &puzzle.symbols(), clues, up_to, stop)
    }

    /// The easiest step in `puzzle`, whose blanks have only these `marks`. Those hold its solution.
    pub fn hint(
        &mut self,
        puzzle: &ProvenSudoku,
        marks: &BySquare<SymbolSet>,
        stop: &Stop,
    ) -> Result<Option<Step>, Stopped> {
        let model = self.model(puzzle.clues().rules());
        grade::hint(&model, &puzzle.symbols(), puzzle.clues().filled(), marks, stop)
    }
}

/// Counts the solutions of `grid` up to `limit`.
///
/// The search is far quicker on most puzzles, and the SAT solver on some, such as those whose only
/// contradiction lies where the search looks last. So they take turns while the search is stuck. Both
/// are exact, so the count does not depend on which finishes first.
fn count(model: &Model<'_>, grid: &Sudoku, limit: u64, stop: &Stop) -> Result<Found, Stopped> {
    let mut by_sat = None;
    let mut helper = || {
        by_sat.get_or_insert_with(|| check::Count::new(grid, limit, stop)).advance(CONFLICTS_A_TURN)
    };
    let found = Search::new(model, stop).helped_by(&mut helper).count(grid.clues(), limit)?;
    Ok(match by_sat {
        Some(by_sat) if found.gave_up => {
            Found { count: by_sat.solutions, first: by_sat.first, gave_up: false, ..found }
        }
        _ => found,
    })
}
