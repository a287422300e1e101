//! The rater, as users of the library see it.

use super::ladder::{self, Rung};
use super::searches::Searches;
use super::solve_loop::{find_step, solve};
use super::{Explanation, Screen, Step};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    BySquare, Grade, Puzzle, Rating, Request, Scale, Square, Symbol, SymbolSet,
};

/// Grades and explains puzzles. It keeps its working memory between them, so make one for each
/// thread.
///
/// ```
/// use gridmill::{Rater, Scale, Solver, Technique};
///
/// let clues = "....8..64...9......27...5...8.45.3..3.1...4.........2..4.....3..156.2...7...9...8";
/// let puzzle = Solver::new().prove(&clues.parse()?)?;
/// let grade = Rater::new(Scale::Se).grade(&puzzle);
/// assert_eq!(grade.rating.to_string(), "7.3");
/// assert_eq!(grade.technique, Some(Technique::ForcingChain));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rater {
    scale: Scale,
    ladder: Vec<(Rung, Rating)>,
    searches: Box<Searches>,
}

impl Rater {
    /// A rater for this scale.
    pub fn new(scale: Scale) -> Self {
        Self { scale, ladder: ladder::of(scale), searches: Box::new(Searches::new()) }
    }

    /// Its scale.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The whole grade of `puzzle`, with its techniques and effort.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Grade {
        let request = Request { path: true, ..Request::default() };
        let grade = self.grade_with(puzzle, &request, &Stop::new());
        grade.ok().flatten().expect("nothing bounds or stops the work")
    }

    /// The grade of `puzzle`, or `None` if it rates above `up_to` or takes an avoided technique.
    pub fn grade_with(
        &mut self,
        puzzle: &Puzzle,
        request: &Request,
        stop: &Stop,
    ) -> Result<Option<Grade>, Stopped> {
        solve(&self.ladder, &mut self.searches, puzzle, request, stop, None)
    }

    /// Whether `screen` finds `puzzle` worth grading.
    pub(crate) fn passes(
        &mut self,
        puzzle: &Puzzle,
        screen: Screen,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        screen.passes(&self.ladder, &mut self.searches, puzzle, stop)
    }

    /// [`Rater::grade_with`] for each of `puzzles`.
    pub fn grade_all(
        &mut self,
        puzzles: &[Puzzle],
        request: &Request,
        stop: &Stop,
    ) -> Result<Vec<Option<Grade>>, Stopped> {
        puzzles.iter().map(|puzzle| self.grade_with(puzzle, request, stop)).collect()
    }

    /// The steps that solve `puzzle`, with its grade. They are the very steps that grading takes.
    /// If the next step would rate above `up_to`, they end there and the grade is `None`.
    ///
    /// ```
    /// use gridmill::{Rater, Scale, Solver, Stop};
    ///
    /// let clues = "....8..64...9......27...5...8.45.3..3.1...4.........2..4.....3..156.2...7...9...8";
    /// let puzzle = Solver::new().prove(&clues.parse()?)?;
    /// let explanation = Rater::new(Scale::Se).explain(&puzzle, None, &Stop::new())?;
    /// let hint = &explanation.steps[0];
    /// assert!(hint.to_string().ends_with("Place 3 in r8c5."));
    /// assert_eq!(hint.placement.unwrap().to_string(), "r8c5=3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        up_to: Option<Rating>,
        stop: &Stop,
    ) -> Result<Explanation, Stopped> {
        let (request, mut steps) =
            (Request { up_to, path: true, ..Request::default() }, Vec::new());
        let grade =
            solve(&self.ladder, &mut self.searches, puzzle, &request, stop, Some(&mut steps))?;
        Ok(Explanation { steps, grade })
    }

    /// The easiest step in `puzzle`, whose blanks have only these `marks`. Those hold its solution.
    pub(crate) fn hint(
        &mut self,
        puzzle: &Puzzle,
        marks: &BySquare<SymbolSet>,
        stop: &Stop,
    ) -> Result<Option<Step>, Stopped> {
        let searches = &mut self.searches;
        searches.begin(puzzle);
        for candidate in Vec::from_iter(searches.marks().all().iter()) {
            let symbols = marks[Square::new(candidate.cell.index())];
            if !symbols.contains(Symbol::from_index(candidate.digit.index())) {
                searches.remove(candidate);
            }
        }
        if searches.is_solved()
            || !find_step(searches, &self.ladder, Rating::ZERO, Rating::MAX, stop)?
        {
            return Ok(None);
        }
        searches.explain(stop).map(Some)
    }
}
