//! Kropki: a white dot joins consecutive digits, and a black one a digit and its double. 1 and 2 may have either.

use super::edge_rule::{EdgeMark, EdgeRule};
use super::{EdgeSign, FPuzzles, ListShape, Listing, Relabelling};
use crate::vocabulary::{BondSort, Technique};

pub const WHITE_DOTS: Listing = Listing {
    key: "difference",
    name: "white",
    shape: ListShape::Edge { value: "1", is_usual: true },
};
const LISTS: &[Listing] = &[
    WHITE_DOTS,
    Listing { key: "ratio", name: "black", shape: ListShape::Edge { value: "2", is_usual: true } },
];

const fn dot(name: &'static str, says: &'static str) -> BondSort {
    BondSort { name, says, technique: Technique::DotPairs, is_drawn: true }
}

/// Only some dots are shown.
pub const KROPKI_PAIRS: EdgeRule = EdgeRule {
    names: &["white", "black"],
    marks: &[
        EdgeMark {
            sort: dot("white dot", "joins consecutive digits"),
            sign: EdgeSign::WhiteDot,
            joins: |a, b| a.abs_diff(b) == 1,
        },
        EdgeMark {
            sort: dot("black dot", "joins a digit and its double"),
            sign: EdgeSign::BlackDot,
            joins: |a, b| a == 2 * b || b == 2 * a,
        },
    ],
    unmarked: None,
    relabelling: Relabelling::None,
    fpuzzles: FPuzzles::Listed { lists: LISTS, switches: &[] },
};

/// Every dot is shown.
pub const KROPKI: EdgeRule = EdgeRule {
    unmarked: Some(&BondSort {
        is_drawn: false,
        ..dot("lack of a dot", "keeps consecutive digits apart, and a digit from its double")
    }),
    fpuzzles: FPuzzles::Listed { lists: LISTS, switches: &["nonconsecutive", "negative ratio"] },
    ..KROPKI_PAIRS
};
