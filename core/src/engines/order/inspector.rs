//! Whether a puzzle meets an order, whichever search found it.

use super::Plan;
use super::options::Symmetries;
use crate::engines::classic::backtracks::backtracks;
use crate::engines::classic::carve::WorkerState;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Cell, Fit, Puzzle, Symmetry};

/// Holds puzzles against a plan on one thread.
pub struct Inspector<'a> {
    plan: &'a Plan,
    worker: WorkerState<'a>,
}

impl<'a> Inspector<'a> {
    pub fn new(plan: &'a Plan, stop: &'a Stop) -> Self {
        Self { plan, worker: WorkerState::new(plan.scale(), stop, &plan.misses) }
    }

    /// Whether `puzzle` has the clues and the difficulty that the order asks of `id`. What the id
    /// draws at random is left open, since another search may draw otherwise.
    pub fn admits(&self, id: u64, puzzle: &Puzzle) -> Result<bool, Stopped> {
        let (order, spec, clues) = (&self.plan.order, self.plan.first_spec(id), puzzle.clues());
        let holds = |symmetry: &Symmetry| symmetry.holds_for(clues);
        let is_symmetric = order.symmetry.is_none_or(|wanted| match wanted {
            Symmetries::One(symmetry) => holds(&symmetry),
            Symmetries::Random => {
                Symmetry::ALL.iter().filter(|&&it| it != Symmetry::None).any(holds)
            }
        });
        let is_drawn = spec.pattern.is_none_or(|cells| {
            Cell::all().all(|cell| cells.contains(cell) == clues.get(cell).is_some())
        });
        let is_counted = order.clues.as_ref().is_none_or(|it| it.contains(&clues.clue_count()));
        if let Some(band) = spec.backtracks
            && !band.contains(backtracks(&self.worker.engine, self.worker.stop, [puzzle])?[0])
        {
            return Ok(false);
        }
        Ok(is_symmetric
            && is_drawn
            && is_counted
            && matches!(spec.judge(puzzle, &self.worker)?, Fit::Met(_)))
    }
}
