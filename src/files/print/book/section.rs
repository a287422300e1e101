//! Sorting puzzles into sections.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{BookDesign, BookError};
use crate::files::print::{Difficulties, Difficulty, LevelledPuzzle};
use crate::runtime::named_enum;
use crate::vocabulary::{Kind, Levels, ProvenSudoku};

named_enum! {
    /// The order of the puzzles in a book.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum SortOrder {
        /// A section for each level of each kind, in which the puzzles keep their order.
        #[default]
        Level = "level",
        /// The same sections, each rising by rating and then by effort.
        Ramp = "ramp",
        /// One section, in the order of the files.
        File = "file",
    }
}

/// One part of a book.
#[derive(Clone, Debug)]
pub struct Section {
    pub heading: String,
    /// The level that all its puzzles have, if it is the section of one.
    pub difficulty: Option<Difficulty>,
    /// In the order in which they are printed.
    pub puzzles: Vec<(ProvenSudoku, Difficulty)>,
}

/// Kinds come as they first appear, and their levels easiest first. `levels` are those that were chosen.
pub fn sections(
    puzzles: &[&LevelledPuzzle],
    levels: Option<&Levels>,
    design: &BookDesign,
) -> Result<Vec<Section>, BookError> {
    let labels = &design.labels;
    let difficulties = Difficulties::new(puzzles, levels, labels);
    let difficulty = |puzzle: &LevelledPuzzle| difficulties.of(puzzle);
    let printed = |puzzles: &[&LevelledPuzzle]| {
        puzzles.iter().map(|it| (it.puzzle.clone(), difficulty(it))).collect()
    };
    let mut headings = Headings {
        all: &design.headings,
        unused: design.headings.iter().map(|(name, _)| name).collect(),
    };
    if design.sort == SortOrder::File {
        let heading = labels.get("book.puzzles").into();
        return headings.finish(vec![Section {
            heading,
            difficulty: None,
            puzzles: printed(puzzles),
        }]);
    }

    let kinds = Vec::from_iter(puzzles.iter().map(|it| it.puzzle.kind()).unique());
    let groups = kinds.iter().flat_map(|&kind| {
        let of_kind = Vec::from_iter(puzzles.iter().copied().filter(|it| it.puzzle.kind() == kind));
        by_level(&of_kind, &difficulties)
    });
    let mut sections = Vec::new();
    for mut members in groups {
        if design.sort == SortOrder::Ramp {
            members.sort_by_key(|it| (it.rating, it.effort, Reverse(it.puzzle.clue_count())));
        }
        let first = members[0];
        let kind = first.puzzle.kind();
        let level = headings.take(None, Some(&first.level)).unwrap_or(difficulty(first).title);
        let name = headings
            .take(Some(kind), None)
            .or((kinds != [Kind::CLASSIC]).then(|| labels.kind(kind)));
        let usual = name.map_or(level.clone(), |name| {
            labels.fill("book.section", &[("kind", &name), ("level", &level)])
        });
        let heading = headings.take(Some(kind), Some(&first.level)).unwrap_or(usual);
        sections.push(Section {
            heading,
            difficulty: Some(difficulty(first)),
            puzzles: printed(&members),
        });
    }
    headings.finish(sections)
}

/// The publisher's own, each for a level, for a kind, or for `kind:level`.
struct Headings<'a> {
    all: &'a [(String, String)],
    unused: Vec<&'a String>,
}

impl Headings<'_> {
    fn take(&mut self, kind: Option<Kind>, level: Option<&str>) -> Option<String> {
        let is_for = |name: &str| match (kind, level, name.split_once(':')) {
            (Some(kind), Some(level), Some((first, second))) => {
                first.parse() == Ok(kind.standard()) && second.eq_ignore_ascii_case(level)
            }
            (Some(kind), None, _) => name.parse() == Ok(kind.standard()),
            (None, Some(level), _) => name.to_lowercase() == level.to_lowercase(),
            _ => false,
        };
        self.unused.retain(|name| !is_for(name));
        self.all.iter().rfind(|(name, _)| is_for(name)).map(|(_, text)| text.clone())
    }

    fn finish(self, sections: Vec<Section>) -> Result<Vec<Section>, BookError> {
        self.unused.first().map_or(Ok(sections), |&name| Err(BookError::NoSection(name.clone())))
    }
}

/// The puzzles of each level, easiest first. Without one set that has them all, the puzzles' mean rating
/// tells, and between equal ratings the level with more clues comes first.
fn by_level<'a>(
    puzzles: &[&'a LevelledPuzzle],
    difficulties: &Difficulties<'_>,
) -> Vec<Vec<&'a LevelledPuzzle>> {
    let mut by_name = puzzles.iter().copied().into_group_map_by(|it| it.level.to_lowercase());
    let mut groups =
        Vec::from_iter(puzzles.iter().filter_map(|it| by_name.remove(&it.level.to_lowercase())));
    let set =
        groups.iter().map(|group| difficulties.set(group[0])).all_equal_value().ok().flatten();
    groups.sort_by_cached_key(|group| {
        let mean = |value: fn(&LevelledPuzzle) -> usize| {
            100 * group.iter().map(|&puzzle| value(puzzle)).sum::<usize>() / group.len()
        };
        let rank = set.and_then(|set| set.rank(&group[0].level));
        (rank, mean(|it| it.rating.tenths().into()), Reverse(mean(|it| it.puzzle.clue_count())))
    });
    groups
}
