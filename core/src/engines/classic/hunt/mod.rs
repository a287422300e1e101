//! Neighbourhood search toward few clues, high ratings or many backtracks.
//!
//! A walk is a best-first search in rounds. Each takes the most promising puzzles from the
//! frontier, finds all their neighbours, and queues those that are new up to equivalence. During a
//! round the frontiers are only read, and the results are merged in a fixed order, so the number of
//! workers changes nothing.

mod best_first;
mod by_backtracks;
mod expand;
mod family;
mod frontier;
mod hardness;
mod hunter;
mod swaps;
mod target;
mod walks;

pub(crate) use best_first::hunt_one;
pub use expand::Hit;
pub use family::{Family, FamilyNames};
pub use hunter::{HuntPlan, Hunter};
pub use target::{Best, Target};

/// How many puzzles have 17 clues, up to equivalence.
pub const SEVENTEENS: u64 = 49_158;
/// Ten times the backtracks of the hardest puzzles that are known.
pub const MOST_BACKTRACKS: u32 = 10_000;
