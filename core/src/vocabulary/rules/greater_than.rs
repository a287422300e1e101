//! Greater-than: a sign between two cells points at the smaller digit. An item has the greater cell first.

use super::edge_rule::{EdgeMark, EdgeRule};
use super::{Constraint, EdgeSign, FPuzzles, Relabelling};
use crate::vocabulary::{BondSort, Technique};

pub const GREATER_THAN: EdgeRule = EdgeRule {
    names: &["greater"],
    marks: &[EdgeMark {
        sort: BondSort {
            name: "sign",
            says: "makes the first the greater",
            technique: Technique::Inequality,
            is_drawn: true,
        },
        sign: EdgeSign::Greater,
        joins: |a, b| a > b,
    }],
    unmarked: None,
    relabelling: Relabelling::Reversal,
    fpuzzles: FPuzzles::Backward(Constraint::Thermo),
};
