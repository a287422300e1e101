//! Keeping an order of a small kind from making one puzzle twice.
//!
//! An id takes the first of its puzzles that no earlier id has. So its puzzle is still given by the seed,
//! the order and the id, but it takes all the earlier ids to tell. A run that starts at a later id, as a
//! shard or a resumed file does, first makes the earlier ones again.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use sha2::{Digest, Sha256};

use super::run::{End, Run};
use crate::engines::classic::canon::{GridKey, Key, KeySet};
use crate::engines::general::make::NewSudoku;
use crate::engines::order::Plan;
use crate::vocabulary::{Blank, ProvenSudoku, Request};

/// The puzzles of an order's first ids, as hashes. That of id 1 has the number 0, and so on.
#[derive(Default, derive_more::Debug)]
#[debug("Made")]
pub struct Made(Mutex<KeySet>);

impl Made {
    fn keys(&self) -> MutexGuard<'_, KeySet> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first id whose puzzle is not known.
    pub fn next_id(&self) -> u64 {
        self.keys().len() as u64 + 1
    }

    /// Gives `puzzle` to `id`, unless an earlier id has it. All earlier ids must have theirs.
    fn claim(&self, id: u64, puzzle: &ProvenSudoku) -> bool {
        let digest = Sha256::digest(puzzle.clues().with_rules(Blank::Dot).to_string());
        let word = |bytes: &[u8]| bytes.iter().fold(0, |all, &byte| all << 8 | u128::from(byte));
        let key = Key::hashed(GridKey::hashed(word(&digest[..16])), word(&digest[16..]));
        self.keys().meet(key).number() as u64 + 1 == id
    }
}

impl Run<'_> {
    /// Works out the puzzles of the ids before its first, as far as they are not known. The end is at its
    /// first id if they all are.
    pub fn recall(&self) -> End {
        let first = self.factory.made.next_id().min(self.ids.start);
        let earlier = Run { ids: first..self.ids.start, ..*self };
        let Ok(end) = earlier.each_distinct(None, |_, _| Ok::<_, Infallible>(()));
        end
    }

    /// Makes its ids with no repeat, and hands each batch to `take` with its first id.
    pub fn distinct<E>(
        &self,
        take: impl FnMut(u64, Vec<NewSudoku>) -> Result<(), E>,
    ) -> Result<End, E> {
        if self.ids.is_empty() {
            return Ok(End::at(self.ids.start));
        }
        let recalled = self.recall();
        if recalled.next < self.ids.start {
            return Ok(End { next: self.ids.start, ..recalled });
        }
        self.each_distinct(self.factory.needs.grading, take).inspect_err(|_| self.stop.raise())
    }

    fn each_distinct<E>(
        &self,
        grading: Option<Request>,
        mut take: impl FnMut(u64, Vec<NewSudoku>) -> Result<(), E>,
    ) -> Result<End, E> {
        let plan = &self.factory.plan;
        // Running out ends the workers, and is no stop for the caller.
        let stop = &self.stop.child();
        let first_tries = || {
            let mut maker = plan.maker(grading, stop);
            move |ids| maker(ids, 0)
        };
        let mut maker = plan.maker(grading, stop);
        let mut ran_out = false;
        let mut puzzle_of = |id: u64, mut new: NewSudoku| {
            let mut repeats = 0;
            while !self.factory.made.claim(id, &new.puzzle) {
                repeats += 1;
                if repeats > Plan::most_repeats(id) {
                    ran_out = true;
                    stop.raise();
                    return None;
                }
                new = maker(id..id + 1, repeats).pop()?;
            }
            Some(new)
        };
        let without_repeats = |firsts: Vec<NewSudoku>, ids: Range<u64>| {
            let puzzles = ids.clone().zip(firsts).map_while(|(id, first)| puzzle_of(id, first));
            let puzzles = Vec::from_iter(puzzles);
            let end = ids.start + puzzles.len() as u64;
            if !puzzles.is_empty() {
                take(ids.start, puzzles)?;
            }
            Ok(end)
        };
        let run = Run { ids: self.ids.clone(), stop, ..*self };
        let next = run.batches(first_tries, || |_, puzzles| puzzles, without_repeats)?;
        Ok(End { next, ran_out })
    }
}
