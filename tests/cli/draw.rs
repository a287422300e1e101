//! `gridmill draw`.
