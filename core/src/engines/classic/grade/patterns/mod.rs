//! The techniques that a player sees as a shape, one file for each family.
//!
//! Each search may assume that no earlier rung has a step.

pub mod bug;
mod choose;
pub mod exclusion;
pub mod fish;
pub mod intersections;
pub mod large_wings;
pub mod loops;
pub mod matching;
pub mod singles;
pub mod strong_links;
pub mod subsets;
pub mod triplets;
pub mod wings;

pub use bug::Bug;
pub use intersections::Intersection;
pub use large_wings::LargeWing;
pub use loops::Loop;
pub use strong_links::LinkChain;
pub use subsets::Subset;
