//! `gridmill explain`.
