//! Rows that are pulled from Python.

use std::time::Duration;
use std::{mem, process};

use gridmill::jobs::{JobError, Labels, Rows};
use gridmill::options::Wording;
use gridmill::{Column, Id, Record};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::errors::{exception, worded};
use crate::keywords::Keywords;
use crate::waiting::TICK;

/// How many rows cross into Python at once.
const MOST_ROWS: usize = 256;

/// Rows whose workers start when the first is asked for, and stop when it is dropped.
#[pyclass]
pub struct Stream {
    start: Option<Box<dyn FnOnce() -> Result<Rows, JobError> + Send + Sync>>,
    /// The words of the rows' prompts, if they have any.
    wording: Option<Labels>,
    /// The rows, and the process that has their workers.
    rows: Option<(Rows, u32)>,
    /// The cells of a batch that Ctrl-C broke off, and how many puzzles they are.
    batch: ([Vec<u8>; 2], usize),
}

impl Stream {
    pub fn new(
        wording: Option<Labels>,
        start: impl FnOnce() -> Result<Rows, JobError> + Send + Sync + 'static,
    ) -> Self {
        Self { start: Some(Box::new(start)), wording, rows: None, batch: Default::default() }
    }

    fn rows(&mut self) -> PyResult<&mut Rows> {
        if let Some(start) = self.start.take() {
            self.rows = Some((start().map_err(exception)?, process::id()));
        }
        let (rows, _) =
            self.rows.as_mut().ok_or_else(|| PyValueError::new_err("the rows could not start"))?;
        Ok(rows)
    }

    fn wait(&mut self, py: Python<'_>) -> PyResult<&mut Rows> {
        let rows = self.rows()?;
        py.check_signals()?;
        while !py.detach(|| rows.wait(TICK)) {
            py.check_signals()?;
        }
        Ok(rows)
    }
}

#[pymethods]
impl Stream {
    /// Some rows, each a dict or the message of a bad record. There are none at the end.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let wording = self.wording.clone();
        let rows = self.wait(py)?;
        let mut taken = Vec::new();
        while taken.len() < MOST_ROWS && rows.wait(Duration::ZERO) {
            taken.push(match rows.next() {
                Some(Ok(mut record)) => {
                    record.prompt = wording.as_ref().map(|words| words.prompt(&record.puzzle));
                    fields(py, record)?.into_any()
                }
                Some(Err(JobError::BadRecord(problem))) => {
                    worded(&problem).into_pyobject(py)?.into_any()
                }
                Some(Err(error)) => return Err(exception(error)),
                None => break,
            });
        }
        Ok(taken)
    }

    /// The cells of `count` puzzles or of all that are left, those of their solutions, and the last id.
    fn take_cells<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
    ) -> PyResult<([Bound<'py, PyByteArray>; 2], Option<u64>)> {
        let (mut last, mut has_ended) = (None, false);
        while self.batch.1 < count && !has_ended {
            self.wait(py)?;
            let (Some((rows, _)), (cells, taken)) = (&mut self.rows, &mut self.batch) else {
                break;
            };
            while *taken < count && rows.wait(Duration::ZERO) && !has_ended {
                let Some(record) = rows.next().transpose().map_err(exception)? else {
                    has_ended = true;
                    continue;
                };
                let room = (count - *taken).saturating_mul(record.kind().cells());
                cells
                    .iter_mut()
                    .try_for_each(|it| it.try_reserve(room))
                    .map_err(|_| PyMemoryError::new_err("the batch is too large"))?;
                record.push_values(cells);
                *taken += 1;
                last = if let Id::Number(id) = record.id { Some(id) } else { None };
            }
        }
        Ok((mem::take(&mut self.batch).0.map(|cells| PyByteArray::new(py, &cells)), last))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // A forked child has none of the workers, and a lock that one held is never given back.
        mem::forget(self.rows.take_if(|(_, owner)| *owner != process::id()));
    }
}

/// The words that the keywords choose, if the `columns` have a prompt.
pub fn wording_of_prompts(keywords: &Keywords<'_>, columns: &[Column]) -> PyResult<Option<Labels>> {
    let labels = keywords.take::<Wording>()?.labels().map_err(exception)?;
    Ok(columns.contains(&Column::Prompt).then(|| labels.unwrap_or_default()))
}

/// The columns of `record` that have a value.
pub fn fields(py: Python<'_>, record: Record) -> PyResult<Bound<'_, PyDict>> {
    let row = PyDict::new(py);
    macro_rules! set {
        ($($name:literal: $value:expr),* $(,)?) => {
            $($value.map(|value| row.set_item(intern!(py, $name), value)).transpose()?;)*
        };
    }
    match &record.id {
        Id::Number(id) => row.set_item(intern!(py, "id"), id),
        id => row.set_item(intern!(py, "id"), id.to_string()),
    }?;
    let rules = record.puzzle.rules();
    set! {
        "puzzle": Some(record.puzzle.to_string()),
        "solution": record.solution.as_ref().map(ToString::to_string),
    }
    for column in rules.kind().columns() {
        row.set_item(column.name(), rules.column(column))?;
    }
    if let Some(grade) = record.grade {
        set! {
            "rating": Some(f64::from(grade.rating)),
            "pearl": Some(f64::from(grade.pearl)),
            "diamond": Some(f64::from(grade.diamond)),
            "technique": grade.technique.map(|it| it.name()),
            "effort": grade.effort,
            "techniques": grade.techniques.map(|set| Vec::from_iter(set.iter().map(|it| it.name()))),
        }
    }
    let extra = PyDict::new(py);
    record.extra.iter().try_for_each(|(name, value)| extra.set_item(&**name, value))?;
    set! {
        "clues": Some(record.clue_count()),
        "solutions": record.solutions,
        "level": record.level,
        "canonical": record.canonical.map(|it| it.to_string()),
        "backtracks": record.backtracks,
        "family": record.family,
        "date": record.date,
        "link": record.link,
        "prompt": record.prompt,
        "extra": Some(extra),
    }
    Ok(row)
}
