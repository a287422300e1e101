//! Many short lists in one allocation.

use std::ops::Index;

use crate::vocabulary::Square;

/// A list for each square, or for each number from 0.
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list starts, and where the last one ends.
    bounds: Vec<u32>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Adds the next list.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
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
        &self.items[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }
}

impl<T> Index<Square> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, square: Square) -> &[T] {
        &self[square.index()]
    }
}
