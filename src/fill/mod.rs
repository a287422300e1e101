//! The `fill` module.
