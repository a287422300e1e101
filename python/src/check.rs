//! Marking answers, on all cores.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::thread;

use gridmill::jobs::{FileError, JobError, Result};
use gridmill::{AnswerKey, Entry, Stop, Stopped};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::puzzles::parse;
use crate::texts::Texts;
use crate::waiting::{STACK, interruptibly};

/// So many puzzles or answers take less time than starting a thread.
const FEW: usize = 64;
/// So many puzzles keep the solver's lanes full, and take no time that Ctrl-C would notice.
const BATCH: usize = 1024;

/// The verdict on each of `answers`.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    puzzles: Texts,
    answers: Texts,
    keywords: Keywords<'_>,
) -> PyResult<Vec<&'static str>> {
    judge(py, &puzzles, &answers, &keywords, |key, answer| key.mark(answer).name())
}

/// The share of blanks that each of `answers` has right.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    puzzles: Texts,
    answers: Texts,
    keywords: Keywords<'_>,
) -> PyResult<Vec<f64>> {
    judge(py, &puzzles, &answers, &keywords, AnswerKey::score)
}

/// What `mark` makes of each of `answers`. A puzzle that stands several times is read and proven once.
fn judge<T: Send>(
    py: Python<'_>,
    puzzles: &Texts,
    answers: &Texts,
    keywords: &Keywords<'_>,
    mark: impl Fn(&AnswerKey, &str) -> T + Sync,
) -> PyResult<Vec<T>> {
    let rules = keywords.one("rules")?.unwrap_or_default();
    let threads = keywords.threads()?;
    keywords.finish()?;
    let verdicts = interruptibly(py, |stop| {
        let (firsts, numbers) = distinct(puzzles, stop);
        let keys = in_batches(firsts.len(), threads, stop, |batch| {
            let entry = |&place: &usize| Ok(parse(&puzzles.at(place), place, rules)?);
            let entries = firsts[batch].iter().map(entry).collect::<Result<Vec<_>, FileError>>()?;
            Ok(Entry::answer_keys(&entries, stop)?)
        })?;
        in_batches(numbers.len().min(answers.len()), threads, stop, |batch| {
            let places = batch.take_while(|_| !stop.is_raised());
            Ok(places.map(|place| mark(&keys[numbers[place]], &answers.at(place))).collect())
        })
    })?;
    verdicts.map_err(exception)
}

/// The first place of each different text, and for every place which of those it has.
fn distinct(texts: &Texts, stop: &Stop) -> (Vec<usize>, Vec<usize>) {
    let mut known = HashMap::new();
    let mut firsts = Vec::new();
    let number = |place| {
        *known.entry(texts.bytes(place)).or_insert_with(|| {
            firsts.push(place);
            firsts.len() - 1
        })
    };
    let numbers = (0..texts.len()).take_while(|_| !stop.is_raised()).map(number).collect();
    (firsts, numbers)
}

/// What `work` makes of the places up to `count`, in order. Each thread takes an equal share.
fn in_batches<T: Send>(
    count: usize,
    threads: Option<NonZeroUsize>,
    stop: &Stop,
    work: impl Fn(Range<usize>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let share = |places: Range<usize>| {
        let mut done = Vec::with_capacity(places.len());
        for first in places.clone().step_by(BATCH) {
            if stop.is_raised() {
                return Err(Stopped.into());
            }
            done.extend(work(first..places.end.min(first + BATCH))?);
        }
        Ok(done)
    };
    if count <= FEW {
        return share(0..count);
    }
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let each = count.div_ceil(threads.map_or(1, NonZeroUsize::get)).max(FEW);
    thread::scope(|scope| {
        let start = |first: usize| {
            let work = move || share(first..count.min(first + each));
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)
        };
        let workers = Vec::from_iter((each..count).step_by(each).map(start));
        let mut done = share(0..each)?;
        for worker in workers {
            done.extend(
                worker.map_err(JobError::Threads)?.join().expect("marking does not panic")?,
            );
        }
        Ok(done)
    })
}
