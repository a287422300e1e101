//! The `hunt` module.
