//! Waiting for work without the interpreter lock, and without missing Ctrl-C.

use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use gridmill::Stop;
use gridmill::jobs::{Event, Observer, ProblemKind};
use pyo3::prelude::*;

use crate::errors::{exception, worded};

/// How often a wait looks for signals.
pub const TICK: Duration = Duration::from_millis(50);
/// The stack of a thread that works on puzzles.
pub const STACK: usize = 8 << 20;
/// How many of a job's problems are kept.
const MOST_PROBLEMS: usize = 20;

/// Does `work` on another thread. An exception from a signal stops it, and is raised once it has ended.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let (stop, (working, ended)) = (&Stop::new(), crossbeam_channel::bounded::<()>(0));
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let _working = working;
            work(stop)
        })?;
        let mut signal = Ok(());
        while signal.is_ok()
            && py.detach(|| ended.recv_timeout(TICK)) == Err(RecvTimeoutError::Timeout)
        {
            signal = py.check_signals().inspect_err(|_| stop.raise());
        }
        let output =
            py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signal.map(|()| output)
    })
}

/// Runs a job, and returns its summary with its first problems.
pub fn run<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(&Stop, &mut dyn Observer) -> gridmill::jobs::Result<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    run_keeping(py, MOST_PROBLEMS, job)
}

/// Runs a job, and returns its summary with up to `most` of its problems.
pub fn run_keeping<T: Send>(
    py: Python<'_>,
    most: usize,
    job: impl FnOnce(&Stop, &mut dyn Observer) -> gridmill::jobs::Result<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    let mut problems = Vec::new();
    let mut observer = |event: Event<'_>| match event {
        Event::Problem(it) if it.kind != ProblemKind::Note && problems.len() < most => {
            problems.push(worded(it))
        }
        _ => {}
    };
    let summary = interruptibly(py, |stop| job(stop, &mut observer))?.map_err(exception)?;
    Ok((summary, problems))
}
