//! Time limits, and ticks beside long work.

use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;
use gridmill::Stop;

const TICK: Duration = Duration::from_millis(100);

/// Keeps time beside some long work.
pub struct Watchdog<'a> {
    pub stop: &'a Stop,
    pub time_limit: Option<Duration>,
}

impl Watchdog<'_> {
    /// Does `work`. Meanwhile another thread calls `tick`, and raises the stop at the time limit.
    pub fn during<T>(&self, mut tick: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
        let (working, ended) = crossbeam_channel::bounded::<()>(0);
        let began = Instant::now();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if self.time_limit.is_some_and(|limit| began.elapsed() >= limit) {
                        self.stop.raise();
                    }
                    tick();
                }
            });
            let _working = working;
            work()
        })
    }
}
