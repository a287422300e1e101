//! Solving, grading and explaining one puzzle after another.

use super::lanes::{Answer, Count, Found, Guesses, Lanes, Logic, Marks, Question};
use super::model::{Board, Model, Overlay, split};
use super::{check, grade};
use crate::engines::Solutions;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::path::{Explanation, Step};
use crate::vocabulary::{
    BySquare, Flaw, Grade, ProvenSudoku, Rating, Request, Rules, Sudoku, SymbolSet,
};

/// After so many dead ends with no solution among them, a search is stuck, and gives the SAT solver a turn.
const FIRST_PATIENCE: u64 = 20_000;
/// The SAT solver gets one conflict for so many dead ends. The two then take about as long as each other.
const DEAD_ENDS_A_CONFLICT: u64 = 40;

/// The dead ends that a search near a known solution may meet.
const NEARBY_PATIENCE: u64 = 2000;

/// Works on puzzles of any kind. Keep one for each thread, since puzzles in a row often share a board.
#[derive(Default)]
pub struct GeneralEngine {
    board: Option<Board>,
    overlay: Overlay,
    lanes: Option<Lanes>,
}

impl GeneralEngine {
    fn model(&mut self, rules: &Rules) -> Model<'_> {
        let (others, overlay) = split(rules);
        self.overlay = overlay;
        self.board.take_if(|board| *board.rules() != others);
        Model::new(self.board.get_or_insert_with(|| Board::new(others)), &self.overlay)
    }

    /// Counts the solutions of each of `grids` up to `limit`. Whether there is just one is known at any limit.
    /// They all have the same rules, and `watch` is told of one that takes long.
    pub fn solve_all(
        &mut self,
        grids: &[&Sudoku],
        limit: u64,
        stop: &Stop,
        watch: impl Fn(usize),
    ) -> Result<Vec<Solutions>, Stopped> {
        let mut lanes = self.lanes.take().unwrap_or_default();
        let mut counter = Counter {
            lanes: &mut lanes,
            model: self.model(grids[0].rules()),
            limit: limit.max(2),
            stop,
        };
        let mut all = Vec::with_capacity(grids.len());
        for (place, (&grid, mut found)) in
            grids.iter().zip(counter.search(grids, FIRST_PATIENCE)?).enumerate()
        {
            if found.0.gave_up {
                watch(place);
                found = counter.take_turns(grid)?;
            }
            let (Answer { count, .. }, solution) = found;
            let puzzle = match solution {
                Some(solution) if count == 1 => {
                    Ok(ProvenSudoku::proven(grid.clone(), solution.iter().copied()))
                }
                Some(_) => Err(Flaw::ManySolutions),
                None => Err(Flaw::NoSolution),
            };
            all.push(Solutions { count: count.min(limit), puzzle });
        }
        self.lanes = Some(lanes);
        Ok(all)
    }

    /// A solution of `grid` that is not the `known` one, if a short search near that finds any.
    pub fn other_solution(
        &mut self,
        grid: &Sudoku,
        known: &Sudoku,
        stop: &Stop,
    ) -> Result<Option<Sudoku>, Stopped> {
        let mut lanes = self.lanes.take().unwrap_or_default();
        let ask = |(), marks: &mut Marks, favourites: &mut Marks| {
            give_clues(grid, marks);
            known
                .clues()
                .for_each(|(square, it)| favourites[square.index()] = SymbolSet::of(it).bits());
            Question::count(2, NEARBY_PATIENCE, Guesses::Favourite)
        };
        let (_, last) =
            lanes.ask_each(&self.model(grid.rules()), Logic::Search, [()], ask, stop)?.remove(0);
        self.lanes = Some(lanes);
        Ok(last
            .map(|it| grid.with_cells(it.iter().copied().map(Some)))
            .filter(|it| it.values() != known.values()))
    }

    #[cfg(test)]
    pub fn solve(&mut self, grid: &Sudoku, limit: u64, stop: &Stop) -> Result<Solutions, Stopped> {
        Ok(self.solve_all(&[grid], limit, stop, |_| {})?.remove(0))
    }

    #[cfg(test)]
    pub fn on(lanes: Lanes) -> Self {
        Self { lanes: Some(lanes), ..Self::default() }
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

fn give_clues(grid: &Sudoku, marks: &mut Marks) {
    for (mark, &value) in marks.iter_mut().zip(grid.values()) {
        *mark &= if value == 0 { u16::MAX } else { 1 << (value - 1) };
    }
}

/// Counts the solutions of puzzles that have the rules of its model.
struct Counter<'a> {
    lanes: &'a mut Lanes,
    model: Model<'a>,
    limit: u64,
    stop: &'a Stop,
}

impl Counter<'_> {
    fn search(&mut self, grids: &[&Sudoku], patience: u64) -> Result<Vec<Found>, Stopped> {
        let ask = |grid: &&Sudoku, marks: &mut Marks, _: &mut Marks| {
            give_clues(grid, marks);
            Question::Count(Count {
                limit: self.limit,
                patience,
                guesses: Guesses::Lowest,
                is_shared: true,
            })
        };
        self.lanes.ask_each(&self.model, Logic::Search, grids, ask, self.stop)
    }

    /// The search is far quicker on most puzzles, and the SAT solver on some, such as those whose only
    /// contradiction lies where the search looks last. So they take ever longer turns. Both are exact, so the
    /// count does not depend on which finishes first.
    fn take_turns(&mut self, grid: &Sudoku) -> Result<Found, Stopped> {
        let mut by_sat = check::Count::new(grid, self.limit, self.stop);
        let mut patience = FIRST_PATIENCE;
        while !by_sat.advance(patience / DEAD_ENDS_A_CONFLICT)? {
            patience *= 2;
            let found = self.search(&[grid], patience)?.remove(0);
            if !found.0.gave_up {
                return Ok(found);
            }
        }
        Ok((Answer { count: by_sat.solutions, ..Answer::default() }, by_sat.first))
    }
}
