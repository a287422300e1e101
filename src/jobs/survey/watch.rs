//! Which puzzles the workers are on, so that a slow one can be named.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::files::read::{Entry, Place};
use crate::jobs::{Event, Monitor};

/// Work on the same puzzles for this long is slow.
const SLOW: Duration = Duration::from_secs(1);

/// Some puzzles that are worked on together.
struct Work {
    first: Place,
    count: usize,
    /// When it was first looked at. The workers spare themselves the clock.
    seen: Option<Instant>,
}

/// What one worker is on.
#[derive(Clone, Default)]
pub struct Watch(Arc<Mutex<Option<Work>>>);

impl Watch {
    /// Notes that the worker starts on `entries`.
    pub fn begin(&self, entries: &[Entry]) {
        let work =
            |first: &Entry| Work { first: first.place.clone(), count: entries.len(), seen: None };
        *lock(&self.0) = entries.first().map(work);
    }

    /// Notes that the worker starts on `entry` alone.
    pub fn begin_one(&self, entry: &Entry) {
        self.begin(std::slice::from_ref(entry));
    }

    /// Notes that the worker is on no puzzle.
    pub fn rest(&self) {
        self.begin(&[]);
    }
}

/// The watches of all the workers.
#[derive(Default)]
pub struct Watches(Mutex<Vec<Watch>>);

impl Watches {
    /// The watch of one more worker.
    pub fn add(&self) -> Watch {
        let watch = Watch::default();
        lock(&self.0).push(watch.clone());
        watch
    }

    /// Tells `monitor` of the work that has taken longest, if that is slow.
    pub fn tell(&self, monitor: &Monitor<'_>) {
        let look = |watch: &Watch| {
            let mut work = lock(&watch.0);
            let Work { first, count, seen } = work.as_mut()?;
            Some((seen.get_or_insert_with(Instant::now).elapsed(), first.clone(), *count))
        };
        let longest = lock(&self.0).iter().filter_map(look).max_by_key(|work| work.0);
        if let Some((time, place, count)) = longest
            && time >= SLOW
        {
            monitor.tell(Event::Slow { place: &place, count, time });
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
