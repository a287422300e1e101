//! Labels: in a built-in language, or the publisher's own.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;

use crate::runtime::named_enum;
use crate::vocabulary::{Constraint, Date};

/// The one table that takes any name.
const LEVELS: &str = "levels";
/// The label that may leave out any of its blanks.
const DATE: &str = "days.date";
/// The labels that are lists, with their lengths.
const LISTS: [(&str, usize); 4] =
    [("days.months", 12), ("days.weekdays", 7), ("hints.naked-sets", 3), ("hints.hidden-sets", 3)];
/// What version 0.2 lacked, beside the names and the rules of later kinds.
const LATER_TABLES: [&str; 5] = ["children.", "words.", "steps.", "hints.", "prompt."];
const LATER_LABELS: [&str; 9] = [
    "days.previous",
    "play.only",
    "play.today",
    "play.all-days",
    "play.begun",
    "play.finished",
    "play.not-yet",
    "rules.advice-marks",
    "rules.caption-example",
];
/// How many labels a message names before it counts the rest.
const NAMED: usize = 8;

named_enum! {
    /// A language whose labels are built in. All but the English ones are model-written.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Language {
        /// English.
        #[default]
        English = "en",
        /// German.
        German = "de",
        /// Spanish.
        Spanish = "es",
        /// French.
        French = "fr",
        /// Italian.
        Italian = "it",
        /// Dutch.
        Dutch = "nl",
        /// Portuguese.
        Portuguese = "pt",
    }
}

/// Each label by its table and its name, such as `book.contents`.
type Texts = BTreeMap<String, String>;

/// The words of books, pictures and pages to play on. The default is English.
///
/// ```
/// use gridmill::jobs::{Labels, Language};
///
/// let labels = Labels::from(Language::Spanish).with("[levels]\nexpert = 'Muy difícil'")?;
/// assert!(labels.with("[book]\nindex = 'Índice'").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    built_in: Arc<Texts>,
    own: Arc<Texts>,
}

/// Why a text is not a set of labels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelsError {
    /// It is not TOML with tables of texts. The text says where.
    #[error("{0}")]
    Syntax(String),
    /// There is no label with the first name. The second is the nearest.
    #[error("there is no label {0}; the nearest is {1}")]
    Unknown(String, String),
    /// It lacks these labels.
    #[error("it lacks {}", some_of(.0))]
    Missing(Vec<String>),
    /// This label must have just these blanks.
    #[error("the label {0} must have {blanks}", blanks = if .1.is_empty() { "no {blank}".into() } else { format!("just {}", .1.join(", ")) })]
    Blanks(String, Vec<String>),
    /// This label must list so many names.
    #[error("the label {0} must list {1} names, with commas between")]
    List(String, usize),
}

/// Whether the label of this `name` came after version 0.2, so that a stored file may lack it.
fn is_later(name: &str) -> bool {
    let rule = name.split_once('.').and_then(|(_, word)| Constraint::named(word));
    LATER_LABELS.contains(&name)
        || LATER_TABLES.iter().any(|table| name.starts_with(table))
        || rule.is_some_and(|it| it as u8 > Constraint::NonConsecutive as u8)
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(NAMED) {
        Some((named, rest @ [_, ..])) => format!("{} and {} more", named.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

impl Language {
    fn texts(self) -> Texts {
        let file = match self {
            Self::English => include_str!("../../../data/labels/en.toml"),
            Self::German => include_str!("../../../data/labels/de.toml"),
            Self::Spanish => include_str!("../../../data/labels/es.toml"),
            Self::French => include_str!("../../../data/labels/fr.toml"),
            Self::Italian => include_str!("../../../data/labels/it.toml"),
            Self::Dutch => include_str!("../../../data/labels/nl.toml"),
            Self::Portuguese => include_str!("../../../data/labels/pt.toml"),
        };
        parse(file).expect("the built-in labels are sound")
    }
}

impl Default for Labels {
    fn default() -> Self {
        Language::default().into()
    }
}

impl From<Language> for Labels {
    fn from(language: Language) -> Self {
        Self { built_in: language.texts().into(), own: Arc::default() }
    }
}

/// Reads TOML that has every label. The names of levels may be left out. So may the labels that came after
/// version 0.2, which are then in English.
impl std::str::FromStr for Labels {
    type Err = LabelsError;

    fn from_str(toml: &str) -> Result<Self, LabelsError> {
        let english = Language::English.texts().into_iter().filter(|(name, _)| !is_level(name));
        let (later, required): (Texts, Texts) = english.partition(|(name, _)| is_later(name));
        let labels = Self { built_in: later.into(), own: Arc::default() }.with(toml)?;
        let missing =
            Vec::from_iter(required.into_keys().filter(|name| !labels.own.contains_key(name)));
        if missing.is_empty() { Ok(labels) } else { Err(LabelsError::Missing(missing)) }
    }
}

impl Labels {
    /// These labels, with those that the TOML has replaced.
    pub fn with(&self, toml: &str) -> Result<Self, LabelsError> {
        let (own, english) = (parse(toml)?, Language::English.texts());
        own.iter()
            .filter(|(name, _)| !is_level(name))
            .try_for_each(|(name, text)| check(name, text, &english))?;
        let own = Texts::clone(&self.own).into_iter().chain(own).collect::<Texts>().into();
        Ok(Self { own, built_in: self.built_in.clone() })
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        self.own
            .get(name)
            .or(self.built_in.get(name))
            .unwrap_or_else(|| panic!("there is no label {name}"))
    }

    /// The name of the label for `children`, unless the publisher has worded only the one for `adults`.
    pub(crate) fn for_children<'n>(&self, children: &'n str, adults: &'n str) -> &'n str {
        if self.own.contains_key(adults) && !self.own.contains_key(children) {
            adults
        } else {
            children
        }
    }

    /// A label with its blanks filled. What fills one is not looked into.
    pub(crate) fn fill(&self, name: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut parts = self.get(name).split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let (blank, rest) = part.split_once('}').unwrap_or(("", part));
            let value = values.iter().find(|(name, _)| *name == blank);
            format!("{text}{}{rest}", value.map_or(String::new(), |(_, value)| value.to_string()))
        })
    }

    /// Each label of one table, by its name there.
    pub(crate) fn table(&self, table: &str) -> BTreeMap<&str, &str> {
        let all = self.built_in.iter().chain(self.own.iter());
        all.filter_map(|(name, text)| {
            Some((name.strip_prefix(table)?.strip_prefix('.')?, text.as_str()))
        })
        .collect()
    }

    /// What a level is called: by the publisher's labels, else by its own `title`, else in the language.
    pub(crate) fn level(&self, name: &str, title: Option<&str>) -> String {
        let key = format!("{LEVELS}.{}", name.to_lowercase());
        let label = self
            .own
            .get(&key)
            .map(String::as_str)
            .or(title)
            .or(self.built_in.get(&key).map(String::as_str));
        capitalised(&label.map_or_else(|| name.replace('_', " "), String::from))
    }

    /// The weekdays by their names in small letters: in these labels, and in every built-in language.
    #[cfg(feature = "print")]
    pub(crate) fn weekdays(&self) -> BTreeMap<String, jiff::civil::Weekday> {
        let languages = Language::ALL.iter().map(|&language| Self::from(language));
        let mut weekdays = BTreeMap::new();
        for labels in languages.chain([self.clone()]) {
            let names = labels.get("days.weekdays").split(',').map(|it| it.trim().to_lowercase());
            weekdays.extend(names.zip(jiff::civil::Weekday::Monday.cycle_forward()));
        }
        weekdays
    }

    /// As in "Friday 1 January 2027".
    pub(crate) fn date(&self, Date(date): Date) -> String {
        let name = |list, place: i8| {
            self.get(list).split(',').nth(place as usize).unwrap_or_default().trim()
        };
        let (weekday, month) = (
            name("days.weekdays", date.weekday().to_monday_zero_offset()),
            name("days.months", date.month() - 1),
        );
        capitalised(&self.fill(
            DATE,
            &[
                ("weekday", &weekday),
                ("day", &date.day()),
                ("month", &month),
                ("year", &date.year()),
            ],
        ))
    }
}

/// `text` as a heading, on one line.
pub(super) fn capitalised(text: &str) -> String {
    let text = text.split_whitespace().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn is_level(name: &str) -> bool {
    name.split('.').next() == Some(LEVELS)
}

fn parse(toml: &str) -> Result<Texts, LabelsError> {
    let tables: BTreeMap<String, Texts> = toml::from_str(toml)
        .map_err(|error| LabelsError::Syntax(error.to_string().trim_end().into()))?;
    let flat = |(table, texts): (String, Texts)| {
        texts.into_iter().map(move |(name, text)| (format!("{table}.{name}").to_lowercase(), text))
    };
    Ok(tables.into_iter().flat_map(flat).collect())
}

/// Holds one label against the English one.
fn check(name: &str, text: &str, english: &Texts) -> Result<(), LabelsError> {
    let Some(model) = english.get(name) else {
        let nearest = english.keys().min_by_key(|known| strsim::levenshtein(name, known));
        return Err(LabelsError::Unknown(name.into(), nearest.cloned().unwrap_or_default()));
    };
    let blanks = |text: &str| {
        BTreeSet::from_iter(
            text.split('{')
                .skip(1)
                .map(|part| format!("{{{}", part.split_inclusive('}').next().unwrap_or_default())),
        )
    };
    let (found, wanted) = (blanks(text), blanks(model));
    if found != wanted && !(name == DATE && found.is_subset(&wanted)) {
        return Err(LabelsError::Blanks(name.into(), wanted.into_iter().collect()));
    }
    let wrong_list =
        LISTS.iter().find(|&&(list, length)| list == name && text.split(',').count() != length);
    wrong_list.map_or(Ok(()), |&(_, length)| Err(LabelsError::List(name.into(), length)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_label_with_its_blanks() {
        let english = Language::English.texts();
        for language in Language::ALL {
            let texts = language.texts();
            assert!(texts.keys().eq(english.keys()), "{language}");
            assert_eq!(
                texts.iter().try_for_each(|(name, text)| check(name, text, &english)),
                Ok(()),
                "{language}"
            );
        }
    }

    #[test]
    fn a_wrong_label_is_named() {
        for (toml, message) in [
            (
                "[book]\ncontent = 'x'",
                "there is no label book.content; the nearest is book.contents",
            ),
            ("[book]\npuzzle = 'No. {n}'", "the label book.puzzle must have just {number}"),
            (
                "[days]\nmonths = 'a, b'",
                "the label days.months must list 12 names, with commas between",
            ),
        ] {
            assert_eq!(Labels::default().with(toml).unwrap_err().to_string(), message);
        }
        let all = include_str!("../../../data/labels/de.toml");
        assert_eq!(
            all.replace("\ncontents", "\n#").parse::<Labels>().unwrap_err().to_string(),
            "it lacks book.contents"
        );
    }

    #[test]
    fn what_fills_a_blank_stays_as_it_is() {
        let text = Labels::default().fill("book.section", &[("kind", &"{level}"), ("level", &"b")]);
        assert_eq!(text, "{level}: b");
    }
}
