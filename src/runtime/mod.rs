//! Threads and clocks, with the core's stops, random streams and vector paths.

mod pace;
mod pipeline;

pub use gridmill_core::runtime::*;

pub use self::{pace::*, pipeline::*};
