//! The options of a book that name files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

use super::{OptionsError, Wording, side_file};
use crate::jobs::{
    Book, BookDesign, BookSection, Colour, Cover, Font, Markdown, Output, Photo, Result, Survey,
    Words,
};

/// The font of a book or of pictures.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Font"))]
pub struct FontFiles {
    /// Your own TrueType or OpenType font [default: Noto Sans]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    font: Option<PathBuf>,

    /// Its bold, for givens and headings [default: the same as --font]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    bold_font: Option<PathBuf>,
}

impl FontFiles {
    /// The font in the files, or else the usual one.
    pub fn open(&self) -> Result<Font> {
        match (&self.font, self.bold_font.as_deref()) {
            (Some(regular), bold) => Ok(Font::open(regular, bold)?),
            (None, Some(_)) => Err(OptionsError::Alone("a bold font", "a regular font").into()),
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
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    blurb: Option<String>,

    /// Its colour: #rrggbb, blue, teal, green, yellow, orange, red, pink, purple or black [default: blue]
    #[cfg_attr(feature = "cli", arg(long, alias = "color", value_name = "C"))]
    colour: Option<Colour>,

    /// Your own PNG or JPEG, which replaces all that is on its front
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    cover_image: Option<PathBuf>,

    /// Keep the title and the other words of the front over that picture
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(default)]
    title_over_image: bool,
}

/// The file that makes puzzles wordoku.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Wording"))]
pub struct WordFile {
    /// Make wordoku: each puzzle takes the letters of the next word in this file, which one row or column of its
    /// solution spells
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(super) words: Option<PathBuf>,
}

impl WordFile {
    pub(super) fn open(&self) -> Result<Option<Words>, OptionsError> {
        self.words
            .as_deref()
            .map(|path| side_file::parse(path, "list of words", str::parse))
            .transpose()
    }
}

/// The other files of a book.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None))]
#[serde(default)]
pub struct BookFiles {
    /// Your own PNG or JPEG, for the title page and the back of the cover
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Words"))]
    logo: Option<PathBuf>,

    /// Also write a row for each printed puzzle: its number, page, answer_page and file, and its columns
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Output"))]
    index: Option<PathBuf>,

    /// The parts of the book, if they have their own puzzles.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub sections: Vec<SectionFiles>,
}

/// One part of a book, as a recipe gives it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectionFiles {
    #[serde(deserialize_with = "one_or_more")]
    puzzles: Vec<PathBuf>,
    heading: Option<String>,
    /// A file of Markdown.
    introduction: Option<PathBuf>,
    /// Markdown in place of such a file.
    text: Option<String>,
    /// Where that text stands, if it is in a recipe.
    #[serde(skip)]
    recipe: Option<PathBuf>,
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give a path, or a list of paths")]
    enum Paths {
        One(PathBuf),
        More(Vec<PathBuf>),
    }
    Ok(match Paths::deserialize(from)? {
        Paths::One(path) => vec![path],
        Paths::More(paths) => paths,
    })
}

impl SectionFiles {
    /// The same, with paths that start from the folder of this `recipe`.
    pub(super) fn within(self, recipe: &Path) -> Self {
        let placed = |path: PathBuf| recipe.with_file_name("").join(path);
        let puzzles = self.puzzles.into_iter().map(placed).collect();
        Self {
            puzzles,
            introduction: self.introduction.map(placed),
            recipe: Some(recipe.into()),
            ..self
        }
    }

    fn open(self) -> Result<BookSection> {
        let introduction = match (self.introduction, self.text, self.recipe) {
            (Some(_), Some(_), _) => {
                return Err(OptionsError::Conflict("a section's introduction", "a text").into());
            }
            (Some(path), None, _) => Some(read_page(&path)?),
            (None, Some(text), Some(recipe)) => Some(Markdown::in_file(text, recipe)),
            (None, text, _) => text.map(Markdown::from),
        };
        Ok(BookSection::builder(self.puzzles)
            .maybe_heading(self.heading)
            .maybe_introduction(introduction)
            .build())
    }
}

fn read_page(path: &Path) -> Result<Markdown, OptionsError> {
    let text: String = side_file::parse(path, "page", str::parse)?;
    Ok(Markdown::in_file(text, path))
}

/// The files of a publisher's own pages.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Words"))]
#[serde(default)]
pub struct PageFiles {
    /// A Markdown file for pages before the contents. A line like "# Welcome" starts a page. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    front: Vec<PathBuf>,

    /// A Markdown file for pages after the answers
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
    #[cfg_attr(feature = "cli", command(flatten))]
    pub words: WordFile,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub files: BookFiles,
}

impl BookOptions {
    /// The book of the puzzles of `survey`. `output` gives the output for the path of the cover or the index, and with
    /// none that of the interior.
    pub fn job(
        self,
        survey: Survey,
        regrade: bool,
        output: impl Fn(Option<PathBuf>) -> Output,
    ) -> Result<Book> {
        let Self { mut design, pages, cover, font, wording, words, files } = self;
        let font = font.open()?;
        if cover.cover.is_none() && cover != CoverOptions::default() {
            return Err(OptionsError::Alone("a blurb, a colour or an image", "a cover").into());
        }
        if cover.title_over_image && cover.cover_image.is_none() {
            return Err(OptionsError::Alone("a title over an image", "a cover image").into());
        }
        let image = cover.cover_image.as_deref().map(Photo::open).transpose()?;
        design.logo = files.logo.as_deref().map(Photo::open).transpose()?.or(design.logo);
        design.words = words.open()?.or(design.words);
        let sections = files.sections.into_iter().map(SectionFiles::open).collect::<Result<_>>()?;
        design.labels = wording.labels()?.unwrap_or(design.labels);
        for (paths, texts) in
            [(&pages.front, &mut design.front_pages), (&pages.back, &mut design.back_pages)]
        {
            for path in paths {
                texts.push(read_page(path)?);
            }
        }
        let inputs = wording.labels.iter().chain(&words.words);
        let output = |path| output(path).protect(inputs.clone());
        let art =
            Cover::builder().maybe_blurb(cover.blurb).maybe_colour(cover.colour).maybe_image(image);
        let cover = cover
            .cover
            .map(|path| (art.title_over_image(cover.title_over_image).build(), output(Some(path))));
        Book::builder(survey, output(None))
            .design(design)
            .font(font)
            .maybe_cover(cover)
            .maybe_index(files.index.map(|path| output(Some(path))))
            .sections(sections)
            .regrade(regrade)
            .build()
    }
}
