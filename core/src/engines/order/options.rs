//! What the user asks for.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[cfg(feature = "cli")]
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer};

use super::Pattern;
use crate::deserialize_by_parsing;
use crate::engines::classic::carve::{Depth, Method};
use crate::engines::classic::fill::Fill;
use crate::runtime::typed;
use crate::vocabulary::{
    Band, Column, Date, Goal, Kind, Levels, Rating, Scale, Symmetry, Technique, Weekdays,
};

/// Which puzzles to make, and how many. Each method is the `generate` option of the same name, and serde
/// reads it by those names too. Whether they fit together is checked by `Factory::new`.
#[derive(Clone, Debug, Default, Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, long_about = None, next_help_heading = "Order"))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[must_use]
pub struct Order {
    /// The same seed and order always give the same puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) seed: u64,

    /// How many puzzles: 1000000, 1_000_000, 1e6, 500k and 2M are all counts [default: 10]
    #[cfg_attr(feature = "cli", arg(short = 'n', long, value_name = "N", value_parser = typed::count))]
    pub(super) count: Option<u64>,

    /// The size and variant, joined with +: 4x4, 6x6, 8x8, 9x9, 12x12 or 16x16, with any of x,
    /// windoku, jigsaw, killer, anti-knight, anti-king, non-consecutive, kropki, kropki-pairs,
    /// consecutive, xv, xv-pairs, greater-than, even-odd, thermo, arrow, whispers, renban,
    /// quadruple, sandwich and little-killer; or samurai, stars-and-stripes or earthquake
    #[cfg_attr(feature = "cli", arg(long, value_name = "R", default_value = "classic"))]
    pub(super) rules: Kind,

    /// Exactly this many clues, or a count drawn from those of a range that are within reach
    /// [default: as few as erasing leaves, or what suits the level]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|A-B", value_parser = clues, help_heading = "Clues"))]
    #[serde(deserialize_with = "deserialize_clues")]
    pub(super) clues: Option<RangeInclusive<usize>>,

    /// The symmetry of the cells that hold clues [default: none]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = Symmetries::parser(), help_heading = "Clues"))]
    #[setters(skip)]
    pub(super) symmetry: Option<Symmetries>,

    /// The cells that hold the clues.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(super) pattern: Option<Pattern>,

    /// No single clue can be removed
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Clues"))]
    #[setters(bool)]
    pub(super) minimal: bool,

    /// No house is empty or full, and every symbol is given, but none in all its places
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Clues"))]
    #[setters(bool)]
    pub(super) balanced: bool,

    /// Every level gets the same clue counts, so that a count gives none away [default: 25-28]
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Clues"))]
    #[setters(bool)]
    pub(super) same_clues: bool,

    /// easy, medium, hard, expert or extreme, or those of --level-set. Several take turns, and each may have a
    /// count, as in easy:500,hard:100
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "L[,L...]", value_delimiter = ',', help_heading = "Difficulty")
    )]
    #[setters(skip)]
    pub(super) level: Vec<Counted<String>>,

    /// A range of ratings; either end may be open, as in 9.0-. Several take turns, and each may have
    /// a count, as in 3.5-3.9:500,7.0-:100
    #[cfg_attr(feature = "cli", arg(long, value_name = "A-B[,C-D...]", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true, help_heading = "Difficulty"))]
    #[setters(skip)]
    pub(super) rating: Vec<Counted<Band<Rating>>>,

    /// Minimal classic puzzles that cost a solver about this many guesses, such as 22- or 5-10
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "A-B", allow_hyphen_values = true, help_heading = "Difficulty")
    )]
    pub(super) backtracks: Option<Band<u32>>,

    /// The hardest step uses one of these techniques, such as swordfish
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")
    )]
    #[setters(skip)]
    hardest: Vec<Technique>,

    /// The solving path uses each of these techniques, such as x-wing
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")
    )]
    #[setters(skip)]
    needs: Vec<Technique>,

    /// The solving path uses none of these techniques
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "T[,T...]", value_delimiter = ',', help_heading = "Difficulty")
    )]
    #[setters(skip)]
    avoid: Vec<Technique>,

    /// How solved grids are made [default: backtrack]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M", value_parser = typed::one_of(Fill::ALL, Fill::name), help_heading = "Method"))]
    pub(super) fill: Option<Fill>,

    /// How puzzles are made from them [default: erase]
    #[cfg_attr(feature = "cli", arg(long, value_name = "M", value_parser = typed::one_of(Method::ALL, Method::name), help_heading = "Method"))]
    pub(super) method: Option<Method>,

    /// For erase: stop after N clues had to be put back; fewer give easier puzzles
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Method"))]
    pub(super) attempts: Option<NonZeroU32>,

    /// For deduce: how much logic it may use [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "D", value_parser = typed::one_of(Depth::ALL, Depth::name), help_heading = "Method"))]
    pub(super) depth: Option<Depth>,

    /// Add the column date, and give each puzzle the next day from this one on. With --level-set week and no
    /// --level, each day has its own level
    #[cfg_attr(feature = "cli", arg(long, value_name = "YYYY-MM-DD", help_heading = "Calendar"))]
    pub(super) from_date: Option<Date>,

    /// The last day, in place of a count
    #[cfg_attr(feature = "cli", arg(long, value_name = "YYYY-MM-DD", help_heading = "Calendar"))]
    pub(super) to_date: Option<Date>,

    /// Only these weekdays, such as mon,sat or mon-fri [default: all]
    #[cfg_attr(feature = "cli", arg(long, value_name = "DAYS", help_heading = "Calendar"))]
    #[setters(skip)]
    pub(super) days: Vec<Weekdays>,

    /// The scale of all ratings.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) scale: Scale,

    /// The levels that names refer to, and that puzzles are labelled with.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(super) levels: Levels,
}

/// A level or a band, with its count if it has one: `easy` or `easy:500`.
#[derive(Clone, Debug)]
pub(super) struct Counted<T>(pub T, pub Option<u64>);

impl<T: FromStr<Err: Display>> FromStr for Counted<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (what, count) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let what = what.trim().parse().map_err(|error| format!("{error}"))?;
        Ok(Self(what, count.map(typed::count).transpose()?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Symmetries {
    One(Symmetry),
    Random,
}

impl Symmetries {
    fn names() -> impl Iterator<Item = &'static str> {
        Symmetry::ALL.iter().map(|symmetry| symmetry.name()).chain(["random"])
    }

    #[cfg(feature = "cli")]
    fn parser() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(Self::names()).try_map(Self::try_from)
    }
}

impl TryFrom<String> for Symmetries {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match Symmetry::named(&name) {
            Some(symmetry) => Ok(Self::One(symmetry)),
            None if name == "random" => Ok(Self::Random),
            None => Err(typed::not_one_of(&name, Self::names())),
        }
    }
}

deserialize_by_parsing!(
    Counted<String>,
    Counted<Band<Rating>>,
    Band<Rating>,
    Band<u32>,
    Rating,
    Kind,
    Date,
    Weekdays
);

/// `25` or `22-26`.
fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) => Ok(low..=high),
        _ => Err("write a number such as 25, or a range such as 22-26"),
    }
}

fn deserialize_clues<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<RangeInclusive<usize>>, D::Error> {
    clues(&String::deserialize(from)?).map(Some).map_err(serde::de::Error::custom)
}

impl Order {
    /// Ten minimal puzzles. The same seed and order always give the same ones.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds a level. Several take turns.
    pub fn level(mut self, name: &str) -> Self {
        self.level.push(Counted(name.into(), None));
        self
    }

    /// Adds a level that takes turns with the others until it has `count` puzzles.
    pub fn level_with_count(mut self, name: &str, count: u64) -> Self {
        self.level.push(Counted(name.into(), Some(count)));
        self
    }

    /// Adds a band of ratings. Several take turns, unless levels do.
    pub fn rating_band(mut self, band: Band<Rating>) -> Self {
        self.rating.push(Counted(band, None));
        self
    }

    /// Adds a band of ratings that takes turns with the others until it has `count` puzzles.
    pub fn rating_band_with_count(mut self, band: Band<Rating>, count: u64) -> Self {
        self.rating.push(Counted(band, Some(count)));
        self
    }

    /// Adds a technique that the hardest step may use. Once there is any, it must use one of them.
    pub fn hardest(mut self, technique: Technique) -> Self {
        self.hardest.push(technique);
        self
    }

    /// Adds a technique that the solving path must use.
    pub fn needs(mut self, technique: Technique) -> Self {
        self.needs.push(technique);
        self
    }

    /// Adds a technique that the solving path must not use.
    pub fn avoid(mut self, technique: Technique) -> Self {
        self.avoid.push(technique);
        self
    }

    /// Adds some weekdays. Once there are any, its dates fall on those alone.
    pub fn days(mut self, days: Weekdays) -> Self {
        self.days.push(days);
        self
    }

    /// The symmetry of the clues.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(Symmetries::One(symmetry)), ..self }
    }

    /// A symmetry drawn for each puzzle, from all but none and the quarter turn.
    pub fn random_symmetry(self) -> Self {
        Self { symmetry: Some(Symmetries::Random), ..self }
    }

    /// The symmetries that its puzzles draw from.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.iter().copied().filter(|symmetry| match self.symmetry {
            Some(Symmetries::Random) => !matches!(symmetry, Symmetry::None | Symmetry::QuarterTurn),
            Some(Symmetries::One(one)) => *symmetry == one,
            None => *symmetry == Symmetry::None,
        })
    }

    /// The size and the variant of its puzzles.
    pub fn kind(&self) -> Kind {
        self.rules
    }

    /// The columns that its rows have, unless others are chosen. Puzzles with many backtracks take longer to rate
    /// than to find, so they are not rated.
    pub fn usual_columns(&self) -> &'static [Column] {
        use Column::*;
        match (self.backtracks, self.from_date) {
            (None, None) => Column::DEFAULT,
            (None, Some(_)) => &[Id, Puzzle, Solution, Clues, Level, Rating, Technique, Date],
            (Some(_), None) => &[Id, Puzzle, Solution, Clues, Backtracks],
            (Some(_), Some(_)) => &[Id, Puzzle, Solution, Clues, Backtracks, Date],
        }
    }

    /// Whether it says how many puzzles it wants, in all, of some level or band, or by a last day.
    pub fn has_count(&self) -> bool {
        let of_levels = self.level.iter().map(|level| level.1);
        let of_bands = self.rating.iter().map(|band| band.1);
        self.to_date.is_some() || of_levels.chain(of_bands).fold(self.count, Option::or).is_some()
    }

    /// What it asks of the techniques, whatever the rating.
    pub(super) fn techniques(&self) -> Goal {
        let [needs, avoid, hardest] =
            [&self.needs, &self.avoid, &self.hardest].map(|it| it.iter().copied().collect());
        Goal { needs, avoid, hardest, ..Goal::default() }
    }
}
