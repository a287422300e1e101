//! Forms that say what they are, and hold a puzzle together with its rules. They are read strictly:
//! each part is understood, known to be harmless, or refused by name.

pub mod areas;
pub mod fpuzzles;
mod fpuzzles_items;
mod link;
mod solo;
mod zones;

use super::{Found, Refusal, Role};

pub use zones::add_zones;

/// How the codes and links start that are known and not read, and what a message calls each.
const FOREIGN: [(&str, &str); 7] = [
    ("3x3::k:", "JSudoku's code for a killer"),
    ("3x3:d:k:", "JSudoku's code for a diagonal killer"),
    ("SumoCueV", "SumoCue's code for a killer or a jigsaw"),
    ("f-puzzles.com/", "an f-puzzles link without a puzzle packed after ?load="),
    ("sudokupad.app/", "a SudokuPad link without a puzzle packed after /fpuzzles"),
    ("app.crackingthecryptic.com/", "a SudokuPad link without a puzzle packed after /fpuzzles"),
    ("swaroopg92.github.io/penpa-edit", "a Penpa+ link"),
];

/// One word that holds a whole puzzle.
#[derive(Clone, Copy)]
pub enum Code<'a> {
    Link(link::Link<'a>),
    /// A game ID of Solo.
    Solo(&'a str),
    /// A form that is not read, and its name.
    Foreign(&'static str),
}

impl<'a> Code<'a> {
    /// The first code in `text`.
    pub fn find(text: &'a str) -> Option<Self> {
        (link::find(text).map(Self::Link))
            .or_else(|| solo::find(text).map(Self::Solo))
            .or_else(|| foreign(text).map(Self::Foreign))
    }

    pub fn read(self, line: u64) -> Result<Found, Refusal> {
        match self {
            Self::Link(link) => fpuzzles::read(&link.unpack()?, line),
            Self::Solo(word) => {
                let (rules, cells) = solo::read(word)?;
                Ok(Found { rules: Some(rules), ..Found::new(line, cells) })
            }
            Self::Foreign(name) => Err(Refusal::Foreign(name)),
        }
    }
}

/// Whether `text` has a link with a puzzle packed in it.
pub fn has_link(text: &str) -> bool {
    link::find(text).is_some()
}

/// The name of the unread form that all of `text` is in.
fn foreign(text: &str) -> Option<&'static str> {
    let text = text.trim().trim_matches('"');
    let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
    let address = address.trim_start_matches("www.");
    let (_, name) = FOREIGN.iter().find(|(start, _)| address.starts_with(start))?;
    (!text.contains([' ', '\t', ',', ';'])).then_some(name)
}

/// Whether a key that its format does not define is one by which collections describe a puzzle.
pub fn is_description(key: &str) -> bool {
    let role = Role::of(key);
    matches!(role, Role::Id | Role::Clues | Role::Rating | Role::Level | Role::Technique)
        || matches!(key, "title" | "author" | "name" | "difficulty" | "date" | "source" | "url")
}

/// Whether the JSON `value` switches nothing on.
pub fn is_unset(value: &serde_json::Value) -> bool {
    use serde_json::Value::*;
    match value {
        Null | Bool(false) => true,
        String(text) => text.is_empty(),
        Array(items) => items.is_empty(),
        Object(members) => members.is_empty(),
        Bool(true) | Number(_) => false,
    }
}
