//! Why a file cannot be opened or written.

use std::io;
use std::path::{Path, PathBuf};

use super::read::ReadError;
use super::write::Format;
use crate::vocabulary::Column;

/// A file cannot be read or written as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// This file cannot be opened or read.
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] io::Error),
    /// This file or folder cannot be made.
    #[error("cannot create {0}")]
    Create(PathBuf, #[source] io::Error),
    /// This file cannot be written.
    #[error("cannot write {0}")]
    Write(PathBuf, #[source] io::Error),
    /// An input is no puzzle file, is ambiguous, or is beyond a limit.
    #[error(transparent)]
    Content(#[from] ReadError),
    /// This input is a folder.
    #[error("{0} is a folder; name the files in it")]
    InputIsFolder(PathBuf),
    /// This output is a folder.
    #[error("{0} is a folder; name a file")]
    OutputIsFolder(PathBuf),
    /// This output is a file, and the job writes a folder.
    #[error("{0} is a file; name a folder")]
    NotAFolder(PathBuf),
    /// This output is an input too, or is protected.
    #[error("{0} is also the input; write to another file")]
    OutputIsInput(PathBuf),
    /// Stdout leads to an input, whose reading would never end.
    #[error("stdout goes to a file that is also the input; write to another file")]
    StdoutIsInput,
    /// This output exists, and [`overwrite`](crate::jobs::Output::overwrite) is not set.
    #[error("{0} exists")]
    Exists(PathBuf),
    /// Another process holds the lock on this output.
    #[error("another process is writing {0}; wait for it or stop it")]
    Locked(PathBuf),
    /// The output's name has this extension, which promises a format that is not written.
    #[error(
        "gridmill writes no .{0} rows; end the name with .csv, .txt, .jsonl, .json, .parquet, .xlsx, .ipuz or .html"
    )]
    ForeignExtension(String),
    /// The output's name has this extension, which promises an archive or another compression.
    #[error("gridmill cannot pack a file as .{0}; it compresses text once, as .gz or .zst")]
    ForeignCompression(String),
    /// The output's name has this extension, and what is written, named second, is something else.
    #[error("the name promises a .{0} file, but {1} is written; choose another name")]
    MisleadingName(String, &'static str),
    /// This format was asked for with a compression.
    #[error("{0} is compressed already")]
    CompressedTwice(Format),
    /// What would be written, named here, is not text, and stdout is a terminal.
    #[error("{0} is not text")]
    NotText(&'static str),
    /// This format was left out of the build.
    #[error("this gridmill was built without the {0} feature")]
    NotBuilt(Format),
    /// This format holds puzzles, and the rows are something else.
    #[error("{0} holds only puzzles; choose csv, jsonl or parquet")]
    NotATable(Format),
    /// This format has no place for a text of several lines.
    #[error("the format {0} has no room for a prompt; choose csv, jsonl or parquet")]
    NoRoomForPrompt(Format),
    /// The columns have this one twice.
    #[error("the columns name {0} twice")]
    RepeatedColumn(Column),
    /// This picture cannot be used.
    #[cfg(feature = "print")]
    #[error(
        "cannot use the picture {0}: give a PNG or a JPEG of up to 200 MB and 100 million pixels"
    )]
    Picture(PathBuf),
    /// A title or a credit is given for rows in this format, which has no place for one.
    #[error(
        "a title and a credit are for a page to play on, and not for {0}; end the name with .html"
    )]
    NotAPage(Format),
    /// This font cannot be used.
    #[cfg(feature = "print")]
    #[error("cannot use the font {0}")]
    Font(PathBuf, #[source] super::print::FontError),
}

impl FileError {
    /// For `map_err`, after the making of `path`.
    pub(crate) fn creating(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Create(path.into(), cause)
    }

    /// For `map_err`, after a write to `path`.
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Write(path.into(), cause)
    }
}
