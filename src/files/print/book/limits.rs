//! The print rules: Amazon KDP's and Lulu's for paperbacks, and the usual ones for large print.

use std::ops::RangeInclusive;

use super::{BookError, Trim};
use crate::files::print::{FINEST_LINE, INCH, LEAST_TYPE, MILLIMETRE, Points};
use crate::runtime::named_enum;

/// The only sizes that Lulu cuts.
const LULU_TRIMS: [&str; 16] = [
    "4.25x6.875",
    "5x8",
    "5.5x8.5",
    "a5",
    "6x9",
    "6.14x9.21",
    "6.625x10.25",
    "7x10",
    "7.44x9.68",
    "7.5x7.5",
    "8.5x8.5",
    "a4",
    "8.5x11",
    "9x7",
    "11x8.5",
    "297x210mm",
];
/// A side that is this close to one of Lulu's is that side, rounded in another unit.
const ROUNDING: Points = 0.6 * MILLIMETRE;

/// The finest things that a book may hold.
#[derive(Clone, Copy)]
pub struct Minimums {
    pub line: Points,
    /// Any type at all, the digits of answers included.
    pub text: Points,
    /// The digits of puzzles.
    pub clue: Points,
}

impl Minimums {
    pub const STANDARD: Self = Self { line: FINEST_LINE, text: LEAST_TYPE, clue: LEAST_TYPE };
    pub const LARGE_PRINT: Self = Self { line: 1.25, text: 16.0, clue: 18.0 };
}

named_enum! {
    /// Who prints a book. Their rules decide its margins and its cover.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Printer {
        /// Amazon's Kindle Direct Publishing.
        #[default]
        Kdp = "kdp",
        /// Lulu.
        Lulu = "lulu",
    }
}

impl Printer {
    pub(super) fn title(self) -> &'static str {
        if self == Self::Kdp { "KDP" } else { "Lulu" }
    }

    /// The size to which it cuts a book that is meant to have this `trim`.
    pub(super) fn trim(self, trim: Trim) -> Result<Trim, BookError> {
        if self == Self::Kdp {
            return Ok(trim);
        }
        let distance =
            |fixed: Trim| (fixed.width - trim.width).abs().max((fixed.height - trim.height).abs());
        let (nearest, fixed) = LULU_TRIMS
            .into_iter()
            .map(|name| (name, name.parse().expect("each is a size")))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .expect("there are sizes");
        if distance(fixed) <= ROUNDING {
            Ok(fixed)
        } else {
            Err(BookError::Trim { printer: self, trims: &LULU_TRIMS, nearest })
        }
    }

    /// At the top, the bottom and the fore edge.
    pub(super) fn least_margin(self) -> Points {
        INCH * if self == Self::Kdp { 0.4 } else { 0.5 }
    }

    /// The margin at the spine. It is wide enough for a pencil to reach the innermost column.
    pub(super) fn gutter(self, pages: usize) -> Points {
        let lulu = match pages {
            ..=150 => 0.125,
            151..=400 => 0.5,
            401..=600 => 0.625,
            _ => 0.75,
        };
        if self == Self::Kdp { gutter(pages) + 0.25 * INCH } else { (0.5 + lulu) * INCH }
    }

    /// How many pages it binds, or `None` if it does not cut this size.
    pub(super) fn page_counts(self, trim: Trim, paper: Paper) -> Option<RangeInclusive<usize>> {
        if self == Self::Kdp { page_counts(trim, paper) } else { Some(32..=800) }
    }

    /// How thick a book of so many pages is.
    pub(super) fn spine(self, pages: usize, paper: Paper) -> Points {
        INCH * match (self, paper) {
            (Self::Kdp, Paper::White) => pages as f32 * 0.002_252,
            (Self::Kdp, Paper::Cream) => pages as f32 * 0.0025,
            (Self::Lulu, _) => pages as f32 / 444.0 + 0.06,
        }
    }

    /// How far words on the spine keep from each fold.
    pub(super) fn fold_clearance(self) -> Points {
        INCH * if self == Self::Kdp { 0.0625 } else { 0.125 }
    }

    pub(super) fn allows_spine_text(self, pages: usize) -> bool {
        pages >= if self == Self::Kdp { 80 } else { 81 }
    }
}

/// KDP's narrowest margin at the spine. A thicker book hides more of each page.
fn gutter(pages: usize) -> Points {
    INCH * match pages {
        ..=150 => 0.375,
        151..=300 => 0.5,
        301..=500 => 0.625,
        501..=700 => 0.75,
        _ => 0.875,
    }
}

named_enum! {
    /// The paper of a book's pages.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Paper {
        /// White.
        #[default]
        White = "white",
        /// Cream, which is thicker, so that fewer pages can be bound.
        Cream = "cream",
    }
}

/// How many pages in black ink KDP binds, or `None` if it does not cut this size. A size that it
/// does not list is held to the limit of the next larger one.
fn page_counts(trim: Trim, paper: Paper) -> Option<RangeInclusive<usize>> {
    let [width, height] =
        [trim.width, trim.height].map(|side| (side / INCH * 100.0).round() as u32);
    let (white, cream) = match (width, height) {
        (400..=800, 600..=1000) => (828, 776),
        (400..=825, 600..=825) => (800, 750),
        (400..=827, 600..=1169) => (780, 730),
        (400..=850, 600..=1169) => (590, 550),
        _ => return None,
    };
    Some(24..=if paper == Paper::Cream { cream } else { white })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gutter_widens_at_each_published_step() {
        let inches = [150, 151, 300, 301, 500, 501, 700, 701].map(|pages| gutter(pages) / INCH);
        assert_eq!(inches, [0.375, 0.5, 0.5, 0.625, 0.625, 0.75, 0.75, 0.875]);
    }

    #[test]
    fn the_page_range_depends_on_the_trim_and_the_paper() {
        let limits = [
            ("5x8 6x9 8x10 a5", 828, 776),
            ("8.25x6 8.25x8.25", 800, 750),
            ("a4 8.27x11.69 8x11", 780, 730),
            ("8.5x8.5 letter 8.5x11.69", 590, 550),
        ];
        let range = |trim: &str, paper| page_counts(trim.parse().unwrap(), paper);
        for (trims, white, cream) in limits {
            for trim in trims.split(' ') {
                assert_eq!(range(trim, Paper::White), Some(24..=white), "{trim}");
                assert_eq!(range(trim, Paper::Cream), Some(24..=cream), "{trim}");
            }
        }
        assert_eq!(range("11x17", Paper::White), None);
    }
}
