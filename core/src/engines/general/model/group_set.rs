//! Sets of the groups of a board.

use std::ops::Range;

/// A bit for each group. A samurai has the most: 131.
#[derive(Clone, Copy, Default)]
pub struct GroupSet([u64; 4]);

impl GroupSet {
    #[inline(always)]
    pub fn set(&mut self, group: usize, is_member: bool) {
        let word = &mut self.0[group / 64 % 4];
        *word = *word & !(1 << (group % 64)) | u64::from(is_member) << (group % 64);
    }

    /// Its first member among some `groups`.
    #[inline(always)]
    pub fn first_in(&self, groups: Range<usize>) -> Option<usize> {
        let mut start = groups.start;
        while start < groups.end {
            let rest = self.0[start / 64 % 4] >> (start % 64);
            if rest != 0 {
                return Some(start + rest.trailing_zeros() as usize)
                    .filter(|&first| first < groups.end);
            }
            start = (start / 64 + 1) * 64;
        }
        None
    }
}
