//! Counting puzzles by clues, level, rating, technique and kind.

use std::collections::BTreeMap;

use crate::runtime::named_enum;
use crate::vocabulary::{Column, Grade, Kind, Levels, Rating, Technique};

named_enum! {
    /// What puzzles can be counted by.
    #[non_exhaustive]
    pub enum Topic {
        /// The number of clues.
        Clues = "clues",
        /// The level.
        Levels = "levels",
        /// The rating.
        Ratings = "ratings",
        /// The technique of the hardest step.
        Techniques = "techniques",
        /// The size and the variant.
        Rules = "rules",
    }
}

impl Topic {
    /// The column whose values it counts.
    pub(super) const fn column(self) -> Column {
        match self {
            Self::Clues => Column::Clues,
            Self::Levels => Column::Level,
            Self::Ratings => Column::Rating,
            Self::Techniques => Column::Technique,
            Self::Rules => Column::Rules,
        }
    }
}

/// What a histogram calls the puzzles that are in no level, or take no technique. No level can
/// have this name.
const NONE: &str = "(none)";

/// The counts of some puzzles, by each [`Topic`].
#[derive(Clone, Debug, Default)]
pub struct Histograms {
    levels: Levels,
    pub(crate) by_clues: BTreeMap<usize, u64>,
    /// In the order of `levels`, and then those in none.
    by_level: BTreeMap<usize, u64>,
    pub(crate) by_rating: BTreeMap<Rating, u64>,
    by_technique: BTreeMap<Option<Technique>, u64>,
    by_kind: BTreeMap<Kind, u64>,
}

impl Histograms {
    /// How many puzzles there are and how many records were `bad`, and the histogram of each of `topics`, as JSON.
    pub fn to_json(&self, bad: u64, topics: &[Topic]) -> String {
        let mut object = serde_json::json!({ "puzzles": self.puzzles(), "bad": bad });
        for &topic in topics {
            let counts =
                self.histogram(topic).into_iter().map(|(name, count)| (name, count.into()));
            object[topic.name()] = serde_json::Map::from_iter(counts).into();
        }
        object.to_string()
    }

    /// The counts of no puzzles.
    pub(crate) fn new(levels: &Levels) -> Self {
        Self { levels: levels.clone(), ..Self::default() }
    }

    /// Counts one puzzle.
    pub(crate) fn add(&mut self, kind: Kind, clues: usize, grade: Option<&Grade>) {
        *self.by_kind.entry(kind.standard()).or_default() += 1;
        *self.by_clues.entry(clues).or_default() += 1;
        if let Some(grade) = grade {
            *self.by_level.entry(level_index(&self.levels, grade, clues, kind)).or_default() += 1;
            *self.by_rating.entry(grade.rating).or_default() += 1;
            *self.by_technique.entry(grade.technique).or_default() += 1;
        }
    }

    /// How many puzzles were counted.
    pub fn puzzles(&self) -> u64 {
        self.by_clues.values().sum()
    }

    /// Whether any of them is not classic.
    pub fn has_variants(&self) -> bool {
        self.kinds().any(|kind| !kind.is_classic())
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.by_kind.keys().copied()
    }

    /// The values of `topic` in their natural order, each with how many puzzles have it. Those that
    /// no puzzle has are left out.
    pub fn histogram(&self, topic: Topic) -> Vec<(String, u64)> {
        match topic {
            Topic::Clues => named(&self.by_clues, ToString::to_string),
            Topic::Rules => named(&self.by_kind, ToString::to_string),
            Topic::Ratings => named(&self.by_rating, ToString::to_string),
            Topic::Techniques => {
                named(&self.by_technique, |it| it.map_or(NONE, Technique::name).into())
            }
            Topic::Levels => named(&self.by_level, |&index| level_name(&self.levels, index).into()),
        }
    }

    /// The mean number of clues or the mean rating. Other topics, and no puzzles, have none.
    pub fn mean(&self, topic: Topic) -> Option<f64> {
        match topic {
            Topic::Clues => mean(&self.by_clues, |&clues| clues as f64),
            Topic::Ratings => mean(&self.by_rating, |&rating| rating.into()),
            Topic::Levels | Topic::Techniques | Topic::Rules => None,
        }
    }
}

/// The place of a puzzle's level among `levels`, or the place after the last if it is in none.
pub fn level_index(levels: &Levels, grade: &Grade, clues: usize, kind: Kind) -> usize {
    levels.place_of(grade, clues, kind).unwrap_or(levels.as_slice().len())
}

/// The name that goes with a [`level_index`].
pub fn level_name(levels: &Levels, index: usize) -> &str {
    levels.as_slice().get(index).map_or(NONE, |level| level.name())
}

fn named<T>(counts: &BTreeMap<T, u64>, name: impl Fn(&T) -> String) -> Vec<(String, u64)> {
    counts.iter().map(|(value, &count)| (name(value), count)).collect()
}

fn mean<T>(counts: &BTreeMap<T, u64>, number: impl Fn(&T) -> f64) -> Option<f64> {
    let sum: f64 = counts.iter().map(|(value, &count)| number(value) * count as f64).sum();
    (!counts.is_empty()).then(|| sum / counts.values().sum::<u64>() as f64)
}
