//! The options of pictures.

use serde::Deserialize;

#[cfg(feature = "cli")]
use super::one_of;
use super::{FontFiles, WordFile, Wording};
use crate::jobs::{Date, Draw, Length, Output, PictureFormat, Result, Survey, Symbols};

/// What the pictures of puzzles are like.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Output"))]
#[serde(default)]
pub struct PictureOptions {
    /// The kind of the pictures
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = one_of(PictureFormat::ALL, PictureFormat::name)))]
    format: PictureFormat,

    /// The width of each picture, such as 90mm or 3.5in. All its type stays at least 7 pt
    /// [default: 128mm, and more for large grids]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WIDTH"))]
    size: Option<Length>,

    /// The pixels to an inch of a PNG [default: 300]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(36..=2400)))]
    dpi: Option<u32>,

    /// Give the puzzles a day each from this one on, and name and caption the pictures by it. Each has the
    /// answer of the puzzle before. A bad row leaves its day empty [default: the column date, if there is one]
    #[cfg_attr(feature = "cli", arg(long, value_name = "YYYY-MM-DD"))]
    from_date: Option<Date>,

    /// Draw digits as outlines, which look the same everywhere, instead of text. --font implies it
    #[cfg_attr(feature = "cli", arg(long))]
    outlines: bool,

    /// Number the pictures by the rows' order from 1, instead of by their ids or dates
    #[cfg_attr(feature = "cli", arg(long))]
    renumber: bool,

    /// What the cells show, as in a book
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t, value_parser = one_of(Symbols::ALL, Symbols::name)))]
    symbols: Symbols,

    /// A line at the foot of each puzzle, such as the setter's name
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    credit: Option<String>,
}

gridmill_core::deserialize_by_parsing!(Length);

/// The pictures, and the files that complete them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None))]
#[expect(missing_docs, reason = "each group has its own")]
pub struct DrawOptions {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub pictures: PictureOptions,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub font: FontFiles,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub wording: Wording,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub words: WordFile,
}

impl DrawOptions {
    /// The job that draws the puzzles of `survey` into `folder`.
    pub fn job(self, survey: Survey, regrade: bool, folder: Output) -> Result<Draw> {
        let Self { pictures, font, wording, words } = self;
        Draw::builder(survey, folder.protect(&wording.labels).protect(&words.words))
            .font(font.open()?)
            .maybe_labels(wording.labels()?)
            .format(pictures.format)
            .maybe_size(pictures.size)
            .maybe_dpi(pictures.dpi)
            .maybe_from_date(pictures.from_date)
            .outlines(pictures.outlines)
            .renumber(pictures.renumber)
            .symbols(pictures.symbols)
            .maybe_words(words.open()?)
            .maybe_credit(pictures.credit)
            .regrade(regrade)
            .build()
    }
}
