//! What a publisher chooses, and how many grids go on a page where that is left open.

use std::num::NonZeroUsize;

use super::layout::{GridRole, Tiler};
use super::pagination::{Density, PerPage};
use super::{BookError, Paper, Printer, SortOrder, Trim, front};
use crate::files::print::{INCH, MILLIMETRE, Points};
use crate::files::wording::{Labels, Symbols};
use crate::vocabulary::{Constraint, Kind};

const MOST_PUZZLES: usize = 6;
/// So many grids fit on no page, so a greater number need not be tried.
const BEYOND_ANY_PAGE: usize = 10_000;
/// Left to choose, a book has no more answers than this on a page.
const USUAL_ANSWERS: usize = 12;
/// Left to choose, a book keeps its digits this large, which is above the legal minimum.
const COMFORTABLE_DIGIT: Points = 7.5;
/// Left to choose, a book keeps cells this wide if they hold sums, or are more than nine in a row.
const ROOMY_CELL: Points = 8.5 * MILLIMETRE;

/// What a publisher chooses about a book.
#[derive(Clone, Debug, bon::Builder)]
#[builder(on(String, into))]
pub struct BookDesign {
    /// Stands on the title page, and at the foot of left-hand pages.
    #[builder(default = "Sudoku")]
    pub(super) title: String,
    /// By default, the number of puzzles.
    pub(super) subtitle: Option<String>,
    /// Stands at the foot of the title page.
    pub(super) author: Option<String>,
    /// Stands on the back of the title page.
    pub(super) copyright: Option<String>,
    /// The size of a page. By default, 6 by 9 inches.
    #[builder(default = Trim { width: 6.0 * INCH, height: 9.0 * INCH })]
    pub(super) trim: Trim,
    /// The paper, which decides how many pages can be bound. By default, white.
    #[builder(default)]
    pub(super) paper: Paper,
    /// Whose rules the margins and the cover keep. By default, KDP's.
    #[builder(default)]
    pub(super) printer: Printer,
    /// The order of the puzzles.
    #[builder(default)]
    pub(crate) sort: SortOrder,
    /// Every word that the publisher does not give. By default, English.
    #[builder(default)]
    pub(super) labels: Labels,
    /// Headings of sections, each after what it is for: a level, a kind, or both as in `killer:easy`.
    #[builder(default)]
    pub(super) headings: Vec<(String, String)>,
    /// Texts for pages before the contents. A line like `# Heading` starts a page, a blank one a paragraph,
    /// and one with `- ` an item of a list.
    #[builder(default)]
    pub(super) front_pages: Vec<String>,
    /// Texts for pages after the answers, in the form of the front pages.
    #[builder(default)]
    pub(super) back_pages: Vec<String>,
    /// Whether all type is large and all lines heavy.
    #[builder(default)]
    pub(super) large_print: bool,
    /// What the cells show. By default, digits.
    #[builder(default)]
    pub(super) symbols: Symbols,
    /// By default, what suits the trim and the kind. In a book of several kinds it is the most, and so is
    /// the number of answers.
    puzzles_per_page: Option<NonZeroUsize>,
    /// Whether the answers are printed.
    #[builder(default = true)]
    pub(super) answers: bool,
    /// By default, what suits the trim.
    answers_per_page: Option<NonZeroUsize>,
}

impl BookDesign {
    /// This design at the exact size that its printer cuts. A size that the printer lacks is refused.
    pub(crate) fn checked(self) -> Result<Self, BookError> {
        Ok(Self { trim: self.printer.trim(self.trim)?, ..self })
    }
}

/// What the design asks for; where it leaves the choice, what suits the page.
pub fn choose_density(design: &BookDesign, tiler: &Tiler, kinds: &[Kind]) -> Density {
    let per_page = |&kind: &Kind| {
        let choose = |asked: Option<NonZeroUsize>, role, usual| {
            let asked = asked.map(|count| count.get().min(BEYOND_ANY_PAGE));
            let suits = |&count: &usize| {
                count <= asked.unwrap_or(usual) && is_comfortable(tiler, role, kind, count)
            };
            asked
                .filter(|_| kinds.len() == 1)
                .or_else(|| tidy_counts(tiler, role, kind).find(suits))
                .unwrap_or(1)
        };
        let puzzles =
            choose(design.puzzles_per_page, GridRole::Puzzle, usual_puzzles(design, kind));
        let answers = || choose(design.answers_per_page, GridRole::Answer, USUAL_ANSWERS);
        (kind, PerPage { puzzles, answers: design.answers.then(answers) })
    };
    Density {
        kinds: kinds.iter().map(per_page).collect(),
        contents: front::contents_per_page(&tiler.frame),
    }
}

fn usual_puzzles(design: &BookDesign, kind: Kind) -> usize {
    let classic = match design.large_print {
        true => 1,
        false if design.trim.width >= 8.0 * INCH => 4,
        false => 2,
    };
    if kind.side() <= 6 { (2 * classic).min(4) } else { classic }
}

fn is_comfortable(tiler: &Tiler, role: GridRole, kind: Kind, count: usize) -> bool {
    let figure = tiler.tiling(role, kind, count).any_figure();
    let wants_room =
        role == GridRole::Puzzle && (kind.has(Constraint::Killer) || kind.cells() > 81);
    figure.digit_size() >= COMFORTABLE_DIGIT && !(wants_room && figure.pitch() < ROOMY_CELL)
}

/// The numbers of grids that make a tidy page and keep the print rules, from the most down.
pub fn tidy_counts(tiler: &Tiler, role: GridRole, kind: Kind) -> impl Iterator<Item = usize> {
    let counts = [20, 16, 12, 9, 6, 4, 2, 1].into_iter();
    let counts = counts.filter(move |&count| role == GridRole::Answer || count <= MOST_PUZZLES);
    counts.filter(move |&count| tiler.too_small(role, kind, count).is_none())
}
