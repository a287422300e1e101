//! Why a job is refused, or fails.

use std::io;
use std::path::PathBuf;

use super::{DatasetSummary, Preset, Problem};
use crate::engines::order::OrderError;
use crate::files::FileError;
use crate::files::read::Place;
use crate::files::resume::ResumeError;
use crate::files::write::Format;
use crate::runtime::Stopped;
use crate::vocabulary::{Column, Date, Kind};

/// What building or running a job gives.
pub type Result<T, E = JobError> = std::result::Result<T, E>;

/// A job cannot be done. Its message names no option of any front end, and ends where one would.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The solutions of a grid are to be listed beyond this limit.
    #[error("at most {0} solutions of a puzzle can be listed; lower the limit")]
    TooLongAList(u64),
    /// Some options cannot be used.
    #[error(transparent)]
    Options(#[from] crate::options::OptionsError),
    /// The stop was raised before there was anything whole to keep.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// No puzzle is what is asked for.
    #[error(transparent)]
    Order(#[from] OrderError),
    /// Puzzles of the order's `kind` have no value for this `column`.
    #[error("the column {column} is for classic puzzles only, and not for {kind}")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    ClassicOnly { column: Column, kind: Kind },
    /// The puzzles that a hunt has found or was given fill its `memory`.
    #[error("the puzzles that the hunt must not repeat fill its memory")]
    MemoryFull,
    /// A hunt has more `families` than its `count`.
    #[error(
        "{count} puzzles cannot fill {families} families; ask for fewer families, or more puzzles"
    )]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    EmptyFamilies { families: usize, count: u64 },
    /// A hunt has more `families` than the `most` that its `memory` has room for.
    #[error("the hunt's memory has room for {most} families, not for {families}")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    CrowdedFamilies { families: usize, most: usize },
    /// A file cannot be read or written as asked.
    #[error(transparent)]
    File(#[from] FileError),
    /// The worker threads cannot be started.
    #[error(transparent)]
    Threads(io::Error),
    /// This many inputs broke off midway. The observer was told why.
    #[error("{0} file{s} could not be read to the end", s = if *.0 == 1 { "" } else { "s" })]
    Unfinished(u64),
    /// A record that [`Rows`](super::Rows) passes over.
    #[error("{0}")]
    BadRecord(Problem),
    /// The survey has no file.
    #[error("there is no file to read")]
    NoInput,
    /// Two inputs are stdin.
    #[error("stdin can be read only once; name a file")]
    StdinTwice,
    /// The list of `dropped` puzzles and the job's output are one file.
    #[error("the dropped and the kept puzzles would go to one file")]
    DroppedIsOutput,
    /// A book's cover and its interior are one file.
    #[error("the cover and the interior would go to one file")]
    CoverIsInterior,
    /// A book's index and one of its PDFs are one file.
    #[error("the index and a PDF would go to one file")]
    IndexIsPdf,
    /// A book has sections with their own puzzles, and its survey has puzzles too.
    #[error("the sections name their own puzzles, so others have no place; add those to a section")]
    PuzzlesBesideSections,
    /// A puzzle has a word, and symbols that are not letters.
    #[error("a wordoku has letters, and not shapes; leave one out")]
    WordsInShapes,
    /// A picture cannot be shown. It stands in this `line` of a publisher's `page`, and has this `target`.
    #[cfg(feature = "print")]
    #[error("{page}, line {line}: cannot show {target:.80?}")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    Picture {
        page: String,
        line: usize,
        target: String,
        #[source]
        cause: Box<super::PictureError>,
    },
    /// Some puzzles have a date, and the one at this `place` has a `field` that is none.
    #[error("{place}: the date is {field:.40?}; give every puzzle a day as YYYY-MM-DD")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    BadDate { place: Place, field: String },
    /// The puzzles at two `places` have one `kind` and one `date`.
    #[error("{} and {} are both {kind} puzzles for {date}; give one of them another day", places[0], places[1])]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    SameDay { places: [Place; 2], kind: Kind, date: Date },
    /// The days of the pictures would run past the year 9999.
    #[error("the days would run past the year 9999")]
    LastDay,
    /// There are more steps to draw than this limit.
    #[error("up to {0} steps are drawn at once")]
    TooManySteps(usize),
    /// A dataset was asked for in this format, which is for single files.
    #[error("a dataset cannot be written as {0}; choose csv, jsonl or parquet")]
    DatasetFormat(Format),
    /// A dataset of arrays has these two kinds, whose grids differ in size.
    #[error("one array cannot hold both {} and {}; make a dataset of each", .0[0], .0[1])]
    MixedSizes([Kind; 2]),
    /// A dataset's layout holds cells alone, and a puzzle of this kind has rules that others of it lack.
    #[error(
        "the layout hrm has no place for the rules of {0}; choose the format npy, which has them beside its arrays"
    )]
    CellsOnly(Kind),
    /// A dataset's `preset` has no column for the rules of this `kind`.
    #[error(
        "the layout {preset} is for classic puzzles, and has no column for the rules of {kind}"
    )]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the variant's own text explains its fields")]
    FixedLayout { preset: Preset, kind: Kind },
    /// The puzzles that must stay together leave a split of a dataset far from its size. This is what
    /// the dataset would have held.
    #[error("there are too few groups for the split: it would hold {}", .0.missed_sizes())]
    TooFewGroups(Box<DatasetSummary>),
    /// No puzzle of a dataset has a level or a rating that is kept for the test.
    #[error(
        "no puzzle has a level or a rating that is kept for the test; they must be among the dataset's"
    )]
    NothingToTest,
    /// A `shard` has an `arbitrary_seed`.
    #[error("a shard needs a chosen seed, so that all the shards belong to one run")]
    ShardWithoutSeed,
    /// `resume` is set, and the output is a pipe or a device.
    #[error("resuming needs a regular file, which a pipe or a device is not")]
    ResumeWithoutFile,
    /// `resume` is set, and the output has this format, which is not text.
    #[error(
        "{0} cannot be resumed, since it is whole only at its end; write .csv.zst, and convert that"
    )]
    ResumeWithoutText(Format),
    /// `resume` is set on an order whose ids may find one puzzle, and the `columns` lack the puzzle.
    #[error("with so few clues, resuming reads the puzzles back so as not to repeat one")]
    ResumeWithoutPuzzles,
    /// The run that wrote this file cannot go on.
    #[error("cannot resume {0}")]
    Resume(PathBuf, #[source] ResumeError),
    /// The output's name has this extension, which promises a format that steps do not have.
    #[error("explain writes no .{0} file; end the name with .txt, .jsonl, .csv, .parquet or .pdf")]
    ExplainExtension(String),
    /// Every record was bad.
    #[error("there is no puzzle to draw")]
    NothingToDraw,
    /// Two ids give one file name, and `renumber` is not set.
    #[error("{} and {} would both be {name}", places[0], places[1])]
    #[non_exhaustive]
    SameName {
        /// Where the two puzzles stand.
        places: [Place; 2],
        /// The name.
        name: String,
    },
    /// The column of `group_by` is not gridmill's to work out, and no row has a value in it.
    #[error("no row has a value in a column {column:?} to be grouped by")]
    #[non_exhaustive]
    NoGroupColumn {
        /// Its name.
        column: String,
        /// The input's other columns, but for the ids and the puzzles.
        others: Vec<String>,
    },
    /// The book cannot be laid out.
    #[cfg(feature = "print")]
    #[error(transparent)]
    Book(#[from] super::BookError),
}
