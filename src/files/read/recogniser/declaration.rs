//! What a record says of its own rules: in named fields, or in words beside its cells.

use std::sync::Arc;

use super::{Meaning, Role, is_none};
use crate::files::read::declared::{Code, areas};
use crate::files::read::{Doubt, Refusal, Size, excerpt};
use crate::vocabulary::{Column, Kind, Rules, RulesError};

#[derive(Default)]
pub struct Declaration<'a> {
    pub kind: Option<Kind>,
    /// The values of the fields that name the kind between them.
    spellings: Vec<&'a str>,
    parts: Vec<(Column, &'a str)>,
    /// A word that is written as a rule is, and was not understood.
    unknown: Option<&'a str>,
    pub doubt: Option<Doubt>,
}

impl<'a> Declaration<'a> {
    /// Takes in a field. One that names rules which are not understood is a refusal.
    #[inline]
    pub fn note(&mut self, role: Role, name: &str, value: &'a str) -> Result<(), Refusal> {
        match role {
            // Many a table has a column of this name for something else.
            Role::Items(Column::Fault) if !is_cell_list(value) => {}
            Role::Items(part) if !is_none(value) => self.parts.push((part, value)),
            Role::Rules if is_known_item(value) => self.parts.push((Column::Constraints, value)),
            Role::Rules | Role::PerhapsRules | Role::Prose | Role::Constraint => {
                self.note_rules(role, name, value)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn note_rules(&mut self, role: Role, name: &str, value: &'a str) -> Result<(), Refusal> {
        match Meaning::of(role, name, value)? {
            Meaning::Nothing => {}
            Meaning::Doubt(doubt) => self.doubt = Some(doubt),
            Meaning::Kind(kind) => {
                self.spellings.push(value);
                let is_alone = self.spellings.len() == 1;
                self.kind = Some(if is_alone { kind } else { self.spellings.join("+").parse()? });
            }
        }
        Ok(())
    }

    /// Checks that the fields name no rule which a puzzle that came with its own `rules` lacks.
    pub fn agrees_with(&self, rules: &Rules) -> Result<(), Refusal> {
        let own = rules.kind();
        let is_within = |named: Kind| named.constraints().all(|it| own.has(it));
        if let Some(named) = self.kind.filter(|&named| !is_within(named)) {
            return Err(Refusal::OtherRules(named, own));
        }
        match self.parts.iter().find(|(part, _)| !rules.has(*part)) {
            Some(&(part, _)) => Err(RulesError::Spare(own, part).into()),
            None => Ok(()),
        }
    }

    /// What the words of `line` declare, and the line without them. Some word must be meant for the cells
    /// of that kind. `usual` is the kind if no word names one.
    pub fn among_words(line: &'a str, usual: Kind) -> Option<(Self, String)> {
        if !usual.has_items() && !line.contains(['x', 'a']) {
            return None;
        }
        let is_gap = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
        let words = line.split(" #").next()?.split(is_gap);
        let named = words.clone().find_map(|word| Some((word, spelled_kind(word)?)));
        let kind = named.map_or(usual, |(_, kind)| kind);
        let is_letters = |word: &str| {
            word.len() * 2 > kind.cells() && word.bytes().all(|it| it.is_ascii_lowercase())
        };
        let part = |part: Column| {
            let is_it = |word: &&str| match part {
                Column::Regions => is_letters(word),
                Column::Constraints => is_known_item(word),
                _ => is_cell_list(word),
            };
            Some((part, words.clone().find(is_it)?))
        };
        let parts = Vec::from_iter(kind.columns().skip(1).filter_map(part));
        let used =
            named.map(|(word, _)| word).into_iter().chain(parts.iter().map(|(_, word)| *word));
        let mut rest = line.to_owned();
        for word in used.clone() {
            let start = super::offset(line, word);
            rest.replace_range(start..start + word.len(), &" ".repeat(word.len()));
        }
        let size = Size::of(kind);
        // A classic puzzle may have a size or a nickname such as `samurai` beside it.
        let is_cells =
            |word: &str| size.resembles(word) && (size == Size::CLASSIC || word.len() != 81);
        let is_declared = used.count() > 0 && rest.split(is_gap).any(is_cells);
        let is_unknown = |word: &&str| match named {
            Some((name, _)) if name == *word => name.parse::<Kind>().is_err(),
            _ => is_item(word) && parts.iter().all(|(_, part)| part != word),
        };
        let unknown = words.clone().find(is_unknown);
        is_declared.then_some((Self { kind: Some(kind), parts, unknown, ..Self::default() }, rest))
    }

    /// The rules, unless it declares nothing. Items add their rule to the `usual` kind.
    #[inline]
    pub fn rules(&self, usual: Kind) -> Result<Option<Arc<Rules>>, Refusal> {
        if let Some(word) = self.unknown {
            Err(Refusal::Variant(excerpt(word)))
        } else if self.kind.is_none() && self.parts.is_empty() {
            Ok(None)
        } else {
            self.checked_rules(usual).map(Some)
        }
    }

    fn checked_rules(&self, usual: Kind) -> Result<Arc<Rules>, Refusal> {
        let add = |kind: Kind, &(part, text): &(Column, &str)| match part {
            Column::Constraints => {
                kind.with_rules_of_items(text).map_err(|name| Refusal::Variant(excerpt(name)))
            }
            own => Ok(kind.with_rule_of(own).ok_or(RulesError::Spare(kind, own))?),
        };
        let kind = self.kind.map_or_else(|| self.parts.iter().try_fold(usual, add), Ok)?;
        let mut rules = Rules::bare(kind);
        for &(part, text) in &self.parts {
            let spelled = if text.starts_with('[') { areas::spelled(text) } else { None };
            rules = rules.with_column(part, spelled.as_deref().unwrap_or(text))?;
        }
        Ok(rules.checked()?.into())
    }
}

/// The kind that `word` is, as the `rules` column spells it, or else the size that it starts with.
/// A lone `x` or `killer` may be anything.
fn spelled_kind(word: &str) -> Option<Kind> {
    let is_likely =
        word.len() < 80 && (word.get(1..3)?.contains('x') || word.starts_with(['s', 'e']));
    is_likely.then(|| word.parse().ok().or_else(|| word.split_once('+')?.0.parse().ok()))?
}

/// Whether `word` ties something to cells or to a line, as `white:r1c1r1c2` and `sandwich=7:c2` do.
fn is_item(word: &str) -> bool {
    let place = word.split_once(':').map(|(_, place)| place.as_bytes());
    matches!(place, Some([b'r' | b'c', b'0'..=b'9', ..]))
}

/// Whether `text` starts with an item of a rule that gridmill has.
fn is_known_item(text: &str) -> bool {
    let name = text.split_once(':').map_or("", |(name, _)| name);
    Kind::CLASSIC.with_rules_of_items(name).is_ok_and(Kind::has_items)
}

/// Whether `text` starts like `12:r1c1` or `?:r1c1`.
fn is_cell_list(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix(|it: char| it.is_ascii_digit() || it == '?');
    rest.is_some_and(|rest| {
        rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(":r")
    })
}

/// Whether `text` is a puzzle together with its rules.
pub fn is_whole_puzzle(text: &str) -> bool {
    Code::find(text).is_some() || Declaration::among_words(text, Kind::CLASSIC).is_some()
}
