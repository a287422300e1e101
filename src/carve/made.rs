//! A finished puzzle, and the grading that is left to do on it.

use super::Shop;
use crate::board::Puzzle;
use crate::grade::{Grade, Request};
use crate::stop::Stopped;

/// A puzzle that meets its recipe, with its grade if the recipe asked about that.
#[derive(Clone, Copy, Debug)]
pub struct Made {
    pub puzzle: Puzzle,
    pub grade: Option<Grade>,
}

/// Grades those puzzles whose making did not already find all that `request` asks for.
pub fn complete_grades<'m>(
    made: impl IntoIterator<Item = &'m mut Made>,
    request: Option<Request>,
    shop: Shop<'_>,
) -> Result<(), Stopped> {
    let Some(request) = request else { return Ok(()) };
    let lacks =
        |made: &&mut Made| made.grade.is_none_or(|grade| request.path && grade.effort.is_none());
    let lacking: Vec<_> = made.into_iter().filter(lacks).collect();
    let puzzles: Vec<_> = lacking.iter().map(|made| made.puzzle).collect();
    let grades = shop.rater.borrow_mut().grade_all(&puzzles, &request, shop.stop)?;
    lacking.into_iter().zip(grades).for_each(|(made, grade)| made.grade = grade);
    Ok(())
}
