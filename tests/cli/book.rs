//! `gridmill book`.
