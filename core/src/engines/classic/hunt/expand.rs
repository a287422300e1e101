//! One worker's share of a round.

use hashbrown::HashSet;

use super::deep_walk::deep_walk;
use super::frontier::{Frontier, QueuedPuzzle};
use super::swaps::swaps;
use super::target::{Best, Target, merit, promise};
use super::{Family, by_backtracks};
use crate::engines::classic::canon::{Key, KeySet, key};
use crate::engines::classic::carve::{
    Carver, ClueSource, NewPuzzle, Spec, Steering, WorkerState, try_series,
};
use crate::runtime::{Stopped, Stream, scramble};
use crate::vocabulary::{Band, CellSet, Puzzle, Rating, Request};

/// A puzzle that rates this many tenths below the puzzle that it came from is a dead end.
const SETBACK: u32 = 5;
/// Above the merit of any rating: the user's puzzles and the ends of deep walks go first, until their ratings are known.
const UNRATED: u32 = 255;

/// Something to do in a round.
#[derive(Clone, Copy)]
pub enum WorkItem {
    /// Make a puzzle from nothing, with the stream that this word names.
    Fresh(u64),
    /// Start from the end of the deep walk that this word names.
    Deep(u64),
    /// Start from a puzzle of the user's.
    Given(Puzzle, Family),
    /// Look at the neighbours of a queued puzzle.
    Expand(QueuedPuzzle),
}

/// A puzzle of the kind that is hunted.
#[derive(Clone, Copy)]
pub struct Hit {
    pub(super) key: Key,
    pub new: NewPuzzle,
    /// Its backtracks, if the hunt is for those.
    pub backtracks: Option<u32>,
    pub family: Family,
}

/// What came of some work items, in an order that depends only on the items.
#[derive(Default)]
pub struct RoundResult {
    /// They may repeat each other.
    pub hits: Vec<Hit>,
    pub to_queue: Vec<(Key, QueuedPuzzle)>,
    /// Neighbours that were trimmed into other puzzles, or were not worth queueing.
    pub passed: Vec<Key>,
    pub best: Option<Best>,
}

/// A puzzle on its way into the queue.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub key: Key,
    pub puzzle: Puzzle,
    pub merit: u32,
    pub family: Family,
}

impl Arrival {
    fn new(puzzle: Puzzle, merit: u32, family: Family) -> Self {
        Self { key: key(&puzzle), puzzle, merit, family }
    }

    pub fn hit(&self) -> Hit {
        let new = NewPuzzle { puzzle: self.puzzle, grade: None };
        Hit { key: self.key, new, backtracks: None, family: self.family }
    }
}

#[derive(Clone, Copy)]
pub struct Expander<'a> {
    pub worker: &'a WorkerState<'a>,
    pub target: Target,
    /// How fresh puzzles are made.
    pub fresh: &'a Spec,
    pub frontier: &'a Frontier,
    /// The puzzles that any walk has written or was given.
    pub kept: &'a KeySet,
    /// Varies the tie-breaks from round to round.
    pub salt: u64,
}

impl Expander<'_> {
    pub fn run(self, items: &[WorkItem]) -> Result<RoundResult, Stopped> {
        let mut result = RoundResult::default();
        let (mut seeds, mut arrivals, mut parents) = (Vec::new(), Vec::new(), Vec::new());
        let given_merit = if let Target::Rating(_) = self.target { UNRATED } else { 0 };
        for item in items {
            match *item {
                WorkItem::Fresh(word) => seeds.push(word),
                WorkItem::Deep(word) => {
                    let puzzle = deep_walk(word, self.worker)?;
                    arrivals.push(Arrival::new(puzzle, UNRATED, Family::Fresh(word)));
                }
                WorkItem::Given(puzzle, family) => {
                    arrivals.push(Arrival::new(puzzle, given_merit, family))
                }
                WorkItem::Expand(queued) => parents.extend(self.weigh(queued, &mut result)?),
            }
        }
        arrivals.extend(self.make_fresh(&seeds)?);
        arrivals.extend(self.new_neighbours(&parents)?);
        if let Target::Backtracks(_) = self.target {
            arrivals = by_backtracks::sift(self.worker, arrivals, &mut result)?;
        }
        let mut arrivals = self.trim(arrivals, &mut result)?;
        let promises = match self.target {
            Target::Clues(wanted) => appraise_clues(wanted, &arrivals, &mut result),
            Target::Rating(band) => self.appraise_hardness(band, &arrivals)?,
            Target::Backtracks(band) => {
                by_backtracks::appraise(self.worker, band, &mut arrivals, &mut result)?
            }
        };
        result.to_queue = arrivals.into_iter().zip(promises).map(|it| self.queued(it)).collect();
        Ok(result)
    }

    fn knows(self, key: &Key) -> bool {
        self.frontier.knows(key) || self.kept.contains(key)
    }

    /// Spends the full rater on a puzzle whose turn has come, if the hunt is for a rating. Returns
    /// it with its own merit, unless it is not worth expanding.
    fn weigh(
        self,
        queued: QueuedPuzzle,
        result: &mut RoundResult,
    ) -> Result<Option<QueuedPuzzle>, Stopped> {
        let Target::Rating(band) = self.target else { return Ok(Some(queued)) };
        let QueuedPuzzle { puzzle, family, .. } = queued;
        let request = Request { up_to: band.high, ..Request::default() };
        let grade = self.worker.grade(&puzzle, &request)?;
        let rating = grade.map(|grade| grade.rating);
        result.best = result.best.max(rating.map(Best::Rating));
        if rating.is_some_and(|rating| band.contains(rating)) {
            let new = NewPuzzle { puzzle, grade };
            result.hits.push(Hit { key: key(&puzzle), new, backtracks: None, family });
        }
        let merit = merit(band, rating);
        let is_dead_end = queued.merit != UNRATED && merit + SETBACK <= queued.merit;
        Ok((!is_dead_end).then_some(QueuedPuzzle { merit, ..queued }))
    }

    fn make_fresh(self, seeds: &[u64]) -> Result<Vec<Arrival>, Stopped> {
        let task = async |lane, &word| {
            let stream = &mut Stream::new(&[word]);
            let carver = &mut Carver { lane, stream, spec: self.fresh, worker: self.worker };
            let new = try_series(carver, ClueSource::Method, Steering::None).await?;
            Ok(new.map(|new| Arrival::new(new.puzzle, 0, Family::Fresh(word))))
        };
        let attempts = self.worker.engine.map(self.worker.stop, seeds, task)?;
        attempts.into_iter().filter_map(Result::transpose).collect()
    }

    fn new_neighbours(self, parents: &[QueuedPuzzle]) -> Result<Vec<Arrival>, Stopped> {
        let trials = parents
            .iter()
            .flat_map(|it| it.puzzle.clues().filled().into_iter().map(move |out| (it, out)));
        let WorkerState { engine, stop, .. } = self.worker;
        let found = engine.map(stop, trials.clone(), |lane, (it, out)| {
            swaps(lane, &it.puzzle, out, CellSet::ALL)
        })?;
        let arrivals = trials.zip(found).flat_map(|((parent, _), puzzles)| {
            puzzles.into_iter().map(|puzzle| Arrival::new(puzzle, parent.merit, parent.family))
        });
        let mut here = HashSet::new();
        Ok(arrivals.filter(|it| !self.knows(&it.key) && here.insert(it.key)).collect())
    }

    /// The arrivals without their spare clues, but for those that turn into a known puzzle.
    fn trim(
        self,
        arrivals: Vec<Arrival>,
        result: &mut RoundResult,
    ) -> Result<Vec<Arrival>, Stopped> {
        let task = async |lane, it: &Arrival| self.target.trim(lane, &it.puzzle).await;
        let trimmed = self.worker.engine.map(self.worker.stop, &arrivals, task)?;
        let after_trimming = |(arrival, puzzle): (Arrival, Puzzle)| {
            if puzzle == arrival.puzzle {
                return Some(arrival);
            }
            result.passed.push(arrival.key);
            Some(Arrival::new(puzzle, arrival.merit, arrival.family))
                .filter(|it| !self.knows(&it.key))
        };
        Ok(arrivals.into_iter().zip(trimmed).filter_map(after_trimming).collect())
    }

    fn appraise_hardness(
        self,
        band: Band<Rating>,
        arrivals: &[Arrival],
    ) -> Result<Vec<u32>, Stopped> {
        let WorkerState { engine, stop, .. } = self.worker;
        engine.map(stop, arrivals, |lane, it| promise(lane, band, &it.puzzle, it.merit))
    }

    /// The higher its `promise`, the sooner a puzzle has its turn.
    fn queued(self, (arrival, promise): (Arrival, u32)) -> (Key, QueuedPuzzle) {
        let Arrival { key, puzzle, merit, family } = arrival;
        let priority = u64::from(promise) << 32 | scramble(key.digest() ^ self.salt) >> 32;
        (key, QueuedPuzzle { priority, puzzle, merit, family })
    }
}

/// Notes the hits among `arrivals`, and returns the promise of each.
fn appraise_clues(wanted: usize, arrivals: &[Arrival], result: &mut RoundResult) -> Vec<u32> {
    let appraise = |arrival: &Arrival| {
        let clues = arrival.puzzle.clues().clue_count();
        result.best = result.best.max(Some(Best::Clues(clues)));
        result.hits.extend((clues == wanted).then(|| arrival.hit()));
        81 - clues as u32
    };
    arrivals.iter().map(appraise).collect()
}
