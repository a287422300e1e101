//! Sharing an order out between runs.

use std::ops::Range;

/// One of several consecutive slices of an order's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    /// The slice with this `index`, from 0, if there is one among that many.
    pub fn new(index: u64, of: u64) -> Option<Self> {
        (index < of).then_some(Self { index, of })
    }

    pub(crate) fn slice(self, ids: Range<u64>) -> Range<u64> {
        let count = u128::from(ids.end - ids.start);
        let edge = |index| ids.start + (count * u128::from(index) / u128::from(self.of)) as u64;
        edge(self.index)..edge(self.index + 1)
    }
}
