//! An order: its checks, its plan, and the puzzle of each of its ids.

mod clue_limit;
mod dates;
#[cfg(test)]
mod endgames;
mod error;
mod feasible;
mod identity;
mod inspector;
mod maker;
mod options;
mod pattern;
mod plan;
mod race;
mod round_robin;
mod strategy;
mod trials;
mod turn_specs;
mod turns;
mod variant_clues;
mod variant_specs;

pub use clue_limit::ClueLimit;
pub use error::{OrderError, OrderField};
pub use inspector::Inspector;
use maker::Maker;
pub use options::Order;
pub use pattern::{ParsePatternError, Pattern};
pub use plan::{Plan, SEARCH_VERSION, check_target};
use strategy::Strategy;
pub(crate) use trials::Trials;
