//! Trying again and again, for several things at once.

use std::ops::Range;

/// One try at one of the things.
#[derive(Clone, Copy)]
pub struct Entry {
    pub place: usize,
    /// How many tries at it come before.
    pub number: u64,
}

/// Fills each empty place of `hits` with the first hit among its `tries`. `attempt` gets many entries at once,
/// and returns what came of each. That must depend on nothing but the entry.
///
/// When fewer places are open than fill the `lanes`, each gets several tries at once. They are no more than
/// have missed already, so at most half the work is wasted.
pub fn first_hits<T, E>(
    hits: &mut [Option<T>],
    mut tries: Range<u64>,
    lanes: usize,
    mut attempt: impl FnMut(&[Entry]) -> Result<Vec<Option<T>>, E>,
) -> Result<(), E> {
    let mut open = Vec::from_iter(0..hits.len());
    while !open.is_empty() && !tries.is_empty() {
        let width = ((lanes / open.len()) as u64).min(tries.start).max(1);
        let numbers = tries.start..tries.end.min(tries.start + width);
        let entries = itertools::iproduct!(numbers.clone(), &open)
            .map(|(number, &place)| Entry { place, number });
        let entries = Vec::from_iter(entries);
        for (entry, outcome) in entries.iter().zip(attempt(&entries)?) {
            if hits[entry.place].is_none() {
                hits[entry.place] = outcome;
            }
        }
        open.retain(|&place| hits[place].is_none());
        tries.start = numbers.end;
    }
    Ok(())
}
