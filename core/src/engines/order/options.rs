//! What the user asks for.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::Pattern;
use crate::engines::classic::carve::{Depth, Method};
use crate::engines::classic::fill::Fill;
use crate::vocabulary::{
    Band, Kind, Level, Levels, Rating, Scale, Symmetry, Technique, TechniqueSet,
};

/// Which puzzles to make, and how many. Each method is the `generate` option of the same name.
/// Whether they fit together is checked by `Factory::new`.
#[derive(Clone, Debug, Default, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Order {
    #[setters(skip)]
    pub(super) seed: u64,
    /// How many puzzles. A shorter run is the start of a longer one.
    pub(super) count: Option<u64>,
    /// How many clues. Each puzzle draws its count evenly from those that the order allows, but
    /// none waits for a count that is all but out of reach.
    pub(super) clues: Option<RangeInclusive<usize>>,
    #[setters(skip)]
    pub(super) level_turns: Vec<(String, Option<u64>)>,
    #[setters(skip)]
    pub(super) band_turns: Vec<(Band<Rating>, Option<u64>)>,
    #[setters(skip)]
    pub(super) hardest: TechniqueSet,
    #[setters(skip)]
    pub(super) needs: TechniqueSet,
    #[setters(skip)]
    pub(super) avoid: TechniqueSet,
    #[setters(skip)]
    pub(super) symmetry: Option<Symmetries>,
    /// The cells that hold the clues.
    pub(super) pattern: Option<Pattern>,
    /// No single clue can be removed.
    #[setters(bool)]
    pub(super) minimal: bool,
    /// No house is empty or full, and every symbol is given, but none in all its places.
    #[setters(bool)]
    pub(super) balanced: bool,
    /// Every level or band gets the same clue counts, as often each, so that a count gives none away.
    /// Unless `clues` says otherwise, a classic puzzle has 25 to 28.
    #[setters(bool)]
    pub(super) same_clues: bool,
    /// How solved grids are made.
    pub(super) fill: Option<Fill>,
    /// How puzzles are made from them.
    pub(super) method: Option<Method>,
    /// Stop erasing once this many clues had to be put back.
    pub(super) attempts: Option<NonZeroU32>,
    /// How much logic [`Method::Deduce`] may use.
    pub(super) depth: Option<Depth>,
    /// The scale of all ratings.
    pub(super) scale: Scale,
    /// The levels that names refer to, and that puzzles are labelled with.
    pub(super) levels: Levels,
    /// The size and the variant.
    pub(super) rules: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetries {
    One(Symmetry),
    Random,
}

impl Order {
    /// Ten minimal puzzles. The same seed and order always give the same ones.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds a level. Several take turns.
    pub fn level(mut self, name: &str) -> Self {
        self.level_turns.push((name.into(), None));
        self
    }

    /// Adds a level that takes turns with the others until it has `count` puzzles.
    pub fn level_with_count(mut self, name: &str, count: u64) -> Self {
        self.level_turns.push((name.into(), Some(count)));
        self
    }

    /// Adds a band of ratings. Several take turns, unless levels do.
    pub fn rating_band(mut self, band: Band<Rating>) -> Self {
        self.band_turns.push((band, None));
        self
    }

    /// Adds a band of ratings that takes turns with the others until it has `count` puzzles.
    pub fn rating_band_with_count(mut self, band: Band<Rating>, count: u64) -> Self {
        self.band_turns.push((band, Some(count)));
        self
    }

    /// Adds a technique that the hardest step may use. Once there is any, it must use one of them.
    pub fn hardest(mut self, technique: Technique) -> Self {
        self.hardest.insert(technique);
        self
    }

    /// Adds a technique that the solving path must use.
    pub fn needs(mut self, technique: Technique) -> Self {
        self.needs.insert(technique);
        self
    }

    /// Adds a technique that the solving path must not use.
    pub fn avoid(mut self, technique: Technique) -> Self {
        self.avoid.insert(technique);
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

    /// The options that decide what a puzzle is, as text, leaving out those at their default.
    ///
    /// Its hash goes into every puzzle's stream, so the spelling of each option is frozen. A new
    /// option must add nothing while it is at its default.
    pub(super) fn defining_options(&self) -> String {
        let bands = Vec::from_iter(self.band_turns.iter().map(|(band, _)| band.to_string()));
        let is_rated = !matches!(*self.band_turns, [] | [(Band { low: None, high: None }, _)]);
        let techniques = [self.needs, self.avoid, self.hardest];
        let is_graded =
            is_rated || !self.level_turns.is_empty() || techniques.iter().any(|it| !it.is_empty());
        let levels = self.level_turns.iter().filter_map(|(name, _)| self.levels.named(name).ok());
        let symmetry = self.symmetry.and_then(|symmetry| match symmetry {
            Symmetries::One(symmetry) => unusual(Some(symmetry)),
            Symmetries::Random => Some("random".into()),
        });
        let clues = self.clues.as_ref().map(|clues| format!("{}-{}", clues.start(), clues.end()));
        let options = [
            ("clues", clues),
            ("level", levels.map(level_text).reduce(|all, next| format!("{all},{next}"))),
            ("rating", is_rated.then(|| bands.join(","))),
            ("hardest", unusual(Some(self.hardest))),
            ("needs", unusual(Some(self.needs))),
            ("avoid", unusual(Some(self.avoid))),
            ("symmetry", symmetry),
            ("pattern", self.pattern.map(|pattern| pattern.to_string())),
            ("minimal", self.minimal.then(|| "yes".into())),
            ("fill", unusual(self.fill)),
            ("method", unusual(self.method)),
            ("attempts", self.attempts.map(|attempts| attempts.to_string())),
            ("depth", unusual(self.depth)),
            ("scale", unusual(Some(self.scale)).filter(|_| is_graded)),
            ("rules", unusual(Some(self.rules))),
            ("same-clues", self.same_clues.then(|| "yes".into())),
            ("balanced", self.balanced.then(|| "yes".into())),
        ];
        let given = options.into_iter().filter_map(|(name, value)| Some((name, value?)));
        given.map(|(name, value)| format!("{name}={value} ")).collect()
    }
}

pub(super) fn level_text(level: &Level) -> String {
    format!("{}({}/{}/{})", level.name(), level.rating(), level.effort(), level.clues())
}

/// The text of `option`, unless it is at its default.
fn unusual<T: Default + PartialEq + ToString>(option: Option<T>) -> Option<String> {
    option.filter(|value| *value != T::default()).map(|value| value.to_string())
}
