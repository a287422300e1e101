//! Work on the puzzles that the caller gives, in files or as texts.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use gridmill::jobs::{FileError, Solve, Survey};
use gridmill::options::{Grading, Reading};
use gridmill::{Column, Engine, Entry, Kind, ReadError, Record, Stop, Stopped};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::stream::{Stream, fields, wording_of_prompts};
use crate::texts::Texts;
use crate::waiting::interruptibly;

/// Some files, some texts that are a puzzle each, or the columns of some rows.
#[derive(FromPyObject)]
pub enum Source {
    Files {
        #[pyo3(item)]
        files: Vec<PathBuf>,
    },
    Texts {
        #[pyo3(item)]
        texts: Texts,
    },
    Table {
        #[pyo3(item)]
        table: Vec<Vec<(PyBackedStr, PyBackedStr)>>,
    },
}

impl Source {
    /// The puzzles that it holds in memory.
    pub fn entries(self, py: Python<'_>, rules: Kind) -> PyResult<Vec<Entry>> {
        let of_text = |texts: &Texts, place: usize| {
            let mut entry = parse(&texts.at(place), place, rules)
                .map_err(FileError::from)
                .map_err(exception)?;
            entry.id = (place as u64 + 1).into();
            Ok(entry)
        };
        let of_row = |(place, columns): (usize, &Vec<_>)| {
            let entry = Entry::from_columns(columns, &name(place), rules).map_err(FileError::from);
            let lacks_puzzle =
                || PyValueError::new_err(format!("{} has no column 'puzzle'", name(place)));
            entry.map_err(exception)?.ok_or_else(lacks_puzzle)
        };
        py.detach(|| match &self {
            Self::Files { .. } => Ok(Vec::new()),
            Self::Texts { texts } => (0..texts.len()).map(|place| of_text(texts, place)).collect(),
            Self::Table { table } => table.iter().enumerate().map(of_row).collect(),
        })
    }

    pub fn survey(
        self,
        py: Python<'_>,
        keywords: &Keywords<'_>,
        grading: &Grading,
    ) -> PyResult<Survey> {
        let rules = keywords.one("rules")?.unwrap_or_default();
        let mut threads = keywords.threads()?;
        let survey = match self {
            Self::Files { files } => Survey::builder(files),
            in_memory => {
                let entries = in_memory.entries(py, rules)?;
                threads = threads.or(NonZeroUsize::new(entries.len()).filter(|it| it.get() == 1));
                Survey::of_entries(entries)
            }
        };
        let survey = survey.rules(rules).maybe_threads(threads).build();
        keywords.take::<Reading>()?.apply(survey, grading).map_err(exception)
    }
}

pub fn parse(text: &str, place: usize, rules: Kind) -> Result<Entry, ReadError> {
    Entry::parse(text, &name(place), rules)
}

/// What an error calls the puzzle at this `place` of a list.
fn name(place: usize) -> String {
    format!("puzzle {place}")
}

/// A row for each puzzle, with what its `columns` need.
#[pyfunction]
pub fn survey(py: Python<'_>, source: Source, keywords: Keywords<'_>) -> PyResult<Stream> {
    let survey = source.survey(py, &keywords, &keywords.take()?)?;
    let columns: Vec<Column> = keywords.one("columns")?.unwrap_or_default();
    let limit = keywords.one::<NonZeroU64>("limit")?.map_or(2, NonZeroU64::get);
    let list = keywords.flag("list")?;
    let wording = wording_of_prompts(&keywords, &columns)?;
    keywords.finish()?;
    Ok(Stream::new(wording, move || Solve::rows(survey, &columns, limit, list, &Stop::new())))
}

/// The row of the puzzle in `text`, and its steps as JSON.
#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    text: &str,
    keywords: Keywords<'_>,
) -> PyResult<(Bound<'py, PyDict>, String)> {
    let rules = keywords.one("rules")?.unwrap_or_default();
    let grading: Grading = keywords.take()?;
    let levels = grading.levels().map_err(exception)?;
    let up_to = keywords.one("up_to")?;
    let wants_hardest = keywords.flag("hardest")?;
    // One puzzle takes one thread, whatever is asked.
    keywords.threads()?;
    keywords.finish()?;
    let entry = parse(text, 0, rules).map_err(|it| exception(FileError::from(it)))?;
    let explain = |stop: &Stop| -> Result<_, Stopped> {
        let mut engine = Engine::new(grading.scale);
        Ok(match engine.solve(&entry.grid, 2, stop)?.puzzle {
            Ok(puzzle) => Ok((engine.explain(&puzzle, up_to, stop)?, puzzle)),
            Err(flaw) => Err(PyValueError::new_err(format!("the puzzle {flaw}"))),
        })
    };
    let (explanation, puzzle) = interruptibly(py, explain)?.map_err(exception)??;
    let mut record = Record::solved(1, puzzle);
    if let Some(grade) = explanation.grade {
        record.set_grade(grade, &levels.unwrap_or_default());
    }
    let steps = match explanation.hardest() {
        Some(place) if wants_hardest => &explanation.steps[place..=place],
        _ => &explanation.steps,
    };
    Ok((fields(py, record)?, serde_json::to_string(steps).expect("steps are plain data")))
}

/// The row whose puzzle these `columns` hold, or `None` if none of them has the name of a puzzle.
#[pyfunction]
pub fn row<'py>(
    py: Python<'py>,
    columns: Vec<(PyBackedStr, PyBackedStr)>,
    place: usize,
    keywords: Keywords<'_>,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let rules = keywords.one("rules")?.unwrap_or_default();
    let entry = Entry::from_columns(&columns, &name(place), rules).map_err(FileError::from);
    entry.map_err(exception)?.map(|entry| fields(py, entry.into_record())).transpose()
}
