//! One fresh try at a hard or rare grade, discarded as cheaply as can be if it misses.

use super::fresh_try::{ClueSource, fresh_try};
use super::{Attempt, Carver, NewPuzzle};
use crate::engines::classic::grade::Screen;
use crate::vocabulary::Fit;

/// A try that is graded only if it passes `screen`.
pub async fn screened_try(carver: &mut Carver<'_>, screen: Screen) -> Attempt {
    let (lane, spec, worker) = (carver.lane, carver.spec, carver.worker);
    if let Some(draft) = fresh_try(carver, ClueSource::Method).await
        && spec.clues.is_none_or(|clues| clues == draft.count())
        && !(screen.is_above_intersections() && lane.solves_without_guessing(draft.board()).await)
        && worker.passes(&draft.puzzle(), screen)?
    {
        let Fit::Met(grade) = carver.assess(&draft).await? else { return Ok(None) };
        return Ok(Some(NewPuzzle { puzzle: draft.puzzle(), grade }));
    }
    worker.count_misses(1);
    Ok(None)
}
