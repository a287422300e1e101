//! No search: erase only a clue that logic can put back, so that the solution stays unique by
//! construction. In particular four cells whose digits could swap are never all emptied.

use super::logic::Notes;
use super::{Depth, DraftPuzzle, Spec};
use crate::runtime::{Stream, tuned};
use crate::vocabulary::Cell;

/// Erases what logic can put straight back, which gives out in the low thirties. If fewer clues
/// than that are wanted, a second round lets the logic fill other cells on its way.
pub fn deduce(mut draft: DraftPuzzle, spec: &Spec, stream: &mut Stream) -> DraftPuzzle {
    for straight in [true, false] {
        let mut tour = spec.orbits.tour(draft.clues(), stream);
        while let Some(orbit) = tour.next(spec.stop_at().map(|clues| draft.count() - clues)) {
            for cell in orbit {
                let is_single = draft.is_single(cell, spec.depth >= Depth::Exclusion);
                draft.blank(cell);
                if !is_single && !tuned!(follows(&draft, cell, spec.depth, straight)) {
                    draft.put_back(orbit - draft.clues());
                    break;
                }
            }
        }
    }
    draft
}

/// Whether logic finds the digit of `blank`, which is no plain single; with `straight`, before it
/// fills any other cell.
#[inline(always)]
fn follows(draft: &DraftPuzzle, blank: Cell, depth: Depth, straight: bool) -> bool {
    if straight && depth < Depth::Intersections {
        return false;
    }
    let mut notes = Notes::of(draft);
    loop {
        let singles = notes.singles(depth >= Depth::Exclusion);
        if singles.contains(blank) {
            return true;
        } else if !straight && !singles.is_empty() {
            singles.into_iter().for_each(|cell| notes.place(cell, draft.digit(cell)));
        } else if depth < Depth::Intersections || !(notes.intersect() || notes.strip_sets()) {
            return false;
        }
    }
}
