//! A Sudoku factory.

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
#[allow(unused_imports)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(board canon carve collection factory fill grade hunt pipeline print random read record resume simd solve write);
}
