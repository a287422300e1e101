//! What the lanes of one thread share.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::engines::classic::grade::{Rater, Screen};
use crate::engines::classic::solve::LaneEngine;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Grade, Puzzle, Request, Scale};

/// One thread's lanes and rater.
pub struct WorkerState<'a> {
    pub engine: LaneEngine,
    pub stop: &'a Stop,
    rater: RefCell<Rater>,
    misses: &'a AtomicU64,
}

impl<'a> WorkerState<'a> {
    pub fn new(scale: Scale, stop: &'a Stop, misses: &'a AtomicU64) -> Self {
        Self { engine: LaneEngine::new(), stop, rater: RefCell::new(Rater::new(scale)), misses }
    }

    /// See [`Rater::grade_with`].
    pub fn grade(&self, puzzle: &Puzzle, request: &Request) -> Result<Option<Grade>, Stopped> {
        self.rater.borrow_mut().grade_with(puzzle, request, self.stop)
    }

    /// Whether `screen` finds `puzzle` worth grading.
    pub fn passes(&self, puzzle: &Puzzle, screen: Screen) -> Result<bool, Stopped> {
        self.rater.borrow_mut().passes(puzzle, screen, self.stop)
    }

    /// Notes that this many more puzzles were tried and missed their order.
    pub fn count_misses(&self, count: usize) {
        self.misses.fetch_add(count as u64, Ordering::Relaxed);
    }
}
