//! `gridmill hunt`.
