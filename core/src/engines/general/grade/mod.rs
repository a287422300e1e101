//! Grading by human technique, under any rules.
//!
//! The loop is the classic rater's: go down the `ladder`, take the first step that is found, and start
//! again. The classic techniques keep their ratings, and those of the variants stand between them.

mod chains;
mod explain;
mod finding;
mod ladder;
mod patterns;
mod position;

use finding::{Candidate, Effect, Evidence, Finding};
pub use ladder::{HIGHEST_PATTERN, steps_of};
use ladder::{Ladder, Rung};
use position::Position;

use super::model::Model;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::path::{Explanation, Step};
use crate::vocabulary::{
    BySquare, Grade, GradeSoFar, Rating, Request, SquareSet, Symbol, SymbolSet,
};

/// The grade of the puzzle that has `solution` and clues on `givens`, or `None` if it rates above the
/// request's bound or takes an avoided technique.
pub fn grade(
    model: &Model<'_>,
    solution: &BySquare<Symbol>,
    givens: SquareSet,
    request: &Request,
    stop: &Stop,
) -> Result<Option<Grade>, Stopped> {
    solve(Position::new(model, solution, givens), request, stop, |_, _| {})
}

/// The very steps that grading takes, up to the first that rates above `up_to`.
pub fn explain(
    model: &Model<'_>,
    solution: &BySquare<Symbol>,
    givens: SquareSet,
    up_to: Option<Rating>,
    stop: &Stop,
) -> Result<Explanation, Stopped> {
    let (request, mut steps) = (Request { up_to, path: true, ..Request::default() }, Vec::new());
    let note = |position: &Position<'_>, step: &_| steps.push(explain::step(position, step));
    let grade = solve(Position::new(model, solution, givens), &request, stop, note)?;
    Ok(Explanation { steps, grade })
}

/// The easiest step from the board that has `solution` on `filled`, and whose blanks have only these `marks`.
pub fn hint(
    model: &Model<'_>,
    solution: &BySquare<Symbol>,
    filled: SquareSet,
    marks: &BySquare<SymbolSet>,
    stop: &Stop,
) -> Result<Option<Step>, Stopped> {
    let mut position = Position::within(model, solution, filled, marks.clone());
    if position.is_solved() {
        return Ok(None);
    }
    let step = Ladder::new(model.board, Rating::MAX).step(&mut position, stop)?;
    Ok(step.map(|step| explain::step(&position, &step)))
}

fn solve(
    mut position: Position<'_>,
    request: &Request,
    stop: &Stop,
    mut note: impl FnMut(&Position<'_>, &(Rung, Finding)),
) -> Result<Option<Grade>, Stopped> {
    let ladder = Ladder::new(position.board, request.up_to.unwrap_or(Rating::MAX));
    let mut so_far = GradeSoFar::default();
    while !position.is_solved() {
        let step = ladder.step(&mut position, stop)?;
        let Some(step) = step.filter(|(rung, _)| !request.avoid.contains(rung.technique)) else {
            return Ok(None);
        };
        note(&position, &step);
        let (rung, Finding { effect, .. }) = step;
        so_far.add(rung.technique, rung.rating, matches!(effect, Effect::Place(_)));
        position.apply(&effect);
    }
    Ok(Some(so_far.finish(request.path)))
}

/// How far logic has come.
pub struct Deduced {
    /// The squares that it has not filled.
    pub blanks: SquareSet,
    /// What each square may hold.
    pub marks: BySquare<SymbolSet>,
    /// None of its steps rates higher.
    pub highest: Rating,
}

impl Deduced {
    /// How many candidates its blanks have.
    pub fn candidates(&self) -> usize {
        self.blanks.iter().map(|square| self.marks[square].len()).sum()
    }
}

/// Takes the steps that `request` allows from the clues on `givens`, until none is left. No step assumes that
/// there is only one solution, so every solution has what is filled.
pub fn deduce(
    model: &Model<'_>,
    solution: &BySquare<Symbol>,
    givens: SquareSet,
    request: &Request,
    stop: &Stop,
) -> Result<Deduced, Stopped> {
    let (marks, highest) = Ladder::for_proofs(model.board, request).opening(model);
    let start = Deduced { blanks: SquareSet::first(marks.len()), marks, highest };
    deduce_on(model, solution, givens, start, request, stop)
}

/// Goes on from what was deduced `so_far`, with some more rules or clues.
pub fn deduce_on(
    model: &Model<'_>,
    solution: &BySquare<Symbol>,
    givens: SquareSet,
    so_far: Deduced,
    request: &Request,
    stop: &Stop,
) -> Result<Deduced, Stopped> {
    let ladder = Ladder::for_proofs(model.board, request);
    let Deduced { blanks, marks, mut highest } = so_far;
    let filled = givens | (SquareSet::first(marks.len()) - blanks);
    let mut position = Position::within(model, solution, filled, marks);
    while !position.is_solved()
        && let Some((rung, finding)) = ladder.step(&mut position, stop)?
    {
        position.apply(&finding.effect);
        highest = highest.max(rung.rating);
    }
    let marks = model.board.sheet.squares().map(|square| position.possible(square)).collect();
    Ok(Deduced { blanks: position.blanks, marks, highest })
}
