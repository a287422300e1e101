//! A print-ready book: planned into pages, laid out to the print rules, and drawn as a PDF.

mod cover;
mod density;
mod design;
mod error;
mod front;
mod grids;
mod how_to_play;
mod layout;
mod limits;
mod markdown;
mod pagination;
mod painter;
mod prose;
mod rich_text;
mod section;
mod trim;

pub use cover::{Cover, CoverBuilder};
use density::{choose_density, tidy_counts};
pub use design::{BookDesign, BookDesignBuilder};
pub use error::{BookError, BookWarning};
use itertools::Itertools;
pub use layout::GridRole;
use layout::{Frame, Tiler, Tiling};
pub use limits::{Paper, Printer};
pub use markdown::{Block, Markdown, PictureLink};
use pagination::{Density, Folio, Outline, Pagination, SectionOutline};
use painter::PagePainter;
use prose::Prose;
pub use prose::{Illustration, Manuscript};
use section::Section;
pub use section::{Printed, PuzzleGroup, SortOrder, sections};
pub use trim::{ParseTrimError, Trim};

use super::{Fonts, MILLIMETRE, Pdf, Points};
use crate::files::wording::Lettering;
use crate::runtime::Stop;
use crate::vocabulary::Kind;

/// A smaller cell is hard to write in.
const COMFORTABLE_CELL: Points = 6.0 * MILLIMETRE;

/// All that goes into a book.
pub struct Matter<'a> {
    pub front: &'a [Manuscript],
    pub sections: &'a [Section<'a>],
    pub back: &'a [Manuscript],
    pub lettering: Lettering,
}

impl<'a> Matter<'a> {
    /// What is to be given pages, and the publisher's own pages from front to back.
    fn outline(
        &self,
        tiler: &Tiler<'a>,
        always_divides: bool,
    ) -> Result<(Outline, Vec<Prose<'a>>), BookError> {
        let mut all = Vec::new();
        let mut set = |manuscripts: &'a [Manuscript], heading| {
            let first = all.len();
            for manuscript in manuscripts {
                all.extend(prose::pages(manuscript, heading, tiler)?);
            }
            Ok::<_, BookError>(first..all.len())
        };
        let front = set(self.front, None)?;
        let mut sections = Vec::new();
        for section in self.sections {
            let manuscripts = section.introduction.map_or(&[][..], std::slice::from_ref);
            sections.push(SectionOutline {
                introduction: set(manuscripts, Some(&*section.heading))?,
                kinds: section.puzzles.iter().map(|it| it.puzzle.kind()).collect(),
            });
        }
        let back = set(self.back, None)?;
        Ok((Outline { front, sections, back, always_divides }, all))
    }
}

/// A book whose pages are planned, and whose grids are known to keep the print rules.
pub struct Interior<'a> {
    design: &'a BookDesign,
    sections: &'a [Section<'a>],
    /// All the sections' puzzles.
    puzzles: Vec<&'a Printed<'a>>,
    /// The publisher's own pages, from front to back.
    prose: Vec<Prose<'a>>,
    plan: Pagination,
    tiler: Tiler<'a>,
    density: Density,
}

impl<'a> Interior<'a> {
    /// Lays out `matter`, which has at least one puzzle.
    pub fn new(
        design: &'a BookDesign,
        fonts: &'a Fonts<'a>,
        matter: &Matter<'a>,
    ) -> Result<Self, BookError> {
        let sections = matter.sections;
        let puzzles = Vec::from_iter(sections.iter().flat_map(|section| &section.puzzles));
        let kinds = Vec::from_iter(puzzles.iter().map(|it| it.puzzle.kind()).unique());
        // More pages need a wider gutter, which may push grids onto more pages. The count only
        // grows from round to round, so this settles.
        let mut pages = 0;
        loop {
            let tiler = Tiler {
                frame: Frame::new(design, pages),
                fonts,
                labels: &design.labels,
                lettering: matter.lettering,
                heading_room: 0.0,
            };
            let density = choose_density(design, &tiler, &kinds);
            let (outline, prose) = matter.outline(&tiler, design.dividers)?;
            let plan = Pagination::new(&outline, &density);
            if plan.page_count() <= pages {
                let book = Self { design, sections, puzzles, prose, plan, tiler, density };
                itertools::iproduct!(GridRole::ALL, kinds)
                    .try_for_each(|(&role, kind)| book.check(role, kind))?;
                return Ok(book);
            }
            pages = plan.page_count();
        }
    }

    /// Each puzzle in the order of its number, with its page and that of its answer.
    pub fn placed(&self) -> impl Iterator<Item = (&'a Printed<'a>, Folio, Option<Folio>)> {
        let pages = self.puzzles.iter().zip(&self.plan.puzzle_pages).enumerate();
        pages.map(|(index, (&it, &page))| (it, page, self.plan.answer_pages.get(&index).copied()))
    }

    /// Refuses so many grids a page that their digits would be too small.
    fn check(&self, role: GridRole, kind: Kind) -> Result<(), BookError> {
        let Some(count) = self.per_page(role, kind, false) else { return Ok(()) };
        let Some((size, least)) = self.tiler.too_small(role, kind, count) else { return Ok(()) };
        let most = tidy_counts(&self.tiler, role, kind).find(|&fewer| fewer <= count);
        Err(BookError::TooDense { role, count, size, least, most })
    }

    fn per_page(&self, role: GridRole, kind: Kind, has_heading: bool) -> Option<usize> {
        let counts = self.density.kinds[&kind];
        match (role, has_heading) {
            (GridRole::Puzzle, false) => Some(counts.puzzles),
            (GridRole::Puzzle, true) => counts.headed_puzzles,
            (GridRole::Answer, false) => counts.answers,
            (GridRole::Answer, true) => counts.headed_answers,
        }
    }

    fn tiling(&self, role: GridRole, kind: Kind, has_heading: bool) -> Tiling<'a> {
        let tiler = if has_heading { self.tiler.below_heading() } else { self.tiler };
        tiler.tiling(role, kind, self.per_page(role, kind, has_heading).unwrap_or(1))
    }

    /// Whether any of its kinds needs its name. All then get theirs.
    fn names_kinds(&self) -> bool {
        self.density.kinds.keys().any(|&kind| self.design.labels.variant(kind).is_some())
    }

    /// As in "50 puzzles".
    fn count(&self, count: usize) -> String {
        self.design.labels.fill(
            if count == 1 { "book.one-puzzle" } else { "book.puzzle-count" },
            &[("count", &count)],
        )
    }

    /// How many pages it has, which is always even.
    pub fn page_count(&self) -> usize {
        self.plan.page_count()
    }

    /// What its publisher should know.
    pub fn warnings(&self) -> Vec<BookWarning> {
        let (pages, &BookDesign { paper, printer, trim, .. }) = (self.page_count(), self.design);
        let binding = match printer.page_counts(trim, paper) {
            Some(allowed) if allowed.contains(&pages) => None,
            Some(allowed) => Some(BookWarning::PageCount { pages, paper, printer, allowed }),
            None => Some(BookWarning::Trim),
        };
        let pitches = self
            .density
            .kinds
            .keys()
            .map(|&kind| self.tiling(GridRole::Puzzle, kind, false).any_figure().pitch());
        let pitch = pitches.fold(Points::MAX, Points::min);
        let cells =
            (pitch < COMFORTABLE_CELL).then_some(BookWarning::SmallCells(pitch / MILLIMETRE));
        binding.into_iter().chain(cells).collect()
    }

    /// The PDF, or `None` once `stop` is raised.
    pub fn pdf(&self, stop: &Stop) -> Result<Option<Vec<u8>>, BookError> {
        let (Trim { width, height }, mut pdf) = (self.design.trim, Pdf::new());
        for (folio, page) in self.plan.pages() {
            if stop.is_raised() {
                return Ok(None);
            }
            pdf.page((width, height), 0.0, |canvas| {
                PagePainter::new(self, folio, canvas).draw(page)
            })?;
        }
        pdf.finish().map(Some)
    }
}
