//! Unrelated puzzles with a given number of backtracks: one short walk for each.
//!
//! The puzzles that are hardest for a search have their clues *scattered*: few of them share a triad, which is
//! the three cells that a box shares with a line. So a walk starts from the hardest of some puzzles that were
//! erased toward that, and moves a clue only to where it shares one with a single clue at most.
//!
//! Counting backtracks and finding neighbours are different kinds of search, which cannot share the lanes. So
//! the walks of a batch go in step. None of them depends on another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::by_backtracks::merit;
use super::swaps::swaps;
use crate::engines::classic::backtracks::{backtracks, rough_backtracks};
use crate::engines::classic::carve::{DraftPuzzle, WorkerState};
use crate::engines::classic::fill::Fill;
use crate::engines::classic::solve::{Guessing, Lane};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{Band, Cell, CellSet, House, Puzzle};

/// One random minimal puzzle in a hundred has this many. For fewer, such puzzles are just sifted.
const WALKED_FROM: u32 = 6;
/// How many fresh puzzles a walk starts from, at most.
const STARTS: usize = 160;
/// How many of a round's hardest puzzles are stripped of their spare clues, and then wait for a turn.
const KEPT: usize = 4;
/// After this many rounds without a new best, a walk starts afresh, and is then more patient.
const PATIENCE: usize = 12;

struct Walk {
    stream: Stream,
    /// With their merits.
    waiting: BinaryHeap<(u32, Puzzle)>,
    met: HashSet<Puzzle>,
    best: u32,
    idle_rounds: usize,
    starts: usize,
}

/// The number of a walk in its batch, and a puzzle that it has come to.
type Visit = (usize, Puzzle);

struct Walks<'a> {
    band: Band<u32>,
    fill: Fill,
    worker: &'a WorkerState<'a>,
    all: Vec<Walk>,
}

/// For each of `streams`, a minimal puzzle whose backtracks are in `band`. After a stop some have none.
pub fn walk_to_backtracks(
    band: Band<u32>,
    fill: Fill,
    streams: impl Iterator<Item = Stream>,
    worker: &WorkerState<'_>,
) -> Vec<Option<Puzzle>> {
    let mut walks = Walks { band, fill, worker, all: streams.map(Walk::new).collect() };
    let mut found = vec![None; walks.all.len()];
    while found.contains(&None) && walks.round(&mut found).is_ok() {}
    found
}

impl Walk {
    fn new(stream: Stream) -> Self {
        Self {
            stream,
            waiting: BinaryHeap::new(),
            met: HashSet::new(),
            best: 0,
            idle_rounds: 0,
            starts: 0,
        }
    }

    /// The puzzle whose neighbours are next, unless the walk is to start afresh.
    fn next_parent(&mut self) -> Option<Puzzle> {
        self.idle_rounds += 1;
        if self.idle_rounds <= PATIENCE * self.starts
            && let Some((_, puzzle)) = self.waiting.pop()
        {
            return Some(puzzle);
        }
        *self = Self { starts: self.starts + 1, ..Self::new(self.stream.clone()) };
        None
    }
}

impl Walks<'_> {
    fn is_walked(&self) -> bool {
        self.band.low >= Some(WALKED_FROM)
    }

    /// Takes one step in each walk that has `found` nothing yet.
    fn round(&mut self, found: &mut [Option<Puzzle>]) -> Result<(), Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let low = self.band.low.unwrap_or(0) as usize;
        let start_count = (low * low / 2).clamp(1, STARTS);
        let mut starts = Vec::new();
        let mut parents = Vec::new();
        for (number, walk) in self.all.iter_mut().enumerate().filter(|it| found[it.0].is_none()) {
            match walk.next_parent() {
                Some(puzzle) => parents.push((number, puzzle)),
                None => starts.extend((0..start_count).map(|_| (number, walk.stream.word()))),
            }
        }
        let fresh = async |lane, (number, word)| (number, self.fresh(lane, word).await);
        let mut visits = engine.map(stop, starts, fresh)?;
        visits.extend(self.neighbours(&parents)?);
        self.worker.count_misses(visits.len());
        if self.is_walked() {
            visits = self.hardest(visits)?;
        }
        self.take_in(&visits, found)
    }

    async fn fresh(&self, lane: Lane<'_>, word: u64) -> Puzzle {
        let stream = &mut Stream::new(&[word]);
        let draft = DraftPuzzle::full(self.fill.grid(lane, stream).await);
        let mut order = Vec::from_iter(Cell::all());
        stream.shuffle(&mut order);
        if self.is_walked() {
            // The clues are tried from the last, so those on the diagonals are the likeliest to stay.
            let diagonals = random_diagonals(stream);
            order.sort_by_key(|&cell| !diagonals.contains(cell));
        }
        lane.erase(draft, order, None).await.puzzle()
    }

    /// The neighbours of `parents` that their walks have not met, and whose new clue is not crowded.
    fn neighbours(&mut self, parents: &[Visit]) -> Result<Vec<Visit>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let outs = parents
            .iter()
            .flat_map(|visit| visit.1.clues().filled().into_iter().map(move |out| (visit, out)));
        let swapped = async |lane, (&(number, ref puzzle), out): (&Visit, Cell)| {
            let others = puzzle.clues().filled() - CellSet::of(out);
            let lonely = Cell::all().filter(|&cell| (triad_mates(cell) & others).len() <= 1);
            (number, swaps(lane, puzzle, out, CellSet::from_iter(lonely) | CellSet::of(out)).await)
        };
        let mut visits = Vec::new();
        for (number, puzzles) in engine.map(stop, outs, swapped)? {
            let new = puzzles.into_iter().filter(|&puzzle| self.all[number].met.insert(puzzle));
            visits.extend(new.map(|puzzle| (number, puzzle)));
        }
        Ok(visits)
    }

    /// The hardest few `visits` of each walk, made minimal.
    fn hardest(&mut self, visits: Vec<Visit>) -> Result<Vec<Visit>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let counts = self.rough_counts(&visits)?;
        let mut ranked = Vec::from_iter(visits.into_iter().zip(counts));
        ranked.sort_by_key(|&((number, _), count)| (number, Reverse(merit(self.band, count))));
        let by_walk = ranked.chunk_by(|a, b| a.0.0 == b.0.0);
        let trimmed = async |lane: Lane<'_>, &((number, puzzle), _): &(Visit, u32)| {
            let clues = puzzle.clues().filled();
            let mut order = Vec::from_iter(clues);
            order.sort_by_key(|&cell| (triad_mates(cell) & clues).len());
            let minimal = lane.erase(DraftPuzzle::of(&puzzle), order, None).await.puzzle();
            (number, minimal, minimal == puzzle)
        };
        let minimal = engine.map(stop, by_walk.flat_map(|it| it.iter().take(KEPT)), trimmed)?;
        let if_new = |(number, puzzle, is_same): (usize, _, _)| {
            (self.all[number].met.insert(puzzle) || is_same).then_some((number, puzzle))
        };
        Ok(minimal.into_iter().filter_map(if_new).collect())
    }

    /// Notes each walk's first hit among `visits` as `found`, and lets the others wait.
    fn take_in(&mut self, visits: &[Visit], found: &mut [Option<Puzzle>]) -> Result<(), Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        let mut counts = self.rough_counts(visits)?;
        let is_due = |&place: &usize| !self.is_walked() || self.band.contains(counts[place]);
        let due = Vec::from_iter((0..visits.len()).filter(is_due));
        let measured = backtracks(engine, stop, due.iter().map(|&place| &visits[place].1))?;
        for (place, count) in due.into_iter().zip(measured) {
            let (number, puzzle) = visits[place];
            counts[place] = count;
            if self.band.contains(count) {
                found[number].get_or_insert(puzzle);
            }
        }
        if self.is_walked() {
            for (&(number, puzzle), count) in visits.iter().zip(counts) {
                let (walk, merit) = (&mut self.all[number], merit(self.band, count));
                if merit > walk.best {
                    walk.best = merit;
                    walk.idle_rounds = 0;
                }
                walk.waiting.push((merit, puzzle));
            }
        }
        Ok(())
    }

    fn rough_counts(&self, visits: &[Visit]) -> Result<Vec<u32>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        rough_backtracks(engine, stop, Guessing::ByBand, visits.iter().map(|it| &it.1))
    }
}

/// The four cells that share a triad with `cell`.
fn triad_mates(cell: Cell) -> CellSet {
    let [in_box, in_row, in_column] = cell.houses().map(House::cells);
    (in_box & (in_row | in_column)) - CellSet::of(cell)
}

/// Three cells of each box, no two of which share a triad.
fn random_diagonals(stream: &mut Stream) -> CellSet {
    let mut cells = CellSet::EMPTY;
    for house in (0..9).map(House::of_box) {
        let mut columns = [0, 1, 2];
        stream.shuffle(&mut columns);
        (0..3).for_each(|row| cells.insert(house.cell(3 * row + columns[row])));
    }
    cells
}
