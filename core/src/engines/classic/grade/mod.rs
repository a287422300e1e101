//! Grading: the technique ladder, and explanations.
//!
//! `solve_loop` solves a puzzle as Sudoku Explainer would: it goes down the `ladder`, takes the
//! first step that it finds, and starts again. The searches are in `patterns` and `chains`. They
//! read a `position` and return a `deduction`, which `explain` can put into words. A `screen` uses
//! the same searches to tell quickly which puzzles miss an order.

mod chains;
mod deduction;
mod explain;
mod ladder;
mod patterns;
mod position;
mod rater;
mod screen;
mod searches;
mod solve_loop;
#[cfg(test)]
mod tests;

use deduction::{Deduction, Effect, Evidence};
use position::{
    ByHouse, CandidateSet, Census, HouseSet, Marks, Places, Snapshot, Truth, Unit, cell_at,
    cells_at, houses_holding, if_single, seeing_all, seeing_any, without_lowest,
};
use position::{Candidate, Claim};
pub use rater::Rater;
pub(crate) use screen::Screen;

use crate::vocabulary::ones;
use crate::vocabulary::path::{Explanation, Step};
