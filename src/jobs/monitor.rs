//! A running job's line to its caller: the stop comes in, and events go out.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;

use super::{Event, JobError, Observer, Problem, ProblemKind, Result, Stage};
use crate::runtime::Stop;

const TICK: Duration = Duration::from_millis(100);

pub struct Monitor<'a> {
    /// Follows the caller's. A failure or a time limit raises it alone.
    pub stop: Stop,
    /// Raised if the caller breaks the job off.
    pub interrupt: Stop,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    observer: Box<dyn Observer + 'a>,
    done: u64,
    total: Option<u64>,
    bad_records: u64,
    unreadable: u64,
    cut_short: u64,
    /// Whether some part of the input was not read, or not as it stands.
    has_unread_part: bool,
    piped_bytes: u64,
}

impl<'a> Monitor<'a> {
    pub fn new(stop: &Stop, observer: impl Observer + 'a) -> Self {
        let observer = Box::new(observer);
        let state = State {
            observer,
            done: 0,
            total: None,
            bad_records: 0,
            unreadable: 0,
            cut_short: 0,
            has_unread_part: false,
            piped_bytes: 0,
        };
        Self { stop: stop.child(), interrupt: stop.clone(), state: Mutex::new(state) }
    }

    /// Says whether the job has no end of its own. A stop is then its end, and no interruption.
    pub fn endless(self, is_endless: bool) -> Self {
        if is_endless { Self { interrupt: Stop::new(), ..self } } else { self }
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tell(&self, event: Event<'_>) {
        (self.state().observer)(event);
    }

    pub fn begin(&self, stage: Stage, total: Option<u64>) {
        self.tell(Event::Stage(stage));
        self.state().done = 0;
        self.state().total = total;
        self.advance(0, None);
    }

    /// Counts more puzzles as done. There may be a new estimate of their `total`.
    pub fn advance(&self, count: u64, total: Option<u64>) {
        let state = &mut *self.state();
        (state.done, state.total) = (state.done + count, total.or(state.total));
        (state.observer)(Event::Progress { done: state.done, total: state.total });
    }

    pub fn report(&self, problem: &Problem) {
        match problem.kind {
            ProblemKind::Note => {}
            ProblemKind::Unreadable => self.state().unreadable += 1,
            _ => self.count_bad_records(1),
        }
        self.state().cut_short += u64::from(problem.is_cut_short);
        self.state().has_unread_part |=
            matches!(problem.kind, ProblemKind::Malformed | ProblemKind::Note);
        self.tell(Event::Problem(problem));
    }

    /// Notes how many bytes of the input came through pipes.
    pub fn set_piped_bytes(&self, bytes: u64) {
        self.state().piped_bytes = bytes;
    }

    /// Whether `file` may hold the only copy of something that was not read. A pipe does not say where its
    /// bytes come from, so a file of just their length is taken to be their source.
    pub fn may_be_only_copy(&self, file: &Path) -> bool {
        let state = self.state();
        state.has_unread_part && file.metadata().is_ok_and(|it| it.len() == state.piped_bytes)
    }

    pub fn count_bad_records(&self, count: u64) {
        self.state().bad_records += count;
    }

    /// Refuses to let an output replace an old one if some input was not there to its end.
    pub fn check_replacing(&self, replaces: bool) -> Result<()> {
        let state = self.state();
        match state.unreadable + state.cut_short {
            files @ 1.. if replaces => Err(JobError::Unfinished(files)),
            _ => Ok(()),
        }
    }

    /// How many bad records there were, unless some file could not be read to its end.
    pub fn bad_records(&self) -> Result<u64> {
        match *self.state() {
            State { unreadable: 0, bad_records, .. } => Ok(bad_records),
            State { unreadable, .. } => Err(JobError::Unfinished(unreadable)),
        }
    }
}

/// Does `work`. Meanwhile another thread calls `tick`, and raises `stop` at the time `limit`.
pub fn within<T>(
    limit: Option<Duration>,
    stop: &Stop,
    tick: impl Fn() + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (working, ended) = crossbeam_channel::bounded::<()>(0);
    let began = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if limit.is_some_and(|limit| began.elapsed() >= limit) {
                    stop.raise();
                }
                tick();
            }
        });
        let _working = working;
        work()
    })
}
