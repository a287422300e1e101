//! What is known of the input before its first row is written.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use crate::files::read::{Entry, Scanner};
use crate::files::write::{Layout, RulesPlace};
use crate::vocabulary::{Column, Kind};

/// So many entries of each file are kept as its sample.
const SAMPLE: usize = 64;

/// The kinds and the columns that some entries have.
#[derive(Debug, Default)]
pub struct Contents {
    kinds: BTreeSet<Kind>,
    /// In the order in which they first appear.
    columns: Vec<Arc<str>>,
    known_columns: HashSet<Arc<str>>,
}

impl Contents {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut contents = Self::default();
        let mut last_fields: &[(Arc<str>, String)] = &[];
        for entry in entries {
            contents.kinds.insert(entry.grid.kind());
            let names = entry.fields().iter().map(|(name, _)| name);
            if !names.clone().eq(last_fields.iter().map(|(name, _)| name)) {
                names.for_each(|name| contents.add_column(name));
            }
            last_fields = entry.fields();
        }
        contents
    }

    pub fn extend(&mut self, other: Self) {
        self.kinds.extend(other.kinds);
        other.columns.iter().for_each(|name| self.add_column(name));
    }

    pub fn columns(&self) -> impl Iterator<Item = &Arc<str>> {
        self.columns.iter()
    }

    fn add_column(&mut self, name: &Arc<str>) {
        if self.known_columns.insert(name.clone()) {
            self.columns.push(name.clone());
        }
    }
}

/// What the starts of the files show.
#[derive(Debug, Default)]
pub struct Preview {
    pub(super) contents: Contents,
    /// The columns of rules that the files have or need.
    rules_columns: Vec<Column>,
    /// The first entries of each file that give a level.
    pub levelled: Vec<Entry>,
    /// Whether more is to come from a file whose records each name their own columns.
    pub has_open_file: bool,
    /// Whether more is to come from a pipe whose records each name their own columns.
    pub(super) has_open_pipe: bool,
}

impl Preview {
    /// Takes in what `scanner` has read so far.
    pub(super) fn add(&mut self, scanner: &Scanner, is_file: bool) {
        self.contents.extend(Contents::of(scanner.waiting()));
        self.rules_columns.extend(scanner.rules_columns());
        let levelled = scanner.waiting().filter(|entry| entry.claims().level.is_some());
        self.levelled.extend(levelled.take(SAMPLE).cloned());
        if scanner.may_gain_columns() {
            self.has_open_file |= is_file;
            self.has_open_pipe |= !is_file;
        }
    }

    pub(super) fn extend_layout(&self, layout: &mut Layout) {
        layout.make_room_for(self.contents.kinds.iter().copied());
        if layout.rules_place == RulesPlace::AroundPuzzle {
            layout.add_rule_columns(&self.rules_columns);
        }
        self.contents.columns().for_each(|name| layout.keep_column(name));
    }
}
