//! Whole pieces of work. The `gridmill` command is these jobs, and nothing else.
//!
//! Puzzles come from a [`Factory`], which makes them to order, from a [`Hunt`], or from a
//! [`Survey`] of files. Each of the three can be pulled from as [`Rows`]. The other jobs consume one:
//!
//! | To | Job | From |
//! |---|---|---|
//! | Write an order to a file, in shards or resumably | [`Generate`] | `Factory` |
//! | Add solutions, grades or steps | [`Solve`], [`Rate`], [`Explain`] | `Survey` |
//! | Check, count, or drop repeats | [`Verify`], [`Stats`], [`Dedupe`] | `Survey` |
//! | Split for training | [`Dataset`] | either |
//! | Print (the feature `print`) | `Book`, `Draw` | `Survey` |
//!
//! Every job goes the same way. Its builder's `build` checks it, and changes no file. Its `run` takes a
//! [`Stop`](crate::Stop) and an [`Observer`] of [`Event`]s, and returns a summary. A bad record does
//! not end a job: it is told to the observer, and counted in the summary.
//!
//! A job that streams rows answers a stop by ending its output on a whole row, and returns the
//! summary of what it did. One whose output is only good whole returns [`JobError::Stopped`].
//! Neither replaces an old file then, but for the text of a [`Generate`], which can be resumed.

#[cfg(feature = "print")]
mod book;
mod closing;
mod dataset;
mod dedupe;
#[cfg(feature = "print")]
mod draw;
mod error;
mod event;
mod explain;
mod factory;
mod generate;
mod hunt;
mod labeller;
mod monitor;
#[cfg(feature = "print")]
mod printable;
mod rate;
mod rows;
mod solve;
mod stats;
mod survey;
mod verify;

pub use dataset::{
    Dataset, DatasetBuilder, DatasetDesign, DatasetSummary, KeepApart, NearCopies,
    ParseSharesError, Preset, PuzzleSource, Shares, Split,
};
pub use dedupe::{Dedupe, DedupeBuilder, DedupeSummary};
pub use error::{JobError, Result};
pub use event::{Event, Observer, Problem, ProblemKind, Stage};
pub use explain::{Explain, ExplainBuilder, ExplainFormat, StepRows, StepRowsBuilder};
pub use factory::{Factory, OrderSummary, Shard};
pub use generate::{Generate, GenerateBuilder};
pub use hunt::{Hunt, HuntBuilder, HuntSummary};
use labeller::Labeller;
use monitor::{Monitor, within};
pub use rate::{Rate, RateBuilder};
pub use rows::Rows;
pub use solve::{Solve, SolveBuilder};
pub use stats::{Histograms, Stats, StatsBuilder, StatsSummary, Topic};
use survey::{Batch, Pass, Proven};
pub use survey::{Survey, SurveyBuilder, SurveySummary};
pub use verify::{Verify, VerifyBuilder, VerifySummary, WantedSymmetry};
#[cfg(feature = "print")]
pub use {
    crate::files::print::{
        BookDesign, BookDesignBuilder, BookError, BookWarning, Colour, Cover, CoverBuilder, Font,
        FontError, GridRole, Length, Markdown, MissingGlyph, Paper, ParseColourError,
        ParseLengthError, ParseTrimError, ParseWordsError, Photo, PictureFormat, Printer,
        SortOrder, Trim, Words,
    },
    book::{Book, BookBuilder, BookSection, BookSummary, PictureError},
    draw::{Draw, DrawBuilder, DrawSummary},
};

pub use crate::engines::classic::hunt::{Best, Target};
pub use crate::files::FileError;
pub use crate::files::output::{Output, RowFormat, RowFormatBuilder};
pub use crate::files::resume::ResumeError;
pub use crate::files::wording::{Labels, LabelsError, Language, Symbols};
pub use crate::vocabulary::{Date, ParseDateError};
