//! `gridmill rate`.
