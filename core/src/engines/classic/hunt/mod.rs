//! Neighbourhood search toward few clues, high ratings or many backtracks.
//!
//! A walk is a best-first search in rounds. Each takes the most promising puzzles from the
//! frontier, finds all their neighbours, and queues those that are new up to equivalence. During a
//! round the frontiers are only read, and the results are merged in a fixed order, so the number of
//! workers changes nothing.
//!
//! Two smaller walks stand beside it, and each runs on one worker. `deep_walk` gives it starts near the highest
//! ratings, and `backtrack_walks` makes the unrelated puzzles of an order for backtracks.

mod backtrack_walks;
mod best_first;
mod by_backtracks;
mod deep_walk;
mod expand;
mod family;
mod frontier;
mod hardness;
mod hunter;
mod swaps;
mod target;
mod trials;
mod tridagon;
mod walks;

pub(crate) use backtrack_walks::walk_to_backtracks;
pub(crate) use best_first::hunt_one;
pub use expand::Hit;
pub use family::{Family, FamilyNames};
pub use hunter::{HuntPlan, Hunter};
pub use target::{Best, Target};

/// How many puzzles have 17 clues, up to equivalence.
pub const SEVENTEENS: u64 = 49_158;
/// Ten times the backtracks of the hardest puzzles that are known.
pub const MOST_BACKTRACKS: u32 = 10_000;
