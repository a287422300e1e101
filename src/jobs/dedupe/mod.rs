//! Dropping puzzles that are equivalent to earlier ones.

mod copying;
mod dropped;
mod repeats;

use std::path::{Path, PathBuf};

use self::copying::Copying;
use self::dropped::DroppedList;
use self::repeats::Repeats;
use super::{
    Batch, Event, JobError, Monitor, Observer, Output, Pass, Proven, Result, RowFormat, Rows,
    Stage, Survey,
};
use crate::engines::classic::canon::Key;
use crate::engines::key;
use crate::files::input::is_stdin;
use crate::files::read::Keep;
use crate::files::write::{Encoder, Layout};
use crate::runtime::{Pace, Stop, Stopped};
use crate::vocabulary::{Column, Request};

const BATCH: usize = 512;
/// How many batches each worker may be ahead. They hold whole rows, and on many cores they all wait.
const LEAD: usize = 3;

/// Keeps the first puzzle of each class of equivalent ones (see [`canonical`](crate::canonical)),
/// as it was written if the output's format allows.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{Dedupe, Output, Survey};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).count(10))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let twice = Survey::builder(["puzzles.csv", "puzzles.csv"]).build();
/// let job = Dedupe::builder(twice, Output::to("distinct.csv")).dropped("repeats.csv").build()?;
/// let summary = job.run(&Stop::new(), |_| {})?;
/// assert_eq!((summary.kept, summary.dropped), (10, 10));
/// assert_eq!(std::fs::read("distinct.csv")?, std::fs::read("puzzles.csv")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Dedupe {
    survey: Survey,
    output: Output,
    row_format: RowFormat,
    against: Vec<PathBuf>,
    dropped: Option<(Output, Layout)>,
}

/// What deduplicating did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DedupeSummary {
    /// How many puzzles were written.
    pub kept: u64,
    /// How many were equivalent to earlier ones.
    pub dropped: u64,
    /// How many the files that it was run against hold.
    pub against: u64,
    /// How many records were bad, in all the files.
    pub bad_records: u64,
}

#[bon::bon]
impl Dedupe {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        #[builder(start_fn)] output: Output,
        /// If it asks for a change, rows are written afresh, by default with the id and the puzzle.
        #[builder(default)]
        row_format: RowFormat,
        /// Also drops what is equivalent to a puzzle in these files.
        #[builder(default)]
        against: Vec<PathBuf>,
        /// Lists every dropped puzzle in this file, with the place of the one that it repeats. It
        /// is CSV unless its extension names another format, and is overwritten only if the output
        /// may be.
        #[builder(into)]
        dropped: Option<PathBuf>,
    ) -> Result<Self> {
        if survey.files.iter().chain(&against).filter(|path| is_stdin(path)).count() > 1 {
            return Err(JobError::StdinTwice);
        }
        let output = survey.checked(output.protect(&against))?;
        let list = |list: Output| {
            if list.collides_with(&output) {
                Err(JobError::DroppedIsOutput)
            } else {
                Ok((survey.checked(list.clone())?, DroppedList::layout(&list)?))
            }
        };
        let dropped = dropped.map(|path| list(output.beside(path))).transpose()?;
        Ok(Self { survey, output, row_format, against, dropped })
    }

    /// Writes the puzzles that are kept, and tells `observer` of each that is dropped.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<DedupeSummary> {
        let (monitor, survey) = (&Monitor::new(stop, observer), &self.survey);
        let mut input =
            survey.open(Keep { fields: true, text: true, claims: false }, &monitor.stop)?;
        let copying = Copying::choose(&self, &mut input, &monitor.stop)?;
        let labeller = survey.labeller(&copying.layout.columns());
        let (mut repeats, mut against) = (Repeats::default(), 0);
        for path in &self.against {
            against += learn(survey, path, &mut repeats, monitor)?;
        }

        let mut rows = self.output.open_rows(&copying.layout)?;
        let mut list = self.dropped.as_ref().map(DroppedList::open).transpose()?;
        let mut encoder = Encoder::new(&copying.layout).hurried_by(&monitor.stop);
        copying.header(&mut encoder).map_or(Ok(()), |header| rows.write(header))?;
        let pass = pass(Stage::Reading, labeller.needs.grading).measuring(labeller.needs);
        let keep_firsts = |batch: Vec<(Key, Proven)>| {
            let mut kept = Vec::with_capacity(batch.len());
            for (key, proven) in batch {
                let place = &proven.entry.place;
                let Some(first) = repeats.meet(key, place.into()) else {
                    kept.push(proven);
                    continue;
                };
                monitor.tell(Event::Dropped { place, file: first.file, line: first.line });
                if let Some(list) = &mut list {
                    list.add(&proven.puzzle, [place.into(), first]);
                }
            }
            list.as_mut().map_or(Ok(()), DroppedList::write)?;
            Ok(rows.write(copying.encode(kept, &mut encoder, labeller))?)
        };
        let met = survey.each(input, &pass, monitor, || keyed, keep_firsts)?;
        let kept = monitor.close_with(rows, list.map(|list| list.rows))?;
        let bad_records = monitor.bad_records()?;
        Ok(DedupeSummary { kept, dropped: met.proven - kept, against, bad_records })
    }

    /// The records of the puzzles of `survey` that a job would keep, with what these `columns` need, to be pulled.
    pub fn rows(survey: Survey, against: Vec<PathBuf>, columns: &[Column], stop: &Stop) -> Rows {
        let columns = columns.to_vec();
        Rows::spawn(stop, move |monitor, take| {
            let input = survey.open(Keep { fields: true, ..Keep::NOTHING }, &monitor.stop)?;
            let (labeller, mut repeats) = (survey.labeller(&columns), Repeats::default());
            for path in &against {
                learn(&survey, path, &mut repeats, monitor)?;
            }
            let pass = pass(Stage::Reading, labeller.needs.grading).measuring(labeller.needs);
            let keep_firsts = |mut batch: Vec<(Key, Proven)>| {
                batch.retain(|(key, proven)| {
                    repeats.meet(*key, (&proven.entry.place).into()).is_none()
                });
                take(batch.into_iter().map(|(_, proven)| proven.into_record(labeller)).collect())
            };
            survey.each(input, &pass, monitor, || keyed, keep_firsts)?;
            monitor.bad_records().map(drop)
        })
    }
}

/// Meets the puzzles of an earlier volume, and counts them. It may have any layout, so what the
/// `survey` says of the input's applies only if detection fails.
fn learn(survey: &Survey, path: &Path, repeats: &mut Repeats, monitor: &Monitor) -> Result<u64> {
    let stop = &monitor.stop;
    let input = match survey.with_only_rules(path).open(Keep::NOTHING, stop) {
        Err(_) if path.is_file() => survey.with_file(path).open(Keep::NOTHING, stop),
        opened => opened,
    };
    let pass = pass(Stage::ReadingEarlier, None);
    let learn = |batch: Vec<(Key, Proven)>| {
        for (key, proven) in batch {
            repeats.meet(key, (&proven.entry.place).into());
        }
        Ok(())
    };
    let met = survey.each(input?, &pass, monitor, || keyed, learn)?;
    Ok(stop.check().map(|()| met.proven)?)
}

fn pass(stage: Stage, grading: Option<Request>) -> Pass<'static> {
    Pass { stage, pace: Pace::fixed(BATCH), lead: LEAD, ..Pass::proving(grading) }
}

fn keyed(batch: &mut Batch) -> Result<Vec<(Key, Proven)>, Stopped> {
    let mut keyed = Vec::with_capacity(batch.entries.len());
    keyed.extend(batch.proven().map(|proven| (key(&proven.puzzle), proven)));
    Ok(keyed)
}
