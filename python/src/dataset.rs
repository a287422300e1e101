//! The keywords of a dataset.

use std::path::PathBuf;
use std::time::Duration;

use gridmill::jobs::{DatasetDesign, Output, PuzzleSource};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::order::{factory, options};
use crate::puzzles::Source;
use crate::waiting::run;

/// The puzzles and the rows of each split, whether the order was cut short, and how many held-out puzzles
/// are near copies.
type Counts = ([u64; 3], [u64; 3], bool, u64);

/// Writes a dataset of the puzzles of `source`, or else of an order.
#[pyfunction]
pub fn dataset(
    py: Python<'_>,
    folder: PathBuf,
    source: Option<Source>,
    keywords: Keywords<'_>,
) -> PyResult<(Counts, Vec<String>)> {
    let seed = keywords.one("seed")?.unwrap_or_default();
    let (source, inputs) = match source {
        Some(source) => {
            let grading = keywords.take()?;
            let survey = source.survey(py, &keywords, &grading)?;
            (PuzzleSource::Files(survey), Vec::from_iter(grading.levels_file))
        }
        None => {
            let options = options(&keywords)?;
            let order = options.read().map_err(exception)?.seed(seed);
            (PuzzleSource::Order(factory(py, order, &keywords)?.into()), options.paths())
        }
    };
    let folder = Output::to(folder).overwrite(keywords.one("force")? == Some(true)).protect(inputs);
    let mut job = keywords.take::<DatasetDesign>()?.builder(source, folder).seed(seed);
    if let Some(seconds) = keywords.one("time_limit")? {
        let limit = Duration::try_from_secs_f64(seconds);
        job = job.time_limit(limit.map_err(|it| keywords.wrong_value("time_limit", it))?);
    }
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    let (done, problems) = run(py, |stop, observer| job.run(stop, observer))?;
    let is_cut_short = done.order.is_some_and(|order| !order.missing.is_empty());
    Ok((
        (done.puzzles, done.rows, is_cut_short, done.near_copies.map_or(0, |it| it.found)),
        problems,
    ))
}
