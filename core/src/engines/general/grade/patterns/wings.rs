//! A pivot xy or xyz that sees pincers xz and yz. Whatever the pivot holds, one of them holds z.

use super::{Evidence, Finding, Position};
use crate::vocabulary::{Square, SquareSet};

/// `size` is the number of the pivot's candidates.
pub fn find(position: &Position<'_>, size: usize) -> Option<Finding> {
    let (marks, digits) = (&position.marks, position.board.digits);
    let with = |count| {
        position
            .blanks
            .iter()
            .filter(move |&it| marks[it].len() == count && !marks[it].meets(!digits))
    };
    let pairs = SquareSet::from_iter(with(2));
    let wing = |pivot: Square, a: Square, b: Square| {
        let z = (marks[a] & marks[b]).single()?;
        let mut wanted = marks[a] | marks[b];
        if size == 2 {
            wanted.remove(z);
        }
        let holders = [a, b, pivot].into_iter().take(size);
        let effect = (marks[pivot] == wanted).then(|| position.removal_around(z, holders))??;
        Some(effect.because(Evidence::Wing { pivot, pincers: [a, b] }))
    };
    with(size).find_map(|pivot| {
        let mut pincers =
            (position.model.sees(pivot) & pairs).iter().filter(|&it| marks[it].meets(marks[pivot]));
        while let Some(a) = pincers.next() {
            if let Some(found) = pincers.clone().find_map(|b| wing(pivot, a, b)) {
                return Some(found);
            }
        }
        None
    })
}
