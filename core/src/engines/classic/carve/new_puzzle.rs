//! A finished puzzle, and the grading that is left to do on it.

use super::WorkerState;
use crate::runtime::Stopped;
use crate::vocabulary::{Grade, Puzzle, Request};

/// A puzzle that meets its order, with its grade if the order asked about that.
#[derive(Clone, Copy, Debug)]
pub struct NewPuzzle {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its grade, as far as that was worked out.
    pub grade: Option<Grade>,
}

/// How a try ends: with a puzzle that meets the order, with none, or by a stop.
pub type Attempt = Result<Option<NewPuzzle>, Stopped>;

/// Grades those puzzles whose making did not already find all that `request` asks for. Returns how
/// many are complete: all of them, or those before the one that was stopped.
pub fn complete_grades<'m>(
    puzzles: impl IntoIterator<Item = &'m mut NewPuzzle>,
    request: Option<Request>,
    worker: &WorkerState<'_>,
) -> usize {
    let complete = |new: &mut NewPuzzle| {
        let lacks = |it: &Request| new.grade.is_none_or(|grade| it.path && grade.effort.is_none());
        if let Some(request) = request.filter(lacks) {
            new.grade = worker.grade(&new.puzzle, &request).ok()?;
        }
        Some(())
    };
    puzzles.into_iter().map_while(complete).count()
}
