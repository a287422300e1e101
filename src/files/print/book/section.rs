//! Sorting puzzles into sections.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{BookDesign, BookError, Manuscript};
use crate::files::print::{Difficulties, Difficulty, LevelledPuzzle, Wordoku};
use crate::files::wording::Labels;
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
pub struct Section<'a> {
    pub heading: String,
    /// The level that all its puzzles have, if they have one.
    pub difficulty: Option<Difficulty>,
    pub introduction: Option<&'a Manuscript>,
    /// In the order in which they are printed.
    pub puzzles: Vec<Printed<'a>>,
}

/// One puzzle of a book.
pub struct Printed<'a> {
    /// Its place among the puzzles of all the groups.
    pub source: usize,
    pub puzzle: &'a ProvenSudoku,
    pub difficulty: Difficulty,
    pub word: Option<Wordoku>,
}

/// Puzzles that the publisher keeps together. With a heading they are one section, and without one they are divided
/// as the design's order says.
pub struct PuzzleGroup<'a> {
    pub puzzles: Vec<&'a LevelledPuzzle>,
    pub heading: Option<&'a str>,
    pub introduction: Option<&'a Manuscript>,
}

/// A puzzle, with its place among those of all the groups.
type Member<'a> = (usize, &'a LevelledPuzzle);

/// The sections of `groups`. In each, kinds come as they first appear, and their levels easiest first. `levels` are
/// those that were chosen.
pub fn sections<'a>(
    groups: &[PuzzleGroup<'a>],
    levels: Option<&Levels>,
    design: &BookDesign,
) -> Result<Vec<Section<'a>>, BookError> {
    let all = Vec::from_iter(groups.iter().flat_map(|group| &group.puzzles).copied());
    if all.is_empty() {
        return Err(BookError::Empty);
    }
    let difficulties = Difficulties::new(&all, levels, &design.labels);
    let mut headings = Headings {
        all: &design.headings,
        unused: design.headings.iter().map(|(name, _)| name).collect(),
        names_kinds: all.iter().any(|it| !it.puzzle.kind().is_classic()),
    };
    let mut numbered = all.iter().copied().enumerate();
    let mut sections = Vec::new();
    for (number, group) in (1..).zip(groups) {
        let members = Vec::from_iter(numbered.by_ref().take(group.puzzles.len()));
        if members.is_empty() {
            return Err(BookError::EmptySection(number));
        }
        let mut runs = sorted(members, design.sort, &difficulties);
        if group.heading.is_some() {
            runs = vec![runs.concat()];
        }
        let mut introduction = group.introduction;
        for run in runs {
            let (_, first) = run[0];
            let heading = match group.heading {
                Some(heading) => heading.into(),
                None if design.sort == SortOrder::File => design.labels.get("book.puzzles").into(),
                None => headings.of_level(first, difficulties.of(first).title, &design.labels),
            };
            let printed = |&(source, it): &Member<'a>| Printed {
                source,
                puzzle: &it.puzzle,
                difficulty: difficulties.of(it),
                word: None,
            };
            let is_one_level =
                run.iter().all(|(_, it)| it.level.to_lowercase() == first.level.to_lowercase());
            sections.push(Section {
                heading,
                difficulty: is_one_level.then(|| difficulties.of(first)),
                introduction: introduction.take(),
                puzzles: run.iter().map(printed).collect(),
            });
        }
    }
    headings.finish(sections)
}

/// The puzzles of each level of each kind, or all of them if they keep the order of their files.
fn sorted<'a>(
    members: Vec<Member<'a>>,
    order: SortOrder,
    difficulties: &Difficulties<'_>,
) -> Vec<Vec<Member<'a>>> {
    if order == SortOrder::File {
        return vec![members];
    }
    let mut runs = Vec::new();
    for kind in members.iter().map(|(_, it)| it.puzzle.kind()).unique() {
        let of_kind =
            Vec::from_iter(members.iter().copied().filter(|(_, it)| it.puzzle.kind() == kind));
        runs.extend(by_level(&of_kind, difficulties));
    }
    if order == SortOrder::Ramp {
        for run in &mut runs {
            run.sort_by_key(|(_, it)| (it.rating, it.effort, Reverse(it.puzzle.clue_count())));
        }
    }
    runs
}

/// The publisher's own, each for a level, for a kind, or for `kind:level`.
struct Headings<'a> {
    all: &'a [(String, String)],
    unused: Vec<&'a String>,
    /// Whether the usual heading names the kind beside the level.
    names_kinds: bool,
}

impl Headings<'_> {
    /// The heading of the kind and the level of `puzzle`. That level has this `title`.
    fn of_level(&mut self, puzzle: &LevelledPuzzle, title: String, labels: &Labels) -> String {
        let kind = puzzle.puzzle.kind();
        let level = self.take(None, Some(&puzzle.level)).unwrap_or(title);
        let name = self.take(Some(kind), None).or(self.names_kinds.then(|| labels.kind(kind)));
        let usual = name.map_or(level.clone(), |name| {
            labels.fill("book.section", &[("kind", &name), ("level", &level)])
        });
        self.take(Some(kind), Some(&puzzle.level)).unwrap_or(usual)
    }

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

    fn finish(self, sections: Vec<Section<'_>>) -> Result<Vec<Section<'_>>, BookError> {
        self.unused.first().map_or(Ok(sections), |&name| Err(BookError::NoSection(name.clone())))
    }
}

/// The puzzles of each level, easiest first. Without one set that has them all, the puzzles' mean rating
/// tells, and between equal ratings the level with more clues comes first.
fn by_level<'a>(puzzles: &[Member<'a>], difficulties: &Difficulties<'_>) -> Vec<Vec<Member<'a>>> {
    let mut by_name = puzzles.iter().copied().into_group_map_by(|(_, it)| it.level.to_lowercase());
    let mut groups = Vec::from_iter(
        puzzles.iter().filter_map(|(_, it)| by_name.remove(&it.level.to_lowercase())),
    );
    let set =
        groups.iter().map(|group| difficulties.set(group[0].1)).all_equal_value().ok().flatten();
    groups.sort_by_cached_key(|group| {
        let mean = |value: fn(&LevelledPuzzle) -> usize| {
            100 * group.iter().map(|&(_, puzzle)| value(puzzle)).sum::<usize>() / group.len()
        };
        let rank = set.and_then(|set| set.rank(&group[0].1.level));
        (rank, mean(|it| it.rating.tenths().into()), Reverse(mean(|it| it.puzzle.clue_count())))
    });
    groups
}
