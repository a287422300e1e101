//! The `canon` module.
