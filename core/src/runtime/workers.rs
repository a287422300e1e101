//! How an engine asks its caller to run jobs side by side.

use super::{Stop, Stopped};

/// Something that turns jobs into results, and keeps their order.
pub trait Workers {
    /// Runs every job, and hands the results to `consume`, on this thread, in the jobs' order.
    ///
    /// `worker` is called once on each thread, and returns the function that does a job there.
    /// Once `stop` is raised, or a job returns `Stopped`, no further job starts, and the unbroken
    /// run of finished results is still consumed. If `consume` fails, `stop` is raised.
    fn run<Job, Output: Send, Work, E>(
        &self,
        stop: &Stop,
        jobs: impl Iterator<Item = Job> + Send,
        worker: impl Fn() -> Work + Sync,
        consume: impl FnMut(Output) -> Result<(), E>,
    ) -> Result<(), E>
    where
        Work: FnMut(Job) -> Result<Output, Stopped>;
}
