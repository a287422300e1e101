//! The keywords of a book.

use std::path::PathBuf;

use gridmill::jobs::Output;
use gridmill::options::{BookOptions, PageFiles};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::puzzles::Source;
use crate::waiting::run;

/// Writes a book, and returns how many puzzles and pages it has, and what its publisher should know.
#[pyfunction]
pub fn book(
    py: Python<'_>,
    source: Source,
    path: PathBuf,
    keywords: Keywords<'_>,
) -> PyResult<(u64, u64, Vec<String>)> {
    let grading = keywords.take()?;
    let survey = source.survey(py, &keywords, &grading)?;
    let options = BookOptions {
        design: keywords.take()?,
        // The design has the pages as texts.
        pages: PageFiles::default(),
        cover: keywords.take()?,
        font: keywords.take()?,
        wording: keywords.take()?,
        words: keywords.take()?,
        files: keywords.take()?,
    };
    let force = keywords.flag("force")?;
    let regrade = keywords.flag("regrade")?;
    keywords.finish()?;
    let output = |cover: Option<PathBuf>| {
        Output::to(cover.as_ref().unwrap_or(&path)).overwrite(force).protect(&grading.levels_file)
    };
    let job = options.job(survey, regrade, output).map_err(exception)?;
    let (book, mut warnings) = run(py, |stop, observer| job.run(stop, observer))?;
    warnings
        .extend(book.repeats.iter().map(|(here, there)| format!("{here}: equivalent to {there}")));
    warnings.extend(book.warnings.iter().map(ToString::to_string));
    Ok((book.puzzles, book.pages, warnings))
}
