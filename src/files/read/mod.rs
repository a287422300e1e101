//! Puzzle files in, whatever their layout.
//!
//! ```text
//!           containers                              recogniser
//!  bytes ─┬─► text, workbook ──── lines, cells ──► page ─┬─► loose lines, drawn grids ─┬─► sink
//!         └─► JSON, XML, Parquet ── named fields ────────┴─► columns ──────────────────┘
//! ```
//!
//! A container knows a file format, and the recogniser knows what a grid looks like. Both hand
//! the forms that state their own rules, such as f-puzzles, to `declared`. What cannot be read for
//! certain is a [`ReadError`], never a guess. What looks like a part of a puzzle and is not used is
//! an error or a note.

mod answer;
mod cells;
mod containers;
mod declared;
mod entry;
mod error;
mod format;
mod limits;
mod marking;
mod meaning;
mod reader;
mod recogniser;
mod role;
mod scanner;
mod sink;
mod size;
mod stretch;
#[cfg(test)]
mod tests;

pub use containers::Origin;
pub use declared::fpuzzles::ruleset as fpuzzles_ruleset;
use entry::Doubt;
pub use entry::{Claims, Entry, Place, refill};
pub use error::{ReadError, ReadSetting};
pub use format::{Encoding, InputFormat, UnknownEncoding, UnknownInputFormat};
pub use marking::AnswerKey;
pub use reader::Reader;
pub use scanner::{Scanner, Shape};
pub use sink::{Keep, Options};
pub use stretch::Stretch;
use stretch::{LineReader, PlainLines};
use {cells::*, error::*, limits::*, meaning::*, role::*, sink::*, size::*};
