//! The rounds of a best-first search: what each is to do, and how its results are taken in.

use super::expand::{Expander, Hit, RoundResult, WorkItem};
use super::frontier::Frontier;
use super::{Best, Target};
use crate::engines::classic::canon::KeySet;
use crate::engines::classic::carve::{Attempt, DraftPuzzle, NewPuzzle, Spec, WorkerState};
use crate::runtime::Stream;
use crate::vocabulary::{Fit, Rating};

/// The memory of a hunt for one puzzle.
const MEMORY_ALONE: usize = 8 << 20;
/// Its fresh puzzles, and those expanded in each round: just enough to fill the lanes.
const FRESH_ALONE: usize = 32;
const WIDTH_ALONE: usize = 2;

pub struct BestFirst {
    pub frontier: Frontier,
    stream: Stream,
    /// How many fresh puzzles it starts from, and starts again from if the frontier runs dry.
    fresh: usize,
    /// Until it has come to this rating, deep walks bring it more starts.
    deep_aim: Option<Rating>,
}

impl BestFirst {
    pub fn new(seed: u64, memory: usize, fresh: usize, deep_aim: Option<Rating>) -> Self {
        Self { frontier: Frontier::new(memory), stream: Stream::new(&[seed]), fresh, deep_aim }
    }

    /// The work of a round that expands up to `width` puzzles.
    pub fn items(&mut self, width: usize) -> Vec<WorkItem> {
        let mut items: Vec<_> =
            std::iter::from_fn(|| self.frontier.pop()).take(width).map(WorkItem::Expand).collect();
        // A walk that starts from one puzzle is one family, and takes no more.
        if self.deep_aim.is_some() && (self.fresh > 1 || items.is_empty()) {
            let walks = width.min(self.fresh);
            items.extend((0..walks).map(|_| WorkItem::Deep(self.stream.word())));
        }
        if items.is_empty() {
            items.extend((0..self.fresh).map(|_| WorkItem::Fresh(self.stream.word())));
        }
        items
    }

    pub fn salt(&mut self) -> u64 {
        self.stream.word()
    }

    /// Makes all later draws depend on `word` too.
    pub fn stir(&mut self, word: u64) {
        self.stream = Stream::new(&[self.stream.word(), word]);
    }

    /// Queues the new puzzles among a round's results, taken in order.
    pub fn merge(&mut self, results: &[RoundResult]) {
        let best = results.iter().filter_map(|result| result.best).max();
        self.deep_aim.take_if(|&mut aim| best >= Some(Best::Rating(aim)));
        for (key, queued) in results.iter().flat_map(|result| &result.to_queue) {
            if self.frontier.meet(key) {
                self.frontier.push(*queued);
            }
        }
        for key in results.iter().flat_map(|result| &result.passed) {
            self.frontier.meet(key);
        }
    }
}

/// One puzzle that meets `spec`, from a search of its own that starts from fresh grids. `None` if
/// it has looked at `patience` puzzles in vain.
pub fn hunt_one(
    seed: u64,
    target: Target,
    spec: &Spec,
    mut patience: usize,
    worker: &WorkerState<'_>,
) -> Attempt {
    let fresh = &Spec { clues: None, minimal: false, balanced: false, goal: None, ..*spec };
    let has_spare = async |lane, puzzle| {
        spec.minimal && !DraftPuzzle::of(&puzzle).spare_clues(lane).await.is_empty()
    };
    let mut search = BestFirst::new(seed, MEMORY_ALONE, FRESH_ALONE, target.deep_aim(Some(1)));
    let kept = &KeySet::new();
    while patience > 0 {
        let (items, salt) = (search.items(WIDTH_ALONE), search.salt());
        let result = Expander { worker, target, fresh, frontier: &search.frontier, kept, salt }
            .run(&items)?;
        for &Hit { new: NewPuzzle { puzzle, .. }, .. } in &result.hits {
            if let Fit::Met(grade) = spec.judge(&puzzle, worker)?
                && !worker.engine.map(worker.stop, [puzzle], has_spare)?[0]
            {
                return Ok(Some(NewPuzzle { puzzle, grade }));
            }
        }
        worker.count_misses(result.to_queue.len());
        patience = patience.saturating_sub(result.to_queue.len());
        search.merge(&[result]);
    }
    Ok(None)
}
