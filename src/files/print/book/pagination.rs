//! What goes on which page.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use crate::vocabulary::Kind;

/// A section with so many pages of puzzles gets a page that announces it. A shorter one has only a heading.
const LONG_SECTION: usize = 12;

/// A page's number, from 1. Odd pages are on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Folio(usize);

impl Folio {
    pub fn is_right(self) -> bool {
        self.0 % 2 == 1
    }
}

/// One page. Puzzles are counted from 0 through the whole book, and those of one page are of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Copyright,
    /// This one of the publisher's own.
    Prose(usize),
    /// Lists these parts.
    Contents(Range<usize>),
    /// Those of one kind, which this puzzle has.
    Rules(usize),
    /// Announces this part.
    Divider(usize),
    Puzzles {
        section: usize,
        puzzles: Range<usize>,
        has_heading: bool,
    },
    Answers {
        puzzles: Vec<usize>,
        has_heading: bool,
    },
    Blank,
}

/// A section of puzzles, or the answers, which are the last part.
pub struct Part {
    pub first_page: Folio,
    pub puzzles: Range<usize>,
}

/// How much one page holds.
pub struct Density {
    pub kinds: HashMap<Kind, PerPage>,
    pub contents: usize,
}

/// How many grids of one kind share a page.
#[derive(Clone, Copy)]
pub struct PerPage {
    pub puzzles: usize,
    /// `None` in a book without answers.
    pub answers: Option<usize>,
    /// How many do so below a heading, if any fit there.
    pub headed_puzzles: Option<usize>,
    pub headed_answers: Option<usize>,
}

/// All that a book holds. The publisher's own pages are counted from 0 through the whole book.
pub struct Outline {
    pub front: Range<usize>,
    pub sections: Vec<SectionOutline>,
    pub back: Range<usize>,
    /// Whether even a short section has a divider.
    pub always_divides: bool,
}

pub struct SectionOutline {
    pub introduction: Range<usize>,
    /// The kind of each of its puzzles.
    pub kinds: Vec<Kind>,
}

/// The pages in order, and where to find each puzzle and answer among them.
#[derive(Default)]
pub struct Pagination {
    pages: Vec<Page>,
    pub parts: Vec<Part>,
    pub puzzle_pages: Vec<Folio>,
    /// Empty in a book without answers.
    pub answer_pages: HashMap<usize, Folio>,
    /// The kinds whose rules have been given.
    explained: HashSet<Kind>,
}

impl Pagination {
    pub fn new(outline: &Outline, density: &Density) -> Self {
        let kinds = Vec::from_iter(outline.sections.iter().flat_map(|it| &it.kinds).copied());
        let has_answers = density.kinds.values().any(|per_page| per_page.answers.is_some());
        let mut plan = Self { pages: vec![Page::Title, Page::Copyright], ..Self::default() };
        plan.pages.extend(outline.front.clone().map(Page::Prose));
        plan.finish_leaf();
        let parts = outline.sections.len() + usize::from(has_answers);
        plan.pages.extend(chunks(0..parts, density.contents).map(Page::Contents));
        // The rules of the only kind are those of the whole book.
        if let Ok(&kind) = kinds.iter().all_equal_value() {
            plan.explain(kind);
        }
        for section in &outline.sections {
            plan.add_section(section, density, outline.always_divides);
        }
        if has_answers {
            plan.add_answers(&kinds, density);
        }
        plan.pages.extend(outline.back.clone().map(Page::Prose));
        plan.finish_leaf();
        plan
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn pages(&self) -> impl Iterator<Item = (Folio, &Page)> {
        (1..).map(Folio).zip(&self.pages)
    }

    /// Gives the rules of `kind` before its first puzzle, which comes next.
    fn explain(&mut self, kind: Kind) {
        if self.explained.insert(kind) {
            self.add(Page::Rules(self.puzzle_pages.len()));
        }
    }

    fn add_section(&mut self, outline: &SectionOutline, density: &Density, always_divides: bool) {
        let section = self.parts.len();
        let runs = outline.kinds.chunk_by(|a, b| a == b);
        let length: usize =
            runs.clone().map(|run| run.len().div_ceil(density.kinds[&run[0]].puzzles)).sum();
        // An introduction carries the heading. Without one, the first puzzles stand below it.
        let below_heading = density.kinds[&outline.kinds[0]].headed_puzzles;
        let can_head = !outline.introduction.is_empty() || below_heading.is_some();
        let has_divider = always_divides || length >= LONG_SECTION || !can_head;
        let first = self.puzzle_pages.len();
        self.open_part(first..first + outline.kinds.len(), has_divider);
        self.pages.extend(outline.introduction.clone().map(Page::Prose));

        let mut below_heading =
            below_heading.filter(|_| !has_divider && outline.introduction.is_empty());
        for run in runs {
            self.explain(run[0]);
            let end = self.puzzle_pages.len() + run.len();
            while self.puzzle_pages.len() < end {
                let has_heading = below_heading.is_some();
                let count = below_heading.take().unwrap_or(density.kinds[&run[0]].puzzles);
                let puzzles = self.puzzle_pages.len()..end.min(self.puzzle_pages.len() + count);
                let folio =
                    self.add(Page::Puzzles { section, puzzles: puzzles.clone(), has_heading });
                self.puzzle_pages.extend(puzzles.map(|_| folio));
            }
        }
    }

    /// The answers of the puzzles that have these `kinds`, kind by kind. They get a divider if a section has one.
    fn add_answers(&mut self, kinds: &[Kind], density: &Density) {
        let has_dividers = self.pages.iter().any(|page| matches!(page, Page::Divider(_)));
        let mut below_heading =
            if has_dividers { None } else { density.kinds[&kinds[0]].headed_answers };
        self.open_part(0..kinds.len(), below_heading.is_none());
        for kind in kinds.iter().unique() {
            let mut rest = kinds.iter().positions(|it| it == kind).peekable();
            while rest.peek().is_some() {
                let has_heading = below_heading.is_some();
                let count = below_heading.take().or(density.kinds[kind].answers).unwrap_or(1);
                let puzzles = Vec::from_iter(rest.by_ref().take(count));
                let folio = self.add(Page::Answers { puzzles: puzzles.clone(), has_heading });
                self.answer_pages.extend(puzzles.into_iter().map(|puzzle| (puzzle, folio)));
            }
        }
    }

    fn add(&mut self, page: Page) -> Folio {
        self.pages.push(page);
        Folio(self.pages.len())
    }

    /// A divider stands on a right-hand page.
    fn open_part(&mut self, puzzles: Range<usize>, has_divider: bool) {
        if has_divider {
            self.finish_leaf();
        }
        let first_page = Folio(self.pages.len() + 1);
        if has_divider {
            self.add(Page::Divider(self.parts.len()));
        }
        self.parts.push(Part { first_page, puzzles });
    }

    /// Leaves the back of the last leaf blank if only its front is used.
    fn finish_leaf(&mut self) {
        if Folio(self.pages.len()).is_right() {
            self.add(Page::Blank);
        }
    }
}

fn chunks(all: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    all.clone().step_by(size).map(move |first| first..all.end.min(first + size))
}
