//! A search over the clues themselves, for shapes that hardly any solved grid fits: a drawn
//! pattern, or a symmetry with few clues.
//!
//! It starts from clues with many solutions, and changes one orbit at a time. A change that leaves
//! fewer solutions is kept, and so, now and then, is one that leaves a few times more.

use super::{Carver, DraftPuzzle};
use crate::engines::classic::solve::Candidates;
use crate::vocabulary::{CellSet, DigitSet, Grid};

/// Solutions are not counted beyond this. Up there, fewer candidates stand in for fewer solutions,
/// which steers as well and costs far less.
const COUNT_CAP: u64 = 32;
/// How many changes are tried before a fresh grid is the better bet.
const CHANGES: usize = 6000;

/// Drops orbits from `draft`, or adds some, to leave exactly `clues`, and makes that unique.
pub async fn squeeze(
    carver: &mut Carver<'_>,
    draft: DraftPuzzle,
    clues: usize,
) -> Option<DraftPuzzle> {
    let mut tour = carver.spec.orbits.tour(draft.clues(), carver.stream);
    let mut kept = CellSet::EMPTY;
    while let Some(orbit) = tour.next(Some(clues - kept.len())) {
        kept |= orbit;
    }
    if kept.len() < clues {
        return None;
    }
    anneal(carver, draft.solution().only(kept)).await
}

/// Changes `grid`, which has a solution, until it has only one.
pub async fn anneal(carver: &mut Carver<'_>, mut grid: Grid) -> Option<DraftPuzzle> {
    let lane = carver.lane;
    let mut solutions = lane.count(&Candidates::of(&grid), COUNT_CAP).await;
    let mut candidates = usize::MAX;
    for _ in 0..CHANGES {
        if solutions == 1 {
            return Some(DraftPuzzle::new(lane.found_grid(0), grid.filled()));
        }
        let Some((changed, board)) = change(carver, &grid).await else { continue };
        if solutions == COUNT_CAP && board.total() > candidates.saturating_add(1) {
            continue;
        }
        // The highest of three draws lets a rise by a factor of f through one time in f cubed.
        let draw = (0..3).fold(0, |highest, _| carver.stream.below(256).max(highest)) as u64;
        let allowed = (solutions * 256 / (1 + draw)).min(COUNT_CAP);
        let count = lane.count(&board, (allowed + 1).min(COUNT_CAP)).await;
        if (1..=allowed).contains(&count) {
            (grid, solutions, candidates) = (changed, count, board.total());
        }
    }
    None
}

/// `grid` with new digits in one orbit, which may also have moved unless the spec has a pattern;
/// and what deduction leaves of it. `None` if deduction refutes it.
pub async fn change(carver: &mut Carver<'_>, grid: &Grid) -> Option<(Grid, Candidates)> {
    let (orbits, filled) = (carver.spec.orbits, grid.filled());
    let old = orbits.around(filled.random(carver.stream)?);
    let mut new = old;
    if carver.spec.pattern.is_none() && carver.stream.below(4) != 0 {
        let mut vacant = orbits.among(!filled).filter(|orbit| orbit.len() == old.len());
        new = vacant.nth(carver.stream.below(vacant.clone().count().max(1))).unwrap_or(old);
    }

    let mut changed = grid.only(filled - old);
    let mut board = carver.lane.deduce(Candidates::of(&changed)).await?;
    for cell in new {
        let digit = board.get(cell).random(carver.stream)?;
        changed.set(cell, Some(digit));
        board.set(cell, DigitSet::of(digit));
        board = carver.lane.deduce(board).await?;
    }
    (changed != *grid).then_some((changed, board))
}
