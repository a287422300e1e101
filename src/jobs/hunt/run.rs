//! One run of a hunt. A row's id is known only once all earlier hits are, so the rows are built in
//! a second stage, which runs beside the search.
//!
//! ```text
//!  workers ──────────► the hunter ────────► workers ─────────► `consume`, in order
//!  expand, grade       drops repeats, ids   label, encode
//! ```

use std::sync::atomic::Ordering;

use super::{Hunt, HuntSummary};
use crate::engines::classic::hunt::{FamilyNames, Hit, Hunter};
use crate::files::read::{Entry, Keep};
use crate::jobs::{
    Batch, Best, Event, JobError, Labeller, Monitor, Pass, Problem, ProblemKind, Proven, Result,
    Stage, Target, within,
};
use crate::runtime::{LEAD, Pipeline, Stop, Workers};
use crate::vocabulary::{Column, Puzzle, Record};

const GIVEN_AT_ONCE: usize = 4096;

pub struct Run<'a, 'm> {
    hunt: &'a Hunt,
    monitor: &'a Monitor<'m>,
    hunter: Hunter<'a, Pipeline>,
    labeller: Labeller<'a>,
    families: FamilyNames,
}

impl<'a, 'm> Run<'a, 'm> {
    /// A run whose hunter has been given the puzzles to start from.
    pub fn start(
        hunt: &'a Hunt,
        columns: &[Column],
        pipeline: &'a Pipeline,
        monitor: &'a Monitor<'m>,
    ) -> Result<Self> {
        let mut labeller = hunt.from.labeller(columns);
        // The hits of a hunt for backtracks come with theirs.
        labeller.needs.backtracks &= !matches!(hunt.plan.target, Target::Backtracks(_));
        let hunter =
            Hunter::new(hunt.plan, labeller.needs.grading, pipeline, &monitor.stop, &hunt.misses);
        let mut run = Self { hunt, monitor, hunter, labeller, families: FamilyNames::default() };
        if !hunt.from.files.is_empty() || hunt.from.entries.is_some() {
            run.read_starts()?;
        }
        monitor.bad_records().map(|_| run)
    }

    fn read_starts(&mut self) -> Result<()> {
        let Self { hunt: Hunt { from, .. }, monitor, hunter, families, .. } = self;
        let input = from.open(Keep { fields: true, ..Keep::NOTHING }, &monitor.stop)?;
        let pass = Pass { stage: Stage::ReadingEarlier, ..Pass::proving(None) };
        let puzzles = |batch: &mut Batch| {
            let mut classic = Vec::new();
            for Proven { entry, puzzle, .. } in Vec::from_iter(batch.proven()) {
                match puzzle.classic() {
                    Some(puzzle) => classic.push((entry, puzzle)),
                    None => {
                        let message = format!(
                            "left out: hunts are for classic puzzles only, and this is {}",
                            puzzle.kind()
                        );
                        batch.problems.push(Problem::new(
                            &entry.place,
                            ProblemKind::Malformed,
                            message,
                        ));
                    }
                }
            }
            Ok(classic)
        };
        let mut give = |puzzles: &[_]| {
            hunter.give(puzzles);
            if hunter.is_full() { Err(JobError::MemoryFull) } else { Ok(()) }
        };
        let mut given = Vec::new();
        let gather = |puzzles: Vec<(Entry, Puzzle)>| {
            for (entry, puzzle) in puzzles {
                given.push((
                    puzzle,
                    families.admit(&puzzle, entry.given(Column::Family).map(String::from)),
                ));
            }
            // The reader's batches may vary with the timing of a pipe, and the hunt must not.
            while given.len() >= GIVEN_AT_ONCE {
                give(given.drain(..GIVEN_AT_ONCE).as_slice())?;
            }
            Ok(())
        };
        from.each(input, &pass, monitor, || puzzles, gather)?;
        monitor.stop.check()?;
        give(&given)
    }

    /// Hunts. Each worker turns its records into outputs with a function from `packer`, and `consume`
    /// gets those in order. After a stop it still gets all that was found.
    pub fn go<T: Send, Pack: FnMut(Vec<Record>) -> T>(
        self,
        packer: impl Fn() -> Pack + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<HuntSummary> {
        let Self { hunt, monitor, mut hunter, labeller, ref families } = self;
        let pipeline = hunt.from.pipeline()?;
        let (send, batches) = crossbeam_channel::bounded(LEAD);
        let search = move || {
            let (mut found, mut best) = (0, None);
            let tick = || monitor.tell(Event::Misses(hunt.misses.load(Ordering::Relaxed)));
            let take = |hits: Vec<Hit>, furthest: Option<Best>| {
                if let Some(furthest) = furthest.filter(|&it| Some(it) > best) {
                    monitor.tell(Event::Best(*best.insert(furthest)));
                }
                let first_id = found + 1;
                found += hits.len() as u64;
                if !hits.is_empty() && send.send((first_id, hits)).is_err() {
                    monitor.stop.raise();
                }
            };
            within(hunt.time_limit, &monitor.stop, tick, || hunter.run(take));
            (found, best, hunter.is_full() && Some(found) != hunt.plan.count)
        };
        let worker = || {
            let mut pack = packer();
            move |(first_id, hits): (u64, Vec<Hit>)| {
                Ok((hits.len() as u64, pack(records(labeller, families, first_id, &hits))))
            }
        };
        let write = |(rows, output)| {
            consume(output)
                .inspect_err(|_| monitor.stop.raise())
                .map(|()| monitor.advance(rows, None))
        };

        monitor.begin(Stage::Making, hunt.plan.count);
        let (found, best, is_memory_full) = std::thread::scope(|scope| {
            let search = scope.spawn(search);
            pipeline.run(&Stop::new(), batches.into_iter(), worker, write)?;
            Ok::<_, JobError>(
                search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        })?;
        Ok(HuntSummary { found, best, bad_records: monitor.bad_records()?, is_memory_full })
    }
}

fn records(
    labeller: Labeller<'_>,
    families: &FamilyNames,
    first_id: u64,
    hits: &[Hit],
) -> Vec<Record> {
    let mut records =
        labeller.records(first_id, hits.iter().map(|hit| (&hit.new).into()).collect(), None);
    for (record, hit) in records.iter_mut().zip(hits) {
        record.backtracks = record.backtracks.or(hit.backtracks);
        record.family = Some(families.name(hit.family));
    }
    records
}
