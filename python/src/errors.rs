//! The library's errors, as Python's exceptions.

use std::error::Error;
use std::{io, iter};

use gridmill::ReadSetting;
use gridmill::jobs::{FileError, JobError, Problem};
use pyo3::PyErr;
use pyo3::exceptions::{PyFileExistsError, PyValueError};

/// An `OSError` if the system refused, and else a `ValueError`.
pub fn exception(error: impl Into<JobError>) -> PyErr {
    let error = error.into();
    let chain = iter::successors(Some(&error as &dyn Error), |&it| it.source());
    let text = Vec::from_iter(chain.clone().map(ToString::to_string)).join(": ");
    match (&error, chain.filter_map(|it| it.downcast_ref::<io::Error>()).next()) {
        (JobError::File(FileError::Exists(_)), _) => {
            PyFileExistsError::new_err(format!("{text}; pass force=True to overwrite it"))
        }
        (JobError::File(FileError::Content(cause)), _) => {
            PyValueError::new_err(text + &keyword(cause.setting()))
        }
        (JobError::FixedLayout { .. }, _) => PyValueError::new_err(text + "; leave out layout="),
        (JobError::TooFewGroups(_), _) => {
            PyValueError::new_err(text + "; ask for less with keep_apart='solution' or 'puzzle'")
        }
        (JobError::BadRecord(problem), _) => PyValueError::new_err(worded(problem)),
        (_, Some(cause)) => io::Error::new(cause.kind(), text).into(),
        _ => PyValueError::new_err(text),
    }
}

pub fn worded(problem: &Problem) -> String {
    format!("{problem}{}", keyword(problem.setting))
}

/// The end of a message that asks for this setting.
fn keyword(setting: Option<ReadSetting>) -> String {
    match setting {
        Some(ReadSetting::PuzzleColumn) => " with puzzle_column=".into(),
        Some(ReadSetting::Format) => " with input_format=".into(),
        Some(ReadSetting::Rules(kind)) => format!(" with rules='{kind}'"),
        _ => String::new(),
    }
}
