//! `gridmill dedupe`.
