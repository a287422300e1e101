//! The keywords of a dataset.

use std::path::PathBuf;

use gridmill::jobs::{DatasetDesign, Output, PuzzleSource};
use gridmill::options::Wording;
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
    let wording: Wording = keywords.take()?;
    let inputs = inputs.iter().chain(&wording.labels);
    let folder = Output::to(folder).overwrite(keywords.flag("force")?).protect(inputs);
    let mut job = keywords.take::<DatasetDesign>()?.builder(source, folder).seed(seed);
    if let Some(limit) = keywords.seconds("time_limit")? {
        job = job.time_limit(limit);
    }
    if let Some(labels) = wording.labels().map_err(exception)? {
        job = job.labels(labels);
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
