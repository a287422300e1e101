//! Keeping puzzles that are a few clues apart to one split.
//!
//! The held-out puzzles, or a sample of very many, meet every puzzle of the other splits. If one is a
//! near copy, every puzzle meets every other, the groups of each near pair become one, and the splits
//! are dealt afresh. The puzzles that are met come a block at a time, with a bit for each:
//!
//! ```text
//!                  puzzle 0 1 2 3 ... 127
//!   r1c1 is 1             0 1 0 0     0       A suspect reads the line of each of its clues,
//!   r1c1 is 2             0 0 0 1     0       and counts what all 128 lack at once. Unrelated
//!   ...                                       puzzles share hardly a clue, so about seven lines
//!   r9c9 is 9             1 0 0 0     0       rule out the whole block.
//! ```

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{io, iter};

use super::assign::Member;
use super::groups::Forest;
use super::splits::Splits;
use super::{KeepApart, Split};
use crate::jobs::{Monitor, Stage};
use crate::runtime::{Pipeline, Workers};
use crate::vocabulary::{Square, Symbol};

/// All the held-out puzzles are checked if that makes no more pairs than this, which take some seconds.
const PAIRS: u64 = 1 << 35;
/// The fewest that a sample has, and the most suspects that are in memory while all pairs are met.
const SAMPLE: usize = 20_000;
/// A puzzle with fewer clues shares all but four of them with strangers, by chance.
const FEWEST_CLUES: usize = 17;
/// The puzzles of one job for a worker.
const BATCH: usize = 8 * BLOCK;
const BLOCK: usize = Holders::BITS as usize;

/// Some of the puzzles of a block.
type Holders = u128;
/// A symbol in a cell. At 9x9 they are numbered from 0 to 728.
type Clue = u16;

/// How the search for near copies went. A validation or test puzzle is one if a puzzle of another
/// split has all of its clues but [`NearCopies::CLUES`] at most, with the same digits in the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearCopies {
    /// How many held-out puzzles were checked: all of them, or a fair sample if they are very many.
    pub checked: u64,
    /// How many of those are near copies. Only [`KeepApart::Puzzle`] leaves any.
    pub found: u64,
    /// How many times two groups were made one, to keep near copies to one split.
    pub joined: u64,
}

impl NearCopies {
    /// The most clues of a near copy that its original may lack.
    pub const CLUES: usize = 4;

    /// Their share of those that were checked, in percent.
    pub fn percent(self) -> f64 {
        100.0 * self.found as f64 / self.checked as f64
    }

    /// Looks for them, and deals `splits` afresh if they must not stay. `None` if there is nothing to
    /// compare. A stop leaves the work unfinished.
    pub(super) fn settle(
        splits: &mut Splits<'_>,
        pipeline: &Pipeline,
        monitor: &Monitor<'_>,
    ) -> io::Result<Option<Self>> {
        let search = Search { splits, pipeline, monitor };
        let counted = search.count()?;
        let leaks = counted.is_some_and(|it| it.found > 0);
        if !leaks || splits.options.keep_apart == KeepApart::Puzzle {
            return Ok(counted);
        }
        let forest = search.join_all()?;
        let joined = forest.joins;
        let dealt = splits.regroup(forest, &monitor.stop).ok();
        let [_, validation, test] = splits.sizes();
        Ok(dealt.map(|()| Self { checked: validation + test, found: 0, joined }))
    }
}

/// A puzzle that may be a near copy.
struct Suspect {
    split: Split,
    group: u32,
    clues: Vec<Clue>,
}

struct Search<'a, 'm> {
    splits: &'a Splits<'a>,
    pipeline: &'a Pipeline,
    monitor: &'a Monitor<'m>,
}

impl Search<'_, '_> {
    /// Counts the near copies among the first puzzles of each held-out split, which are a fair sample.
    fn count(&self) -> io::Result<Option<NearCopies>> {
        let sizes @ [train, validation, test] = self.splits.sizes();
        if sizes.iter().filter(|&&size| size > 0).count() < 2 {
            return Ok(None);
        }
        let held_out = validation + test;
        let checked = held_out.min((PAIRS / (train + held_out)).max(SAMPLE as u64));
        let of_test = checked * test / held_out;
        let first =
            |split, count| self.suspects(split, &self.splits.members(split)[..count as usize]);
        let mut suspects = first(Split::Validation, checked - of_test)?;
        suspects.extend(first(Split::Test, of_test)?);
        if suspects.is_empty() {
            return Ok(None);
        }

        let is_near = Vec::from_iter(suspects.iter().map(|_| AtomicBool::new(false)));
        self.monitor.begin(Stage::Comparing, Some(train + held_out));
        self.each_block(|split, _, block| {
            for (suspect, is_near) in suspects.iter().zip(&is_near) {
                let is_open = suspect.split != split && !is_near.load(Relaxed);
                if is_open && block.nearly_holding(&suspect.clues) != 0 {
                    is_near.store(true, Relaxed);
                }
            }
        })?;
        let found = is_near.iter().filter(|it| it.load(Relaxed)).count() as u64;
        Ok(Some(NearCopies { checked, found, joined: 0 }))
    }

    /// Joins the groups of every near pair.
    fn join_all(&self) -> io::Result<Forest> {
        let rounds = Vec::from_iter(Split::ALL.iter().flat_map(|&split| {
            self.splits.members(split).chunks(SAMPLE).map(move |members| (split, members))
        }));
        let puzzles: u64 = self.splits.sizes().iter().sum();
        self.monitor.begin(Stage::Comparing, Some(puzzles * rounds.len() as u64));
        let forest = Mutex::new(Forest::default());
        for (split, members) in rounds {
            if self.monitor.stop.is_raised() {
                break;
            }
            let suspects = self.suspects(split, members)?;
            self.each_block(|_, members, block| {
                for suspect in &suspects {
                    for place in places(block.nearly_holding(&suspect.clues)) {
                        if members[place].group != suspect.group {
                            let mut forest = forest.lock().unwrap_or_else(PoisonError::into_inner);
                            forest.join(members[place].group, suspect.group);
                        }
                    }
                }
            })?;
        }
        Ok(forest.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Those of `members` that have enough clues to tell by.
    fn suspects(&self, split: Split, members: &[Member]) -> io::Result<Vec<Suspect>> {
        let mut suspects = Vec::new();
        for member in members {
            let clues = self.clues(member)?;
            if clues.len() >= FEWEST_CLUES {
                suspects.push(Suspect { split, group: member.group, clues });
            }
        }
        Ok(suspects)
    }

    fn clues(&self, member: &Member) -> io::Result<Vec<Clue>> {
        Ok(clues_of(self.splits.rows.puzzle(member.row)?.clues().values()))
    }

    /// Has the workers `meet` every puzzle, in blocks that each lie within one split.
    fn each_block(&self, meet: impl Fn(Split, &[Member], &Block) + Sync) -> io::Result<()> {
        let batches = Split::ALL.iter().flat_map(|&split| {
            self.splits.members(split).chunks(BATCH).map(move |batch| (split, batch))
        });
        let compare = |(split, batch): (Split, &[Member])| {
            for members in batch.chunks(BLOCK) {
                let puzzles = members.iter().map(|member| self.clues(member));
                meet(split, members, &Block::new(&puzzles.collect::<io::Result<Vec<_>>>()?));
            }
            io::Result::Ok(batch.len() as u64)
        };
        let advance = |rows: io::Result<u64>| rows.map(|rows| self.monitor.advance(rows, None));
        self.pipeline.run(&self.monitor.stop, batches, || |it| Ok(compare(it)), advance)
    }
}

/// The clues of a grid with these `values`, in which 0 is a blank.
fn clues_of(values: &[u8]) -> Vec<Clue> {
    let clue = |(cell, &value): (usize, &u8)| {
        Some((usize::from(value.checked_sub(1)?) * values.len() + cell) as Clue)
    };
    values.iter().enumerate().filter_map(clue).collect()
}

/// The places of `holders` in their block.
fn places(mut holders: Holders) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = holders.trailing_zeros() as usize;
        holders &= holders.checked_sub(1)?;
        Some(place)
    })
}

/// For each clue, the puzzles that have it.
struct Block(Vec<Holders>);

impl Block {
    fn new(puzzles: &[Vec<Clue>]) -> Self {
        let mut holders = vec![0; Square::MOST * Symbol::MOST];
        for (place, clues) in puzzles.iter().enumerate() {
            clues.iter().for_each(|&clue| holders[usize::from(clue)] |= 1 << place);
        }
        Self(holders)
    }

    /// Those of its puzzles that have all of `clues` but a few.
    fn nearly_holding(&self, clues: &[Clue]) -> Holders {
        // The puzzles that lack at most 0, 1, 2... of the clues so far.
        let mut lacking = [Holders::MAX; NearCopies::CLUES + 1];
        for &clue in clues {
            let holders = self.0[usize::from(clue)];
            for most in (1..=NearCopies::CLUES).rev() {
                lacking[most] = lacking[most] & holders | lacking[most - 1];
            }
            lacking[0] &= holders;
            if lacking[NearCopies::CLUES] == 0 {
                break;
            }
        }
        lacking[NearCopies::CLUES]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Stream;
    use crate::vocabulary::Grid;

    /// `grid`, with so many random cells given a random digit or a blank.
    fn changed(grid: Grid, cells: usize, stream: &mut Stream) -> Grid {
        let mut values = *grid.values();
        (0..cells).for_each(|_| values[stream.below(81)] = stream.below(10) as u8);
        Grid::from_values(values).unwrap()
    }

    #[test]
    fn a_block_agrees_with_comparing_each_pair() {
        let (stream, mut near) = (&mut Stream::new(&[1]), 0);
        for size in 1..=BLOCK {
            let puzzles = Vec::from_iter((0..size).map(|_| changed(Grid::EMPTY, 35, stream)));
            let block = Block::new(&Vec::from_iter(puzzles.iter().map(|it| clues_of(it.values()))));
            for cells in 0..12 {
                let copy = changed(puzzles[size - 1], cells, stream);
                let lacks = |it: &Grid| (copy.differences(it) & copy.filled()).len();
                let wanted = Vec::from_iter(
                    (0..size).filter(|&it| lacks(&puzzles[it]) <= NearCopies::CLUES),
                );
                let found = places(block.nearly_holding(&clues_of(copy.values())));
                assert_eq!(Vec::from_iter(found), wanted);
                near += wanted.len();
            }
        }
        assert!((4 * BLOCK..9 * BLOCK).contains(&near), "{near}");
    }
}
