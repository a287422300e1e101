//! Many short lists in one allocation.

use std::ops::{Index, Range};

use crate::vocabulary::Square;

/// A list for each square, or for each number from 0.
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list starts, and where the last one ends.
    bounds: Vec<u32>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self::with_capacity(0, 0)
    }

    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(items), bounds }
    }

    /// The items of some lists in a row.
    #[inline(always)]
    pub fn joined(&self, lists: Range<usize>) -> &[T] {
        &self.items[self.bounds[lists.start] as usize..self.bounds[lists.end] as usize]
    }

    /// How many lists there are.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether no list has an item.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Adds the next list.
    #[inline(always)]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        list.into_iter().for_each(|item| self.items.push(item));
        self.bounds.push(self.items.len() as u32);
    }

    /// The lists of so many `squares`, from items that each name theirs.
    pub fn by_square(squares: usize, mut items: Vec<(Square, T)>) -> Self {
        items.sort_by_key(|&(square, _)| square);
        let bound = |index| items.partition_point(|(square, _)| square.index() < index) as u32;
        let bounds = (0..=squares).map(bound).collect();
        Self { items: items.into_iter().map(|(_, item)| item).collect(), bounds }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, index: usize) -> &[T] {
        self.joined(index..index + 1)
    }
}

impl<T> Index<Square> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, square: Square) -> &[T] {
        &self[square.index()]
    }
}
