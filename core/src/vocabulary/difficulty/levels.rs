//! Named levels: a built-in set, or a publisher's own.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use super::{Band, Grade, Rating};
use crate::vocabulary::{Kind, Square};

/// Each level is checked against all the others, and each puzzle against every level.
const MOST_LEVELS: usize = 1000;

/// A named class of puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    pub(super) name: String,
    pub(super) title: Option<Box<str>>,
    pub(super) rating: Band<Rating>,
    pub(super) effort: Band<u32>,
    pub(super) clues: Band<usize>,
    pub(super) clue_rule: ClueRule,
}

/// What the clue counts of a level mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClueRule {
    /// They suit a classic puzzle of the level, and any other count is as good.
    Usual,
    /// A puzzle must have one of them.
    Required,
    /// A puzzle must have one of them for every 81 of its cells.
    Share,
}

impl Level {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What books and pictures call it, if that is not its name.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The ratings that it takes.
    pub fn rating(&self) -> Band<Rating> {
        self.rating
    }

    /// The efforts that it takes.
    pub fn effort(&self) -> Band<u32> {
        self.effort
    }

    /// The clue counts that the factory makes for it.
    pub fn clues(&self) -> Band<usize> {
        self.clues
    }

    /// The clue counts that it takes. A built-in level takes any: an easy puzzle with 24 clues is
    /// still easy. A level from a file takes only its own.
    pub fn required_clues(&self) -> Band<usize> {
        if self.clue_rule == ClueRule::Usual { Band::ANY } else { self.clues }
    }

    pub(crate) fn clue_rule(&self) -> ClueRule {
        self.clue_rule
    }

    /// So many `clues` of a puzzle of `kind`, as its bounds count them.
    pub(crate) fn measure(&self, clues: usize, kind: Kind) -> usize {
        if self.clue_rule == ClueRule::Share { clues * 81 / kind.cells() } else { clues }
    }

    /// Whether a puzzle with this grade and this many clues belongs to it. A level that bounds
    /// the effort takes no grade that lacks one.
    pub fn admits(&self, grade: &Grade, clues: usize) -> bool {
        self.rating.contains(grade.rating)
            && grade.effort.map_or(self.effort.is_any(), |effort| self.effort.contains(effort))
            && self.required_clues().contains(clues)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.rating.intersection(&other.rating).is_some()
            && self.effort.intersection(&other.effort).is_some()
            && self.clues.intersection(&other.clues).is_some()
    }
}

/// A list of levels, no two of which share a puzzle. The default is `easy`, `medium`, `hard`,
/// `expert` and `extreme`; others are parsed from TOML.
///
/// ```
/// use gridmill::Levels;
///
/// let levels: Levels = r#"
///     [[level]]
///     name = "gentle"
///     rating = "-1.5"
///     clues = "32-38"
/// "#.parse()?;
/// assert_eq!(levels.named("gentle")?.clues().high, Some(38));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Levels(pub(super) Vec<Level>);

/// Why a text does not define levels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelsError {
    /// It is not TOML of the right shape. The text says where.
    #[error("{0}")]
    Syntax(String),
    /// It defines no level.
    #[error("it defines no level; start each one with a line [[level]]")]
    Empty,
    /// It defines this many levels, which is above the limit.
    #[error("it defines {0} levels, and the limit is {MOST_LEVELS}")]
    TooMany(usize),
    /// This name could not be used in options and file names.
    #[error(
        "the level name {0:?} must start with a letter or digit and hold only those, - and _; any text can be its title"
    )]
    BadName(String),
    /// Two levels have this name.
    #[error("two levels are named {0}; rename one")]
    Repeated(String),
    /// No puzzle has a clue count that this level takes.
    #[error("the clues of level {0} must be from 0 to 369")]
    BadClues(String),
    /// Some puzzle could belong to both of these levels.
    #[error(
        "a puzzle could be both {0} and {1}; part them by rating, effort or clues (a range \
         includes both its ends)"
    )]
    Overlap(String, String),
}

/// A text names none of the levels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {text:?}; the levels are {known}")]
pub struct UnknownLevel {
    text: String,
    known: String,
}

impl Levels {
    /// The levels, in the order in which they were defined.
    pub fn as_slice(&self) -> &[Level] {
        &self.0
    }

    /// The level with this name, whatever its case.
    pub fn named(&self, name: &str) -> Result<&Level, UnknownLevel> {
        self.0.iter().find(|level| level.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = Vec::from_iter(self.0.iter().map(Level::name)).join(", ");
            UnknownLevel { text: name.into(), known }
        })
    }

    /// How many of the levels are easier than the one with this name. Their ratings tell, and then their order.
    #[doc(hidden)]
    pub fn rank(&self, name: &str) -> Option<usize> {
        let place = self.0.iter().position(|level| level.name.eq_ignore_ascii_case(name))?;
        let key = |place: usize| (self.0[place].rating.low, place);
        Some((0..self.0.len()).filter(|&other| key(other) < key(place)).count())
    }

    /// The level of a puzzle of `kind` with this grade and this many clues. The default levels leave no
    /// puzzle out; others may.
    pub fn level_of(&self, grade: &Grade, clues: usize, kind: Kind) -> Option<&Level> {
        self.place_of(grade, clues, kind).map(|place| &self.0[place])
    }

    /// The place of that level among them.
    #[inline]
    #[doc(hidden)]
    pub fn place_of(&self, grade: &Grade, clues: usize, kind: Kind) -> Option<usize> {
        self.0.iter().position(|level| level.admits(grade, level.measure(clues, kind)))
    }

    /// Whether some level bounds the effort, so that grades must follow the exact path.
    pub fn needs_effort(&self) -> bool {
        self.0.iter().any(|level| !level.effort.is_any())
    }
}

impl FromStr for Levels {
    type Err = LevelsError;

    fn from_str(text: &str) -> Result<Self, LevelsError> {
        let file: LevelsFile = toml::from_str(text)
            .map_err(|error| LevelsError::Syntax(error.to_string().trim_end().into()))?;
        if file.level.len() > MOST_LEVELS {
            return Err(LevelsError::TooMany(file.level.len()));
        }
        let mut levels = Vec::new();
        for LevelTable { name, title, rating, effort, clues } in file.level {
            let level = Level { name, title, rating, effort, clues, clue_rule: ClueRule::Required };
            check(&level, &levels)?;
            levels.push(level);
        }
        if levels.is_empty() { Err(LevelsError::Empty) } else { Ok(Self(levels)) }
    }
}

fn check(level: &Level, earlier: &[Level]) -> Result<(), LevelsError> {
    let name = &level.name;
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    {
        return Err(LevelsError::BadName(name.clone()));
    }
    if level.clues.low.into_iter().chain(level.clues.high).any(|end| end > Square::MOST) {
        return Err(LevelsError::BadClues(name.clone()));
    }
    if earlier.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
        return Err(LevelsError::Repeated(name.clone()));
    }
    match earlier.iter().find(|other| other.overlaps(level)) {
        Some(other) => Err(LevelsError::Overlap(other.name.clone(), name.clone())),
        None => Ok(()),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelsFile {
    #[serde(default)]
    level: Vec<LevelTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelTable {
    name: String,
    title: Option<Box<str>>,
    #[serde(default, deserialize_with = "band")]
    rating: Band<Rating>,
    #[serde(default, deserialize_with = "band")]
    effort: Band<u32>,
    #[serde(default, deserialize_with = "band")]
    clues: Band<usize>,
}

/// Reads a range in quotes, or a bare number.
fn band<'de, D, T>(input: D) -> Result<Band<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Copy + Ord + FromStr<Err: fmt::Display>,
{
    let text = match toml::Value::deserialize(input)? {
        toml::Value::String(text) => text,
        toml::Value::Integer(number @ 0..) => number.to_string(),
        toml::Value::Float(number @ 0.0..) => number.to_string(),
        _ => return Err(de::Error::custom("write a number, or a range in quotes: \"30-34\"")),
    };
    text.parse().map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grade(tenths: u8, effort: Option<u32>) -> Grade {
        Grade { rating: Rating::from_tenths(tenths), effort, ..Grade::default() }
    }

    #[test]
    fn the_built_in_levels_go_by_rating_alone() {
        let levels = Levels::default();
        let bounds = [(0, "easy"), (14, "easy"), (15, "medium"), (24, "medium"), (25, "hard")];
        let more = [(49, "hard"), (50, "expert"), (79, "expert"), (80, "extreme")];
        for (tenths, name) in bounds.into_iter().chain(more) {
            assert_eq!(
                levels.level_of(&grade(tenths, None), 22, Kind::CLASSIC).unwrap().name(),
                name
            );
        }
        assert!(!levels.needs_effort());
    }

    #[test]
    fn a_level_from_a_file_takes_only_what_meets_every_bound() {
        let text = "[[level]]\nname = 'mild'\nrating = 1.5\neffort = '-80'\nclues = '30-34'";
        let levels: Levels = text.parse().unwrap();
        assert!(levels.needs_effort());
        assert!(levels.level_of(&grade(15, Some(80)), 30, Kind::CLASSIC).is_some());
        for (tenths, effort, clues) in [(12, 80, 30), (15, 81, 30), (15, 80, 29)] {
            assert_eq!(levels.level_of(&grade(tenths, Some(effort)), clues, Kind::CLASSIC), None);
        }
        assert_eq!(levels.level_of(&grade(15, None), 30, Kind::CLASSIC), None);
    }

    #[test]
    fn a_thousand_levels_are_the_limit() {
        let level = |n| format!("[[level]]\nname = 'n{n}'\neffort = {n}\n");
        let parse = |count| String::from_iter((0..count).map(level)).parse::<Levels>();
        assert_eq!(parse(1000).unwrap().as_slice().len(), 1000);
        assert_eq!(parse(1001), Err(LevelsError::TooMany(1001)));
    }

    #[test]
    fn a_bad_file_names_its_fault() {
        let faults = [
            ("", "no level"),
            ("[[level]]\nname = 'a'\nrateing = 2", "line 3"),
            ("[[level]]\nname = 'a'\nrating = '3-2'", "lower end"),
            ("[[level]]\nname = 'a'\nclues = [30, 34]", "range in quotes"),
            ("[[level]]\nname = 'a'\nclues = 370", "0 to 369"),
            ("[[level]]\nname = '../a'", "level name"),
            ("[[level]]\nname = 'a'\nclues = 30\n[[level]]\nname = 'A'\nclues = 31", "two levels"),
            ("[[level]]\nname = 'a'\nrating = '-2'\n[[level]]\nname = 'b'\nrating = 2", "both a"),
        ];
        for (text, fault) in faults {
            let message = text.parse::<Levels>().unwrap_err().to_string();
            assert!(message.contains(fault), "{message}");
        }
    }
}
