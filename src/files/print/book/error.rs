//! Why a book is refused, and what a publisher should know about one that is not.

use std::ops::RangeInclusive;

use super::{GridRole, Paper, Printer};
use crate::files::print::{LEAST_TYPE, Length, MissingGlyph};
use crate::vocabulary::{Date, Kind};

/// Why a book or a picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// There is nothing to print.
    #[error("there is no puzzle to print")]
    Empty,
    /// The grids would be too small for the print rules.
    #[error(
        "at {count} a page, the {role} digits would be {:.1} pt, and the least allowed is {least} pt",
        (size * 10.0).floor() / 10.0
    )]
    #[non_exhaustive]
    TooDense {
        /// Which grids.
        role: GridRole,
        /// How many were to share a page.
        count: usize,
        /// The size that their digits would have, in points.
        size: f32,
        /// The size that the rules ask for.
        least: f32,
        /// The most that may share a page, if even one fits.
        most: Option<usize>,
    },
    /// A picture would be too small for the print rules.
    #[error(
        "at this size, the smallest type of a {kind} puzzle would be {:.1} pt, and the least allowed is {LEAST_TYPE} pt",
        (size * 10.0).floor() / 10.0
    )]
    #[non_exhaustive]
    TooSmall {
        /// The kind that has the smallest type.
        kind: Kind,
        /// The size that its digits or its sums would have, in points.
        size: f32,
        /// The least width that suits all the puzzles.
        enough: Length,
    },
    /// The printer does not cut this size.
    #[error("{} cuts only these sizes: {}", printer.title(), trims.join(", "))]
    #[non_exhaustive]
    Trim {
        /// The printer of the design.
        printer: Printer,
        /// The sizes that it cuts.
        trims: &'static [&'static str],
        /// The one that is most like the design's.
        nearest: &'static str,
    },
    /// A puzzle's level is named after another weekday than that of its date.
    #[error("{place}: the level is {level}, but {date} is a {}", date.0.strftime("%A"))]
    #[non_exhaustive]
    WrongWeekday {
        /// Where the puzzle stands.
        place: String,
        /// The name of its level.
        level: String,
        /// The day that it would have.
        date: Date,
        /// The next first day that suits all the puzzles, if their order allows one.
        first_day: Option<Date>,
    },
    /// A page is too small for the pencil marks of a step.
    #[error(
        "on this page, the smallest type in a step of a {kind} puzzle would be {:.1} pt, and the least allowed is {least} pt",
        (size * 10.0).floor() / 10.0
    )]
    #[non_exhaustive]
    StepTooSmall {
        /// The kind of its puzzle.
        kind: Kind,
        /// The size that its pencil marks or its sums would have, in points.
        size: f32,
        /// The size that the rules ask for.
        least: f32,
    },
    /// Some puzzles are left without a word.
    #[error("the list has {words} words of {letters} letters, and {puzzles} puzzles need one each")]
    #[non_exhaustive]
    TooFewWords {
        /// The side of their grids.
        letters: usize,
        /// How many words have that length.
        words: usize,
        /// How many puzzles have that side.
        puzzles: usize,
    },
    /// There are words, and no puzzle can take one.
    #[error(
        "no puzzle can take a word: a wordoku is one grid, with no stars and no rule that calculates"
    )]
    NoWordoku,
    /// A section that the publisher gave has no good puzzle. They count from 1.
    #[error("section {0} has no puzzle to print")]
    EmptySection(usize),
    /// A text does not fit its place in the smallest type allowed.
    #[error("there is no room for \"{0:.60}\" in the smallest type allowed")]
    TooLong(String),
    /// A heading is for this, which no section of the book is.
    #[error("a heading is given for {0}, and the book has no such section")]
    NoSection(String),
    /// A PNG would have too many pixels, or none.
    #[error("a picture may have up to 100 million pixels")]
    Pixels,
    /// The font lacks a character.
    #[error(transparent)]
    Glyph(#[from] MissingGlyph),
    /// The PDF could not be put together, which a damaged font can cause.
    #[error("cannot write the PDF: {0}")]
    Pdf(String),
}

/// Something that is legal, but may not be what the publisher wants.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[non_exhaustive]
pub enum BookWarning {
    /// The printer does not bind this many pages.
    #[non_exhaustive]
    #[display(
        "the book has {pages} pages, and {} takes {} to {} at this size on {paper} paper; {}",
        printer.title(), allowed.start(), allowed.end(), if pages < allowed.start() { TOO_THIN } else { TOO_THICK }
    )]
    PageCount {
        /// How many the book has.
        pages: usize,
        /// The paper of the design.
        paper: Paper,
        /// The printer of the design.
        printer: Printer,
        /// How many it takes at this size on that paper.
        allowed: RangeInclusive<usize>,
    },
    /// KDP does not cut this size.
    #[display("KDP prints only pages of 4 to 8.5 by 6 to 11.69 inches")]
    Trim,
    /// The puzzles' cells are only this many millimetres wide.
    #[display(
        "cells of {_0:.1} mm are hard to write in; put fewer puzzles on a page, or use a larger trim"
    )]
    SmallCells(f32),
    /// The cover's picture has only so many pixels to an inch.
    #[display("the cover's picture has {_0} pixels to an inch, and printers ask for 300")]
    CoarsePicture(u32),
}

const TOO_THIN: &str = "add puzzles, or put fewer on a page";
const TOO_THICK: &str = "split it into volumes, or put more puzzles on a page";
