//! The `carve` module.
