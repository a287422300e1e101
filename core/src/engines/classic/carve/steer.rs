//! From tries to a puzzle that meets its spec exactly.
//!
//! Fresh grids come first, since they are cheap and unbiased. [`Steering`] says what is done with
//! those that miss.

use super::fresh_try::{ClueSource, fresh_try};
use super::random_walk::{Move, random_walk};
use super::{Attempt, Carver, DraftPuzzle, Method, NewPuzzle, Spec, deduce, erase};
use crate::vocabulary::Fit;

/// How many fresh tries make a series. Annealing makes each of them dear, so it gets one. The
/// orders that are promised never to change depend on this number.
pub const FRESH_TRIES: usize = 64;

/// What is done with tries that miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Nothing: only fresh tries count.
    None,
    /// If the nearest of a series is too hard, clues are put back until it fits.
    Pad,
    /// The nearest of a series is the start of a random walk.
    Walk(Move),
    /// `Pad` if the nearest is too hard, and else `Walk`.
    PadOrWalk(Move),
    /// Each try that is too easy at its exact count is erased further and padded again.
    Harden,
    /// `Harden`, and if none comes to fit, the nearest walks at that count.
    HardenOrWalk,
}

/// A series of fresh tries, and the steering of those that miss. `None` if it all missed, and
/// another series is needed.
#[inline(always)]
pub async fn try_series(
    carver: &mut Carver<'_>,
    source: ClueSource,
    steering: Steering,
) -> Attempt {
    let mut nearest: Option<(DraftPuzzle, Fit)> = None;
    for _ in 0..if source == ClueSource::Method { FRESH_TRIES } else { 1 } {
        carver.worker.stop.check()?;
        let Some(draft) = fresh_try(carver, source).await else {
            carver.worker.count_misses(1);
            continue;
        };
        let fit = carver.assess(&draft).await?;
        if let Fit::Met(grade) = fit {
            return Ok(Some(NewPuzzle { puzzle: draft.puzzle(), grade }));
        }
        if let (Steering::Harden | Steering::HardenOrWalk, Fit::TooEasy(_)) = (steering, fit)
            && let Some(hardened) = Box::pin(harden(carver, &draft)).await?
        {
            return Ok(Some(hardened));
        }
        if nearest.as_ref().is_none_or(|nearest| fit.distance() < nearest.1.distance()) {
            nearest = Some((draft, fit));
        }
    }
    let Some((nearest, fit)) = nearest else { return Ok(None) };
    let step = match (steering, fit) {
        (Steering::Pad | Steering::PadOrWalk(_), Fit::TooHard(_)) => return pad(carver, nearest),
        (Steering::None | Steering::Pad | Steering::Harden, _) => return Ok(None),
        (Steering::Walk(step) | Steering::PadOrWalk(step), _) => step,
        (Steering::HardenOrWalk, _) => Move::Change,
    };
    Box::pin(random_walk(carver, nearest, fit, step)).await
}

/// For a draft that is too easy at its exact count: erases all that can go, and if that makes it
/// hard enough, puts back only clues that leave it so.
async fn harden(carver: &mut Carver<'_>, draft: &DraftPuzzle) -> Attempt {
    let erased = if carver.spec.method == Method::Deduce {
        deduce::deduce(draft.clone(), &Spec { clues: None, ..*carver.spec }, carver.stream)
    } else {
        erase::erase(carver, draft.clone(), None).await
    };
    if erased.count() == draft.count()
        || matches!(carver.spec.judge(&erased.puzzle(), carver.worker)?, Fit::TooEasy(_))
    {
        return Ok(None);
    }
    pad(carver, erased)
}

/// Puts back clues that do not make the draft too easy, until it fits the goal at the spec's
/// count, or at any count if the spec has none.
fn pad(carver: &mut Carver<'_>, mut draft: DraftPuzzle) -> Attempt {
    let clues = carver.spec.clues;
    let mut tour = carver.spec.orbits.tour(!draft.clues(), carver.stream);
    while let Some(orbit) = tour.next(clues.map(|clues| clues - draft.count())) {
        draft.put_back(orbit);
        let puzzle = draft.puzzle();
        match carver.spec.judge(&puzzle, carver.worker)? {
            Fit::TooEasy(_) => draft.take_out(orbit),
            Fit::Met(grade) if clues.is_none_or(|clues| clues == draft.count()) => {
                return Ok(Some(NewPuzzle { puzzle, grade }));
            }
            _ => {}
        }
    }
    Ok(None)
}
