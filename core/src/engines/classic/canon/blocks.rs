//! A list that grows without moving, and so never holds two copies of itself.

/// Items in a block. A block is some megabytes, since allocators round smaller ones up by more.
/// What is not yet filled is never touched, and takes no memory.
const BLOCK: usize = 1 << 19;

/// A list that only grows.
pub struct Blocks<T>(Vec<Vec<T>>);

impl<T> Default for Blocks<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Blocks<T> {
    /// Adds `item` at the end.
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.0.last().is_none_or(|block| block.len() == BLOCK) {
            self.0.push(Vec::with_capacity(BLOCK));
        }
        self.0.last_mut().expect("there is a block").push(item);
    }
}

impl<T> std::ops::Index<usize> for Blocks<T> {
    type Output = T;

    #[inline]
    fn index(&self, place: usize) -> &T {
        &self.0[place / BLOCK][place % BLOCK]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_keep_their_places_across_blocks() {
        let mut list = Blocks::default();
        (0..2 * BLOCK + 1).for_each(|n| list.push(n));
        assert!((0..2 * BLOCK + 1).all(|n| list[n] == n));
    }
}
