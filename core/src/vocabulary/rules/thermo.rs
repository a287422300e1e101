//! Thermo: digits rise along a thermometer from its bulb. Two that share cells make a branch.

use super::line_rule::LineRule;
use super::{LineStyle, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Law, Successors, Technique};

pub const THERMO: LineRule = LineRule {
    names: &["thermo"],
    sort: &BondSort {
        name: "thermometer",
        says: "rises from its bulb",
        technique: Technique::ThermoBounds,
        is_drawn: true,
    },
    style: LineStyle::Thermometer,
    relabelling: Relabelling::Reversal,
    listing: &[Listing { key: "thermometer", name: "thermo", shape: ListShape::Lines }],
    law: |kind| Law::Steps(Successors::new(kind.digits(), |a, b| a < b)),
    holds: |digits, _| digits.is_sorted_by(|a, b| a < b),
    may_start: |digits, _| digits.is_sorted_by(|a, b| a < b) || digits.is_sorted_by(|a, b| a > b),
    longest: |side| side,
};
