//! How many grids go on a page.

use std::num::NonZeroUsize;

use super::layout::{GridRole, Tiler};
use super::pagination::{Density, PerPage};
use super::{BookDesign, front};
use crate::files::print::{INCH, MILLIMETRE, Points};
use crate::vocabulary::{Kind, Notes};

const MOST_PUZZLES: usize = 6;
/// So many grids fit on no page, so a greater number need not be tried.
const BEYOND_ANY_PAGE: usize = 10_000;
/// Left to choose, a book has no more answers than this on a page.
const USUAL_ANSWERS: usize = 12;
/// Left to choose, a book keeps its digits this large, which is above the legal minimum.
const COMFORTABLE_DIGIT: Points = 7.5;
/// Left to choose, a book keeps cells this wide if they hold sums, or are more than nine in a row.
const ROOMY_CELL: Points = 8.5 * MILLIMETRE;

/// What the design asks for; where it leaves the choice, what suits the page.
pub fn choose_density(design: &BookDesign, tiler: &Tiler, kinds: &[Kind]) -> Density {
    let per_page = |&kind: &Kind| {
        let choose = |asked: Option<NonZeroUsize>, role, usual| {
            let asked = asked.map(|count| count.get().min(BEYOND_ANY_PAGE));
            let suits = |&count: &usize| {
                count <= asked.unwrap_or(usual) && is_comfortable(tiler, role, kind, count)
            };
            match asked {
                Some(count) if kinds.len() == 1 => count,
                // In a book of several kinds, what is asked is the most.
                _ => tidy_counts(tiler, role, kind).find(suits).unwrap_or(1),
            }
        };
        let puzzles =
            choose(design.puzzles_per_page, GridRole::Puzzle, usual_puzzles(design, kind));
        let answers = || choose(design.answers_per_page, GridRole::Answer, USUAL_ANSWERS);
        let answers = design.answers.then(answers);
        let headed_tiler = tiler.below_heading();
        let headed = |role, count: usize| {
            let fewer = tidy_counts(&headed_tiler, role, kind).find(|&it| it < count);
            if headed_tiler.too_small(role, kind, count).is_none() { Some(count) } else { fewer }
        };
        let headed_puzzles = headed(GridRole::Puzzle, puzzles);
        let headed_answers = answers.and_then(|count| headed(GridRole::Answer, count));
        (kind, PerPage { puzzles, answers, headed_puzzles, headed_answers })
    };
    Density {
        kinds: kinds.iter().map(per_page).collect(),
        contents: front::contents_per_page(&tiler.frame),
    }
}

fn usual_puzzles(design: &BookDesign, kind: Kind) -> usize {
    let classic = if design.large_print {
        1
    } else if design.trim.width >= 8.0 * INCH {
        4
    } else {
        2
    };
    if kind.side() <= 6 { (2 * classic).min(4) } else { classic }
}

fn is_comfortable(tiler: &Tiler, role: GridRole, kind: Kind, count: usize) -> bool {
    let figure = tiler.tiling(role, kind, count).any_figure();
    let is_inside = |notes| matches!(notes, Notes::InCells | Notes::InCircles);
    let wants_room = role == GridRole::Puzzle && (kind.notes().any(is_inside) || kind.cells() > 81);
    figure.digit_size() >= COMFORTABLE_DIGIT && !(wants_room && figure.pitch() < ROOMY_CELL)
}

/// The numbers of grids that make a tidy page and keep the print rules, from the most down.
pub fn tidy_counts(tiler: &Tiler, role: GridRole, kind: Kind) -> impl Iterator<Item = usize> {
    let counts = [20, 16, 12, 9, 6, 4, 2, 1].into_iter();
    let counts = counts.filter(move |&count| role == GridRole::Answer || count <= MOST_PUZZLES);
    counts.filter(move |&count| tiler.too_small(role, kind, count).is_none())
}
