//! `gridmill stats`.
