//! Keeps the lanes full.
//!
//! Work that needs many searches, one after another, is written as a plain `async` function that
//! awaits its [`Lane`]. The engine runs one such task in each lane, steps all their searches
//! together, resumes a task when its search ends, and starts the next task as soon as one returns.
//! No thread or waker is involved: `async` only saves writing each task as a state machine.

use std::cell::RefCell;
use std::mem::take;
use std::task::{Context, Waker};

use super::erasers::Erasers;
use super::kernel::{Kernel, LaneSet};
use super::search::{Branching, Guessing, Search};
use super::{Candidates, Lane};
use crate::runtime::{Simd, Stop, Stopped};
use crate::vocabulary::Grid;

/// The lanes of one thread.
pub struct LaneEngine {
    kernel: Kernel,
    pub(super) searches: RefCell<Box<[Search]>>,
    pub(super) erasers: RefCell<Erasers>,
}

impl LaneEngine {
    /// An engine on the vector path in use.
    pub fn new() -> Self {
        Self::on(Kernel::of(Simd::current()))
    }

    /// One on each path that this CPU has, from the best down, and a portable one at the full width.
    #[cfg(test)]
    pub fn on_every_path() -> impl Iterator<Item = Self> {
        Simd::supported().map(Kernel::of).chain([Kernel::WIDEST_PORTABLE]).map(Self::on)
    }

    fn on(kernel: Kernel) -> Self {
        Self {
            kernel,
            searches: RefCell::new(vec![Search::IDLE; kernel.lanes()].into()),
            erasers: RefCell::default(),
        }
    }

    /// Runs `task` on every item, and hands each result to `finish` with the place of its item,
    /// in the order in which they end. Tasks must not use the engine but through their lane.
    pub fn run<'e, Item, Task: Future>(
        &'e self,
        stop: &Stop,
        items: impl IntoIterator<Item = Item>,
        task: impl Fn(Lane<'e>, Item) -> Task,
        finish: impl FnMut(usize, Task::Output),
    ) -> Result<(), Stopped> {
        self.run_by(Kernel::step, stop, items, task, finish)
    }

    /// Searches the whole tree of each grid by fixed rules, and hands `finish` its place and its
    /// number of guesses, with those on the way to the solution counted twice. Unlike the guesses of
    /// any other search, these depend on the grid alone. It must have exactly one solution.
    pub fn count_guesses<'e>(
        &'e self,
        stop: &Stop,
        guessing: Guessing,
        grids: impl IntoIterator<Item = Grid>,
        finish: impl FnMut(usize, u64),
    ) -> Result<(), Stopped> {
        let task = |lane: Lane<'e>, grid| {
            lane.search(&Candidates::of(&grid), u64::MAX, Branching::Strict(guessing))
        };
        self.run_by(Kernel::step_strictly, stop, grids, task, finish)
    }

    #[inline(always)]
    fn run_by<'e, Item, Task: Future>(
        &'e self,
        step: impl Fn(Kernel, &mut [Search], LaneSet) -> LaneSet,
        stop: &Stop,
        items: impl IntoIterator<Item = Item>,
        task: impl Fn(Lane<'e>, Item) -> Task,
        finish: impl FnMut(usize, Task::Output),
    ) -> Result<(), Stopped> {
        let lanes = self.kernel.lanes();
        let (items, finish) =
            (RefCell::new(items.into_iter().fuse().enumerate()), RefCell::new(finish));
        let next = || items.borrow_mut().next();
        // A task is large. Within its lane's loop it is built where it runs, and is never moved.
        let work = async |index| {
            while let Some((place, item)) = next() {
                let output = task(Lane { engine: self, index }, item).await;
                finish.borrow_mut()(place, output);
            }
        };
        let mut loops = Vec::from_iter((0..lanes).map(|index| Box::pin(work(index))));
        let mut context = Context::from_waker(Waker::noop());
        let (mut busy, mut waiting) = (LaneSet::first(lanes), LaneSet::first(lanes));
        let mut erasing = LaneSet::default();
        self.erasers.borrow_mut().abandon();
        loop {
            for index in waiting {
                if loops[index].as_mut().poll(&mut context).is_ready() {
                    busy.remove(index);
                }
            }
            if busy.is_empty() {
                return Ok(());
            }
            let (mut searches, mut erasers) =
                (self.searches.borrow_mut(), self.erasers.borrow_mut());
            waiting = erasers.advance(&mut searches, take(&mut erasing));
            if waiting.is_empty() {
                stop.check()?;
                let ended = step(self.kernel, &mut searches, busy);
                (waiting, erasing) = (ended - erasers.lanes, ended & erasers.lanes);
            }
        }
    }

    /// The result of `task` for every item, in the items' order.
    pub fn map<'e, Item, Task: Future>(
        &'e self,
        stop: &Stop,
        items: impl IntoIterator<Item = Item>,
        task: impl Fn(Lane<'e>, Item) -> Task,
    ) -> Result<Vec<Task::Output>, Stopped> {
        let mut results = Vec::new();
        self.run(stop, items, task, |place, output| {
            results.resize_with(results.len().max(place + 1), || None);
            results[place] = Some(output);
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}
