//! Top down: visit the clues in a random order, and erase each one that uniqueness does not need.

use super::{Carver, Draft};

/// Erases until `stop_at` clues are left, the recipe's attempts are used up, or every clue has been
/// tried. A clue that had to stay once has to stay for good, so one visit to each is enough.
pub async fn erase(carver: &mut Carver<'_>, draft: &mut Draft, stop_at: Option<usize>) {
    let mut tour = carver.recipe.orbits.tour(draft.clues(), carver.stream);
    let mut attempts = carver.recipe.attempts.map_or(u32::MAX, u32::from);
    while let Some(orbit) = tour.next(stop_at.map(|clues| draft.count().saturating_sub(clues))) {
        attempts -= u32::from(!draft.erase(carver.lane, orbit).await);
        if attempts == 0 {
            break;
        }
    }
}

/// Brings a puzzle that was built bottom up to the recipe's clue count, or makes it minimal, if the
/// recipe asks for either.
pub async fn fit(carver: &mut Carver<'_>, draft: &mut Draft) {
    let stop_at = carver.recipe.stop_at();
    match stop_at {
        Some(clues) if clues >= draft.count() => {
            let mut tour = carver.recipe.orbits.tour(!draft.clues(), carver.stream);
            while let Some(orbit) = tour.next(Some(clues - draft.count())) {
                draft.put_back(orbit);
            }
        }
        None if !carver.recipe.minimal => {}
        _ => erase(carver, draft, stop_at).await,
    }
}
