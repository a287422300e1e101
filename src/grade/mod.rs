//! Grading: the technique ladder, levels and explanations.
//!
//! `climb` solves a puzzle as Sudoku Explainer would: it goes down the `ladder`, takes the first
//! step that it finds, and starts again. The searches are in `patterns` and `chains`. They read a
//! `position` and return a `deduction`, which `explain` can put into words.

mod band;
mod chains;
mod climb;
mod deduction;
mod explain;
mod ladder;
mod levels;
mod patterns;
mod position;
mod rater;
mod rating;
mod scale;
mod searches;
mod technique;
mod technique_set;
#[cfg(test)]
mod tests;

pub use band::{Band, ParseBandError};
pub use explain::{Explanation, Link, Step};
pub use levels::{Level, Levels, LevelsError, UnknownLevel};
pub use position::{Candidate, Claim};
pub use rater::{Grade, Rater, Request};
pub use rating::{ParseRatingError, Rating};
pub use scale::{Scale, UnknownScale};
pub use technique::{Technique, UnknownTechnique};
pub use technique_set::TechniqueSet;
