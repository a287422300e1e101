//! The keywords of a hunt.

use gridmill::jobs::{Hunt, Target};
use gridmill::options::Grading;
use gridmill::{Column, Kind, Stop};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::puzzles::Source;
use crate::stream::{Stream, wording_of_prompts};

/// The rows of a hunt, which may start from the puzzles of `source`.
#[pyfunction]
pub fn hunt(py: Python<'_>, source: Option<Source>, keywords: Keywords<'_>) -> PyResult<Stream> {
    let target =
        match (keywords.one("clues")?, keywords.one("rating")?, keywords.one("backtracks")?) {
            (Some(clues), None, None) => Target::Clues(clues),
            (None, Some(band), None) => Target::Rating(band),
            (None, None, Some(band)) => Target::Backtracks(band),
            _ => {
                return Err(PyTypeError::new_err(
                    "hunt() takes one of clues, rating and backtracks",
                ));
            }
        };
    if keywords.one::<Kind>("rules")?.is_some_and(|kind| !kind.is_classic()) {
        return Err(
            keywords.wrong_value("rules", "a hunt is for classic puzzles only; use generate()")
        );
    }
    let (files, entries) = match source {
        Some(Source::Files { files }) => (files, None),
        Some(in_memory) => (Vec::new(), Some(in_memory.entries(py, Kind::CLASSIC)?)),
        None => (Vec::new(), None),
    };
    let grading: Grading = keywords.take()?;
    let job = Hunt::builder(target, keywords.one("seed")?.unwrap_or_default())
        .maybe_count(keywords.one("count")?)
        .maybe_families(keywords.one("families")?)
        .maybe_time_limit(keywords.seconds("time_limit")?)
        .maybe_memory(keywords.one("memory")?)
        .from(files)
        .maybe_from_entries(entries)
        .scale(grading.scale)
        .maybe_levels(grading.levels().map_err(exception)?)
        .maybe_threads(keywords.threads()?);
    let columns: Vec<Column> = keywords.one("columns")?.unwrap_or_default();
    let wording = wording_of_prompts(&keywords, &columns)?;
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    Ok(Stream::new(wording, move || Ok(job.rows(&columns, &Stop::new()))))
}
