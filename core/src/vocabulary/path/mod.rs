//! How a puzzle of any kind is solved.

mod game;
mod part;
mod position;
mod step;

use std::cmp::Reverse;

pub use game::{Game, MoveVerdict};
use itertools::Itertools;
pub use part::{Part, Role};
pub use position::Position;
pub use step::{Candidate, Character, Claim, Link, Step};

use super::Grade;

/// How a puzzle is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The puzzle's grade, unless the steps end early because the next would be too hard.
    pub grade: Option<Grade>,
}

impl Explanation {
    /// The place of the first step that has the top rating.
    pub fn hardest(&self) -> Option<usize> {
        self.steps.iter().position_min_by_key(|step| Reverse(step.rating))
    }
}
