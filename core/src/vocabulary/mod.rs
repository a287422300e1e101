//! The words that every other layer speaks. Nothing here solves, reads or writes.

mod board;
mod calendar;
mod column;
mod difficulty;
pub mod path;
mod record;
mod rules;
mod variant;

pub use self::{board::*, calendar::*, column::*, difficulty::*, record::*, rules::*, variant::*};
