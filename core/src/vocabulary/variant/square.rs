//! A cell of any kind of grid, tables by cell, and sets of cells.

use std::ops::{Index, IndexMut};

use derive_more::{Deref, DerefMut};

use crate::vocabulary::set_operators;

/// A cell of a grid of any size, numbered in reading order. Its [`Sheet`](super::Sheet) knows where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u16);

impl Square {
    /// The most squares that a kind has.
    pub const MOST: usize = 369;

    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        debug_assert!(index < Self::MOST);
        Self(index as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for each square of a sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deref, DerefMut)]
#[deref(forward)]
#[deref_mut(forward)]
pub struct BySquare<T>(Vec<T>);

impl<T> BySquare<T> {
    /// Each square with its value, in reading order.
    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = (Square, &T)> + Clone {
        self.0.iter().enumerate().map(|(index, value)| (Square::new(index), value))
    }
}

impl<T> From<Vec<T>> for BySquare<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

impl<T> FromIterator<T> for BySquare<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<Square> for BySquare<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Square> for BySquare<T> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

const WORDS: usize = Square::MOST.div_ceil(64);

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SquareSet([u64; WORDS]);

set_operators!(SquareSet, |a, b| a & b, |a, b| a | b, |a, b| a & !b);

impl SquareSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// So many squares from the first.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)
        }))
    }

    /// The squares whose value in `table` passes `test`.
    #[inline(always)]
    pub fn where_true<T: Copy>(table: &BySquare<T>, test: impl Fn(T) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for (word, values) in set.0.iter_mut().zip(table.chunks(64)) {
            *word = values
                .iter()
                .enumerate()
                .fold(0, |all, (bit, &it)| all | u64::from(test(it)) << bit);
        }
        set
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.0[square.index() / 64] &= !(1 << (square.index() % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its squares, in reading order.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Square> + Clone {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Square::new(64 * word + bit))
        })
    }
}

impl<T: std::borrow::Borrow<Square>> FromIterator<T> for SquareSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(*square.borrow()));
        set
    }
}
