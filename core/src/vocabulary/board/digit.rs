//! The digits 1 to 9, and sets of them.

use std::collections::BTreeSet;

use derive_more::{Debug, Display};

use super::bit_set::bit_set;

/// A digit from 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{}", self.value())]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is from 1 to 9.
    #[inline(always)]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value - 1)) } else { None }
    }

    /// Its value, 1 to 9.
    #[inline(always)]
    pub const fn value(self) -> u8 {
        self.0 + 1
    }

    /// The digit one above `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8)
    }

    /// Its value less one, for tables.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every digit, rising.
    #[inline]
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..9).map(Self)
    }
}

impl serde::Serialize for Digit {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(self.value())
    }
}

/// A set of digits: bit `i` is the digit `i + 1`. It iterates upward.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
#[debug("{:?}", BTreeSet::from_iter(*self))]
pub struct DigitSet(u16);

bit_set!(DigitSet(u16) of 9 Digit, Digits);
