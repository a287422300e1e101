//! Rows that are pulled from Python.

use std::time::Duration;
use std::{mem, process};

use gridmill::jobs::{JobError, Rows};
use gridmill::{Id, Record};
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::errors::{exception, worded};
use crate::waiting::TICK;

/// How many rows cross into Python at once.
const MOST_ROWS: usize = 256;

/// Rows whose workers start when the first is asked for, and stop when it is dropped.
#[pyclass]
pub struct Stream {
    start: Option<Box<dyn FnOnce() -> Rows + Send + Sync>>,
    /// The rows, and the process that has their workers.
    rows: Option<(Rows, u32)>,
    /// The cells of a batch that Ctrl-C broke off, and how many puzzles they are.
    batch: ([Vec<u8>; 2], usize),
}

impl Stream {
    pub fn new(start: impl FnOnce() -> Rows + Send + Sync + 'static) -> Self {
        Self { start: Some(Box::new(start)), rows: None, batch: Default::default() }
    }

    fn rows(&mut self) -> &mut Rows {
        let start = &mut self.start;
        &mut self
            .rows
            .get_or_insert_with(|| (start.take().expect("it starts once")(), process::id()))
            .0
    }

    fn wait(&mut self, py: Python<'_>) -> PyResult<&mut Rows> {
        let rows = self.rows();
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
        let (rows, mut taken) = (self.wait(py)?, Vec::new());
        while taken.len() < MOST_ROWS && rows.wait(Duration::ZERO) {
            taken.push(match rows.next() {
                Some(Ok(record)) => fields(py, record)?.into_any(),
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
        "link": record.link,
        "extra": Some(extra),
    }
    Ok(row)
}
