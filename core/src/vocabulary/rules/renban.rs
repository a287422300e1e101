//! Renban: a line holds different digits that form one run, in any order.

use itertools::Itertools;

use super::line_rule::LineRule;
use super::{LineStyle, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Law, Technique};

/// The start of a line that is made leaves no more than so many digits of its run to come.
const MOST_GAPS: usize = 2;

pub const RENBAN: LineRule = LineRule {
    names: &["renban"],
    sort: &BondSort {
        name: "renban",
        says: "holds a run of digits",
        technique: Technique::RenbanRun,
        is_drawn: true,
    },
    style: LineStyle::Hollow,
    relabelling: Relabelling::Reversal,
    listing: &[Listing { key: "renban", name: "renban", shape: ListShape::DrawnLines("#F067F0") }],
    law: |_| Law::Run,
    holds: |digits, _| gaps(digits) == Some(0),
    may_start: |digits, _| gaps(digits).is_some_and(|gaps| gaps <= MOST_GAPS),
    longest: |side| side,
};

/// How many digits lack between the lowest of `digits` and the highest, unless one repeats.
fn gaps(digits: &[usize]) -> Option<usize> {
    let (lowest, highest) = digits.iter().minmax().into_option()?;
    let repeats = digits.iter().tuple_combinations().any(|(a, b)| a == b);
    (!repeats).then(|| highest - lowest + 1 - digits.len())
}
