//! A Sudoku factory: it makes puzzles to order, and solves, grades, explains, canonicalises,
//! reads and writes them.
//!
//! | To | Use |
//! |---|---|
//! | Make puzzles | [`Order`] and [`Factory`] |
//! | Solve a [`Grid`], or prove that it is a [`Puzzle`] | [`Solver`] |
//! | Grade or explain a puzzle | [`Rater`], and [`Levels`] to name the grade |
//! | Tell whether two puzzles are equivalent | [`canonical`] |
//! | Read and write files | [`Reader`] and [`Writer`] |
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
//! What is documented here keeps working in later releases. The library never prints, exits or
//! reads the environment.

#![deny(missing_docs)]

mod board;
mod canon;
mod carve;
mod collection;
mod factory;
mod fill;
mod grade;
mod hunt;
mod pipeline;
mod print;
mod random;
mod read;
mod record;
mod resume;
mod simd;
mod solve;
mod stop;
mod write;

pub use board::{Blank, Cell, Digit, Flaw, Grid, ParseGridError, Puzzle, Symmetry};
pub use canon::canonical;
pub use carve::{Depth, Method};
pub use factory::{Factory, Order, OrderError, ParsePatternError, Pattern};
pub use fill::Fill;
pub use grade::{
    Band, Candidate, Claim, Explanation, Grade, Level, Levels, LevelsError, Link, ParseBandError,
    ParseRatingError, Rater, Rating, Request, Scale, Step, Technique, TechniqueSet, UnknownLevel,
    UnknownScale, UnknownTechnique,
};
pub use read::{Claims, Entry, InputFormat, Place, ReadError, Reader, UnknownInputFormat};
pub use record::{Column, Id, Record, UnknownColumn};
pub use simd::{Simd, SimdError};
pub use solve::{Answer, Solver};
pub use stop::{Stop, Stopped};
pub use write::{Compression, Format, UnknownFormat, Writer};

/// What the `gridmill` binary needs beyond the API. Any release may change all of it.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(board canon carve collection factory grade hunt pipeline print random read record resume solve write);
}
