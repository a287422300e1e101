//! Whispers: neighbours on a line differ by half the side, rounded up, or more.

use super::line_rule::LineRule;
use super::{LineStyle, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Law, Successors, Technique};

pub const WHISPERS: LineRule = LineRule {
    names: &["whisper"],
    sort: &BondSort {
        name: "whisper",
        says: "keeps its neighbours {gap} or more apart",
        technique: Technique::WhisperGap,
        is_drawn: true,
    },
    style: LineStyle::Solid,
    relabelling: Relabelling::Reversal,
    listing: &[Listing {
        key: "whispers",
        name: "whisper",
        shape: ListShape::DrawnLines("#67F067"),
    }],
    law: |kind| Law::Steps(Successors::new(kind.digits(), |a, b| 2 * a.abs_diff(b) >= kind.side())),
    holds: are_far_apart,
    may_start: are_far_apart,
    longest: |side| side * side,
};

fn are_far_apart(digits: &[usize], side: usize) -> bool {
    digits.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= side.div_ceil(2))
}
