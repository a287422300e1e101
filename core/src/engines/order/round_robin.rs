//! Which level each id has, when several take turns until each has its count.

/// How many puzzles each turn is to get.
#[derive(Clone, Debug)]
pub struct RoundRobin {
    pub counts: Vec<u64>,
}

impl RoundRobin {
    /// `total` puzzles dealt round `turns` turns.
    pub fn even(turns: usize, total: u64) -> Self {
        let turns = turns as u64;
        let count = |turn| total / turns + u64::from(turn < total % turns);
        Self { counts: (0..turns).map(count).collect() }
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The turn of `id`, which is from 1 to the total.
    pub fn turn_of(&self, id: u64) -> usize {
        let (round, place) = self.round_and_place(id - 1);
        self.playing(round).nth(place).expect("the id is within the total")
    }

    /// How many of the ids from 1 to `ids` fall to `turn`.
    pub fn share(&self, turn: usize, ids: u64) -> u64 {
        let (round, place) = self.round_and_place(ids);
        self.counts[turn].min(round)
            + u64::from(self.playing(round).take(place).any(|other| other == turn))
    }

    /// The turns that still take part in `round`.
    fn playing(&self, round: u64) -> impl Iterator<Item = usize> + Clone {
        (0..self.counts.len()).filter(move |&turn| self.counts[turn] > round)
    }

    /// How many whole rounds `ids` ids make, and how many ids are left over.
    fn round_and_place(&self, mut ids: u64) -> (u64, usize) {
        let mut round = 0;
        while let Some(first_exit) = self.playing(round).map(|turn| self.counts[turn]).min() {
            let width = self.playing(round).count() as u64;
            let stretch = (first_exit - round) * width;
            if ids < stretch {
                return (round + ids / width, (ids % width) as usize);
            }
            (ids, round) = (ids - stretch, first_exit);
        }
        (round, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_take_turns_until_each_has_its_count() {
        let robin = RoundRobin { counts: vec![4, 0, 1, 2] };
        let turns: Vec<_> = (1..=7).map(|id| robin.turn_of(id)).collect();
        assert_eq!(turns, [0, 2, 3, 0, 3, 0, 0]);
        for (ids, turn) in (0..=7).flat_map(|ids| (0..4).map(move |turn| (ids, turn))) {
            let expected = turns[..ids].iter().filter(|&&other| other == turn).count();
            assert_eq!(robin.share(turn, ids as u64), expected as u64);
        }
        assert_eq!(RoundRobin::even(3, 7).counts, [3, 2, 2]);
    }
}
