//! The puzzles that wait for their turn, and the record of those already met, in bounded memory.

use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::Family;
use crate::engines::classic::canon::Key;
use crate::vocabulary::Puzzle;

/// A puzzle that waits to have its neighbours looked at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueuedPuzzle {
    /// Higher goes first. The low half is a random tie-break.
    pub priority: u64,
    pub puzzle: Puzzle,
    /// How near the target the latest puzzle of its line was that has been judged: itself, or else
    /// the one that it came from.
    pub merit: u32,
    pub family: Family,
}

pub struct Frontier {
    /// About the most bytes that it takes.
    pub memory: usize,
    queue: BinaryHeap<QueuedPuzzle>,
    /// Digests of the puzzles met lately, and of those met before. Two puzzles with one digest
    /// cost a missed puzzle, never a wrong or repeated row.
    met: [HashSet<u64>; 2],
}

impl Frontier {
    pub fn new(memory: usize) -> Self {
        Self { memory, queue: BinaryHeap::new(), met: Default::default() }
    }

    pub fn knows(&self, key: &Key) -> bool {
        let digest = key.digest();
        self.met.iter().any(|met| met.contains(&digest))
    }

    /// Notes a puzzle as met, and says whether it is new. A full record forgets its older half.
    pub fn meet(&mut self, key: &Key) -> bool {
        // A table is at most seven eighths full, at nine bytes a slot.
        if self.met[0].len() >= slots(self.memory / 4, 9) / 8 * 7 {
            self.met.swap(0, 1);
            self.met[0] = HashSet::new();
        }
        let digest = key.digest();
        !self.met[1].contains(&digest) && self.met[0].insert(digest)
    }

    /// Queues a puzzle. A full queue drops its worse half.
    pub fn push(&mut self, queued: QueuedPuzzle) {
        let room = slots(self.memory / 2, size_of::<QueuedPuzzle>());
        if self.queue.len() >= room {
            let mut queue = std::mem::take(&mut self.queue).into_vec();
            queue.select_nth_unstable_by(room / 2, |a, b| b.cmp(a));
            queue.truncate(room / 2);
            queue.shrink_to(room);
            self.queue = queue.into();
        }
        self.queue.push(queued);
    }

    pub fn pop(&mut self) -> Option<QueuedPuzzle> {
        self.queue.pop()
    }
}

/// The capacity, a power of two, that fits in `bytes` even while it doubles into that size.
fn slots(bytes: usize, bytes_each: usize) -> usize {
    1 << (bytes / 3 * 2 / bytes_each).max(64).ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::canon::key;
    use crate::engines::classic::carve::DraftPuzzle;
    use crate::engines::classic::solve::Solver;
    use crate::runtime::Stream;

    #[test]
    fn a_full_frontier_forgets_what_it_met_but_not_its_best() {
        let clues =
            "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7....";
        let base = Solver::new().prove(&clues.parse().unwrap()).unwrap();
        let mut stream = Stream::new(&[2]);
        let mut another = || {
            let extra = crate::vocabulary::CellSet::from_bits(u128::from(stream.word()));
            DraftPuzzle::new(*base.solution(), base.clues().filled() | extra).puzzle()
        };
        let (mut frontier, met) = (Frontier::new(1), key(&another()));
        assert!(frontier.meet(&met) && !frontier.meet(&met));
        for priority in (0..500).rev() {
            let puzzle = another();
            frontier.meet(&key(&puzzle));
            frontier.push(QueuedPuzzle { priority, puzzle, merit: 0, family: Family::Fresh(0) });
        }
        assert!(!frontier.knows(&met));
        assert!(frontier.queue.len() <= 64);
        assert_eq!(frontier.pop().map(|queued| queued.priority), Some(499));
    }
}
