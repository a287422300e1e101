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
mod pagination;
mod painter;
mod prose;
mod section;
mod trim;

pub use cover::{Cover, CoverBuilder, CoverImage};
use density::{choose_density, tidy_counts};
pub use design::{BookDesign, BookDesignBuilder};
pub use error::{BookError, BookWarning};
use itertools::Itertools;
pub use layout::GridRole;
use layout::{Frame, Tiler, Tiling};
use limits::Minimums;
pub use limits::{Paper, Printer};
use pagination::{Density, Pagination, PerPage};
use painter::PagePainter;
use prose::Prose;
use section::Section;
pub use section::{SortOrder, sections};
pub use trim::{ParseTrimError, Trim};

use super::{Difficulty, Fonts, MILLIMETRE, Pdf, Points};
use crate::runtime::Stop;
use crate::vocabulary::{Kind, ProvenSudoku};

/// A smaller cell is hard to write in.
const COMFORTABLE_CELL: Points = 6.0 * MILLIMETRE;

/// A book whose pages are planned, and whose grids are known to keep the print rules.
pub struct Interior<'a> {
    design: &'a BookDesign,
    sections: &'a [Section],
    /// All the sections' puzzles.
    puzzles: Vec<&'a (ProvenSudoku, Difficulty)>,
    /// The publisher's own pages, from front to back.
    prose: Vec<Prose<'a>>,
    plan: Pagination,
    tiler: Tiler<'a>,
    density: Density,
}

impl<'a> Interior<'a> {
    /// Lays out `sections`.
    pub fn new(
        design: &'a BookDesign,
        fonts: &'a Fonts<'a>,
        sections: &'a [Section],
    ) -> Result<Self, BookError> {
        let puzzles: Vec<_> = sections.iter().flat_map(|section| &section.puzzles).collect();
        if puzzles.is_empty() {
            return Err(BookError::Empty);
        }
        // More pages need a wider gutter, which may push grids onto more pages. The count only
        // grows from round to round, so this settles.
        let minimums = if design.large_print { Minimums::LARGE_PRINT } else { Minimums::STANDARD };
        let kinds = Vec::from_iter(puzzles.iter().map(|(puzzle, _)| puzzle.kind()).unique());
        let mut pages = 0;
        loop {
            let tiler = Tiler {
                frame: Frame::new(design.trim, design.printer, minimums, pages),
                fonts,
                labels: &design.labels,
                symbols: design.symbols,
            };
            let density = choose_density(design, &tiler, &kinds);
            let [front, back] = [&design.front_pages, &design.back_pages]
                .map(|it| prose::pages(it, &tiler.frame, fonts));
            let (front, back) = (front?, back?);
            let plan = Pagination::new(sections, &density, [front.len(), back.len()]);
            if plan.page_count() <= pages {
                let prose = front.into_iter().chain(back).collect();
                let book = Self { design, sections, puzzles, prose, plan, tiler, density };
                itertools::iproduct!(GridRole::ALL, kinds)
                    .try_for_each(|(&role, kind)| book.check(role, kind))?;
                return Ok(book);
            }
            pages = plan.page_count();
        }
    }

    /// Refuses so many grids a page that their digits would be too small.
    fn check(&self, role: GridRole, kind: Kind) -> Result<(), BookError> {
        let Some(count) = self.per_page(role, kind) else { return Ok(()) };
        let Some((size, least)) = self.tiler.too_small(role, kind, count) else { return Ok(()) };
        let most = tidy_counts(&self.tiler, role, kind).find(|&fewer| fewer <= count);
        Err(BookError::TooDense { role, count, size, least, most })
    }

    fn per_page(&self, role: GridRole, kind: Kind) -> Option<usize> {
        let PerPage { puzzles, answers } = self.density.kinds[&kind];
        if role == GridRole::Puzzle { Some(puzzles) } else { answers }
    }

    fn tiling(&self, role: GridRole, kind: Kind) -> Tiling<'a> {
        self.tiler.tiling(role, kind, self.per_page(role, kind).unwrap_or(1))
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
            .map(|&kind| self.tiling(GridRole::Puzzle, kind).any_figure().pitch());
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
