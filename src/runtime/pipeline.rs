//! Rayon workers, a bounded ring of results, and one consumer that sees the results in order.
//!
//! ```text
//!  jobs ──► workers ──► a ring of slots ──► in order ──► consume
//!              ▲                                            │
//!              └───────────────── tickets ──────────────────┘
//! ```
//!
//! A worker needs a ticket to take a job, and the ticket comes back only when that job's result
//! has been consumed. So one slow job holds up a bounded number of results, never the whole run's.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender};

use crate::runtime::{Stop, Stopped, Workers};

/// How many jobs each worker may be ahead of the consumer, unless the caller says otherwise.
pub const LEAD: usize = 8;

/// The number of workers that was asked for, or else one for each core.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// A pool of workers that turns jobs into results, in order.
pub struct Pipeline {
    pool: rayon::ThreadPool,
    lead: usize,
}

impl Pipeline {
    /// A pipeline with this many workers, or one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> io::Result<Self> {
        let threads = thread_count(threads);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
        let failed =
            |cause| io::Error::other(format!("cannot start {threads} worker threads: {cause}"));
        Ok(Self { pool: pool.map_err(failed)?, lead: LEAD })
    }

    /// Lets each worker run this many jobs ahead of the consumer.
    pub fn with_lead(self, jobs: usize) -> Self {
        Self { lead: jobs.max(1), ..self }
    }

    /// How many workers it has.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }
}

impl Workers for Pipeline {
    fn run<Job, Output: Send, Work, E>(
        &self,
        stop: &Stop,
        jobs: impl Iterator<Item = Job> + Send,
        worker: impl Fn() -> Work + Sync,
        mut consume: impl FnMut(Output) -> Result<(), E>,
    ) -> Result<(), E>
    where
        Work: FnMut(Job) -> Result<Output, Stopped>,
    {
        let jobs = Mutex::new(jobs.fuse().enumerate());
        // There are as many slots as tickets, so a job finds its slot empty.
        let slots = Vec::from_iter((0..self.window()).map(|_| Mutex::new(None)));
        let slot = |place: usize| {
            slots[place % slots.len()].lock().unwrap_or_else(PoisonError::into_inner)
        };
        let work_all = |desk: &Desk<'_>| {
            let mut work = worker();
            while desk.take_ticket() {
                let next = jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
                let Some((place, job)) = next else { return };
                let Ok(output) = work(job) else { break };
                *slot(place) = Some(output);
                if !desk.report(Report::Finished) {
                    return;
                }
            }
            desk.report(Report::GaveUp);
        };
        let mut next = 0;
        let mut outcome = Ok(());
        let mut consume_next = || {
            let Some(output) = slot(next).take() else { return Turn::Waiting };
            next += 1;
            outcome = consume(output);
            if outcome.is_ok() { Turn::Consumed } else { Turn::Failed }
        };
        self.drive(stop, &work_all, &mut consume_next);
        outcome
    }
}

/// What a worker tells the consumer.
enum Report {
    /// Some result is in its slot.
    Finished,
    GaveUp,
}

/// What came of looking for the next result.
enum Turn {
    Consumed,
    Waiting,
    Failed,
}

impl Pipeline {
    /// How many jobs may be under way or waiting to be consumed.
    fn window(&self) -> usize {
        self.lead * self.threads()
    }

    /// The threads and the channels of a run. It knows no type of job, so that it is compiled only once.
    fn drive(
        &self,
        stop: &Stop,
        work: &(dyn Fn(&Desk<'_>) + Sync),
        consume_next: &mut dyn FnMut() -> Turn,
    ) {
        let (give_ticket, tickets) = crossbeam_channel::bounded(self.window());
        let (send, reports) = crossbeam_channel::bounded(self.window());
        (0..self.window()).for_each(|_| give_ticket.send(()).expect("the channel has room"));
        let tickets = &tickets;
        self.pool.in_place_scope(move |scope| {
            for _ in 0..self.threads() {
                let desk = Desk { stop, tickets, send: send.clone() };
                scope.spawn(move |_| work(&desk));
            }
            drop(send);

            // Dropping the ticket sender wakes the workers that wait behind an abandoned job.
            let mut give_ticket = Some(give_ticket);
            for report in reports {
                if let Report::GaveUp = report {
                    give_ticket = None;
                }
                loop {
                    match consume_next() {
                        Turn::Consumed => {}
                        Turn::Waiting => break,
                        Turn::Failed => return stop.raise(),
                    }
                    if let Some(give_ticket) = &give_ticket {
                        give_ticket.send(()).expect("a ticket was taken for this job");
                    }
                }
            }
        });
    }
}

/// One worker's ends of the channels.
struct Desk<'a> {
    stop: &'a Stop,
    tickets: &'a Receiver<()>,
    send: Sender<Report>,
}

impl Desk<'_> {
    /// Waits for a ticket, and tells whether to go on.
    fn take_ticket(&self) -> bool {
        self.tickets.recv().is_ok() && !self.stop.is_raised()
    }

    /// Tells whether the consumer is still there.
    fn report(&self, report: Report) -> bool {
        self.send.send(report).is_ok()
    }
}

/// Winds the run down when its worker panics, so that the panic surfaces instead of a hang.
impl Drop for Desk<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.stop.raise();
            self.report(Report::GaveUp);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn collect(work: impl Fn(usize) -> Result<usize, Stopped> + Sync) -> Vec<usize> {
        let mut seen = Vec::new();
        let consume = |n| -> Result<(), ()> {
            seen.push(n);
            Ok(())
        };
        Pipeline::new(NonZeroUsize::new(4))
            .unwrap()
            .run(&Stop::new(), 0..5000, || &work, consume)
            .unwrap();
        seen
    }

    #[test]
    fn results_come_in_order() {
        assert_eq!(collect(Ok), Vec::from_iter(0..5000));
    }

    #[test]
    fn an_abandoned_job_ends_the_run_just_before_it() {
        assert_eq!(
            collect(|n| if n == 700 { Err(Stopped) } else { Ok(n) }),
            Vec::from_iter(0..700)
        );
    }

    #[test]
    #[should_panic(expected = "job 9")]
    fn a_panic_surfaces() {
        collect(|n| if n == 9 { panic!("job 9") } else { Ok(n) });
    }

    #[test]
    fn workers_stay_a_bounded_distance_ahead() {
        let started = AtomicUsize::new(0);
        let work = |n| {
            started.fetch_add(1, Ordering::Relaxed);
            Ok(n)
        };
        let consume = |n: usize| if n == 100 { Err("full") } else { Ok(()) };
        let pipeline = Pipeline::new(NonZeroUsize::new(3)).unwrap();
        assert_eq!(pipeline.run(&Stop::new(), 0.., || &work, consume), Err("full"));
        assert!(started.into_inner() <= 100 + 3 * LEAD);
    }
}
