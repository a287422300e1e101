//! Tests of the real binary.

mod book;
mod dataset;
mod dedupe;
mod draw;
mod explain;
mod formats;
mod generate;
mod hunt;
mod inputs;
mod orders;
mod rate;
mod readme;
mod resume;
mod rows;
mod solve;
mod stats;
mod support;
mod verify;
mod workbook;
