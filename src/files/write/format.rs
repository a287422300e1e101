//! The formats, and the file names that ask for them.

use std::str::FromStr;

use crate::runtime::named_enum;

named_enum! {
    /// A way to write records.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Format {
        /// Comma-separated values under a header.
        #[default]
        Csv = "csv",
        /// Fields with spaces between, `-` for an empty one, and no header.
        Lines = "lines",
        /// One JSON object a line.
        Jsonl = "jsonl",
        /// Grids drawn for people to read.
        Grid = "grid",
        /// Apache Parquet with typed columns. Writing it takes the `parquet` feature.
        Parquet = "parquet",
        /// An Excel workbook.
        Xlsx = "xlsx",
        /// One JSON array of objects.
        Json = "json",
        /// One puzzle in the open format ipuz.
        Ipuz = "ipuz",
        /// A web page on which the puzzles are played.
        Html = "html",
    }
}

/// A text is not the name of a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no format {0:?}; the formats are csv, lines, jsonl, json, grid, parquet, xlsx, ipuz and html"
)]
pub struct UnknownFormat(String);

impl Format {
    /// The usual extension of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Lines | Self::Grid => "txt",
            _ => self.name(),
        }
    }

    /// The format that a file with this extension is expected to have.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "txt" | "sdm" => Some(Self::Lines),
            "htm" => Some(Self::Html),
            "ndjson" => Some(Self::Jsonl),
            name => name.parse().ok(),
        }
    }

    /// Whether it is text that is whole after any row. Only that can be continued after a break.
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Csv | Self::Lines | Self::Jsonl | Self::Grid)
    }

    /// Whether it is compressed already, and is no text at all.
    pub(crate) const fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Xlsx)
    }

    /// How many puzzles a file holds, if there is a limit.
    pub(crate) const fn most_rows(self) -> Option<u64> {
        match self {
            Self::Ipuz => Some(1),
            Self::Html => Some(1000),
            _ => None,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        Self::named(text).ok_or_else(|| UnknownFormat(text.into()))
    }
}
