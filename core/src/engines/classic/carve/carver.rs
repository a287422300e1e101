//! The state in which one puzzle is made.

use super::{DraftPuzzle, Spec, WorkerState};
use crate::engines::classic::solve::Lane;
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::Fit;

/// The means to make one puzzle: a lane, and the stream that decides everything about it.
pub struct Carver<'a> {
    pub lane: Lane<'a>,
    pub stream: &'a mut Stream,
    pub spec: &'a Spec,
    pub worker: &'a WorkerState<'a>,
}

impl Carver<'_> {
    #[inline(always)]
    pub(super) async fn solved_grid(&mut self) -> DraftPuzzle {
        DraftPuzzle::full(self.spec.fill.grid(self.lane, self.stream).await)
    }

    /// Checks `draft`, whose symmetry or pattern is right, against the rest of the spec.
    pub(super) async fn assess(&self, draft: &DraftPuzzle) -> Result<Fit, Stopped> {
        let mut errors = self.spec.clues.map_or(0, |clues| 2 * clues.abs_diff(draft.count()));
        if self.spec.minimal && errors == 0 {
            errors = draft.spare_clues(self.lane).await.len();
        }
        let fit = match &self.spec.goal {
            _ if errors > 0 => Fit::WrongClues(errors as u32),
            // An ungraded order need not build the puzzle.
            None if !self.spec.balanced => Fit::Met(None),
            _ => self.spec.judge(&draft.puzzle(), self.worker)?,
        };
        if !matches!(fit, Fit::Met(_)) {
            self.worker.count_misses(1);
        }
        Ok(fit)
    }
}
