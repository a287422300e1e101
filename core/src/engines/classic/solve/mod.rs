//! Solvers: the lane engine, and Dancing Links as an independent second opinion.

mod candidates;
pub mod dlx;
mod draft;
mod engine;
mod erasers;
mod kernel;
mod lane;
mod matching;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use candidates::Candidates;
pub(crate) use draft::{DraftPuzzle, Outlook};
pub(crate) use engine::LaneEngine;
pub use lane::Lane;
pub use search::{DigitOrder, Guessing};
pub use solver::{Answer, Solver};
