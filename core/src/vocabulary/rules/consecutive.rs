//! Consecutive: a bar joins every two neighbours that differ by 1, and no others.

use super::edge_rule::{EdgeMark, EdgeRule};
use super::kropki::WHITE_DOTS;
use super::{EdgeSign, FPuzzles, Relabelling};
use crate::vocabulary::{BondSort, Technique};

const BAR: BondSort = BondSort {
    name: "bar",
    says: "joins consecutive digits",
    technique: Technique::DotPairs,
    is_drawn: true,
};

pub const CONSECUTIVE: EdgeRule = EdgeRule {
    names: &[WHITE_DOTS.name],
    marks: &[EdgeMark { sort: BAR, sign: EdgeSign::Bar, joins: |a, b| a.abs_diff(b) == 1 }],
    unmarked: Some(&BondSort {
        name: "lack of a bar",
        says: "keeps consecutive digits apart",
        is_drawn: false,
        ..BAR
    }),
    relabelling: Relabelling::Reversal,
    fpuzzles: FPuzzles::Listed { lists: &[WHITE_DOTS], switches: &["nonconsecutive"] },
};
