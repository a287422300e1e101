//! Cutting the input into jobs, when one puzzle may take a microsecond and the next a minute.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gridmill::internal::pipeline::Pipeline;

use crate::cli::input::{Batch, Input};
use crate::cli::output::RunArgs;

/// The most puzzles in a job: enough to fill the solver's lanes.
const LARGEST: usize = 256;
/// How long a job should take. The hard puzzles of a short file then spread over all the workers,
/// and an interruption loses little.
const GOAL: Duration = Duration::from_millis(20);
/// How many jobs each worker may finish while an earlier one is stuck on a hard puzzle.
const LEAD: usize = 32;

/// How many puzzles the next job gets. It starts at one and follows the time that jobs take.
pub struct Pace(AtomicUsize);

impl Pace {
    pub fn new() -> Self {
        Self(AtomicUsize::new(1))
    }

    pub fn pipeline(run: &RunArgs) -> anyhow::Result<Pipeline> {
        Ok(run.pipeline()?.with_lead(LEAD))
    }

    pub fn jobs(&self, input: Input) -> impl Iterator<Item = Batch> + Send {
        let (mut batches, mut rest) = (input.batches(LARGEST), None);
        std::iter::from_fn(move || {
            let mut job: Batch = rest.take().or_else(|| batches.next())?;
            let size = self.0.load(Ordering::Relaxed);
            if job.entries.len() > size {
                let (entries, expected) = (job.entries.split_off(size), job.expected);
                job.entries.shrink_to_fit();
                rest = Some(Batch { entries, problems: Default::default(), expected });
            }
            Some(job)
        })
    }

    /// Does a job, and sizes later ones by how long it took.
    pub fn timed<T>(&self, job: Batch, work: impl FnOnce(Batch) -> T) -> T {
        let (count, start) = (job.entries.len(), Instant::now());
        let output = work(job);
        let fitting = (GOAL.div_duration_f64(start.elapsed()) * count as f64) as usize;
        let most = (2 * self.0.load(Ordering::Relaxed)).min(LARGEST);
        self.0.store(fitting.clamp(1, most), Ordering::Relaxed);
        output
    }
}
