//! The `factory` module.
