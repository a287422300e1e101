//! Solvers.

pub mod dlx;
