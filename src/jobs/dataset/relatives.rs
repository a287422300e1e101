//! The part of a card that says how relatives were kept to one split.

use std::fmt::{self, Formatter};

use super::NearCopies;
use super::card::{Card, table_cell};
use super::names::FAMILIES;
use crate::vocabulary::Column;

impl Card<'_> {
    /// The card's first words, if its puzzles come in families.
    pub fn families(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let store = &self.splits.rows;
        let families = match store.families.len() {
            0 => return Ok(()),
            1 => "1 family".into(),
            count => format!("{count} families"),
        };
        let place = if self.layout.has(Column::Family) {
            "The column `family` names each row's.".into()
        } else {
            format!("The files in `{FAMILIES}` name each row's, in the order of the rows.")
        };
        writeln!(
            f,
            "**{} of these puzzles come from {families}.** The puzzles of a family are close relatives, so a\n\
             score rests on the number of families more than on the number of rows.\n{place}\n",
            store.in_families,
        )
    }

    pub fn relatives(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Relatives\n")?;
        let together = self.summary.keep_apart.kept_together();
        writeln!(f, "All {together} are in one split.")?;
        if let Some(column) = &self.summary.grouped_by {
            self.grouping(f, column)?;
        }
        match self.summary.near_copies {
            Some(near_copies) => self.near_copies(f, near_copies),
            None if self.summary.order.is_some() => {
                writeln!(f, "\nEach puzzle was made on its own.")
            }
            None => Ok(()),
        }
    }

    fn grouping(&self, f: &mut Formatter<'_>, column: &str) -> fmt::Result {
        let (tally, [train, validation, test]) = (self.splits.tally, self.splits.groups);
        writeln!(
            f,
            "The rows were grouped by {}: those with one value are in one split, and groups that \
             overlap\nare one. Values: {}. Rows without a value: {}.\n\
             Groups: {train} in train, {validation} in validation, {test} in test.",
            table_cell(column),
            tally.values,
            tally.without_value,
        )
    }

    fn near_copies(&self, f: &mut Formatter<'_>, near_copies: NearCopies) -> fmt::Result {
        let NearCopies { checked, found, joined } = near_copies;
        let [_, validation, test] = self.splits.sizes();
        let sample = match validation + test {
            all if all > checked => format!(", a fair sample of all {all}"),
            _ => String::new(),
        };
        writeln!(
            f,
            "\nNear copies: {found} of {checked} held-out puzzles ({:.1}%){sample}.\n\
             A validation or test puzzle is one if a puzzle of another split has all but at most {} of\n\
             its clues, with the same digits in the same cells.",
            near_copies.percent(),
            NearCopies::CLUES,
        )?;
        if joined > 0 {
            writeln!(f, "Groups that were joined to others to keep it so: {joined}.")?;
        }
        match found {
            0 => Ok(()),
            _ => writeln!(f, "**Scores on these splits may flatter a model that memorises.**"),
        }
    }
}
