//! `gridmill generate`.
