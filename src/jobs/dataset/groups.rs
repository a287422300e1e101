//! Which puzzles must go to one split: those that share what the splits keep apart, and those that
//! share a value of the group column. A puzzle that belongs to two groups makes them one.

use std::sync::Arc;

use hashbrown::HashMap;

use super::keep_apart::Fingerprint;
use crate::engines::classic::canon::{GridKey, KeySet};
use crate::jobs::{JobError, Result};
use crate::vocabulary::{Column, Field, Record};

/// The column whose values say which rows are relatives.
#[derive(Clone, Debug, derive_more::Display)]
pub enum GroupColumn {
    /// The input's column of this name, in capitals or not.
    Input(String),
    /// One that gridmill works out.
    Own(Column),
}

/// The names of the input's columns, as far as they are known before it is read.
#[derive(Default)]
pub struct InputColumns {
    pub names: Vec<Arc<str>>,
    /// Whether a file could not be looked into, and so may bring others.
    pub may_grow: bool,
}

impl InputColumns {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|it| it.eq_ignore_ascii_case(name))
    }

    /// The error of an input that cannot be grouped by `column`.
    pub fn lacking(&self, column: &str) -> JobError {
        let others = self.names.iter().filter(|it| !it.eq_ignore_ascii_case(column));
        let others = others.map(|it| it.to_string()).collect();
        JobError::NoGroupColumn { column: column.into(), others }
    }
}

impl GroupColumn {
    /// The column that is `wanted`, or else `family`. The input's goes before gridmill's own.
    pub fn choose(wanted: Option<&str>, input: &InputColumns) -> Result<Self> {
        let Some(name) = wanted.map(str::trim) else {
            return Ok(Self::Input(Column::Family.name().into()));
        };
        match Column::named(name) {
            _ if input.has(name) => Ok(Self::Input(name.into())),
            // A family cannot be worked out.
            Some(column) if column != Column::Family => Ok(Self::Own(column)),
            _ if input.may_grow => Ok(Self::Input(name.into())),
            _ => Err(input.lacking(name)),
        }
    }

    /// The column that gridmill must work out for it.
    pub fn own(&self) -> Option<Column> {
        match *self {
            Self::Input(_) => None,
            Self::Own(column) => Some(column),
        }
    }

    /// The value of `record`, unless that is missing or empty.
    pub fn value(&self, record: &Record) -> Option<Fingerprint> {
        let field = match self {
            Self::Input(name) => {
                let named = record.extra.iter().filter(|it| it.0.eq_ignore_ascii_case(name));
                let (_, text) = named.min_by_key(|it| *it.0 != **name)?;
                Field::Text(text.trim())
            }
            Self::Own(column) => record.field(*column),
        };
        (!matches!(field, Field::Empty | Field::Text(""))).then(|| Fingerprint::of(field))
    }
}

/// Numbers what the splits keep apart, and joins the numbers that a value links.
#[derive(Default)]
pub struct Groups {
    keys: KeySet<GridKey>,
    /// The number of the first key that had each value.
    first_keys: HashMap<Fingerprint, u32>,
    pub forest: Forest,
}

/// What the puzzles were grouped by.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How many different classes, solutions or puzzles there are, whichever the splits keep apart.
    pub keys: u64,
    /// How many values the group column has.
    pub values: u64,
    /// How many puzzles have none.
    pub without_value: u64,
}

impl Groups {
    /// Notes a puzzle, and returns the number of its key.
    pub fn add(&mut self, key: GridKey, value: Option<Fingerprint>) -> u32 {
        let number = self.keys.meet(key).number() as u32;
        if let Some(value) = value {
            self.forest.join(*self.first_keys.entry(value).or_insert(number), number);
        }
        number
    }

    pub fn has_values(&self) -> bool {
        !self.first_keys.is_empty()
    }

    pub fn tally(&self, without_value: u64) -> Tally {
        Tally { keys: self.keys.len() as u64, values: self.first_keys.len() as u64, without_value }
    }
}

/// Numbers that are joined into groups, with a tree for each group.
#[derive(Default)]
pub struct Forest {
    /// A number beyond its end stands alone.
    parents: Vec<u32>,
    /// How many times two groups became one.
    pub joins: u64,
}

impl Forest {
    pub fn join(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|number| self.group_of(number));
        if one != other {
            let later = one.max(other);
            self.parents.extend(self.parents.len() as u32..=later);
            self.parents[later as usize] = one.min(other);
            self.joins += 1;
        }
    }

    /// The least number of the group that holds `number`. It halves the way there for the next time.
    pub fn group_of(&mut self, mut number: u32) -> u32 {
        while let Some(&parent) = self.parents.get(number as usize).filter(|&&it| it != number) {
            let grandparent = self.parents[parent as usize];
            self.parents[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }
}
