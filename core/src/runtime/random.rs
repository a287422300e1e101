//! Seeded randomness. Every draw here is part of the promise that a seed always gives the same
//! puzzles, so seeding, bounded draws and shuffling are our own and pinned by tests.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A stream of random numbers that depends only on the words it was made from.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

/// The finaliser of SplitMix64: a bijection in which every input bit moves every output bit.
#[inline]
pub const fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

impl Stream {
    /// The stream named by `key`, such as a seed, an order and an id. Each quarter of the state
    /// hashes the whole key on its own, so different keys give unrelated streams.
    pub fn new(key: &[u64]) -> Self {
        let mut seed = [0; 32];
        for (quarter, bytes) in (0..).zip(seed.as_chunks_mut::<8>().0) {
            *bytes = key
                .iter()
                .fold(scramble(quarter), |hash, &word| scramble(hash ^ word))
                .to_le_bytes();
        }
        Self(Xoshiro256PlusPlus::from_seed(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`: the top half of a 128-bit product. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0);
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order (Fisher and Yates).
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scrambler_gives_splitmix64s_first_output() {
        assert_eq!(scramble(0), 0xE220_A839_7B1D_CDAF);
    }

    /// The values come from a separate implementation of the same definitions.
    #[test]
    fn draws_and_shuffles_are_pinned() {
        let mut stream = Stream::new(&[1, 2]);
        assert_eq!((stream.word(), stream.below(1000)), (17_143_483_931_398_874_649, 922));
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        stream.shuffle(&mut items);
        assert_eq!(items, [8, 2, 6, 0, 5, 3, 4, 1, 7]);
    }
}
