//! `gridmill verify`.
