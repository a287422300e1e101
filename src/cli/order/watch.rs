//! Watching an order being made: its bars, and a warning when nothing comes.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use gridmill::internal::factory::Plan;
use indicatif::HumanCount;

use crate::cli::progress::{Progress, counted, say_above};
use crate::cli::watchdog::Watchdog;
use crate::cli::{Outcome, say, signal};

/// The first warning comes after this long without a puzzle; each later one waits four times longer.
const DROUGHT: Duration = Duration::from_secs(10);

/// The progress of some ids of a plan.
pub struct Watch<'a> {
    plan: &'a Plan,
    ids: Range<u64>,
    made: AtomicU64,
    total: Progress,
    levels: Vec<Progress>,
    quiet: bool,
}

impl<'a> Watch<'a> {
    /// `bar` makes a bar from its label and its length.
    pub fn new(
        plan: &'a Plan,
        ids: Range<u64>,
        quiet: bool,
        bar: impl Fn(&str, u64) -> Progress,
    ) -> Self {
        let total = bar("making", ids.end - ids.start);
        let shares = Some(plan.shares(ids.clone())).filter(|shares| shares.len() > 1);
        let levels = shares.into_iter().flatten().map(|(name, count)| bar(name, count)).collect();
        Self { plan, ids, made: AtomicU64::new(0), total, levels, quiet }
    }

    /// Does `work` under `watchdog`, showing the tries and warning of a long wait.
    pub fn during<T>(&self, watchdog: &Watchdog<'_>, work: impl FnOnce() -> T) -> T {
        let (mut known, mut since, mut drought) = (0, Instant::now(), DROUGHT);
        let tick = || {
            let (made, misses) = (self.made.load(Ordering::Relaxed), self.plan.misses());
            let tries = HumanCount(made + misses);
            if misses > 0 {
                self.total.set_message(format_args!("{tries} tries"));
            }
            if made > known {
                (known, since) = (made, Instant::now());
            } else if since.elapsed() >= drought && !self.quiet {
                say_above(format_args!(
                    "warning: no puzzle for {} s ({} found in {tries} tries); this order is rare. Loosen it, or bound the wait with --time-limit",
                    drought.as_secs(),
                    HumanCount(made),
                ));
                drought *= 4;
            }
        };
        watchdog.during(tick, work)
    }

    /// Notes that these ids are done.
    pub fn advance(&self, ids: Range<u64>) {
        self.made.fetch_add(ids.end - ids.start, Ordering::Relaxed);
        self.total.advance(ids.end - ids.start);
        for (bar, (_, count)) in self.levels.iter().zip(self.plan.shares(ids)) {
            bar.advance(count);
        }
    }

    /// Gives the closing summary, and says what is missing.
    pub fn finish(self) -> Outcome {
        let (made, misses) = (self.made.into_inner(), self.plan.misses());
        drop(self.levels);
        let tries = if misses > 0 {
            format!(", {} tries", HumanCount(made + misses))
        } else {
            String::new()
        };
        self.total.finish("made", made, format_args!("{tries}, seed {}", self.plan.seed()));

        let missing = self.ids.start + made..self.ids.end;
        if missing.is_empty() {
            Outcome::Done
        } else {
            say_shortfall(missing, self.ids.end - self.ids.start)
        }
    }
}

/// Says which ids, of how many that were `ordered`, a run ended without.
pub fn say_shortfall(missing: Range<u64>, ordered: u64) -> Outcome {
    let cause = if signal::interrupted() { "interrupted" } else { "the time limit was reached" };
    let (count, ordered) = (HumanCount(missing.end - missing.start), counted(ordered, "puzzle"));
    say(format_args!("{cause}: {count} of {ordered} missing, from id {}", missing.start));
    Outcome::Flawed
}
