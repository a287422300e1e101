//! One worker: from ids to finished puzzles.

use std::cell::RefCell;
use std::convert::identity;
use std::ops::Range;

use super::plan::Draw;
use super::race::{Entry, Race};
use super::{Plan, Strategy};
use crate::engines::classic::carve::{self, Attempt, Carver, NewPuzzle, WorkerState};
use crate::engines::classic::hunt::{hunt_one, walk_to_backtracks};
use crate::engines::classic::solve::Lane;
use crate::engines::general::make::NewSudoku;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::Request;

/// Enough to fill the widest vector.
const SERIES_AT_ONCE: usize = 32;
/// How many puzzles the hunt of an id looks at before it gives up, if it may.
const HUNT_PATIENCE: usize = 2000;

/// Makes the puzzles of a plan on one thread.
pub struct Maker<'a> {
    plan: &'a Plan,
    grading: Option<Request>,
    worker: WorkerState<'a>,
}

impl<'a> Maker<'a> {
    /// `grading` is what to find out about each puzzle.
    pub fn new(plan: &'a Plan, grading: Option<Request>, stop: &'a Stop) -> Self {
        Self { plan, grading, worker: WorkerState::new(plan.scale(), stop, &plan.misses) }
    }

    /// The puzzles of `ids`. If the work is stopped, those of as many first ids as were finished.
    /// `repeats` counts the earlier puzzles of these ids that collided with another id's.
    pub fn make(&self, ids: Range<u64>, repeats: u64) -> Vec<NewPuzzle> {
        let mut carved = vec![None; (ids.end - ids.start) as usize];
        let draw = |place: usize, series| self.plan.draw(ids.start + place as u64, repeats, series);
        // Being stopped shows as gaps in `carved`.
        let carved_places = self.places(carved.len(), |it| matches!(it, Strategy::Carve(..)), draw);
        let _ = self.carve_in_lanes(&mut carved, carved_places, draw);
        self.race(&mut carved, draw);
        self.walk(&mut carved, draw);
        let hunted = |place| self.hunt(|series| draw(place, series));
        let all = carved.into_iter().enumerate();
        let mut puzzles = Vec::from_iter(all.map_while(|(n, carved)| carved.or_else(|| hunted(n))));
        let whole = carve::complete_grades(&mut puzzles, self.grading, &self.worker);
        puzzles.truncate(whole);
        puzzles
    }

    /// The places in a batch of `size` ids whose first draw has a strategy of one kind.
    fn places(
        &self,
        size: usize,
        is_of_kind: fn(Strategy) -> bool,
        draw: impl Fn(usize, u64) -> Draw<'a>,
    ) -> Vec<usize> {
        let kinds = || self.plan.specs().map(|&(_, strategy)| is_of_kind(strategy));
        let (all_are, any_is) = (kinds().all(identity), kinds().any(identity));
        (0..size)
            .filter(|&place| all_are || any_is && is_of_kind(draw(place, 0).strategy))
            .collect()
    }

    /// The puzzle of an id whose first draw is a hunt, unless the work is stopped.
    fn hunt(&self, draw: impl Fn(u64) -> Draw<'a>) -> Option<NewPuzzle> {
        let Draw { spec, strategy, mut stream, may_give_up } = draw(0);
        let Strategy::Hunt(target) = strategy else { return None };
        let patience = if may_give_up { HUNT_PATIENCE } else { usize::MAX };
        let mut found = [hunt_one(stream.word(), target, spec, patience, &self.worker).ok()?];
        if found[0].is_none() {
            let later = |_, series| draw(strategy.patience() + series);
            self.carve_in_lanes(&mut found, vec![0], later).ok()?;
        }
        found[0]
    }

    /// Fills the `open` places. An id's puzzle is that of the first of its series that does not miss.
    /// Each has a stream of its own, so when few ids are left, several of each can share out the lanes.
    fn carve_in_lanes(
        &self,
        carved: &mut [Option<NewPuzzle>],
        mut open: Vec<usize>,
        draw: impl Fn(usize, u64) -> Draw<'a>,
    ) -> Result<(), Stopped> {
        let worker = &self.worker;
        let task = |lane, (place, series): (usize, u64)| self.attempt(lane, draw(place, series));
        let mut next = 0;
        while !open.is_empty() {
            // No more at once than have missed already, so at most half the work is wasted.
            let width = (SERIES_AT_ONCE / open.len()).min(next as usize).max(1);
            let numbers = next..next + width as u64;
            let series = open.iter().flat_map(|&place| numbers.clone().map(move |n| (place, n)));
            if width == 1 {
                let keep = |n: usize, output: Result<_, _>| carved[open[n]] = output.ok().flatten();
                worker.engine.run(worker.stop, series, task, keep)?;
            } else {
                let outputs = worker.engine.map(worker.stop, series, task)?;
                let outputs = outputs.into_iter().collect::<Result<Vec<_>, _>>()?;
                for (&place, outputs) in open.iter().zip(outputs.chunks(width)) {
                    carved[place] = outputs.iter().find_map(|&output| output);
                }
            }
            worker.stop.check()?;
            open.retain(|&place| carved[place].is_none());
            next = numbers.end;
        }
        Ok(())
    }

    /// The same for the ids that are screened. Their series are single tries, which are too short to
    /// wait for each other.
    fn race(&self, carved: &mut [Option<NewPuzzle>], draw: impl Fn(usize, u64) -> Draw<'a>) {
        let places = self.places(carved.len(), |it| matches!(it, Strategy::Screen(_)), &draw);
        let race = RefCell::new(Race::new(carved.len(), places.iter().copied()));
        let entries = std::iter::from_fn(|| race.borrow_mut().start());
        let task = async |lane, entry: Entry| {
            if let Ok(hit) = self.attempt(lane, draw(entry.place, entry.number)).await {
                race.borrow_mut().finish(entry, hit);
            }
        };
        let _ = self.worker.engine.run(self.worker.stop, entries, task, |_, ()| {});
        for place in places {
            carved[place] = race.borrow().winner(place);
        }
    }

    /// Fills all the places, if the order is for backtracks. Such an order has only one spec.
    fn walk(&self, carved: &mut [Option<NewPuzzle>], draw: impl Fn(usize, u64) -> Draw<'a>) {
        let Some((spec, Strategy::Backtracks(band))) = self.plan.specs().next() else { return };
        let streams = (0..carved.len()).map(|place| draw(place, 0).stream);
        let puzzles = walk_to_backtracks(*band, spec.fill, streams, &self.worker);
        for (place, puzzle) in carved.iter_mut().zip(puzzles) {
            *place = puzzle.map(|puzzle| NewPuzzle { puzzle, grade: None });
        }
    }

    /// Its future is large. Inlined, that is built where it runs, and is not copied there.
    #[inline(always)]
    async fn attempt(&self, lane: Lane<'_>, draw: Draw<'a>) -> Attempt {
        let Draw { spec, strategy, mut stream, .. } = draw;
        let carver = &mut Carver { lane, stream: &mut stream, spec, worker: &self.worker };
        match strategy {
            Strategy::Carve(source, steering) => carve::try_series(carver, source, steering).await,
            Strategy::Screen(screen) => carve::screened_try(carver, screen).await,
            Strategy::Hunt(_) | Strategy::Backtracks(_) => {
                unreachable!("a walk takes all the lanes")
            }
        }
    }
}

impl From<&NewPuzzle> for NewSudoku {
    #[inline]
    fn from(new: &NewPuzzle) -> Self {
        Self { puzzle: new.puzzle.into(), grade: new.grade }
    }
}
