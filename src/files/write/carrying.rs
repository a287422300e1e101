//! Making room in a layout for what a row must not lose: its puzzle's rules, and the user's own columns.

use std::sync::Arc;

use super::{Format, Heading, Layout, Source};
use crate::vocabulary::{Column, Kind, Record};

/// Where the columns of rules are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesPlace {
    /// The kind stands before the puzzle, and the other parts after it.
    AroundPuzzle,
    /// They follow the columns that the user chose. The kind that the user `gave` needs none, unless
    /// its puzzles have parts of their own.
    AfterColumns { gave: Kind },
    /// None is added. It is for a file that an earlier release began without them.
    Nowhere,
}

/// Which of the input's columns are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    /// Those that have a name in their file, unless the job works out a column of that name.
    NotWorkedOut,
    /// All of them. A name that is taken gets a prefix, since the user's `rating` need not be ours.
    All,
}

impl Layout {
    /// Notes that the user gave `kind` as the kind of the puzzles.
    pub fn set_given_kind(&mut self, kind: Kind) {
        if let RulesPlace::AfterColumns { gave } = &mut self.rules_place {
            *gave = kind;
        }
    }

    /// The kind of a row that names none.
    #[inline]
    fn silent_kind(&self) -> Kind {
        match self.rules_place {
            RulesPlace::AfterColumns { gave } => gave,
            RulesPlace::AroundPuzzle | RulesPlace::Nowhere => Kind::CLASSIC,
        }
    }

    /// Whether its rows hold puzzles, which must come with their rules.
    fn carries_rules(&self) -> bool {
        let draws_puzzle = self.format == Format::Grid && !self.has(Column::Solution);
        self.rules_place != RulesPlace::Nowhere && (self.has(Column::Puzzle) || draws_puzzle)
    }

    /// Whether its rows are plain lines, on which a puzzle's rules stand beside its cells.
    fn has_whole_lines(&self) -> bool {
        self.format == Format::Lines && self.rules_place == RulesPlace::AroundPuzzle
    }

    /// The columns that a puzzle of `kind` needs in this file.
    fn rule_columns(&self, kind: Kind) -> Vec<Column> {
        let mut columns = Vec::from_iter(kind.columns().filter(|&it| it != Column::Rules));
        if kind.standard() != self.silent_kind() || !columns.is_empty() {
            columns.insert(0, Column::Rules);
        }
        columns
    }

    /// Adds the columns that puzzles of these `kinds` need.
    pub fn make_room_for(&mut self, kinds: impl IntoIterator<Item = Kind>) {
        let columns = Vec::from_iter(kinds.into_iter().flat_map(|kind| self.rule_columns(kind)));
        self.add_rule_columns(&columns);
    }

    /// Adds those of these columns of rules that it lacks.
    pub fn add_rule_columns(&mut self, columns: &[Column]) {
        if self.has_whole_lines() {
            return;
        }
        for column in Column::OF_RULES {
            if columns.contains(&column) && self.carries_rules() && !self.has(column) {
                self.add_rule_column(column);
            }
        }
    }

    fn add_rule_column(&mut self, column: Column) {
        if let Some(kept) = self.headings.iter_mut().find(|it| it.name == column.name()) {
            kept.source = Source::Column(column);
            return;
        }
        let comes_before = |heading: &Heading| match heading.source {
            Source::Column(Column::Puzzle) => true,
            Source::Column(other) => {
                Column::OF_ITEMS.contains(&other) && (other as u8) < column as u8
            }
            _ => false,
        };
        let place = match (self.rules_place, self.headings.iter().rposition(comes_before)) {
            (RulesPlace::AroundPuzzle, Some(place)) if column == Column::Rules => place,
            (RulesPlace::AroundPuzzle, Some(place)) => place + 1,
            _ => self.headings.len(),
        };
        self.headings.insert(place, column.into());
    }

    /// Whether the columns cannot hold the rules of a puzzle of `kind`.
    #[inline]
    pub(super) fn lacks_rules(&self, kind: Kind) -> bool {
        if kind == self.silent_kind() && !kind.has_items() {
            return false;
        }
        self.carries_rules() && self.rule_columns(kind).into_iter().any(|it| !self.has(it))
    }

    /// Adds the input's column of this `name`, if such columns are kept.
    pub fn keep_column(&mut self, name: &Arc<str>) {
        if !self.lacks_column(name) {
            return;
        }
        let mut free_name = name.to_string();
        while self.headings.iter().any(|it| it.name.eq_ignore_ascii_case(&free_name)) {
            free_name.insert_str(0, "input_");
        }
        self.headings.push(Heading { name: free_name, source: Source::Extra(name.clone()) });
    }

    /// Whether the input's column of this `name` is to be kept, and has no place yet.
    pub fn lacks_column(&self, name: &str) -> bool {
        let holds_it = |heading: &Heading| match &heading.source {
            Source::Extra(kept) => **kept == *name,
            Source::Column(column) => {
                column.name().eq_ignore_ascii_case(name) && self.replaces_input(*column)
            }
            _ => false,
        };
        self.kept != Kept::Nothing && !self.headings.iter().any(holds_it)
    }

    /// Whether our `column` takes the place of the input's column of the same name.
    fn replaces_input(&self, column: Column) -> bool {
        use Column::*;
        match column {
            // The input's is among its other columns only if the puzzles were read from elsewhere.
            Id | Puzzle => false,
            // These follow from the puzzle alone, and the family and the date come from that very column.
            Solution | Clues | Canonical | Family | Date => true,
            _ => Column::OF_RULES.contains(&column) || self.kept == Kept::NotWorkedOut,
        }
    }

    /// Whether each row names its own columns, so that one may have more than those before it.
    #[inline]
    pub fn names_columns_in_rows(&self) -> bool {
        matches!(self.format, Format::Jsonl | Format::Json | Format::Grid | Format::Html)
    }

    /// The layout of the one row of `record`, if that needs more columns than the file has and can get them.
    #[inline]
    pub(super) fn widened_for(&self, record: &Record) -> Option<Self> {
        let is_chosen_line = self.format == Format::Lines && !self.has_whole_lines();
        let has_names = self.names_columns_in_rows();
        let needs_rules = (has_names || is_chosen_line) && self.lacks_rules(record.kind());
        let needs_columns = has_names && record.extra.iter().any(|it| self.lacks_column(&it.0));
        (needs_rules || needs_columns).then(|| self.widened(record))
    }

    #[cold]
    fn widened(&self, record: &Record) -> Self {
        let mut wider = self.clone();
        wider.add_rule_columns(&self.rule_columns(record.kind()));
        if self.names_columns_in_rows() {
            record.extra.iter().for_each(|(name, _)| wider.keep_column(name));
        }
        wider
    }
}
