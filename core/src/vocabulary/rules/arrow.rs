//! Arrow: the digit in a circle is the sum of those along its arrow, which may repeat.

use super::line_rule::LineRule;
use super::{LineStyle, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Law, Technique};

pub const ARROW: LineRule = LineRule {
    names: &["arrow"],
    sort: &BondSort {
        name: "arrow",
        says: "adds up to its circle",
        technique: Technique::ArrowSum,
        is_drawn: true,
    },
    style: LineStyle::Arrow,
    relabelling: Relabelling::None,
    listing: &[Listing { key: "arrow", name: "arrow", shape: ListShape::Arrows }],
    law: |_| Law::FirstIsTotal,
    holds: |digits, _| digits[0] == sum(&digits[1..]),
    // From the tip, all but the last digit so far are on the shaft.
    may_start: |digits, side| {
        sum(&digits[..digits.len() - 1]) <= side || sum(&digits[1..]) <= digits[0]
    },
    longest: |side| side + 1,
};

fn sum(digits: &[usize]) -> usize {
    digits.iter().sum()
}
