//! Puzzles in and out of files. Nothing here solves or grades.
//!
//! `read` and `write` know the formats. `input` and `output` know the file system: several files
//! as one, pipes, and what may be overwritten.

mod drawing;
mod error;
pub mod input;
pub mod output;
mod panics;
#[cfg(feature = "print")]
pub mod print;
pub mod read;
pub mod resume;
pub mod wording;
pub mod write;

pub use error::FileError;
pub use panics::catches_panics;
