//! A Sudoku factory: it makes puzzles to order, and solves, grades, explains, canonicalises,
//! reads and writes them.
//!
//! | To | Use |
//! |---|---|
//! | Make puzzles | [`Order`] and [`Factory`] |
//! | Solve, grade or explain a [`Sudoku`] of any [`Kind`], or give a hint | [`Engine`], and [`Levels`] to name the grade |
//! | Play a puzzle move by move | [`Game`] |
//! | Solve or grade bare classic [`Grid`]s | [`Solver`] and [`Rater`] |
//! | Tell whether two puzzles are equivalent | [`canonical`] |
//! | Mark an answer | [`Entry::parse`] and [`Entry::mark`]; for many, [`AnswerKey`] |
//! | Read and write files | [`Reader`] and [`Writer`] |
//! | Do all that a `gridmill` command does | [`jobs`] |
//!
//! ```
//! use gridmill::{Column, Factory, Format, Order, Stop, Writer};
//!
//! let order = Order::new(2026).count(100).level("easy").level("hard");
//! let mut csv = Vec::new();
//! let mut writer = Writer::new(&mut csv, Format::Csv, Column::DEFAULT);
//! Factory::new(order)?.run(&Stop::new(), |record| writer.write(record))?;
//! writer.finish()?;
//! assert_eq!(String::from_utf8(csv)?.lines().count(), 101);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints, exits or reads the environment. `docs/library.md` is a short guide to it.

#![deny(missing_docs)]

mod files;
pub mod jobs;
pub mod options;
mod runtime;

use gridmill_core::{engines, vocabulary};

pub use engines::classic::canon::canonical;
pub use engines::classic::carve::{Depth, Method};
pub use engines::classic::fill::Fill;
pub use engines::classic::grade::Rater;
pub use engines::classic::solve::{Answer, Solver};
pub use engines::order::{ClueLimit, Order, OrderError, OrderField, ParsePatternError, Pattern};
pub use engines::{Engine, HintError, Solutions};
pub use files::catches_panics;
pub use files::read::{
    AnswerKey, Claims, Encoding, Entry, InputFormat, Place, ReadError, ReadSetting, Reader,
    UnknownEncoding, UnknownInputFormat,
};
pub use files::write::{Compression, Format, UnknownFormat, Writer};
pub use jobs::Factory;
pub use runtime::{Simd, SimdError, Stop, Stopped};
pub use vocabulary::path::{
    Candidate, Character, Claim, Explanation, Game, Link, MoveVerdict, Part, Position, Role, Step,
};
pub use vocabulary::{
    Band, Blank, Cell, Column, Coordinates, Date, Digit, Flaw, Grade, Grid, Id, Kind, Level,
    LevelSet, Levels, LevelsError, ParseBandError, ParseDateError, ParseGridError, ParseKindError,
    ParseRatingError, ParseWeekdaysError, ProvenSudoku, Puzzle, Rating, Record, Request, Rules,
    Scale, Sudoku, Symmetry, Technique, TechniqueSet, UnknownColumn, UnknownLevel, UnknownScale,
    UnknownTechnique, Verdict, Weekdays,
};

/// Runs the examples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;
