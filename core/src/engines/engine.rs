//! The one door to both engines.

use std::collections::HashSet;

use super::classic::backtracks::backtracks;
use super::classic::canon::{self, Key};
use super::classic::grade::Rater;
use super::classic::solve::Solver;
use super::classic::solve::dlx::Dlx;
use super::general::make::NewSudoku;
use super::general::{self, GeneralEngine, check};
use super::order::{Order, OrderError, Plan, Trials};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::path::{Explanation, Position, Step};
use crate::vocabulary::{
    Cell, Coordinates, Disguise, Flaw, Grade, Grid, Kind, ProvenSudoku, Rating, Record, Relaxation,
    Request, Scale, Square, Sudoku, Transform,
};

/// Solves, grades, explains and makes puzzles of any kind, on the calling thread. It keeps its working memory
/// between them, so make one for each thread.
///
/// ```
/// use gridmill::{Engine, Entry, Position, Scale, Stop};
///
/// let (mut engine, stop) = (Engine::new(Scale::Se), &Stop::new());
/// let entry = Entry::parse("1.3..4.22.4..3.1", "puzzle", "4x4".parse()?)?;
/// let puzzle = engine.solve(&entry.grid, 2, stop)?.puzzle?;
/// let mut position = Position::new(puzzle.clues());
/// while let Some(step) = engine.hint(&puzzle, &position, stop)? {
///     position.take(&step);
/// }
/// assert_eq!(position.board(), *puzzle.solution());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    scale: Scale,
    solver: Solver,
    /// It is large, so it is made when it is first needed.
    rater: Option<Rater>,
    general: GeneralEngine,
}

/// What solving found out about one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many solutions it has, up to the limit that was asked for.
    pub count: u64,
    /// The puzzle with its solution, if it has exactly one. That is known whatever the limit was.
    pub puzzle: Result<ProvenSudoku, Flaw>,
}

/// Why a position has no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// This cell holds a wrong digit, or has lost the mark of the right one.
    #[error("there is a mistake in {0}")]
    Mistake(Coordinates),
    /// The position began with other clues or rules than the puzzle has.
    #[error("the position is that of another puzzle")]
    OtherPuzzle,
    /// The stop was raised.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Engine {
    /// An engine that rates classic puzzles on `scale`.
    pub fn new(scale: Scale) -> Self {
        let general = GeneralEngine::default();
        Self { scale, solver: Solver::new(), rater: None, general }
    }

    /// Counts the solutions of `puzzle`, up to `limit`.
    pub fn solve(
        &mut self,
        puzzle: &Sudoku,
        limit: u64,
        stop: &Stop,
    ) -> Result<Solutions, Stopped> {
        Ok(self.solve_all(&[puzzle], limit, stop)?.remove(0))
    }

    /// Counts the solutions of each of `puzzles`, up to `limit`. Those that have the same rules share the lanes
    /// of the CPU's vectors, so a few hundred at once are many times faster than one at a time.
    pub fn solve_all(
        &mut self,
        puzzles: &[impl AsRef<Sudoku>],
        limit: u64,
        stop: &Stop,
    ) -> Result<Vec<Solutions>, Stopped> {
        self.solve_watched(puzzles, limit, stop, |_| {})
    }

    /// [`Engine::solve_all`], which tells `watch` of the puzzles among which it works next.
    #[doc(hidden)]
    pub fn solve_watched<T: AsRef<Sudoku>>(
        &mut self,
        puzzles: &[T],
        limit: u64,
        stop: &Stop,
        watch: impl Fn(&[T]),
    ) -> Result<Vec<Solutions>, Stopped> {
        watch(puzzles);
        let mut all =
            self.solve_classic(&Vec::from_iter(puzzles.iter().map(T::as_ref)), limit, stop)?;
        let mut others = Vec::from_iter(
            (0..puzzles.len()).filter(|&it| puzzles[it].as_ref().classic().is_none()),
        );
        let rules = |place: usize| puzzles[place].as_ref().rules();
        others.sort_by_key(|&place| rules(place).kind());
        for alike in others.chunk_by(|&a, &b| rules(a) == rules(b)) {
            watch(&puzzles[alike[0]..=alike[alike.len() - 1]]);
            let grids = Vec::from_iter(alike.iter().map(|&place| puzzles[place].as_ref()));
            let solved = self
                .general
                .solve_all(&grids, limit, stop, |it| watch(&puzzles[alike[it]..][..1]))?;
            alike.iter().zip(solved).for_each(|(&place, solutions)| all[place] = solutions);
        }
        Ok(all)
    }

    /// Solves the classic ones among `puzzles`. The places of the others are still to be filled.
    fn solve_classic(
        &mut self,
        puzzles: &[&Sudoku],
        limit: u64,
        stop: &Stop,
    ) -> Result<Vec<Solutions>, Stopped> {
        let unsolved = |_| Solutions { count: 0, puzzle: Err(Flaw::NoSolution) };
        let mut all = Vec::from_iter(puzzles.iter().map(unsolved));
        let grids =
            puzzles.iter().enumerate().filter_map(|(place, it)| Some((place, it.classic()?)));
        self.solver.solve_each(
            grids,
            limit,
            stop,
            #[inline(always)]
            |place, count, puzzle| {
                let solutions = &mut all[place];
                solutions.count = count;
                match puzzle {
                    // What is there is an error, which needs no dropping. That spares a copy of both grids.
                    Ok(puzzle) => std::mem::forget(std::mem::replace(
                        &mut solutions.puzzle,
                        Ok(puzzle.into()),
                    )),
                    Err(flaw) => solutions.puzzle = Err(flaw),
                }
            },
        )?;
        Ok(all)
    }

    /// The puzzle of `record`, if it has exactly one solution.
    #[doc(hidden)]
    pub fn prove(&mut self, record: &Record, stop: &Stop) -> Result<Option<ProvenSudoku>, Stopped> {
        match record.proven() {
            Some(puzzle) => Ok(Some(puzzle.clone())),
            None => Ok(self.solve(&record.puzzle, 2, stop)?.puzzle.ok()),
        }
    }

    /// The grade of `puzzle`, or `None` if it rates above the request's bound or takes an avoided technique.
    pub fn grade(
        &mut self,
        puzzle: &ProvenSudoku,
        request: &Request,
        stop: &Stop,
    ) -> Result<Option<Grade>, Stopped> {
        match puzzle.classic() {
            Some(classic) => self.rater().grade_with(&classic, request, stop),
            None => self.general.grade(puzzle, request, stop),
        }
    }

    /// The very steps that grading takes, up to the first that rates above `up_to`.
    pub fn explain(
        &mut self,
        puzzle: &ProvenSudoku,
        up_to: Option<Rating>,
        stop: &Stop,
    ) -> Result<Explanation, Stopped> {
        match puzzle.classic() {
            Some(classic) => self.rater().explain(&classic, up_to, stop),
            None => self.general.explain(puzzle, up_to, stop),
        }
    }

    /// The easiest step from `position`, with its own pencil marks, or `None` if it is solved.
    pub fn hint(
        &mut self,
        puzzle: &ProvenSudoku,
        position: &Position,
        stop: &Stop,
    ) -> Result<Option<Step>, HintError> {
        if !position.is_of(puzzle.clues()) {
            return Err(HintError::OtherPuzzle);
        }
        if let Some(cell) = position.mistake(puzzle.solution()) {
            return Err(HintError::Mistake(cell));
        }
        // True digits are as good as clues, and leave the solution the only one.
        let rest = ProvenSudoku::proven(position.board(), puzzle.symbols().iter().copied());
        Ok(match rest.classic() {
            Some(classic) => self.rater().hint(&classic, position.marks(), stop)?,
            None => self.general.hint(&rest, position.marks(), stop)?,
        })
    }

    /// The puzzles of `order`, which are those that a `Factory` makes on all cores. They are fewer than
    /// its count if no more exist.
    pub fn make(order: Order, stop: &Stop) -> Result<Vec<ProvenSudoku>, OrderError> {
        let plan = Plan::unless_stopped(order, stop)?;
        let mut maker = plan.maker(None, stop);
        let mut boards = HashSet::new();
        let mut keys = HashSet::new();
        let mut is_new = |puzzle: &ProvenSudoku| {
            if plan.can_repeat() {
                boards.insert(puzzle.clues().clone())
            } else {
                !plan.can_collide() || keys.insert(key(puzzle))
            }
        };
        let firsts = maker(plan.ids(), 0);
        let puzzle_of = |(id, first): (u64, NewSudoku)| {
            let retries = (1..=Plan::most_repeats(id)).map_while(|it| maker(id..id + 1, it).pop());
            [first].into_iter().chain(retries).map(|new| new.puzzle).find(&mut is_new)
        };
        let puzzles = plan.ids().zip(firsts).map_while(puzzle_of).collect();
        stop.check()?;
        Ok(puzzles)
    }

    /// One gentle puzzle of `kind` to show its rules by, unless none comes readily. It is always the same.
    #[doc(hidden)]
    pub fn example(kind: Kind) -> Option<ProvenSudoku> {
        Trials { stop: &Stop::new() }.example(kind)
    }

    /// The scale on which it rates puzzles of `kind`.
    pub fn scale_for(&self, kind: Kind) -> Scale {
        if kind.is_classic() { self.scale } else { Scale::Se }
    }

    /// How hard each of `puzzles` is for a search. Only a classic one has such a number.
    #[doc(hidden)]
    pub fn backtracks<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a ProvenSudoku>,
        stop: &Stop,
    ) -> Result<Vec<Option<u32>>, Stopped> {
        let classic = Vec::from_iter(puzzles.map(ProvenSudoku::classic));
        let mut counts =
            backtracks(self.solver.engine(), stop, classic.iter().flatten())?.into_iter();
        Ok(classic.iter().map(|it| it.and_then(|_| counts.next())).collect())
    }

    fn rater(&mut self) -> &mut Rater {
        self.rater.get_or_insert_with(|| Rater::new(self.scale))
    }
}

/// The key that equivalent puzzles share. Its [`Key::grid`] is shared by all puzzles whose solutions are
/// equivalent as plain grids, whatever their rules.
pub fn key(puzzle: &ProvenSudoku) -> Key {
    match puzzle.classic() {
        Some(classic) => canon::key(&classic),
        None => general::canon::key(puzzle),
    }
}

/// The text that `puzzle` shares with all equivalent ones. Only a classic puzzle has one.
#[inline]
pub fn canonical_form(puzzle: &ProvenSudoku) -> Option<Grid> {
    puzzle.classic().map(|classic| canon::canonical(&classic))
}

/// A random puzzle that is equivalent to `puzzle`.
pub fn disguised(puzzle: &ProvenSudoku, stream: &mut Stream) -> ProvenSudoku {
    match puzzle.classic() {
        Some(classic) => Transform::random(stream).apply_to_puzzle(&classic).into(),
        None => Disguise::random(puzzle.kind(), stream).apply(puzzle),
    }
}

/// A second opinion, which shares no search with an [`Engine`]: Dancing Links for a classic puzzle, and a SAT
/// solver for any other.
#[derive(Default)]
pub struct Checker {
    dlx: Dlx,
    /// It only suggests second solutions, each of which is then held against the rules.
    suggester: GeneralEngine,
}

impl Checker {
    /// `grid` with its only solution; or else none of its solutions, or two.
    pub fn prove(
        &mut self,
        grid: &Sudoku,
        stop: &Stop,
    ) -> Result<Result<ProvenSudoku, Vec<Sudoku>>, Stopped> {
        if let Some(classic) = grid.classic() {
            let found = self.dlx.search(classic, 2, stop)?;
            let both = |_| found.first.into_iter().chain(found.second).map(Sudoku::from).collect();
            return Ok(found.puzzle(classic).map(ProvenSudoku::from).map_err(both));
        }
        let solutions = check::solutions(grid, 2, stop)?;
        let [only] = &solutions[..] else { return Ok(Err(solutions)) };
        Ok(Ok(ProvenSudoku::proven(grid.clone(), only.clues().map(|(_, symbol)| symbol))))
    }

    /// Whether `puzzle` has more solutions without the clue on `square`.
    pub fn needs_clue(
        &mut self,
        puzzle: &ProvenSudoku,
        square: Square,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        if let Some(classic) = puzzle.clues().classic() {
            return self.dlx.needs_clue(classic, Cell::new(square.index()), stop);
        }
        let mut cells = puzzle.clues().cells();
        cells[square] = None;
        self.has_more(&puzzle.clues().with_cells(cells.iter().copied()), puzzle.solution(), stop)
    }

    /// Whether `puzzle` has more solutions under this `relaxation` of its rules.
    pub fn needs_rule(
        &mut self,
        puzzle: &ProvenSudoku,
        relaxation: Relaxation,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        self.has_more(&relaxation.apply(puzzle.clues()), &relaxation.apply(puzzle.solution()), stop)
    }

    /// Whether `grid` has a solution beside the `known` one. With very few clues a SAT solver can take hours to find
    /// any, where a search that starts from the known one does not.
    fn has_more(&mut self, grid: &Sudoku, known: &Sudoku, stop: &Stop) -> Result<bool, Stopped> {
        if grid.classic().is_none()
            && let Some(other) = self.suggester.other_solution(grid, known, stop)?
            && grid.clues().all(|(square, clue)| other.get(square) == Some(clue))
            && other.clash().is_none()
        {
            return Ok(true);
        }
        Ok(self.prove(grid, stop)?.is_err())
    }
}
