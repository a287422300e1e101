//! What the Play sheet must know about the rows.

use std::collections::BTreeMap;

use crate::files::write::{Layout, Source};
use crate::vocabulary::{Column, Rating, Record};

/// The Play sheet shows this many characters of a field.
pub const LONGEST_SHOWN: usize = 999;

pub struct Contents {
    sources: Vec<Source>,
    /// How many rows each sheet has.
    pub sheets: Vec<u32>,
    /// Each level, with the lowest rating seen in it.
    levels: BTreeMap<String, Option<Rating>>,
    /// The puzzle that the workbook opens on.
    first: Option<Record>,
    pub has_variants: bool,
}

impl Contents {
    /// `None` if the layout has no column of puzzles.
    pub fn new(layout: &Layout) -> Option<Self> {
        let sources = layout.headings.iter().map(|heading| heading.source.clone()).collect();
        let contents = Self {
            sources,
            sheets: Vec::new(),
            levels: BTreeMap::new(),
            first: None,
            has_variants: false,
        };
        contents.place_of(Column::Puzzle).map(|_| contents)
    }

    /// Notes that `record` went to the sheet with this place.
    pub fn count(&mut self, record: &Record, sheet: usize) {
        self.sheets.resize(sheet + 1, 0);
        self.sheets[sheet] += 1;
        self.has_variants |= !record.kind().is_classic();
        self.first.get_or_insert_with(|| record.clone());
        if let (Some(level), Some(_)) = (&record.level, self.place_of(Column::Level)) {
            let rating = record.grade.map(|grade| grade.rating);
            match self.levels.get_mut(level) {
                Some(lowest) => *lowest = rating.min(*lowest),
                None => drop(self.levels.insert(level.clone(), rating)),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn total(&self) -> u64 {
        self.sheets.iter().copied().map(u64::from).sum()
    }

    /// Where `column` stands in the sheets of rows.
    pub fn place_of(&self, column: Column) -> Option<u16> {
        let place = self.sources.iter().position(|source| *source == Source::Column(column))?;
        place.try_into().ok()
    }

    /// The levels, easiest first.
    pub fn levels(&self) -> Vec<&str> {
        let mut levels = Vec::from_iter(&self.levels);
        levels.sort_by_key(|&(_, lowest)| lowest);
        levels.into_iter().map(|(name, _)| name.as_str()).collect()
    }

    /// What the first row shows in `column`, with dots for blanks.
    pub fn first(&self, column: Column) -> String {
        let record = self.first.as_ref().filter(|_| self.place_of(column).is_some());
        let text = record.and_then(|record| match column {
            Column::Id => Some(record.id.to_string()),
            Column::Puzzle => Some(record.puzzle.to_string()),
            Column::Solution => record.solution.as_ref().map(|grid| grid.to_string()),
            Column::Level => record.level.clone(),
            Column::Rating => record.grade.map(|grade| grade.rating.to_string()),
            _ => None,
        });
        text.unwrap_or_default().chars().take(LONGEST_SHOWN).collect()
    }
}
