//! A walk from puzzle to neighbouring puzzle, toward a rare spec.

use super::{Attempt, Carver, DraftPuzzle, NewPuzzle, anneal, erase};
use crate::vocabulary::Fit;

/// How a walk gets from a puzzle to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// One orbit changes, so the clue count stays.
    Change,
    /// An orbit may be added first, and the result is erased again.
    ChangeAndErase,
}

/// The walk ends after this many neighbours in a row that are no nearer.
const PATIENCE: usize = 200;
/// How many changes are tried to find one neighbour.
const CHANGES: usize = 400;

/// Steps to any neighbour that is no further from the spec, until one meets it.
pub async fn random_walk(
    carver: &mut Carver<'_>,
    mut here: DraftPuzzle,
    fit: Fit,
    step: Move,
) -> Attempt {
    let mut distance = fit.distance();
    let mut patience = PATIENCE;
    while patience > 0 {
        patience -= 1;
        carver.worker.stop.check()?;
        let Some(next) = neighbour(carver, &here, step).await else { break };
        let fit = carver.assess(&next).await?;
        if let Fit::Met(grade) = fit {
            return Ok(Some(NewPuzzle { puzzle: next.puzzle(), grade }));
        }
        if fit.distance() < distance {
            patience = PATIENCE;
        }
        if fit.distance() <= distance {
            (here, distance) = (next, fit.distance());
        }
    }
    Ok(None)
}

/// A unique puzzle that is one move from `here`.
async fn neighbour(carver: &mut Carver<'_>, here: &DraftPuzzle, step: Move) -> Option<DraftPuzzle> {
    let erases = step == Move::ChangeAndErase;
    let mut clues = here.clues();
    if erases && carver.stream.below(2) == 0 {
        clues |= carver.spec.orbits.around((!clues).random(carver.stream)?);
    }
    let grid = here.solution().only(clues);
    for _ in 0..CHANGES {
        if let Some((changed, board)) = anneal::change(carver, &grid).await
            && carver.lane.count(&board, 2).await == 1
        {
            let mut draft = DraftPuzzle::new(carver.lane.found_grid(0), changed.filled());
            if erases {
                draft = erase::erase(carver, draft, None).await;
            }
            return Some(draft);
        }
    }
    None
}
