//! The `print` module.
