//! What a publisher chooses.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

#[cfg(feature = "cli")]
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use serde::{Deserialize, Deserializer};

use super::{BookError, Markdown, Paper, Printer, SortOrder, Trim};
use crate::files::print::{Colour, Photo, Words};
use crate::files::wording::{Labels, Symbols};
#[cfg(feature = "cli")]
use crate::options::one_of;

const TITLE: &str = "Sudoku";
const TRIM: &str = "6x9";

/// What a publisher chooses about a book.
#[derive(Clone, Debug, bon::Builder, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Pages"))]
#[builder(on(String, into))]
#[serde(default, deny_unknown_fields)]
pub struct BookDesign {
    /// The title, in any script that the font covers
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", default_value = TITLE, help_heading = "Words"))]
    #[builder(default = TITLE)]
    pub(super) title: String,

    /// The line below the title [default: the number of puzzles]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Words"))]
    pub(super) subtitle: Option<String>,

    /// The name at the foot of the title page
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Words"))]
    pub(super) author: Option<String>,

    /// The notice on the back of the title page
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Words"))]
    pub(super) copyright: Option<String>,

    /// Your own heading for the sections of a level, of a kind or of both, as in easy="Warming up" or
    /// killer:hard=Finale. May be repeated
    #[cfg_attr(feature = "cli", arg(long = "heading", value_name = "FOR=TEXT", value_parser = heading, help_heading = "Words"))]
    #[builder(default)]
    #[serde(deserialize_with = "deserialize_headings")]
    pub(super) headings: Vec<(String, String)>,

    /// Every word that the publisher does not give. By default, English.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[builder(default)]
    #[serde(skip)]
    pub(crate) labels: Labels,

    /// A line at the top of the pages
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Words"))]
    pub(super) running_head: Option<String>,

    /// The picture on the title page, and on the back of the cover.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) logo: Option<Photo>,

    /// The words that make the puzzles wordoku. They are taken in the order of the book.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) words: Option<Words>,

    /// Markdown for pages before the contents. Each text starts a page, and so does a line like `# Heading`.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[builder(default, with = |texts: Vec<String>| texts.into_iter().map(Into::into).collect())]
    #[serde(rename = "front")]
    pub(crate) front_pages: Vec<Markdown>,

    /// Markdown for pages after the answers.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[builder(default, with = |texts: Vec<String>| texts.into_iter().map(Into::into).collect())]
    #[serde(rename = "back")]
    pub(crate) back_pages: Vec<Markdown>,

    /// Sections by kind and level, in the files' order; the same, rising within each; or just the files' order
    #[cfg_attr(feature = "cli", arg(long, value_name = "ORDER", default_value_t, value_parser = one_of(SortOrder::ALL, SortOrder::name)))]
    #[builder(default)]
    pub(crate) sort: SortOrder,

    /// Announce every section on a page of its own [default: only those of 12 pages or more]
    #[cfg_attr(feature = "cli", arg(long))]
    #[builder(default)]
    pub(super) dividers: bool,

    /// Whose rules the margins and the cover keep
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value_t, value_parser = one_of(Printer::ALL, Printer::name)))]
    #[builder(default)]
    pub(super) printer: Printer,

    /// The page size: 5x8, 6x9, 7x10, 8x10, 8.5x11, a4, a5, letter, or any WxH in inches or, like
    /// 148x210mm, in millimetres. Lulu cuts only 16 sizes
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", default_value = TRIM))]
    #[builder(default = TRIM.parse().expect("that is a size"))]
    pub(super) trim: Trim,

    /// The paper, which decides the spine and how many pages are bound
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value_t, value_parser = one_of(Paper::ALL, Paper::name)))]
    #[builder(default)]
    pub(super) paper: Paper,

    /// Puzzles on a page [default: 2; from 8 inches wide, 4; in large print, 1; more of small
    /// grids, and fewer of large ones]
    #[cfg_attr(feature = "cli", arg(long = "per-page", value_name = "N", value_parser = puzzle_counts()))]
    #[serde(rename = "per_page")]
    pub(super) puzzles_per_page: Option<NonZeroUsize>,

    /// Clues of at least 18 pt, all other type of at least 16 pt, and heavier lines
    #[cfg_attr(feature = "cli", arg(long))]
    #[builder(default)]
    pub large_print: bool,

    /// Answers on a page [default: as many as read well, up to 12]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = answer_counts()))]
    pub(super) answers_per_page: Option<NonZeroUsize>,

    /// Whether the answers are printed.
    #[cfg_attr(feature = "cli", arg(long = "no-answers", help = "Leave the answers out", action = clap::ArgAction::SetFalse))]
    #[cfg_attr(feature = "cli", arg(conflicts_with = "answers_per_page"))]
    #[builder(default = true)]
    pub(super) answers: bool,

    /// What the cells show. Puzzles whose rules calculate, such as killers, keep their digits. There
    /// are nine shapes
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", default_value_t, value_parser = one_of(Symbols::ALL, Symbols::name)))]
    #[builder(default)]
    pub(crate) symbols: Symbols,
}

impl Default for BookDesign {
    fn default() -> Self {
        Self::builder().build()
    }
}

gridmill_core::deserialize_by_parsing!(Trim, Colour);

fn deserialize_headings<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<(String, String)>, D::Error> {
    BTreeMap::deserialize(from).map(Vec::from_iter)
}

#[cfg(feature = "cli")]
fn heading(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(_, heading)| !heading.trim().is_empty());
    let (name, heading) = parts.ok_or("write it like easy=\"Warming up\"")?;
    Ok((name.trim().into(), heading.into()))
}

#[cfg(feature = "cli")]
fn puzzle_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse())
}

#[cfg(feature = "cli")]
fn answer_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=100).try_map(NonZeroUsize::try_from)
}

impl BookDesign {
    /// This design at the exact size that its printer cuts. A size that the printer lacks is refused.
    pub(crate) fn checked(self) -> Result<Self, BookError> {
        Ok(Self { trim: self.printer.trim(self.trim)?, ..self })
    }
}
