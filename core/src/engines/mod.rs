//! What solves, grades and makes puzzles, a batch at a time. An engine knows no file.

pub mod classic;
mod engine;
pub mod general;
mod listing;
pub mod order;

pub use engine::{Checker, Engine, HintError, Solutions, canonical_form, disguised, key};
