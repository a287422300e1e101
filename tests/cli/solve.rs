//! `gridmill solve`.
