//! How a level is shown: by its title, and by dots.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Align, Area, BLACK, Mark, Point, Points, Shape, TextLine};
use crate::files::wording::Labels;
use crate::vocabulary::{Kind, Level, LevelSet, Levels, ProvenSudoku, Rating};

/// Sets of so many levels have dots.
const DOTTED: RangeInclusive<usize> = 2..=7;
/// From one dot to the next, in diameters.
const DOT_PITCH: f32 = 1.4;
/// The diameter of the dots beside a level's title, and the space before them, in sizes of type.
const DIAMETER: f32 = 0.62;
const SPACE: f32 = 0.5;

/// A puzzle with its difficulty.
#[derive(Clone, Debug)]
pub struct LevelledPuzzle {
    pub puzzle: ProvenSudoku,
    /// The name of its level, which need not be one that gridmill knows.
    pub level: String,
    pub rating: Rating,
    /// If that was asked for.
    pub effort: Option<u32>,
}

/// One level, as it is printed.
#[derive(Clone, Debug)]
pub struct Difficulty {
    pub title: String,
    /// How many of the publisher's levels are easier, and how many there are.
    pub rank: Option<(usize, usize)>,
}

/// Tells which set the level of each puzzle of one book, or of one folder of pictures, comes from.
pub struct Difficulties<'a> {
    labels: &'a Labels,
    chosen: Option<&'a Levels>,
    /// The built-in sets, led by those that have the most of the puzzles' levels.
    built_in: Vec<(LevelSet, Levels)>,
    /// The kinds with a level that no built-in set has. Their `hard` need not be any set's `hard`.
    on_own_scale: HashSet<Kind>,
    /// The levels that the puzzles have, in small letters.
    in_use: HashSet<String>,
    /// Whether the levels of a built-in set that are not in use have dots too.
    counts_whole_sets: bool,
}

impl<'a> Difficulties<'a> {
    pub fn new(
        puzzles: &[&LevelledPuzzle],
        chosen: Option<&'a Levels>,
        labels: &'a Labels,
    ) -> Self {
        let names: HashSet<_> = puzzles.iter().map(|it| it.level.to_lowercase()).collect();
        let mut built_in = Vec::from_iter(LevelSet::ALL.iter().map(|&it| (it, Levels::from(it))));
        built_in.sort_by_key(|(_, levels)| {
            Reverse(names.iter().filter_map(|name| levels.rank(name)).count())
        });
        let is_built_in = |name| built_in.iter().any(|(_, levels)| levels.rank(name).is_some());
        let others = puzzles.iter().filter(|it| !is_built_in(&it.level));
        let on_own_scale = others.map(|it| it.puzzle.kind()).collect();
        Self { labels, chosen, built_in, on_own_scale, in_use: names, counts_whole_sets: false }
    }

    /// Pictures are drawn in batches and printed one by one, so their dots must not depend on the batch.
    pub fn for_pictures(self) -> Self {
        Self { counts_whole_sets: true, ..self }
    }

    /// The chosen set, or else the likeliest built-in one that has the level of `puzzle`.
    pub fn set(&self, puzzle: &LevelledPuzzle) -> Option<&Levels> {
        if self.chosen.is_some() {
            return self.chosen;
        }
        let (name, levels) = self.built_in.iter().find(|it| it.1.rank(&puzzle.level).is_some())?;
        // A weekday has the same place on anyone's scale.
        let applies = *name == LevelSet::Week || !self.on_own_scale.contains(&puzzle.puzzle.kind());
        applies.then_some(levels)
    }

    pub fn of(&self, puzzle: &LevelledPuzzle) -> Difficulty {
        let name = &puzzle.level;
        let set = self.set(puzzle);
        Difficulty {
            title: self.labels.level(name, set.and_then(|set| set.named(name).ok()?.title())),
            rank: set.and_then(|set| self.rank(set, name)),
        }
    }

    fn rank(&self, set: &Levels, name: &str) -> Option<(usize, usize)> {
        // A levels file is the publisher's own scale.
        let counts_all =
            self.counts_whole_sets || self.built_in.iter().all(|(_, levels)| levels != set);
        let counts = |level: &Level| counts_all || self.in_use.contains(level.name());
        let count = |levels: &[Level]| levels.iter().filter(|it| counts(it)).count();
        Some((count(&set.as_slice()[..set.rank(name)?]), count(set.as_slice())))
    }
}

impl Difficulty {
    /// The width of its dots, if it has any.
    pub(super) fn dots_width(&self, diameter: Points) -> Option<Points> {
        let (_, levels) = self.rank.filter(|(_, levels)| DOTTED.contains(levels))?;
        Some(diameter * (DOT_PITCH * (levels - 1) as f32 + 1.0))
    }

    /// A dot for each level, filled up to its own. `first` is the leftmost dot's square.
    pub(super) fn dots(&self, first: Area, line: Points) -> [Mark<'static>; 2] {
        let (rank, levels) = self.rank.unwrap_or_default();
        let dot = |level: usize| Area {
            left: first.left + first.width * DOT_PITCH * level as f32,
            ..first
        };
        let (filled, open) =
            ((0..=rank).map(dot), (rank + 1..levels).map(|level| dot(level).inset(line / 2.0)));
        [
            Mark::Fill { class: "dots", ink: BLACK, shapes: filled.map(Shape::Circle).collect() },
            Mark::Stroke {
                class: "dots",
                width: line,
                dash: None,
                shapes: open.map(Shape::Circle).collect(),
            },
        ]
    }

    /// The width of `name`, which is its title, together with its dots.
    pub(super) fn tag_width(&self, name: &TextLine<'_>) -> Points {
        let space = if name.text.is_empty() { 0.0 } else { SPACE * name.size };
        name.width() + self.dots_width(DIAMETER * name.size).map_or(0.0, |dots| space + dots)
    }

    /// `name`, made smaller if `room` needs that to hold the dots too, but not smaller than `least`.
    pub(super) fn fit<'a>(&self, name: TextLine<'a>, room: Points, least: Points) -> TextLine<'a> {
        let size = name.size * (room / self.tag_width(&name)).min(1.0);
        name.sized(size.max(least))
    }

    /// `name`, which is its title, ending at `right`; and its dots, if `room` holds them too.
    pub(super) fn tag<'a>(
        &self,
        name: TextLine<'a>,
        (right, baseline): Point,
        room: Points,
        line: Points,
    ) -> Vec<Mark<'a>> {
        let (diameter, space) = (DIAMETER * name.size, SPACE * name.size);
        let width = if self.tag_width(&name) <= room { self.dots_width(diameter) } else { None };
        let dots = width.map(|width| {
            self.dots(Area::square(right - width, baseline - 1.05 * diameter, diameter), line)
        });
        let name =
            name.at(Align::Right(right - width.map_or(0.0, |width| width + space)), baseline);
        [name]
            .into_iter()
            .chain(dots.into_iter().flatten())
            .filter(|mark| !mark.is_empty())
            .collect()
    }
}
