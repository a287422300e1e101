//! The engine for every other size and variant. It knows no variant by name: it searches and reasons
//! over the primitives that a puzzle's rules give.

pub mod canon;
pub mod check;
mod engine;
pub mod grade;
mod lanes;
pub mod make;
mod model;
#[cfg(test)]
mod tests;

pub use engine::GeneralEngine;
