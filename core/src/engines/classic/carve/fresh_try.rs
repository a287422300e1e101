//! One try at a puzzle, from a fresh grid.

use super::{Carver, DraftPuzzle, Method, anneal, deduce, erase, reveal, scatter};
use crate::vocabulary::{Cell, CellSet, House};

/// How a fresh try gets its clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueSource {
    /// By the spec's method.
    Method,
    /// By that method, and then by annealing down to this count, which it hardly ever reaches.
    Squeeze(usize),
    /// By annealing on these cells.
    Pattern(CellSet),
}

/// A unique puzzle with the spec's symmetry or pattern. It aims at the clue count and at being
/// minimal, and may miss both.
#[inline(always)]
pub async fn fresh_try(carver: &mut Carver<'_>, source: ClueSource) -> Option<DraftPuzzle> {
    let spec = carver.spec;
    if let ClueSource::Pattern(cells) = source {
        let masked = spec.fill.grid(carver.lane, carver.stream).await.only(cells);
        return Box::pin(anneal::anneal(carver, masked)).await;
    }
    let mut draft = match spec.method {
        Method::Erase => {
            let draft = carver.solved_grid().await;
            erase::erase(carver, draft, spec.stop_at()).await
        }
        Method::Reveal => Box::pin(reveal::reveal(carver)).await,
        Method::Scatter => Box::pin(scatter::scatter(carver)).await?,
        Method::Deduce => {
            return Some(deduce::deduce(carver.solved_grid().await, spec, carver.stream));
        }
    };
    if spec.method != Method::Erase {
        draft = Box::pin(erase::adjust_clues(carver, draft)).await;
    }
    if spec.balanced && spec.clues.is_none() && !spec.minimal {
        fill_gaps(carver, &mut draft);
    }
    match source {
        ClueSource::Squeeze(clues) if draft.count() != clues => {
            Box::pin(anneal::squeeze(carver, draft, clues)).await
        }
        _ => Some(draft),
    }
}

/// Gives a clue back to each house and each digit that has none, which is cheaper than another try.
fn fill_gaps(carver: &mut Carver<'_>, draft: &mut DraftPuzzle) {
    let mut digits = [CellSet::EMPTY; 9];
    Cell::all().for_each(|cell| digits[draft.digit(cell).index()].insert(cell));
    for cells in House::all().map(House::cells).chain(digits) {
        if (cells & draft.clues()).is_empty()
            && let Some(cell) = cells.random(carver.stream)
        {
            draft.put_back(carver.spec.orbits.around(cell));
        }
    }
}
