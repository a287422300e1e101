//! A set of up to 256 numbered things, which fills one AVX2 register.

use crate::vocabulary::set_operators;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Wide([u64; 4]);

impl Wide {
    pub const EMPTY: Self = Self([0; 4]);
    pub const CAPACITY: usize = 256;

    /// The set of `member` modulo the capacity. It is read from a table, since a set that is
    /// written a word at a time is slow to read back whole.
    #[inline(always)]
    pub fn of(member: usize) -> Self {
        static SINGLES: [Wide; Wide::CAPACITY] = {
            let (mut singles, mut n) = ([Wide::EMPTY; Wide::CAPACITY], 0);
            while n < Wide::CAPACITY {
                singles[n].0[n / 64] = 1 << (n % 64);
                n += 1;
            }
            singles
        };
        SINGLES[member % Self::CAPACITY]
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % 4] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }
}

/// The members of a [`Wide`], rising.
pub struct Members {
    words: [u64; 4],
    /// Bit `i` tells whether word `i` has members left.
    occupied: u32,
}

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let n = (self.occupied != 0).then(|| self.occupied.trailing_zeros() as usize % 4)?;
        let word = self.words[n];
        self.words[n] = word & word.wrapping_sub(1);
        self.occupied &= self.occupied - u32::from(self.words[n] == 0);
        Some(64 * n + word.trailing_zeros() as usize)
    }
}

impl IntoIterator for Wide {
    type Item = usize;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        let occupied = (0..4).fold(0, |bits, n| bits | u32::from(self.0[n] != 0) << n);
        Members { words: self.0, occupied }
    }
}

set_operators!(Wide, |a, b| a & b, |a, b| a | b, |a, b| a & !b);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_out_rising() {
        let members = [0, 63, 64, 200, 255];
        let set = members.into_iter().fold(Wide::EMPTY, |set, n| set | Wide::of(n));
        assert_eq!(Vec::from_iter(set), members);
        assert_eq!((set.len(), set.contains(200), set.contains(199)), (5, true, false));
    }
}
