//! Finds the grids of one size in what a container yields.
//!
//! A record with named fields goes to `columns`. Lines and the rows of a sheet go to a `page`,
//! which makes a `table` of them if they have a header. Without one they are `loose`: a puzzle on
//! each `line`, or a `row` of a drawn grid, which `stack` and `block` put together.
//!
//! The size is the one that the user has named, unless a record has a `declaration` of its own.

mod answered;
mod block;
mod columns;
mod declaration;
mod dialogue;
mod field;
mod line;
mod loose;
mod page;
mod pairing;
mod row;
mod samurai;
mod stack;
mod table;

use std::borrow::Cow;

pub use columns::Records;
pub use declaration::{Declaration, is_whole_puzzle};
pub use dialogue::Dialogue;
pub use field::Look;
pub use line::{FENCE, is_comment, words};
pub use page::Page;

use super::{Meaning, Role, is_none, offset, simplify};

/// A line of text, or a row of a sheet.
pub enum Row<'a> {
    Line(Cow<'a, str>),
    Cells(Vec<String>),
}

impl Row<'_> {
    /// What it says, as one line.
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Line(line) => Cow::Borrowed(line),
            Self::Cells(cells) => cells.join(",").trim_start_matches(',').to_owned().into(),
        }
    }
}
