//! Which split each group goes to.
//!
//! Each split has a quota of each stratum. Groups are dealt from the largest down, each at random
//! to a split that has room for it, so the many puzzles that are alone come last and fill every
//! quota exactly. Where there are too few of those, groups are exchanged to mend the sizes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::shares::{Shares, apportion};
use super::strata::Stratum;
use crate::runtime::{Stop, Stopped, Stream};

/// What the deal needs to know of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    /// The number of its group.
    pub group: u32,
    /// Its band and its level.
    pub stratum: Stratum,
    /// Its number in the store.
    pub row: u32,
}

/// The members of each split, a group after a group. A split that wants puzzles gets a group, even one
/// that is too large for it, while another split can spare one.
pub fn assign(
    mut members: Vec<Member>,
    shares: Shares,
    stream: &mut Stream,
    stop: &Stop,
) -> Result<[Vec<Member>; 3], Stopped> {
    members.sort_unstable();
    let mut groups = Vec::from_iter(members.chunk_by(|a, b| a.group == b.group));
    stop.check()?;
    stream.shuffle(&mut groups);
    groups.sort_by_key(|group| Reverse(group.len()));

    let mut deal = Deal::new(&members, shares);
    for group in groups {
        stop.check()?;
        deal.place(group, stream);
    }
    deal.fill_empty_splits();
    while let Some(exchange) = deal.best_exchange() {
        stop.check()?;
        deal.exchange(exchange);
    }
    Ok(deal.hands.map(|hand| hand.into_values().flatten().flatten().copied().collect()))
}

struct Deal<'a> {
    /// The splits that may be dealt to.
    open: Vec<usize>,
    /// How many more puzzles each split wants. Below zero, it has too many.
    room: [i64; 3],
    /// How many more it wants of each band, and each level within it.
    stratum_room: Vec<Vec<[i64; 3]>>,
    /// The groups of each split, by size.
    hands: [BTreeMap<usize, Vec<&'a [Member]>>; 3],
}

/// A group of `given` puzzles goes `from` one split `to` another, and one of `taken` comes back,
/// unless that is 0.
#[derive(Clone, Copy)]
struct Exchange {
    from: usize,
    to: usize,
    given: usize,
    taken: usize,
}

impl<'a> Deal<'a> {
    fn new(members: &[Member], shares: Shares) -> Self {
        let mut counts: Vec<Vec<u64>> = Vec::new();
        for Member { stratum, .. } in members {
            *grown_to(grown_to(&mut counts, stratum.band), stratum.level) += 1;
        }

        let sizes = shares.sizes(members.len() as u64);
        let mut free = sizes;
        let quotas = |levels: Vec<u64>| {
            let mut of_band = take_quota(levels.iter().sum(), &mut free);
            let quota = |count| take_quota(count, &mut of_band).map(|count| count as i64);
            levels.into_iter().map(quota).collect()
        };
        Self {
            open: shares.splits().map(|split| split as usize).collect(),
            room: sizes.map(|size| size as i64),
            stratum_room: counts.into_iter().map(quotas).collect(),
            hands: Default::default(),
        }
    }

    fn place(&mut self, group: &'a [Member], stream: &mut Stream) {
        let odds = [0, 1, 2].map(|split| self.odds(group, split));
        let split = match odds.iter().sum() {
            0 => *self.open.iter().max_by_key(|&&split| self.room[split]).expect("one is open"),
            total => {
                let draw = stream.below(total);
                usize::from(draw >= odds[0]) + usize::from(draw >= odds[0] + odds[1])
            }
        };
        for member in group {
            self.room_for(member.stratum)[split] -= 1;
        }
        self.give(split, group);
    }

    fn room_for(&mut self, Stratum { band, level }: Stratum) -> &mut [i64; 3] {
        &mut self.stratum_room[usize::from(band)][usize::from(level)]
    }

    /// How much `split` still wants of the group's strata, or 0 if the group does not fit.
    fn odds(&mut self, group: &[Member], split: usize) -> usize {
        let mut odds = 0;
        for alike in group.chunk_by(|a, b| a.stratum == b.stratum) {
            let room = self.room_for(alike[0].stratum)[split];
            if room < alike.len() as i64 || self.room[split] < group.len() as i64 {
                return 0;
            }
            odds += room as usize;
        }
        odds
    }

    /// Gives each split that wants puzzles and has none the smallest group that another can spare.
    /// The test split goes first.
    fn fill_empty_splits(&mut self) {
        for to in (0..3).rev() {
            let donors = (0..3).filter(|&from| self.can_spare(from));
            let smallest = donors.filter_map(|from| Some((*self.hands[from].keys().next()?, from)));
            if let Some((size, from)) = smallest.min()
                && self.hands[to].is_empty()
                && self.room[to] > 0
            {
                self.pass(from, to, size);
            }
        }
    }

    /// Whether `split` has two groups or more.
    fn can_spare(&self, split: usize) -> bool {
        self.hands[split].values().flatten().nth(1).is_some()
    }

    /// The exchange that most lowers the sum of the squared errors of the sizes, if any lowers it.
    fn best_exchange(&self) -> Option<Exchange> {
        let pairs = self.open.iter().flat_map(|&from| self.open.iter().map(move |&to| (from, to)));
        let exchanges = pairs.filter(|&(from, to)| self.room[to] > self.room[from] + 1).flat_map(
            |(from, to)| {
                let may_give = self.can_spare(from);
                self.hands[from].keys().flat_map(move |&given| {
                    let smaller = self.hands[to].range(..given).map(|(&size, _)| size);
                    smaller.chain(may_give.then_some(0)).map(move |taken| Exchange {
                        from,
                        to,
                        given,
                        taken,
                    })
                })
            },
        );
        let gain = |it: &Exchange| {
            let moved = (it.given - it.taken) as i64;
            moved * (self.room[it.to] - self.room[it.from] - moved)
        };
        exchanges.max_by_key(gain).filter(|exchange| gain(exchange) > 0)
    }

    fn exchange(&mut self, Exchange { from, to, given, taken }: Exchange) {
        self.pass(from, to, given);
        self.pass(to, from, taken);
    }

    /// Moves a group of this size, if there is one.
    fn pass(&mut self, from: usize, to: usize, size: usize) {
        if let Some(group) = self.hands[from].get_mut(&size).and_then(Vec::pop) {
            self.hands[from].retain(|_, groups| !groups.is_empty());
            self.room[from] += size as i64;
            self.give(to, group);
        }
    }

    fn give(&mut self, split: usize, group: &'a [Member]) {
        self.room[split] -= group.len() as i64;
        self.hands[split].entry(group.len()).or_default().push(group);
    }
}

/// Shares `count` out over what is still `free`, which makes the quotas add up both ways.
fn take_quota(count: u64, free: &mut [u64; 3]) -> [u64; 3] {
    let quota = apportion(count, *free);
    (0..3).for_each(|split| free[split] -= quota[split]);
    quota
}

/// The item at `place`, for which the list grows if need be.
fn grown_to<T: Default>(list: &mut Vec<T>, place: u16) -> &mut T {
    let place = usize::from(place);
    list.resize_with(list.len().max(place + 1), T::default);
    &mut list[place]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Deals groups of these sizes, whose members are drawn from three bands of four levels.
    fn deal(sizes: &[usize], shares: &str, seed: u64) -> [Vec<Member>; 3] {
        let mut stream = Stream::new(&[seed]);
        let groups = (0..).zip(sizes).flat_map(|(group, &size)| vec![group; size]);
        let mut stratum =
            || Stratum { band: stream.below(3) as u16, level: stream.below(4) as u16 };
        let member = |(row, group)| Member { group, stratum: stratum(), row };
        let members = Vec::from_iter((0..).zip(groups).map(member));
        let splits =
            assign(members.clone(), shares.parse().unwrap(), &mut stream, &Stop::new()).unwrap();

        let mut dealt = splits.concat();
        dealt.sort_by_key(|member| member.row);
        assert_eq!(dealt, members);
        let mut homes = BTreeMap::new();
        for (split, members) in splits.iter().enumerate() {
            assert!(members.iter().all(|it| *homes.entry(it.group).or_insert(split) == split));
        }
        splits
    }

    #[test]
    fn with_enough_lone_puzzles_sizes_are_exact_and_strata_even() {
        for seed in 0..200 {
            let sizes = [vec![4, 3, 2, 2, 2], vec![1; 187 + seed as usize]].concat();
            let splits = deal(&sizes, "80/10/10", seed);
            let total = 200 + seed;
            let wanted = "80/10/10".parse::<Shares>().unwrap().sizes(total);
            assert_eq!(splits.each_ref().map(|split| split.len() as u64), wanted);
            let levels = [None, Some(0), Some(1), Some(2), Some(3)];
            for (band, level) in (0..3).flat_map(|band| levels.map(|level| (band, level))) {
                let holds =
                    |it: Stratum| it.band == band && level.is_none_or(|level| it.level == level);
                let count = |all: &[Member]| all.iter().filter(|it| holds(it.stratum)).count();
                for split in &splits {
                    let fair = (count(&splits.concat()) * split.len()) as f64 / total as f64;
                    assert!((count(split) as f64 - fair).abs() < 2.0, "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn large_groups_come_as_near_as_they_can() {
        let cases: [(&[usize], _, _); 5] = [
            (&[3, 3, 2, 2, 2], "1/1", [6, 0, 6]),
            (&[95, 3, 2], "80/10/10", [95, 2, 3]),
            (&[10; 10], "80/10/10", [80, 10, 10]),
            (&[7], "1/0/0", [7, 0, 0]),
            (&[], "80/10/10", [0, 0, 0]),
        ];
        for (sizes, shares, mut wanted) in cases {
            wanted[1..].sort_unstable();
            for seed in 0..50 {
                let mut got = deal(sizes, shares, seed).map(|split| split.len());
                got[1..].sort_unstable();
                assert_eq!(got, wanted, "{sizes:?} with seed {seed}");
            }
        }
    }

    #[test]
    fn no_split_that_wants_puzzles_stays_empty_while_a_group_can_be_spared() {
        let cases: [(&[usize], _, _); 5] = [
            (&[100; 20], "98/1/1", [1800, 100, 100]),
            (&[100; 20], "99/1", [1900, 0, 100]),
            (&[500, 400, 90, 60], "98/1/1", [900, 60, 90]),
            (&[60, 40], "80/10/10", [60, 0, 40]),
            (&[100], "80/10/10", [100, 0, 0]),
        ];
        for (sizes, shares, wanted) in cases {
            for seed in 0..20 {
                let got @ [train, validation, test] =
                    deal(sizes, shares, seed).map(|split| split.len());
                let is_swapped = validation > 0 && test > 0 && [train, test, validation] == wanted;
                assert!(got == wanted || is_swapped, "{sizes:?} with seed {seed}: {got:?}");
            }
        }
    }
}
