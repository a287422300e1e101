//! Bottom up: while there are two solutions, reveal a cell in which they differ.

use super::{Carver, DraftPuzzle};
use crate::engines::classic::solve::{Candidates, DigitOrder};
use crate::vocabulary::{CellSet, DigitSet, Transform};

/// How many random clues it starts from. So few are hardly ever spare in the end.
const FIRST_CLUES: usize = 8;

pub async fn reveal(carver: &mut Carver<'_>) -> DraftPuzzle {
    let mut draft = carver.solved_grid().await;
    let mut tour = carver.spec.orbits.tour(CellSet::ALL, carver.stream);
    let mut clues = CellSet::EMPTY;
    while let Some(orbit) = tour.next(None).filter(|_| clues.len() < FIRST_CLUES) {
        clues |= orbit;
    }
    draft.take_out(!clues);
    until_unique(carver, &mut draft).await;
    draft
}

/// Adds clues until the draft's own solution is the only one. The search goes in reading order, which
/// would draw the clues to one corner, so it sees the puzzle in disguise.
pub async fn until_unique(carver: &mut Carver<'_>, draft: &mut DraftPuzzle) {
    let (disguise, order) = (Transform::random(carver.stream), DigitOrder::random(carver.stream));
    let (known, undo) = (disguise.apply(draft.solution()), disguise.inverse());
    let mut board = Candidates::of(&disguise.apply(&draft.grid()));
    while let Some(other) = carver.lane.first_other(&board, order, &known).await {
        let cell = undo.apply(&other).differences(draft.solution()).random(carver.stream);
        let orbit = carver.spec.orbits.around(cell.expect("the solutions differ"));
        draft.put_back(orbit);
        for shown in orbit.into_iter().map(|cell| undo.source(cell)) {
            board.set(shown, known.get(shown).map_or(DigitSet::ALL, DigitSet::of));
        }
    }
}
