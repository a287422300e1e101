//! A hunt for volume: all workers share its walks, and every new hit is handed on.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;

use hashbrown::HashSet;

use super::expand::{Expander, Hit, RoundResult, WorkItem};
use super::walks::{Turn, Walks};
use super::{Best, Family, Target};
use crate::engines::classic::canon::{KeySet, key};
use crate::engines::classic::carve::{Spec, WorkerState, complete_grades};
use crate::runtime::{Stop, Stopped, Workers};
use crate::vocabulary::{Puzzle, Request, Scale};

/// What one kept key costs, with its share of the table.
const BYTES_A_KEPT_KEY: usize = 36;

/// All that decides which puzzles a hunt finds, besides those that it is given.
#[derive(Clone, Copy, Debug)]
pub struct HuntPlan {
    pub target: Target,
    pub seed: u64,
    /// How many hits are wanted, unless there is no end.
    pub count: Option<u64>,
    /// About the most bytes that the frontiers and the kept keys take.
    pub memory: usize,
    /// How many walks there are, each for one family. Without a number, one walk has them all.
    pub families: Option<NonZeroUsize>,
    pub scale: Scale,
}

/// A search for many puzzles of one rare kind.
pub struct Hunter<'a, W> {
    plan: HuntPlan,
    grading: Option<Request>,
    workers: &'a W,
    stop: &'a Stop,
    misses: &'a AtomicU64,
    walks: Walks,
    /// The puzzles that were handed on or given. These are exact, and never forgotten.
    kept: KeySet,
    /// What trimming the user's puzzles has found already.
    early: Vec<Hit>,
}

impl<'a, W: Workers> Hunter<'a, W> {
    /// `grading` is what to find out about each hit, and `misses` counts the other puzzles that the
    /// hunt looks at.
    pub fn new(
        plan: HuntPlan,
        grading: Option<Request>,
        workers: &'a W,
        stop: &'a Stop,
        misses: &'a AtomicU64,
    ) -> Self {
        let (walks, kept, early) = (Walks::new(&plan), KeySet::new(), Vec::new());
        Self { plan, grading, workers, stop, misses, walks, kept, early }
    }

    /// Whether the puzzles that were found or given leave too little of the memory to search in.
    pub fn is_full(&self) -> bool {
        self.memory_left() <= self.plan.memory / 16
    }

    /// What the kept keys leave of the memory, or a sixteenth for the round that fills it.
    fn memory_left(&self) -> usize {
        let memory = self.plan.memory;
        memory.saturating_sub(self.kept.len() * BYTES_A_KEPT_KEY).max(memory / 16)
    }

    /// Starts from these puzzles too. None that is equivalent to one of them will be handed on.
    pub fn give(&mut self, puzzles: &[(Puzzle, Family)]) {
        for (puzzle, _) in puzzles {
            self.kept.insert(key(puzzle));
        }
        let (turns, mut early) = (self.walks.start_from(puzzles), std::mem::take(&mut self.early));
        self.round(&turns, |hits, _| early.extend(hits));
        self.early = early;
    }

    /// Hunts until it has its count, the stop is raised or the memory is full. `take` gets the
    /// puzzles that are neither found nor given before, in an order that no thread count changes,
    /// and the best puzzle that was looked at along with them.
    pub fn run(&mut self, mut take: impl FnMut(Vec<Hit>, Option<Best>)) {
        take(std::mem::take(&mut self.early), None);
        while !self.stop.is_raised() && !self.is_full() {
            let turns = self.walks.next_round(self.plan.target);
            if turns.is_empty() {
                return;
            }
            self.round(&turns, &mut take);
        }
    }

    fn round(&mut self, turns: &[Turn], mut take: impl FnMut(Vec<Hit>, Option<Best>)) {
        let Self { plan: HuntPlan { target, scale, .. }, grading, misses, .. } = *self;
        let (walks, kept, stop) = (&self.walks.all, &self.kept, &self.stop.child());
        let fresh = &Spec::default();
        let new_worker = || {
            let state = WorkerState::new(scale, stop, misses);
            move |(&Turn { walk, salt, .. }, items)| -> Result<_, Stopped> {
                let (worker, frontier) = (&state, &walks[walk].search.frontier);
                let mut result =
                    Expander { worker, target, fresh, frontier, kept, salt }.run(items)?;
                result.hits.retain(|hit| !kept.contains(&hit.key));
                worker.count_misses(result.to_queue.len().saturating_sub(result.hits.len()));
                complete_grades(result.hits.iter_mut().map(|hit| &mut hit.new), grading, worker);
                stop.check().map(|()| (walk, result))
            }
        };
        let jobs = turns.iter().flat_map(|turn| {
            turn.items.chunks(job_size(target, &turn.items)).map(move |items| (turn, items))
        });
        let mut results = Vec::from_iter(walks.iter().map(|_| Vec::new()));
        let mut wanted = Vec::from_iter(walks.iter().map(|walk| walk.wanted));
        let mut handed_on = HashSet::new();
        let consume = |(walk, mut result): (usize, RoundResult)| {
            let new = result.hits.drain(..).filter(|hit| handed_on.insert(hit.key));
            let hits = Vec::from_iter(new.take(wanted[walk].try_into().unwrap_or(usize::MAX)));
            wanted[walk] -= hits.len() as u64;
            take(hits, result.best);
            results[walk].push(result);
            if wanted.iter().any(|&hits| hits > 0) { Ok(()) } else { Err(Stopped) }
        };
        // The rest of the round is given up once no walk wants more.
        let _ = self.workers.run(stop, jobs, new_worker, consume);

        let memory = self.memory_left() / results.len();
        for ((walk, results), wanted) in self.walks.all.iter_mut().zip(results).zip(wanted) {
            (walk.wanted, walk.search.frontier.memory) = (wanted, memory);
            walk.search.merge(&results);
        }
        for key in handed_on {
            self.kept.insert(key);
        }
    }
}

/// How many of one walk's `items` a worker takes at once.
fn job_size(target: Target, items: &[WorkItem]) -> usize {
    match (target, items.first()) {
        (Target::Rating(_), Some(WorkItem::Expand(_) | WorkItem::Deep(_))) => 1,
        (Target::Clues(_), Some(WorkItem::Expand(_))) => (items.len() / 16).clamp(4, 16),
        (Target::Backtracks(_), Some(WorkItem::Expand(_))) => 8,
        _ => 128,
    }
}
