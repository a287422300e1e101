//! The `collection` module.
