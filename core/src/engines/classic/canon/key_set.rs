//! A set of millions of keys in little more memory than the keys themselves.
//!
//! A hash table is half empty just after it grows, and holds two copies while it does. So the keys
//! lie in blocks that never move, in the order they came, and the table holds only their numbers.

use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Blocks, Key};

/// A set that numbers its keys from 0, in the order they first came. Keys are compared whole; the
/// hash only says where to look. Indexing it by a number gives that key.
#[derive(derive_more::Index)]
pub struct KeySet<K = Key> {
    #[index]
    keys: Blocks<K>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

/// What a [`KeySet`] knew of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It was not there, and now has this number.
    Never(usize),
    /// It was there, with this number.
    Before(usize),
}

impl Seen {
    /// The key's number, whether it is new or not.
    pub fn number(self) -> usize {
        let (Self::Never(number) | Self::Before(number)) = self;
        number
    }
}

impl<K> Default for KeySet<K> {
    fn default() -> Self {
        Self { keys: Blocks::default(), numbers: HashTable::new(), hasher: Default::default() }
    }
}

impl<K: Copy + Eq + Hash> KeySet<K> {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many keys it holds.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether it holds `key`.
    pub fn contains(&self, key: &K) -> bool {
        let matches = |&number: &u32| self.keys[number as usize] == *key;
        self.numbers.find(self.hasher.hash_one(key), matches).is_some()
    }

    /// Adds `key`, and says whether it is new.
    pub fn insert(&mut self, key: K) -> bool {
        matches!(self.meet(key), Seen::Never(_))
    }

    /// Adds `key` if it is new, and gives its number.
    ///
    /// # Panics
    /// At 2^32 keys, which take more than 80 GB.
    pub fn meet(&mut self, key: K) -> Seen {
        let next = self.len();
        let Self { keys, numbers, hasher } = self;
        let entry = numbers.entry(
            hasher.hash_one(key),
            |&number| keys[number as usize] == key,
            |&number| hasher.hash_one(keys[number as usize]),
        );
        match entry {
            Entry::Occupied(entry) => Seen::Before(*entry.get() as usize),
            Entry::Vacant(entry) => {
                entry.insert(u32::try_from(next).expect("a set holds fewer than 2^32 keys"));
                keys.push(key);
                Seen::Never(next)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_numbers_as_the_table_grows() {
        let mut set = KeySet::new();
        for n in 0..5000 {
            assert_eq!(set.meet(n * 7), Seen::Never(n));
            assert_eq!(set.meet(n / 2 * 7), Seen::Before(n / 2));
        }
        assert_eq!((set.len(), set.contains(&70), set.contains(&71)), (5000, true, false));
    }

    #[test]
    fn keys_with_one_hash_are_still_told_apart() {
        #[derive(Clone, Copy, PartialEq, Eq)]
        struct Colliding(u8);
        impl Hash for Colliding {
            fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
        }
        let mut set = KeySet::new();
        assert!((0..100).all(|n| set.insert(Colliding(n))));
        assert!((0..100).all(|n| !set.insert(Colliding(n))));
    }
}
