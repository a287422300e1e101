//! What went into a dataset, and whether its splits are near enough to the sizes that were asked for.

use super::{KeepApart, NearCopies};
use crate::jobs::OrderSummary;
use crate::runtime::all_of;

/// What went into a dataset. Each array has a number for each of [`Split::ALL`](super::Split::ALL).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// How many puzzles each split has. If there are none at all, nothing was written.
    pub puzzles: [u64; 3],
    /// How many the shares and the test levels ask for. The puzzles of a group stay together, so the
    /// sizes may miss these.
    pub wanted: [u64; 3],
    /// How many rows each split has, with the disguised copies.
    pub rows: [u64; 3],
    /// For an order, how its making went.
    pub order: Option<OrderSummary>,
    /// For files, how many puzzles were dropped as repeats of earlier ones. With [`KeepApart::Class`], an
    /// equivalent puzzle is a repeat.
    pub dropped: Option<u64>,
    /// Whether the puzzles were graded.
    pub graded: bool,
    /// What no two splits share.
    pub keep_apart: KeepApart,
    /// The column whose values kept rows together, if any row had one.
    pub grouped_by: Option<String>,
    /// How many groups each split has.
    pub groups: [u64; 3],
    /// For files, how the search for near copies went, if there was anything to compare.
    pub near_copies: Option<NearCopies>,
    /// How many records were bad.
    pub bad_records: u64,
}

impl DatasetSummary {
    /// The sizes of the splits beside those that were wanted, and why they differ, in words.
    pub fn missed_sizes(&self) -> String {
        let [sizes, wanted] =
            [self.puzzles, self.wanted].map(|it| it.map(|size| size.to_string()).join("/"));
        let mut together = vec![self.keep_apart.kept_together().to_owned()];
        together.extend(self.grouped_by.iter().map(|it| format!("rows that share their {it}")));
        if self.near_copies.is_some_and(|near| near.joined > 0) {
            together.push("near copies".into());
        }
        let groups = match self.groups.iter().sum::<u64>() {
            1 => "1 group".into(),
            groups => format!("{groups} groups"),
        };
        format!(
            "{sizes} puzzles instead of {wanted}, since {} stay together, and they make {groups}",
            all_of(together.into_iter())
        )
    }

    /// Whether a split has less than half of its puzzles, or more than twice as many. The user's own
    /// groups may overfill a split, so that a small share still gets a whole family.
    pub(super) fn has_too_few_groups(&self) -> bool {
        self.puzzles.into_iter().zip(self.wanted).any(|(size, wanted)| {
            2 * size < wanted || (size > 2 * wanted && self.grouped_by.is_none())
        })
    }
}
