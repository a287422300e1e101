//! Puzzles from solved grids: one file for each method, and the steering that meets an order.

mod anneal;
mod carver;
mod deduce;
mod erase;
mod fresh_try;
mod logic;
mod method;
mod new_puzzle;
mod orbits;
mod random_walk;
mod reveal;
mod scatter;
mod screened_try;
mod spec;
mod steer;
mod worker;

pub(crate) use super::solve::{DraftPuzzle, Outlook};
pub(crate) use carver::Carver;
pub(crate) use fresh_try::ClueSource;
pub use method::{Depth, Method};
pub use new_puzzle::NewPuzzle;
pub(crate) use new_puzzle::{Attempt, complete_grades};
pub(crate) use orbits::Orbits;
pub(crate) use random_walk::Move;
pub(crate) use screened_try::screened_try;
pub(crate) use spec::Spec;
pub(crate) use steer::{FRESH_TRIES, Steering, try_series};
pub(crate) use worker::WorkerState;
