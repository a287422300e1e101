//! Which try a free lane takes next, when the tries of several ids share the lanes.
//!
//! An id's puzzle is that of its first try that hits. A later try may end sooner, so a hit counts only
//! once all of that id's tries have ended. That makes the result the same for any number of lanes.

use std::collections::VecDeque;

/// One try of one of the ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The place of the id in its batch.
    pub place: usize,
    pub number: u64,
}

pub struct Race<Hit> {
    /// The next try of each id that may still need one.
    waiting: VecDeque<Entry>,
    running: Vec<usize>,
    first_hits: Vec<Option<(u64, Hit)>>,
}

impl<Hit: Copy> Race<Hit> {
    /// A race between some `places` of a batch of `size` ids.
    pub fn new(size: usize, places: impl Iterator<Item = usize>) -> Self {
        let waiting = places.map(|place| Entry { place, number: 0 }).collect();
        Self { waiting, running: vec![0; size], first_hits: vec![None; size] }
    }

    /// The next try. The ids take turns until each has a hit.
    pub fn start(&mut self) -> Option<Entry> {
        let mut entries = std::iter::from_fn(|| self.waiting.pop_front());
        let entry = entries.find(|entry| self.first_hits[entry.place].is_none())?;
        self.waiting.push_back(Entry { number: entry.number + 1, ..entry });
        self.running[entry.place] += 1;
        Some(entry)
    }

    pub fn finish(&mut self, Entry { place, number }: Entry, hit: Option<Hit>) {
        self.running[place] -= 1;
        if let Some(hit) = hit
            && self.first_hits[place].is_none_or(|(first, _)| number < first)
        {
            self.first_hits[place] = Some((number, hit));
        }
    }

    /// The first hit of the id at `place`, once that is certain.
    pub fn winner(&self, place: usize) -> Option<Hit> {
        self.first_hits[place].filter(|_| self.running[place] == 0).map(|(_, hit)| hit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_try_that_hits_wins_however_late_it_ends() {
        let mut race = Race::new(3, [0, 2].into_iter());
        let [a0, c0, a1, c1] = [(); 4].map(|()| race.start().unwrap());
        assert_eq!([a1, c1], [0, 2].map(|place| Entry { place, number: 1 }));

        race.finish(a1, Some("second"));
        assert_eq!(race.winner(0), None);
        race.finish(a0, Some("first"));
        assert_eq!(race.winner(0), Some("first"));

        race.finish(c0, None);
        assert_eq!(race.start(), Some(Entry { place: 2, number: 2 }));
        race.finish(c1, Some("other"));
        assert_eq!(race.start(), None);
    }
}
