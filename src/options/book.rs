//! The options of a book that name files.

use std::path::PathBuf;

use serde::Deserialize;

use super::{OptionsError, Wording, side_file};
use crate::jobs::{Book, BookDesign, Colour, Cover, CoverImage, Font, Output, Result, Survey};

/// The font of a book or of pictures.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Font"))]
pub struct FontFiles {
    /// Your own TrueType or OpenType font [default: Noto Sans]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    font: Option<PathBuf>,

    /// Its bold, for givens and headings [default: the same as --font]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", requires = "font"))]
    bold_font: Option<PathBuf>,
}

impl FontFiles {
    /// The font in the files, or else the usual one.
    pub fn open(&self) -> Result<Font> {
        match (&self.font, self.bold_font.as_deref()) {
            (Some(regular), bold) => Ok(Font::open(regular, bold)?),
            (None, Some(_)) => Err(OptionsError::Alone("bold_font", "font").into()),
            (None, None) => Ok(Font::default()),
        }
    }
}

/// The cover of a book.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Cover"))]
pub struct CoverOptions {
    /// Also write the cover that fits this interior: back, spine and front in one PDF
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    cover: Option<PathBuf>,

    /// The text on its back
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", requires = "cover"))]
    blurb: Option<String>,

    /// Its colour: #rrggbb, blue, teal, green, yellow, orange, red, pink, purple or black [default: blue]
    #[cfg_attr(feature = "cli", arg(long, alias = "color", value_name = "C", requires = "cover"))]
    colour: Option<Colour>,

    /// Your own PNG or JPEG, which replaces all that is on its front
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", requires = "cover"))]
    cover_image: Option<PathBuf>,
}

/// The files of a publisher's own pages.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Words"))]
#[serde(default)]
pub struct PageFiles {
    /// A text file for pages before the contents. A line like "# Welcome" starts a page, and a blank one a
    /// paragraph. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    front: Vec<PathBuf>,

    /// A text file like those of --front, for pages after the answers
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    back: Vec<PathBuf>,
}

/// A book's design, and the files that complete it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None))]
#[expect(missing_docs, reason = "each group has its own")]
pub struct BookOptions {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub design: BookDesign,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub pages: PageFiles,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub cover: CoverOptions,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub font: FontFiles,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub wording: Wording,
}

impl BookOptions {
    /// The book of the puzzles of `survey`. `output` gives the output for the path of the cover, and with
    /// none that of the interior.
    pub fn job(
        self,
        survey: Survey,
        regrade: bool,
        output: impl Fn(Option<PathBuf>) -> Output,
    ) -> Result<Book> {
        let Self { mut design, pages, cover, font, wording } = self;
        let font = font.open()?;
        if cover.cover.is_none() && cover != CoverOptions::default() {
            return Err(OptionsError::Alone("a blurb, a colour or an image", "cover").into());
        }
        let image = cover.cover_image.as_deref().map(CoverImage::open).transpose()?;
        design.labels = wording.labels()?.unwrap_or(design.labels);
        for (paths, texts) in
            [(&pages.front, &mut design.front_pages), (&pages.back, &mut design.back_pages)]
        {
            for path in paths {
                texts.push(side_file::parse(path, "page", str::parse)?);
            }
        }
        let inputs = pages.front.iter().chain(&pages.back).chain(&wording.labels);
        let output = |path| output(path).protect(inputs.clone());
        let art =
            Cover::builder().maybe_blurb(cover.blurb).maybe_colour(cover.colour).maybe_image(image);
        let cover = cover.cover.map(|path| (art.build(), output(Some(path))));
        Book::builder(survey, output(None))
            .design(design)
            .font(font)
            .maybe_cover(cover)
            .regrade(regrade)
            .build()
    }
}
