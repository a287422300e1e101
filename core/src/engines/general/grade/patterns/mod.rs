//! The techniques that a player sees as a shape. Each search returns the first step that it finds.

pub mod bonds;
pub mod counting;
pub mod fish;
pub mod leftovers;
pub mod loops;
pub mod pointing;
pub mod rule_of_45;
pub mod singles;
pub mod subsets;
pub mod sums;
pub mod wings;

use super::position::Memo;
use super::{Effect, Evidence, Finding, Position};
