//! A print-ready book: planned into pages, laid out to the print rules, and drawn as a PDF.

mod canvas;
mod error;
mod front;
mod grids;
mod layout;
mod plan;
mod rules;
mod section;
mod sheet;
mod text;
mod trim;

use std::num::NonZeroUsize;

pub use error::{BookError, Warning};
use krilla::geom::Rect;
use krilla::page::PageSettings;
use krilla::{Document, SerializeSettings};
pub use layout::Role;
use layout::{Frame, Tiling};
use plan::{Density, Plan};
use rules::Minimums;
pub use section::{Labelled, Section, sections};
use sheet::Sheet;
pub use trim::Trim;

use super::font::Fonts;
use super::geometry::{INCH, MILLIMETRE, Points};
use crate::board::Puzzle;
use crate::stop::Stop;

/// The numbers of grids that make a tidy page, from the most down.
const PUZZLE_COUNTS: &[usize] = &[6, 4, 2, 1];
const ANSWER_COUNTS: &[usize] = &[20, 16, 12, 9, 6, 4, 2, 1];
/// Left to choose, a book has no more answers than this on a page.
const USUAL_ANSWERS: usize = 12;
/// Left to choose, a book keeps its digits this large, which is above the legal minimum.
const COMFORTABLE_DIGIT: Points = 7.5;
/// A smaller cell is hard to write in.
const COMFORTABLE_CELL: Points = 6.0 * MILLIMETRE;

/// The words of the title page and its back.
#[derive(Clone, Debug, Default)]
pub struct Titles {
    /// Also stands at the foot of left-hand pages.
    pub title: String,
    /// `None` gives the number of puzzles.
    pub subtitle: Option<String>,
    /// Stands at the foot of the title page.
    pub author: Option<String>,
    /// Stands on the back of the title page.
    pub copyright: Option<String>,
}

/// What a publisher chooses.
#[derive(Clone, Debug)]
pub struct Design {
    /// The words.
    pub titles: Titles,
    /// The size of a page.
    pub trim: Trim,
    /// Whether all type is large and all lines heavy.
    pub large_print: bool,
    /// `None` suits the trim.
    pub puzzles_per_page: Option<NonZeroUsize>,
    /// Whether the answers are printed.
    pub answers: bool,
    /// `None` suits the trim.
    pub answers_per_page: Option<NonZeroUsize>,
}

/// A book whose pages are planned, and whose grids are known to keep the print rules.
pub struct Book<'a> {
    titles: &'a Titles,
    fonts: &'a Fonts<'a>,
    sections: &'a [Section],
    /// All the sections' puzzles.
    puzzles: Vec<&'a Puzzle>,
    plan: Plan,
    frame: Frame,
    density: Density,
}

impl<'a> Book<'a> {
    /// Lays out `sections`, which come in rising difficulty.
    pub fn new(
        design: &'a Design,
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
        let mut pages = 0;
        loop {
            let frame = Frame::new(design.trim, minimums, pages);
            let density = choose_density(design, &frame, fonts);
            let plan = Plan::new(sections, density);
            if plan.page_count() <= pages {
                let titles = &design.titles;
                let book = Self { titles, fonts, sections, puzzles, plan, frame, density };
                book.check(Role::Puzzle, density.puzzles, PUZZLE_COUNTS)?;
                if let Some(count) = density.answers {
                    book.check(Role::Answer, count, ANSWER_COUNTS)?;
                }
                return Ok(book);
            }
            pages = plan.page_count();
        }
    }

    /// Refuses `count` grids a page if their digits would be too small.
    fn check(&self, role: Role, count: usize, choices: &[usize]) -> Result<(), BookError> {
        let least = role.least_digit_size(self.frame.minimums);
        let size = self.tiling(role, count).digit_size;
        if size >= least {
            return Ok(());
        }
        let most = most_that_fit(&self.frame, self.fonts, role, choices, count, least);
        Err(BookError::TooDense { role, count, size, least, most })
    }

    fn tiling(&self, role: Role, count: usize) -> Tiling {
        Tiling::new(&self.frame, self.fonts, role, count)
    }

    /// How many pages it has, which is always even.
    pub fn page_count(&self) -> usize {
        self.plan.page_count()
    }

    /// What its publisher should know.
    pub fn warnings(&self) -> Vec<Warning> {
        let pages = self.page_count();
        let binding = match rules::page_counts(self.frame.trim) {
            Some(allowed) if allowed.contains(&pages) => None,
            Some(allowed) => Some(Warning::PageCount { pages, allowed }),
            None => Some(Warning::Trim),
        };
        let pitch = self.tiling(Role::Puzzle, self.density.puzzles).pitch;
        let cells = (pitch < COMFORTABLE_CELL).then_some(Warning::SmallCells(pitch / MILLIMETRE));
        binding.into_iter().chain(cells).collect()
    }

    /// The PDF, or `None` once `stop` is raised. It holds no date or other metadata, so the same
    /// book always gives the same bytes.
    pub fn pdf(&self, stop: &Stop) -> Result<Option<Vec<u8>>, BookError> {
        let Trim { width, height } = self.frame.trim;
        let settings = PageSettings::from_wh(width, height).expect("a trim has an area");
        let settings = settings.with_trim_box(Rect::from_xywh(0.0, 0.0, width, height));
        let mut document = Document::new_with(SerializeSettings {
            xmp_metadata: false,
            enable_tagging: false,
            ..SerializeSettings::default()
        });
        for (folio, page) in self.plan.pages() {
            if stop.is_raised() {
                return Ok(None);
            }
            let mut paper = document.start_page_with(settings.clone());
            Sheet::new(self, folio, paper.surface()).draw(page)?;
        }
        document.finish().map(Some).map_err(|error| BookError::Pdf(error.to_string()))
    }
}

/// What the design asks for; where it leaves the choice, what suits the page.
fn choose_density(design: &Design, frame: &Frame, fonts: &Fonts) -> Density {
    let choose = |asked: Option<NonZeroUsize>, role: Role, choices, usual| {
        let least = role.least_digit_size(frame.minimums).max(COMFORTABLE_DIGIT);
        let suited = || most_that_fit(frame, fonts, role, choices, usual, least);
        asked.map(NonZeroUsize::get).or_else(suited).unwrap_or(1)
    };
    let usual_puzzles = match design.large_print {
        true => 1,
        false if design.trim.width >= 8.0 * INCH => 4,
        false => 2,
    };
    let answers = || choose(design.answers_per_page, Role::Answer, ANSWER_COUNTS, USUAL_ANSWERS);
    Density {
        puzzles: choose(design.puzzles_per_page, Role::Puzzle, PUZZLE_COUNTS, usual_puzzles),
        answers: design.answers.then(answers),
        contents: front::contents_per_page(frame),
    }
}

/// The first of `choices`, up to `limit`, at which the digits are no smaller than `least`.
fn most_that_fit(
    frame: &Frame,
    fonts: &Fonts,
    role: Role,
    choices: &[usize],
    limit: usize,
    least: Points,
) -> Option<usize> {
    let fits = |count| Tiling::new(frame, fonts, role, count).digit_size >= least;
    choices.iter().copied().find(|&count| count <= limit && fits(count))
}
