//! The keywords of a dataset.

use std::path::PathBuf;
use std::time::Duration;

use gridmill::jobs::{Dataset, KeepApart, Output, Preset, PuzzleSource, RowFormat};
use gridmill::{Blank, Compression};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::order::factory;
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
    let (seed, mut inputs) = (keywords.number("seed")?.unwrap_or_default(), Vec::new());
    let source = match source {
        Some(source) => PuzzleSource::Files(source.survey(py, &keywords, &mut inputs)?),
        None => PuzzleSource::Order(factory(py, &keywords, seed, None, &mut inputs)?.into()),
    };
    let format = keywords.text("format")?;
    let is_arrays = format.as_deref() == Some("npy");
    let rows = RowFormat::builder()
        .maybe_format(
            format
                .filter(|_| !is_arrays)
                .map(|name| keywords.parsed("format", &name))
                .transpose()?,
        )
        .maybe_compression(
            keywords.choice("compress", &["gz", "zst"])?.map(Compression::from_extension),
        )
        .maybe_blank(
            keywords
                .choice("blank", &['.', '0'])?
                .map(|it| if it == '0' { Blank::Zero } else { Blank::Dot }),
        )
        .columns(keywords.list("columns")?)
        .keep_columns(keywords.flag("keep_columns")?);
    let time = |seconds| {
        Duration::try_from_secs_f64(seconds).map_err(|it| keywords.wrong_value("time_limit", it))
    };
    let job = Dataset::builder(
        source,
        Output::to(folder).overwrite(keywords.flag("force")?).protect(inputs),
    )
    .row_format(rows.build())
    .arrays(is_arrays)
    .maybe_preset(keywords.choice("layout", Preset::ALL)?)
    .maybe_shares(keywords.parse("split")?)
    .test_levels(keywords.list("test_level")?)
    .test_ratings(keywords.list("test_rating")?)
    .maybe_group_by(keywords.text("group_by")?)
    .maybe_keep_apart(keywords.choice("keep_apart", KeepApart::ALL)?)
    .maybe_augment(keywords.number("augment")?)
    .by_level(keywords.flag("by_level")?)
    .maybe_time_limit(keywords.get("time_limit", "float")?.map(time).transpose()?)
    .seed(seed);
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    let (done, problems) = run(py, |stop, observer| job.run(stop, observer))?;
    let is_cut_short = done.order.is_some_and(|order| !order.missing.is_empty());
    Ok((
        (done.puzzles, done.rows, is_cut_short, done.near_copies.map_or(0, |it| it.found)),
        problems,
    ))
}
