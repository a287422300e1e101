//! `gridmill dataset`.
