//! What one puzzle must be.

use std::num::NonZeroU32;

use super::{Depth, Method, Orbits, WorkerState};
use crate::engines::classic::fill::Fill;
use crate::runtime::Stopped;
use crate::vocabulary::{Band, CellSet, Fit, Goal, Puzzle};

/// Everything that one puzzle must be. The plan has checked that the parts fit together. The
/// default is any minimal puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spec {
    pub fill: Fill,
    pub method: Method,
    pub attempts: Option<NonZeroU32>,
    pub depth: Depth,
    pub orbits: &'static Orbits,
    pub pattern: Option<CellSet>,
    /// Exactly this many, or as many as the method leaves.
    pub clues: Option<usize>,
    pub minimal: bool,
    pub balanced: bool,
    pub goal: Option<Goal>,
    pub backtracks: Option<Band<u32>>,
}

impl Spec {
    /// How `puzzle` stands to the balance and the goal. Without a goal, nothing is graded.
    pub fn judge(&self, puzzle: &Puzzle, worker: &WorkerState<'_>) -> Result<Fit, Stopped> {
        if let errors @ 1.. = if self.balanced { puzzle.clues().imbalance() } else { 0 } {
            return Ok(Fit::WrongClues(errors as u32));
        }
        let Some(goal) = &self.goal else { return Ok(Fit::Met(None)) };
        Ok(goal.weigh(worker.grade(puzzle, &goal.request())?))
    }

    /// Whether it asks for more than a method can aim at: a grade, or an exact count of clues of
    /// which none is spare.
    pub fn is_choosy(&self) -> bool {
        self.goal.is_some() || self.minimal && self.clues.is_some()
    }

    /// The count at which erasing stops. A minimal puzzle cannot stop early, so it may miss.
    pub(super) fn stop_at(&self) -> Option<usize> {
        self.clues.filter(|_| !self.minimal)
    }
}
