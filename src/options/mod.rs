//! Groups of options that name files, and the values that they stand for.
//!
//! An option is declared once, as a field with its help. The command line fills the group through clap, and
//! Python through serde. So do they an [`Order`], a [`DatasetDesign`](crate::jobs::DatasetDesign) and a
//! `BookDesign`.

#[cfg(feature = "print")]
mod book;
#[cfg(feature = "print")]
mod draw;
#[cfg(feature = "print")]
mod recipe;
mod side_file;

use std::path::PathBuf;

#[cfg(feature = "print")]
pub use book::{
    BookFiles, BookOptions, CoverOptions, FontFiles, PageFiles, SectionFiles, WordFile,
};
#[cfg(feature = "print")]
pub use draw::{DrawOptions, PictureOptions};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use gridmill_core::runtime::typed::{count, one_of};
#[cfg(feature = "print")]
pub use recipe::{Recipe, Setting};
use serde::Deserialize;

use crate::jobs::{Labels, Language, Survey};
use crate::{Encoding, InputFormat, LevelSet, Levels, Order, Scale};

/// Why some options cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// A file of this kind cannot be read.
    #[error("cannot read the {0} {1}")]
    Read(&'static str, PathBuf, #[source] std::io::Error),
    /// It does not hold what it should.
    #[error("cannot use the {0} {1}")]
    Content(&'static str, PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
    /// These two options do not go together.
    #[error("{0} cannot be given with {1}")]
    Conflict(&'static str, &'static str),
    /// The first means nothing without the second.
    #[error("{0} needs {1}")]
    Alone(&'static str, &'static str),
}

/// How puzzles are rated, and named by level.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Grading"))]
#[serde(default)]
pub struct Grading {
    /// The rating scale: Sudoku Explainer's classic one, or Sukaku Explainer's, which adds
    /// skyscrapers, kites, empty rectangles and larger wings
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t, value_parser = one_of(Scale::ALL, Scale::name)))]
    pub scale: Scale,

    /// Built-in levels: five from easy to extreme; six gentler ones from easy to fiendish; monday to
    /// sunday; or three by how many cells are given [default: standard]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", conflicts_with = "levels_file"))]
    #[cfg_attr(feature = "cli", arg(value_parser = one_of(LevelSet::ALL, LevelSet::name)))]
    level_set: Option<LevelSet>,

    /// A TOML file of your own levels, by rating, effort and clues
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub levels_file: Option<PathBuf>,
}

impl Grading {
    /// The levels of the file or of the set, if there is one.
    pub fn levels(&self) -> Result<Option<Levels>, OptionsError> {
        match (&self.levels_file, self.level_set) {
            (Some(_), Some(_)) => Err(OptionsError::Conflict("level_set", "levels_file")),
            (Some(path), None) => side_file::parse(path, "levels file", str::parse).map(Some),
            (None, set) => Ok(set.map(Levels::from)),
        }
    }
}

/// The file that an order takes its pattern from.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Clues"))]
pub struct PatternFile {
    /// Put the clues on exactly the cells drawn in this file: a mark for each, . or 0 for no clue
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pattern: Option<PathBuf>,
}

/// An order, and the files that complete it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None))]
#[expect(missing_docs, reason = "each group has its own")]
pub struct OrderOptions {
    #[cfg_attr(feature = "cli", command(flatten))]
    pub order: Order,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub pattern: PatternFile,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grading: Grading,
}

impl OrderOptions {
    /// The whole order.
    pub fn read(&self) -> Result<Order, OptionsError> {
        let levels = self.grading.levels()?.unwrap_or_default();
        let order = self.order.clone().scale(self.grading.scale).levels(levels);
        let Some(path) = &self.pattern.pattern else { return Ok(order) };
        Ok(order.pattern(side_file::parse(path, "pattern", str::parse)?))
    }

    /// The files that it is read from, which no output may overwrite.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.pattern.pattern.iter().chain(&self.grading.levels_file).cloned().collect()
    }
}

/// How files of puzzles are read, where they do not show that themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Input"))]
pub struct Reading {
    /// The column that holds the puzzles, by name or number, when that is not clear
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    puzzle_column: Option<String>,

    /// lines, grid, csv, jsonl, json, xml, xlsx or parquet [default: detected from the content]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT"))]
    input_format: Option<InputFormat>,

    /// The encoding of text that has no byte-order mark, such as windows-1252 [default: utf-8]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    encoding: Option<Encoding>,
}

impl Reading {
    /// `survey`, read and graded as the options say.
    pub fn apply(&self, survey: Survey, grading: &Grading) -> Result<Survey, OptionsError> {
        Ok(Survey {
            puzzle_column: self.puzzle_column.clone(),
            format: self.input_format,
            encoding: self.encoding,
            scale: grading.scale,
            levels: grading.levels()?,
            ..survey
        })
    }
}

gridmill_core::deserialize_by_parsing!(Encoding, InputFormat);

/// The words that are printed.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Wording"))]
pub struct Wording {
    /// The language of a book, a picture, a page to play on or a prompt [default: en]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CODE", value_parser = one_of(Language::ALL, Language::name)))]
    lang: Option<Language>,

    /// A TOML file of your own labels. Beside --lang it needs only those that differ
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub labels: Option<PathBuf>,
}

impl Wording {
    /// The labels, unless they are the usual ones.
    pub fn labels(&self) -> Result<Option<Labels>, OptionsError> {
        let language = self.lang.map(Labels::from);
        let Some(path) = &self.labels else { return Ok(language) };
        let parse = |text: &str| language.map_or_else(|| text.parse(), |it| it.with(text));
        side_file::parse(path, "labels file", parse).map(Some)
    }
}
