//! The walks of a hunt, and whose turn it is, so that they come to equal shares.

use std::cmp::Reverse;

use super::best_first::BestFirst;
use super::expand::WorkItem;
use super::{Family, HuntPlan, Target};
use crate::engines::classic::canon::key;
use crate::runtime::Stream;
use crate::vocabulary::Puzzle;

/// What a lone walk starts from. One among several starts from one puzzle, and so is one family.
const FRESH_PUZZLES: usize = 512;
/// A round expands one puzzle for so much memory, since all their neighbours wait for its end.
const BYTES_AN_EXPANSION: usize = 256 << 10;
/// So many expansions fill the lanes well, however many walks share a round.
const FULL_WIDTH: usize = 8;

pub struct Walk {
    pub search: BestFirst,
    /// How many hits its share of the count still lacks.
    pub wanted: u64,
    rounds: usize,
}

/// What one walk does in one round.
pub struct Turn {
    pub walk: usize,
    pub items: Vec<WorkItem>,
    pub salt: u64,
}

pub struct Walks {
    pub all: Vec<Walk>,
    is_one_for_each_family: bool,
    /// The most puzzles that the memory lets a round expand.
    widest: usize,
}

impl Walks {
    pub fn new(&HuntPlan { target, seed, count, memory, families, .. }: &HuntPlan) -> Self {
        let deep_aim = target.deep_aim(count);
        let (count, walks) = (count.unwrap_or(u64::MAX), families.map_or(1, |it| it.get() as u64));
        let walk = |number| {
            let search = match families {
                None => BestFirst::new(seed, memory, FRESH_PUZZLES, deep_aim),
                Some(walks) => {
                    BestFirst::new(Stream::new(&[seed, number]).word(), memory / walks, 1, deep_aim)
                }
            };
            Walk { search, wanted: count / walks + u64::from(number < count % walks), rounds: 0 }
        };
        Self {
            all: (0..walks).map(walk).collect(),
            is_one_for_each_family: families.is_some(),
            widest: (memory / BYTES_AN_EXPANSION).max(16),
        }
    }

    /// The turns that start the walks from `given` puzzles. If there are more families than walks
    /// for them, the last are left out.
    pub fn start_from(&mut self, given: &[(Puzzle, Family)]) -> Vec<Turn> {
        if self.is_one_for_each_family {
            // The given puzzles may come from this very seed, and no fresh walk may retrace theirs.
            let digest = given.iter().fold(0, |digest, (puzzle, _)| digest ^ key(puzzle).digest());
            self.all.iter_mut().for_each(|walk| walk.search.stir(digest));
        }
        let mut items = vec![Vec::new(); self.all.len()];
        for &(puzzle, family) in given {
            let walk = match family {
                Family::Given(number) if self.is_one_for_each_family => number,
                _ => 0,
            };
            if let Some(items) = items.get_mut(walk) {
                items.push(WorkItem::Given(puzzle, family));
            }
        }
        items.into_iter().enumerate().map(|(walk, items)| self.turn(walk, items)).collect()
    }

    /// The turns of the next round; none once every walk has its share.
    pub fn next_round(&mut self, target: Target) -> Vec<Turn> {
        let (mut turns, mut room) = (Vec::new(), self.widest);
        let due = self.due();
        for &number in &due {
            let walk = &mut self.all[number];
            let (width, in_all) = target.width(walk.rounds);
            let items =
                walk.search.items(width.min((in_all / due.len()).max(FULL_WIDTH)).min(room));
            walk.rounds += 1;
            room = room.saturating_sub(items.len());
            turns.push(self.turn(number, items));
            if room == 0 {
                break;
            }
        }
        turns
    }

    /// The unfinished walks that are not ahead of the middle one, with those first that have had the
    /// fewest rounds. Waiting for the last would let one unlucky walk hold up all the others.
    fn due(&self) -> Vec<usize> {
        let mut due = Vec::from_iter((0..self.all.len()).filter(|&it| self.all[it].wanted > 0));
        due.sort_by_key(|&it| Reverse(self.all[it].wanted));
        if let Some(&middle) = due.get(due.len().saturating_sub(1) / 2) {
            due.retain(|&it| self.all[it].wanted >= self.all[middle].wanted);
        }
        due.sort_by_key(|&it| self.all[it].rounds);
        due
    }

    fn turn(&mut self, walk: usize, items: Vec<WorkItem>) -> Turn {
        Turn { walk, items, salt: self.all[walk].search.salt() }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::vocabulary::Scale;

    #[test]
    fn the_walks_that_are_ahead_or_done_rest() {
        let mut walks = Walks::new(&HuntPlan {
            target: Target::Clues(20),
            seed: 1,
            count: Some(52),
            memory: 1 << 20,
            families: NonZeroUsize::new(5),
            scale: Scale::Se,
        });
        assert_eq!(Vec::from_iter(walks.all.iter().map(|it| it.wanted)), [11, 11, 10, 10, 10]);
        for (wanted, due) in [
            ([9, 9, 9, 9, 9], &[0, 1, 2, 3, 4][..]),
            ([1, 9, 5, 3, 7], &[1, 4, 2]),
            ([0, 9, 0, 0, 1], &[1]),
            ([0, 0, 0, 0, 0], &[]),
        ] {
            walks.all.iter_mut().zip(wanted).for_each(|(walk, wanted)| walk.wanted = wanted);
            assert_eq!(walks.due(), due);
        }
    }
}
