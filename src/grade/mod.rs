//! The `grade` module.
