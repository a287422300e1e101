//! The sets of different digits that make a sum.

use std::sync::LazyLock;

use super::{Symbol, SymbolSet};

/// One more than all the digits make.
const SUMS: usize = Symbol::MOST * (Symbol::MOST + 1) / 2 + 1;

/// For each count of digits and each sum, the sets in rising order of their bits.
static COMBINATIONS: LazyLock<Vec<Vec<SymbolSet>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); (Symbol::MOST + 1) * SUMS];
    for set in (0..=u16::MAX).map(SymbolSet::from_bits) {
        table[set.len() * SUMS + set.sum()].push(set);
    }
    table
});

/// The sets of `count` digits `among` some that add up to `sum`.
#[inline]
pub fn combinations(count: usize, sum: usize, among: SymbolSet) -> impl Iterator<Item = SymbolSet> {
    let all = if sum < SUMS { &COMBINATIONS[count * SUMS + sum][..] } else { &[] };
    let low_enough = all.iter().copied().take_while(move |set| set.bits() <= among.bits());
    low_enough.filter(move |&set| (set - among).is_empty())
}
