//! The digits 1 to 9, and sets of them.

use std::fmt;

use super::set_operators;
use crate::random::Stream;

/// A digit from 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every digit, rising.
    #[inline]
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..9).map(Self)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of digits: bit `i` is the digit `i + 1`. It iterates upward.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u16);

set_operators!(DigitSet);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);
    /// All nine digits.
    pub const ALL: Self = Self(0x1FF);

    /// The set with these bits; bits above the ninth are dropped.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Its bits.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The set of one digit.
    #[inline(always)]
    pub const fn of(digit: Digit) -> Self {
        Self(1 << digit.0)
    }

    /// Whether it holds `digit`.
    #[inline(always)]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 == 1
    }

    /// Whether it holds no digit.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many digits it holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its lowest digit.
    #[inline(always)]
    pub const fn first(self) -> Option<Digit> {
        if self.is_empty() { None } else { Some(Digit(self.0.trailing_zeros() as u8)) }
    }

    /// One of its digits, each as likely as any other.
    #[inline]
    pub fn random(self, stream: &mut Stream) -> Option<Digit> {
        self.into_iter().nth(stream.below(self.len().max(1)))
    }

    /// Adds `digit`.
    #[inline(always)]
    pub const fn insert(&mut self, digit: Digit) {
        self.0 |= 1 << digit.0;
    }

    /// Takes `digit` out.
    #[inline(always)]
    pub const fn remove(&mut self, digit: Digit) {
        self.0 &= !(1 << digit.0);
    }
}

impl std::ops::Not for DigitSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

/// The members of a [`DigitSet`], rising.
#[derive(Clone)]
pub struct Digits(DigitSet);

impl Iterator for Digits {
    type Item = Digit;

    #[inline(always)]
    fn next(&mut self) -> Option<Digit> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline(always)]
    fn into_iter(self) -> Digits {
        Digits(self)
    }
}

impl FromIterator<Digit> for DigitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | Self::of(digit))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
