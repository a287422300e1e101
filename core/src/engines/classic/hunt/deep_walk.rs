//! A short walk from nothing toward the highest ratings, with no rater.
//!
//! It starts from puzzles with a planted [tridagon](super::tridagon), and climbs by how long that endures. It
//! passes through puzzles that are not minimal. A puzzle's *core* is its clues with all the singles filled in. The
//! core is just as hard, but it can spare other clues, so it has neighbours that the minimal puzzle has not.

use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::swaps::swaps;
use super::tridagon::{self, Endurance};
use crate::engines::classic::carve::{DraftPuzzle, WorkerState};
use crate::engines::classic::solve::{Candidates, Lane};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{Cell, CellSet, Grid, Puzzle, Transform};

/// How many puzzles are planted at a time, until one endures at all.
const PLANTED: usize = 12_000;
/// How many puzzles a round expands.
const WIDTH: usize = 6;
/// How often the core of each is erased again.
const ERASINGS: usize = 4;
/// What a puzzle gains by each round that it comes later, so that the walk leaves a hill that it has searched.
const FRESHNESS: u32 = 8;
/// What a puzzle gains if no earlier one had its core.
const NOVELTY: u32 = 500;

/// A puzzle that waits for its turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    priority: u32,
    puzzle: Puzzle,
    core: Puzzle,
}

struct DeepWalk<'a> {
    worker: &'a WorkerState<'a>,
    stream: Stream,
    round: u32,
    waiting: BinaryHeap<Waiting>,
    met: HashSet<Grid>,
    cores: HashMap<Grid, Option<Endurance>>,
    best: Option<Summit>,
}

/// The puzzle in which the tridagon has endured the longest so far.
#[derive(Clone, Copy)]
struct Summit {
    puzzle: Puzzle,
    endurance: Endurance,
    round: u32,
}

/// The best puzzle of the walk that `word` names, in a random disguise. It is minimal.
pub fn deep_walk(word: u64, worker: &WorkerState<'_>) -> Result<Puzzle, Stopped> {
    let mut walk = DeepWalk {
        worker,
        stream: Stream::new(&[word]),
        round: 0,
        waiting: BinaryHeap::new(),
        met: HashSet::new(),
        cores: HashMap::new(),
        best: None,
    };
    loop {
        let new = if walk.waiting.is_empty() { walk.plant()? } else { walk.expand()? };
        walk.take_in(new)?;
        if let Some(best) = walk.best
            && walk.round >= best.round + patience(best.endurance)
        {
            return Ok(Transform::random(&mut walk.stream).apply_to_puzzle(&best.puzzle));
        }
        walk.round += 1;
    }
}

/// How many rounds a walk goes on without a new best. Most starts lead nowhere, and are soon given up.
fn patience(best: Endurance) -> u32 {
    if best == Endurance::UNBROKEN { 0 } else { 10 + 4 * best.standing.min(32) }
}

/// Where an endurance stands in the queue. A smaller board is a little nearer to the hardest puzzles.
fn promise(endurance: Endurance) -> u32 {
    60 * endurance.standing + endurance.candidates_gone
}

impl DeepWalk<'_> {
    fn plant(&mut self) -> Result<Vec<Puzzle>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let words = (0..PLANTED).map(|_| self.stream.word());
        let task = async |lane, word| tridagon::planted(lane, &mut Stream::new(&[word])).await;
        Ok(engine.map(stop, words, task)?.into_iter().flatten().collect())
    }

    /// The minimal puzzles next to the best that are waiting.
    fn expand(&mut self) -> Result<Vec<Puzzle>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let parents = Vec::from_iter(std::iter::from_fn(|| self.waiting.pop()).take(WIDTH));
        // Three times in four, a clue is swapped in the core, with all that it has around the tridagon.
        let form = async |lane, (parent, word): (&Waiting, u64)| {
            if word % 4 == 0 {
                return parent.puzzle;
            }
            erased(lane, &parent.core, !tridagon::boxes(), word).await
        };
        let forms = engine.map(stop, parents.iter().map(|it| (it, self.stream.word())), form)?;
        let outs =
            forms.iter().flat_map(|it| it.clues().filled().into_iter().map(move |out| (it, out)));
        let swapped = async |lane, (puzzle, out)| {
            if DraftPuzzle::of(puzzle).is_spare(lane, out).await {
                return Vec::new();
            }
            swaps(lane, puzzle, out, CellSet::ALL).await
        };
        let mut found = engine.map(stop, outs, swapped)?.concat();
        found.extend(parents.iter().flat_map(|parent| [parent.core; ERASINGS]));
        let minimal = async |lane, (puzzle, word)| erased(lane, puzzle, CellSet::ALL, word).await;
        engine.map(stop, found.iter().map(|it| (it, self.stream.word())), minimal)
    }

    /// Measures the new ones among `puzzles`, and lets those wait that endure at all.
    fn take_in(&mut self, mut puzzles: Vec<Puzzle>) -> Result<(), Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        puzzles.retain(|puzzle| self.met.insert(*puzzle.clues()));
        self.worker.count_misses(puzzles.len());
        let cores = engine.map(stop, &puzzles, core)?;
        let mut new_cores = HashSet::new();
        let unknown = cores.iter().map(|core| *core.clues());
        let unknown = unknown.filter(|it| !self.cores.contains_key(it) && new_cores.insert(*it));
        let measured = async |lane, core: Grid| (core, tridagon::endurance(lane, &core).await);
        let measures = engine.map(stop, unknown, measured)?;
        self.cores.extend(measures);

        for (puzzle, core) in puzzles.into_iter().zip(cores) {
            let Some(endurance) = self.cores[core.clues()] else { continue };
            if self.best.is_none_or(|best| promise(endurance) > promise(best.endurance)) {
                self.best = Some(Summit { puzzle, endurance, round: self.round });
            }
            let novelty = if new_cores.remove(core.clues()) { NOVELTY } else { 0 };
            let priority = promise(endurance) + novelty + FRESHNESS * self.round;
            self.waiting.push(Waiting { priority, puzzle, core });
        }
        Ok(())
    }
}

/// `puzzle` without its spare clues among `cells`. Those away from the tridagon go first, in the order that
/// `word` names.
async fn erased(lane: Lane<'_>, puzzle: &Puzzle, cells: CellSet, word: u64) -> Puzzle {
    let mut order = Vec::from_iter(puzzle.clues().filled() & cells);
    Stream::new(&[word]).shuffle(&mut order);
    let near = tridagon::boxes();
    order.sort_by_key(|&cell| !near.contains(cell));
    lane.erase(DraftPuzzle::of(puzzle), order, None).await.puzzle()
}

/// `puzzle` with the digits that singles, pointing and claiming add to it.
async fn core(lane: Lane<'_>, puzzle: &Puzzle) -> Puzzle {
    let board = lane.deduce(Candidates::of(puzzle.clues())).await.expect("it has a solution");
    let placed = Cell::all().filter(|&cell| board.get(cell).len() == 1);
    Puzzle::proven(puzzle.solution().only(placed.collect()), *puzzle.solution())
}
