//! Choosing a few of nine sets whose union is small: the search behind subsets and fish.

use crate::engines::classic::grade::{ones, without_lowest};

/// The most sets that are ever chosen.
const MOST: usize = 6;

/// A search for `count` sets that, together with `seed`, have exactly `size` members.
#[derive(Clone, Copy)]
pub struct Choice {
    pub count: usize,
    pub size: usize,
    pub seed: u16,
}

impl Choice {
    /// `n` sets with `n` members in all.
    #[inline(always)]
    pub fn locked(n: usize) -> Self {
        Self { count: n, size: n, seed: 0 }
    }

    /// Offers `take` each choice among the sets of two or more members, as its bitmask and its
    /// union, in rising order of the mask, until it takes one.
    #[inline(always)]
    pub fn find<T>(self, sets: &[u16; 9], take: impl FnMut(u16, u16) -> Option<T>) -> Option<T> {
        let plural = (0..9).fold(0, |all, n| all | u16::from(without_lowest(sets[n]) != 0) << n);
        self.find_among(sets, plural, take)
    }

    /// The same, among the sets that `allowed` has a bit for.
    #[inline(always)]
    pub fn find_among<T>(
        self,
        sets: &[u16; 9],
        allowed: u16,
        mut take: impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        let size = self.size as u32;
        let fits = |n: usize| u16::from((sets[n] | self.seed).count_ones() <= size) << n;
        let allowed = allowed & (0..9).fold(0, |all, n| all | fits(n));
        if (allowed.count_ones() as usize) < self.count {
            return None;
        }
        if self.count == 0 {
            return (self.seed.count_ones() == size).then(|| take(0, self.seed))?;
        }
        // The highest set is chosen first and changes slowest, which gives mask order.
        let mut stack = [(allowed, 0, self.seed); MOST];
        let mut depth = 0;
        loop {
            let (untried, chosen, union) = stack[depth];
            let Some(next) = ones(untried).next() else {
                depth = depth.checked_sub(1)?;
                continue;
            };
            stack[depth].0 = without_lowest(untried);
            let (chosen, union) = (chosen | 1 << next, union | sets[next]);
            if union.count_ones() > size {
                continue;
            }
            if depth + 1 < self.count {
                depth += 1;
                stack[depth] = (allowed & ((1 << next) - 1), chosen, union);
            } else if union.count_ones() == size
                && let Some(taken) = take(chosen, union)
            {
                return Some(taken);
            }
        }
    }
}

/// Whether a set outside `chosen` has a member of `union`, so that the choice removes something.
#[inline(always)]
pub fn spills(sets: &[u16; 9], chosen: u16, union: u16) -> bool {
    (0..9).fold(0, |rest, n| rest | if chosen >> n & 1 == 0 { sets[n] } else { 0 }) & union != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_come_in_mask_order() {
        let sets: [u16; 9] = [0b011, 0b110, 0b1_0000, 0b101, 0b1111, 0b111, 0, 0b011, 0b1100];
        let union = |mask: u16| ones(mask).fold(0, |union, n| union | sets[n]);
        let plural = |mask: u16| ones(mask).all(|n| sets[n].count_ones() > 1);
        for n in 2..=4 {
            let mut found = Vec::new();
            Choice::locked(n as usize).find(&sets, |chosen, _| -> Option<()> {
                found.push(chosen);
                None
            });
            let locked = |&mask: &u16| mask.count_ones() == n && union(mask).count_ones() == n;
            assert_eq!(found, Vec::from_iter((0..512).filter(locked).filter(|&m| plural(m))));
        }
    }
}
