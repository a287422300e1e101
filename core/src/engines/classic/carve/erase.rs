//! Top down: visit the clues in a random order, and erase each one that uniqueness does not need.

use super::{Carver, DraftPuzzle, Outlook};
use crate::vocabulary::{CellSet, Symmetry};

/// Erases until `stop_at` clues are left, the spec's attempts are used up, or every clue has been
/// tried. A clue that had to stay once has to stay for good, so one visit to each is enough.
pub async fn erase(
    carver: &mut Carver<'_>,
    mut draft: DraftPuzzle,
    stop_at: Option<usize>,
) -> DraftPuzzle {
    let (lane, spec) = (carver.lane, carver.spec);
    let mut tour = spec.orbits.tour(draft.clues(), carver.stream);
    if spec.attempts.is_none() && spec.orbits.symmetry() == Symmetry::None {
        return lane.erase(draft, tour.into_firsts(), stop_at).await;
    }
    let mut attempts = spec.attempts.map_or(u32::MAX, u32::from);
    while let Some(orbit) = tour.next(stop_at.map(|clues| draft.count().saturating_sub(clues))) {
        let mut gone = CellSet::EMPTY;
        for cell in orbit {
            // `is_spare` spelled out, since a future for each cell costs a twentieth more.
            let is_spare = match draft.outlook(cell) {
                Outlook::Spare => true,
                Outlook::Needed => false,
                Outlook::Unclear => !draft.has_other_solution(lane, cell).await,
            };
            if !is_spare {
                draft.put_back(gone);
                attempts -= 1;
                break;
            }
            draft.blank(cell);
            gone.insert(cell);
        }
        if attempts == 0 {
            break;
        }
    }
    draft
}

/// Brings a puzzle that was built bottom up to the spec's clue count, or makes it minimal, if the
/// spec asks for either.
pub async fn adjust_clues(carver: &mut Carver<'_>, mut draft: DraftPuzzle) -> DraftPuzzle {
    let stop_at = carver.spec.stop_at();
    match stop_at {
        Some(clues) if clues >= draft.count() => {
            let mut tour = carver.spec.orbits.tour(!draft.clues(), carver.stream);
            while let Some(orbit) = tour.next(Some(clues - draft.count())) {
                draft.put_back(orbit);
            }
            draft
        }
        None if !carver.spec.minimal => draft,
        _ => erase(carver, draft, stop_at).await,
    }
}
