//! Which start a puzzle descends from, and what that is called.

use hashbrown::HashMap;

use crate::engines::classic::canon::key;
use crate::vocabulary::Puzzle;

/// The start that a puzzle descends from. Each neighbour inherits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// The puzzle that was made from nothing with the stream that this word names.
    Fresh(u64),
    /// One of the user's families, numbered in the order in which they first came.
    Given(usize),
}

/// The names of the user's families.
#[derive(Default)]
pub struct FamilyNames {
    names: Vec<String>,
    numbers: HashMap<Option<String>, usize>,
}

impl FamilyNames {
    /// The family of a puzzle that the user gave with this `name`. Those without one may well be
    /// relatives, so they are all one family, which is named after the first of them.
    pub fn admit(&mut self, puzzle: &Puzzle, name: Option<String>) -> Family {
        let number = self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone().unwrap_or_else(|| name_after(key(puzzle).digest())));
            self.names.len() - 1
        });
        Family::Given(*number)
    }

    pub fn name(&self, family: Family) -> String {
        match family {
            Family::Fresh(word) => name_after(word),
            Family::Given(number) => self.names[number].clone(),
        }
    }
}

/// Long enough that the families of different hunts do not meet, and with a letter in front, so that
/// no spreadsheet takes it for a number.
fn name_after(random_word: u64) -> String {
    format!("f{:012x}", random_word >> 16)
}
