//! The keywords of the jobs that check, count, compare and draw the caller's puzzles.

use std::path::PathBuf;

use gridmill::jobs::{Dedupe, Draw, FileError, Output, RowFormat, Stats, Topic, Verify};
use gridmill::options::{DrawOptions, Grading};
use gridmill::{Column, Kind, Stop};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::puzzles::{Source, parse};
use crate::stream::{Stream, wording_of_prompts};
use crate::waiting::{run, run_keeping};

/// How many puzzles there are, how many are faulty, how many records are bad, how many puzzles have a grade
/// to check, and how often each check failed.
type Tally = (u64, u64, u64, u64, Vec<(&'static str, u64)>);

/// Checks the puzzles, and returns the tally and every problem.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    source: Source,
    keywords: Keywords<'_>,
) -> PyResult<(Tally, Vec<String>)> {
    let answer_column = keywords.one::<String>("answer_column")?;
    if answer_column.is_some() && !matches!(source, Source::Files { .. }) {
        return Err(keywords
            .wrong_value("answer_column", "it is for files; check() marks answers in memory"));
    }
    let grading: Grading = keywords.take()?;
    let force = keywords.flag("force")?;
    let verdicts = keywords.one::<PathBuf>("verdicts")?;
    let job = Verify::builder(source.survey(py, &keywords, &grading)?)
        .minimal(keywords.flag("minimal")?)
        .balanced(keywords.flag("balanced")?)
        .rules_needed(keywords.flag("rules_needed")?)
        .maybe_symmetry(keywords.one("symmetry")?)
        .grades(keywords.flag("grades")?)
        .maybe_answer_column(answer_column)
        .maybe_verdicts(
            verdicts.map(|it| Output::to(it).overwrite(force).protect(&grading.levels_file)),
        );
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    let (found, problems) = run_keeping(py, usize::MAX, |stop, observer| job.run(stop, observer))?;
    let faults = found.faults.iter().map(|(kind, &count)| (kind.name(), count)).collect();
    Ok(((found.grids, found.faulty, found.bad_records, found.graded, faults), problems))
}

/// The histograms as JSON, and the first problems.
#[pyfunction]
pub fn stats(
    py: Python<'_>,
    source: Source,
    keywords: Keywords<'_>,
) -> PyResult<(String, Vec<String>)> {
    let survey = source.survey(py, &keywords, &keywords.take()?)?;
    let topics = keywords.one::<Vec<Topic>>("only")?.unwrap_or(Topic::ALL.into());
    keywords.finish()?;
    let job = Stats::builder(survey).topics(&topics).build().map_err(exception)?;
    let (found, problems) = run(py, |stop, observer| job.run(stop, observer))?;
    Ok((found.histograms.to_json(found.bad_records, &topics), problems))
}

/// The rows that repeat no earlier one.
#[pyfunction]
pub fn distinct(
    py: Python<'_>,
    source: Source,
    against: Vec<PathBuf>,
    keywords: Keywords<'_>,
) -> PyResult<Stream> {
    let survey = source.survey(py, &keywords, &keywords.take()?)?;
    let columns: Vec<Column> = keywords.one("columns")?.unwrap_or_default();
    let wording = wording_of_prompts(&keywords, &columns)?;
    keywords.finish()?;
    Ok(Stream::new(wording, move || Ok(Dedupe::rows(survey, against, &columns, &Stop::new()))))
}

/// Writes the rows that repeat no earlier one, and returns how many were kept and dropped.
#[pyfunction]
pub fn dedupe(
    py: Python<'_>,
    source: Source,
    against: Vec<PathBuf>,
    path: PathBuf,
    keywords: Keywords<'_>,
) -> PyResult<(u64, u64, Vec<String>)> {
    let grading: Grading = keywords.take()?;
    let survey = source.survey(py, &keywords, &grading)?;
    let output = Output::to(path).overwrite(keywords.flag("force")?).protect(&grading.levels_file);
    let columns: Vec<Column> = keywords.one("columns")?.unwrap_or_default();
    let labels = wording_of_prompts(&keywords, &columns)?;
    let job = Dedupe::builder(survey, output)
        .row_format(RowFormat::builder().columns(columns).maybe_labels(labels).build())
        .against(against)
        .maybe_dropped(keywords.one::<PathBuf>("dropped")?);
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    let (done, problems) = run(py, |stop, observer| job.run(stop, observer))?;
    Ok((done.kept, done.dropped, problems))
}

/// Fills a folder with pictures, and returns how many puzzles were drawn.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    source: Source,
    folder: PathBuf,
    keywords: Keywords<'_>,
) -> PyResult<(u64, Vec<String>)> {
    let grading: Grading = keywords.take()?;
    let survey = source.survey(py, &keywords, &grading)?;
    let options = DrawOptions {
        pictures: keywords.take()?,
        words: keywords.take()?,
        font: keywords.take()?,
        wording: keywords.take()?,
    };
    let folder =
        Output::to(folder).overwrite(keywords.flag("force")?).protect(&grading.levels_file);
    let regrade = keywords.flag("regrade")?;
    keywords.finish()?;
    let job = options.job(survey, regrade, folder).map_err(exception)?;
    let (done, problems) = run(py, |stop, observer| job.run(stop, observer))?;
    Ok((done.drawn, problems))
}

/// The picture of the puzzle in `text`.
#[pyfunction]
pub fn svg(text: &str) -> PyResult<String> {
    let entry = parse(text, 0, Kind::CLASSIC).map_err(|it| exception(FileError::from(it)))?;
    Draw::svg(&entry.grid, &entry.grid).map_err(exception)
}
