//! The vocabulary and the engines of gridmill. Nothing here opens a file, starts a thread or reads a clock.
//!
//! Programs should depend on the crate `gridmill`, which re-exports what they need. The rest of this crate
//! serves `gridmill` alone, and changes freely. So do the methods that are hidden from the docs.

pub mod engines;
pub mod runtime;
pub mod vocabulary;
