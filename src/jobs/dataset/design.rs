//! What the user chooses about a dataset.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use super::{Dataset, KeepApart, Preset, PuzzleSource, Shares};
use crate::files::write::{Compression, Format};
use crate::jobs::{Labels, Output, Result, RowFormat};
#[cfg(feature = "cli")]
use crate::options::one_of;
use crate::runtime::named_enum;
use crate::vocabulary::{Band, Blank, Column, Rating};

/// How a dataset is split and written.
#[derive(Clone, Debug, Default, Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, next_help_heading = "Dataset"))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option, generate_delegates(ty = "DatasetBuilder", field = "design"))]
#[must_use]
pub struct DatasetDesign {
    /// The ratio of train, validation and test; or of train and test
    #[cfg_attr(
        feature = "cli",
        arg(long = "split", value_name = "T/V/T", default_value = "80/10/10")
    )]
    #[serde(rename = "split")]
    pub shares: Shares,

    /// The puzzles of these levels are the test split, and the rest go to the other two
    #[cfg_attr(
        feature = "cli",
        arg(long = "test-level", value_name = "L[,L...]", value_delimiter = ',')
    )]
    #[serde(rename = "test_level")]
    pub(super) test_levels: Vec<String>,

    /// The puzzles with these ratings, as in 7.0-, are the test split
    #[cfg_attr(
        feature = "cli",
        arg(
            long = "test-rating",
            value_name = "A-B[,C-D...]",
            value_delimiter = ',',
            allow_hyphen_values = true
        )
    )]
    #[serde(rename = "test_rating")]
    pub(super) test_ratings: Vec<Band<Rating>>,

    /// Rows with one value in this column go to one split. It is a column of the input, or else
    /// one of gridmill's own [default: family, where the rows have it]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    #[setters(into)]
    pub(super) group_by: Option<String>,

    /// What no two splits share: equivalent solutions, the same solution, or the same puzzle
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT", default_value_t, value_parser = one_of(KeepApart::ALL, KeepApart::name)))]
    pub keep_apart: KeepApart,

    /// Add K different disguised copies of each training puzzle, or as many as it has
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", default_value_t))]
    pub augment: u32,

    /// Also write a file for each level of each split
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) by_level: bool,

    /// The columns and blanks of a well-known dataset of classic puzzles
    #[cfg_attr(feature = "cli", arg(long = "layout", value_name = "NAME", value_parser = one_of(Preset::ALL, Preset::name)))]
    #[cfg_attr(feature = "cli", arg(conflicts_with_all = ["columns", "blank", "keep_columns"], help_heading = "Output"))]
    #[serde(rename = "layout")]
    pub(super) preset: Option<Preset>,

    /// csv (the default), lines, jsonl, grid, parquet, xlsx, or npy for NumPy's arrays
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Output"))]
    #[setters(skip)]
    format: Option<FileFormat>,

    /// Compress a text format
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", help_heading = "Output"))]
    #[cfg_attr(feature = "cli", arg(value_parser = one_of(Suffix::ALL, Suffix::name)))]
    #[setters(skip)]
    compress: Option<Suffix>,

    /// The columns, with commas between, as for generate
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")
    )]
    #[setters(skip)]
    columns: Vec<Column>,

    /// What stands for a blank cell: . (the default) or 0
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHARACTER", help_heading = "Output"))]
    #[setters(skip)]
    blank: Option<Blank>,

    /// Carry the input's other columns through, after gridmill's own
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Input"))]
    #[setters(skip)]
    keep_columns: bool,
}

named_enum! {
    pub enum Suffix {
        Gzip = "gz",
        Zstd = "zst",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileFormat {
    Rows(Format),
    Arrays,
}

impl FromStr for FileFormat {
    type Err = &'static str;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        let arrays = name.eq_ignore_ascii_case("npy").then_some(Self::Arrays);
        let format = Format::named(name).map(Self::Rows).or(arrays);
        format.ok_or("the formats are csv, lines, jsonl, grid, parquet, xlsx and npy")
    }
}

gridmill_core::deserialize_by_parsing!(FileFormat, Shares);

/// A [`Dataset`] that has not been checked.
#[derive(Debug, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use]
pub struct DatasetBuilder {
    #[setters(skip)]
    pub(super) source: PuzzleSource,
    #[setters(skip)]
    pub(super) folder: Output,
    #[setters(skip)]
    pub(super) design: DatasetDesign,
    /// How every data file is written. Its columns are [`Column::DEFAULT`] unless it has others,
    /// or the files have `backtracks` and `family` and no `rating`: those two then replace the grades.
    pub(super) row_format: RowFormat,
    /// Writes the grids as NumPy arrays, in a folder for each split. The rows stand beside them, without
    /// their grids unless the columns are chosen.
    pub(super) arrays: bool,
    /// What the splits and the disguises descend from. By default, the order's seed, or 0.
    pub(super) seed: Option<u64>,
    /// Ends the making of an order after this long, and splits those of the finished puzzles that keep its
    /// levels in proportion.
    pub(super) time_limit: Option<Duration>,
    /// The shell command that makes the same dataset, for its card.
    #[setters(into)]
    pub(super) command: Option<String>,
}

impl DatasetDesign {
    /// Starts the dataset of the puzzles of `source`, in `folder`.
    pub fn builder(self, source: PuzzleSource, folder: Output) -> DatasetBuilder {
        let format =
            if let Some(FileFormat::Rows(format)) = self.format { Some(format) } else { None };
        let rows = RowFormat::builder()
            .maybe_format(format)
            .maybe_compression(self.compress.map(|it| Compression::from_extension(it.name())));
        let rows = rows.columns(&*self.columns).maybe_blank(self.blank);
        let row_format = rows.keep_columns(self.keep_columns).build();
        let arrays = self.format == Some(FileFormat::Arrays);
        DatasetBuilder {
            source,
            folder,
            design: self,
            row_format,
            arrays,
            seed: None,
            time_limit: None,
            command: None,
        }
    }
}

impl DatasetBuilder {
    /// Words the column `prompt` with these labels, and not in English.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.row_format.labels = Some(labels);
        self
    }

    /// Checks the job. It changes no file.
    pub fn build(self) -> Result<Dataset> {
        Dataset::new(self)
    }
}
