//! The searches that a task can ask of its lane.

use std::cell::RefMut;
use std::future::poll_fn;
use std::task::Poll;

use super::erasers::Eraser;
use super::search::{Branching, DigitOrder, Search};
use super::{Candidates, DraftPuzzle, LaneEngine};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, Grid};

/// A task's own lane. A task awaits one search at a time, and nothing else.
#[derive(Clone, Copy)]
pub struct Lane<'e> {
    pub(super) engine: &'e LaneEngine,
    pub(super) index: usize,
}

impl<'e> Lane<'e> {
    /// How many solutions `board` has, up to `limit`, which is at least 1.
    #[inline]
    pub fn count(self, board: &Candidates, limit: u64) -> impl Future<Output = u64> + use<'e> {
        self.search(board, limit, Branching::Free)
    }

    /// The same for the clues of `grid`.
    #[inline(always)]
    pub fn count_grid(self, grid: &Grid, limit: u64) -> impl Future<Output = u64> + use<'e> {
        tuned!(self.own().start(&Candidates::of(grid), limit, Branching::Free));
        self.ending()
    }

    /// Tries each of `cells`, from the last, and erases it if the solution stays unique. It ends at `stop_at`
    /// clues, or as soon as that is out of reach.
    #[inline(always)]
    pub async fn erase(
        self,
        draft: DraftPuzzle,
        cells: Vec<Cell>,
        stop_at: Option<usize>,
    ) -> DraftPuzzle {
        let erasers = &self.engine.erasers;
        erasers.borrow_mut().hand_over(self.index, Eraser { draft, cells, stop_at });
        self.ending().await;
        erasers.borrow_mut().hand_back(self.index)
    }

    /// The first solution, when cells are taken in reading order and digits in `order`.
    pub async fn first(self, board: &Candidates, order: DigitOrder) -> Option<Grid> {
        let count = self.search(board, 1, Branching::Ordered(order)).await;
        (count == 1).then(|| self.found_grid(0))
    }

    /// The first solution in that same order that is not `known`.
    pub async fn first_other(
        self,
        board: &Candidates,
        order: DigitOrder,
        known: &Grid,
    ) -> Option<Grid> {
        let count = self.search(board, 2, Branching::Ordered(order)).await;
        (0..count as usize).map(|which| self.found_grid(which)).find(|grid| grid != known)
    }

    /// All that singles, pointing and claiming leave of `board`; `None` if they refute it. The
    /// rules only ever remove candidates, so the result does not depend on their order.
    pub async fn deduce(self, mut board: Candidates) -> Option<Candidates> {
        loop {
            if self.search(&board, 1, Branching::Never).await == 0 {
                return None;
            }
            let before = std::mem::replace(&mut board, self.found(0));
            if board == before {
                return Some(board);
            }
        }
    }

    /// True only if singles, pointing and claiming solve `board`. It may give up on one that they do,
    /// depending on the vector path, so no output may depend on the answer.
    pub async fn solves_without_guessing(self, board: &Candidates) -> bool {
        self.search(board, 1, Branching::Never).await == 1 && self.found(0).singles().total() == 81
    }

    /// The first or second solution that the latest search met. *Which* solutions those are
    /// depends on the vector path and on the other lanes, so no output may depend on it.
    #[inline]
    pub fn found(self, which: usize) -> Candidates {
        self.own().solutions[which]
    }

    /// The same as a grid.
    #[inline(always)]
    pub fn found_grid(self, which: usize) -> Grid {
        tuned!(self.own().solutions[which].to_grid())
    }

    #[inline(always)]
    pub(super) fn search(
        self,
        board: &Candidates,
        limit: u64,
        branching: Branching,
    ) -> impl Future<Output = u64> + use<'e> {
        tuned!(self.own().start(board, limit, branching));
        self.ending()
    }

    #[inline(always)]
    pub(super) fn own(self) -> RefMut<'e, Search> {
        RefMut::map(self.engine.searches.borrow_mut(), |searches| &mut searches[self.index])
    }

    /// The count of the search that has just been started.
    #[inline(always)]
    pub(super) fn ending(self) -> impl Future<Output = u64> + use<'e> {
        // The engine polls a task again only when its search has ended.
        let mut ended = false;
        poll_fn(move |_| {
            if std::mem::replace(&mut ended, true) {
                Poll::Ready(self.own().count)
            } else {
                Poll::Pending
            }
        })
    }
}
