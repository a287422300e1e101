//! XV: an X joins two digits that add up to 10, and a V two that add up to 5.

use super::edge_rule::{EdgeMark, EdgeRule};
use super::{EdgeSign, FPuzzles, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Technique};

const LISTS: &[Listing] = &[
    Listing { key: "xv", name: "x", shape: ListShape::Edge { value: "X", is_usual: false } },
    Listing { key: "xv", name: "v", shape: ListShape::Edge { value: "V", is_usual: false } },
];

const fn letter(name: &'static str, says: &'static str) -> BondSort {
    BondSort { name, says, technique: Technique::XvSums, is_drawn: true }
}

/// Only some letters are shown.
pub const XV_PAIRS: EdgeRule = EdgeRule {
    names: &["x", "v"],
    marks: &[
        EdgeMark {
            sort: letter("X", "joins a sum of 10"),
            sign: EdgeSign::X,
            joins: |a, b| a + b == 10,
        },
        EdgeMark {
            sort: letter("V", "joins a sum of 5"),
            sign: EdgeSign::V,
            joins: |a, b| a + b == 5,
        },
    ],
    unmarked: None,
    relabelling: Relabelling::None,
    fpuzzles: FPuzzles::Listed { lists: LISTS, switches: &[] },
};

/// Every letter is shown.
pub const XV: EdgeRule = EdgeRule {
    unmarked: Some(&BondSort {
        is_drawn: false,
        ..letter("lack of an X or a V", "rules out a sum of 10 or 5")
    }),
    fpuzzles: FPuzzles::Listed { lists: LISTS, switches: &["negative xv"] },
    ..XV_PAIRS
};
