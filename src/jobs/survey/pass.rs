//! What one pass over the files does to every entry, and the batches that come of it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::watch::Watch;
use crate::engines::Solutions;
use crate::files::input::Records;
use crate::files::read::{Entry, refill};
use crate::files::write::{Chunk, Encoder, Layout};
use crate::jobs::{Labeller, Problem, ProblemKind, Stage};
use crate::runtime::{Aim, Pace};
use crate::vocabulary::{Flaw, Grade, Grid, Id, Needs, ProvenSudoku, Record, Request};

/// Short enough that the hard puzzles of a short file spread over all the workers and that a stop
/// loses little, and large enough to fill the solver's lanes.
const BATCHES: Aim =
    Aim { time: Duration::from_millis(20), largest: 256, growth: 2, shrinkage: usize::MAX };
/// How many batches each worker may finish while an earlier one is stuck on a hard puzzle.
const LEAD: usize = 32;

type Filter<'a> = &'a (dyn Fn(&Entry, &ProvenSudoku) -> bool + Sync);

/// What to find out about each entry, and in what batches.
pub struct Pass<'a> {
    pub stage: Stage,
    /// How far solutions are counted, if they are.
    pub limit: Option<u64>,
    /// What is said of a grid without exactly one solution, if that makes it a bad record.
    pub refusal: Option<fn(&Entry, Flaw) -> String>,
    pub grading: Option<Request>,
    /// Picks the puzzles that need no grade.
    pub ungraded: Option<Filter<'a>>,
    /// Whether the backtracks of each puzzle are measured.
    pub backtracks: bool,
    /// Whether the user is still to be told that a column which they asked for is for classic puzzles only.
    pub owes_note: AtomicBool,
    pub pace: Pace,
    /// How many batches each worker may be ahead.
    pub lead: usize,
}

impl Pass<'_> {
    /// Finds out what `needs` asks. Any number of solutions up to `limit` is an answer.
    pub fn answering(needs: Needs, limit: u64) -> Self {
        Self {
            stage: Stage::Reading,
            limit: needs.solving.then_some(limit),
            refusal: None,
            grading: needs.grading,
            ungraded: None,
            backtracks: needs.backtracks,
            owes_note: (needs.backtracks || needs.canonical).into(),
            pace: Pace::toward(BATCHES),
            lead: LEAD,
        }
    }

    /// Proves that each grid has exactly one solution, and reports those that have not.
    pub fn proving(grading: Option<Request>) -> Self {
        let refusal = |entry: &Entry, flaw| match (flaw, entry.grid.clash()) {
            (_, Some(clash)) => format!("the puzzle {flaw}: {clash}; correct that clue"),
            (Flaw::NoSolution, _) => format!("the puzzle {flaw}; look for a mistyped clue"),
            _ => format!("the puzzle {flaw}; verifying it shows where they differ"),
        };
        let needs = Needs { solving: true, grading, ..Needs::default() };
        Self { refusal: Some(refusal), ..Self::answering(needs, 2) }
    }

    /// Also measures the backtracks, if `needs` asks for them.
    pub fn measuring(self, needs: Needs) -> Self {
        Self {
            backtracks: needs.backtracks,
            owes_note: (needs.backtracks || needs.canonical).into(),
            ..self
        }
    }

    /// Proves the grids for a job that is there to give grades.
    pub fn rating(grading: Option<Request>) -> Self {
        let refusal = |_: &Entry, flaw| format!("the puzzle {flaw}, so it has no rating");
        Self { refusal: Some(refusal), ..Self::proving(grading) }
    }
}

/// Some entries of one file, what was found out about them, and what is wrong among them.
pub struct Batch {
    pub entries: Vec<Entry>,
    /// Each has one item for each entry, unless the pass counts no solutions.
    pub(super) solutions: Vec<Solutions>,
    pub(super) findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    /// The ids of the records that could not be read, each with how many entries come before it.
    pub unread: Vec<(usize, Id)>,
    /// Whether it starts with the header of a dialogue.
    pub has_header: bool,
    /// How many records all the files are likely to hold.
    pub(super) expected: Option<u64>,
    /// Where its worker says which entry it is on.
    pub watch: Watch,
}

/// What was found out about a puzzle beyond its solution, as far as the pass asks.
#[derive(Clone, Copy, Default)]
pub struct Finding {
    pub grade: Option<Grade>,
    pub backtracks: Option<u32>,
}

/// An entry that has exactly one solution.
pub struct Proven {
    pub entry: Entry,
    pub puzzle: ProvenSudoku,
    pub grade: Option<Grade>,
    pub backtracks: Option<u32>,
}

impl Batch {
    pub(super) fn new(records: Records, watch: Watch) -> Self {
        let Records { entries, errors, has_header, notes, expected } = records;
        let note = |(place, note)| Problem::new(&place, ProblemKind::Note, note);
        let problems =
            notes.into_iter().map(note).chain(errors.iter().map(|it| Problem::of(&it.1))).collect();
        let unread = errors.into_iter().filter_map(|(before, it)| Some((before, it.id?))).collect();
        Self {
            entries,
            solutions: Vec::new(),
            findings: Vec::new(),
            problems,
            unread,
            has_header,
            expected,
            watch,
        }
    }

    /// Makes a bad record of each entry that has a value which `layout` should keep, and has no column for.
    pub(super) fn report_lost_columns(&mut self, layout: &Layout) {
        for entry in &self.entries {
            let mut filled = entry.fields().iter().filter(|(_, value)| !value.is_empty());
            if let Some((name, _)) = filled.find(|(name, _)| layout.lacks_column(name)) {
                let message = format!(
                    "the column {name:?} first came through the pipe after the header was written, so \
                     it is left out; give the input as a file, or write jsonl"
                );
                self.problems.push(Problem::new(&entry.place, ProblemKind::LateColumn, message));
            }
        }
    }

    /// Takes the entries that have exactly one solution.
    pub fn proven(&mut self) -> impl Iterator<Item = Proven> {
        let watch = &self.watch;
        let found = self.solutions.drain(..).zip(self.findings.drain(..));
        self.entries.drain(..).zip(found).filter_map(move |(entry, (solutions, finding))| {
            watch.begin_one(&entry);
            let Finding { grade, backtracks } = finding;
            Some(Proven { entry, puzzle: solutions.puzzle.ok()?, grade, backtracks })
        })
    }

    /// Shows `take` the record of every entry. One record serves for all, which spares moving them. It gets
    /// the proof of its puzzle only `with_proof`, since that is two more grids to copy.
    #[inline]
    pub fn for_each_record(
        &mut self,
        labeller: Labeller<'_>,
        with_proof: bool,
        mut take: impl FnMut(&Record),
    ) {
        let mut record = Record::new(0, Grid::EMPTY);
        let mut found = self.solutions.iter().zip(&self.findings);
        for entry in &mut self.entries {
            refill(&mut record, entry);
            if let Some((solutions, finding)) = found.next() {
                if let Ok(puzzle) = &solutions.puzzle {
                    labeller.label(&mut record, puzzle, finding.grade);
                    record.backtracks = finding.backtracks;
                    if with_proof {
                        record.set_proof(puzzle.clone());
                    }
                }
                record.solutions = Some(solutions.count);
            }
            take(&record);
        }
    }

    /// A row for every entry.
    pub fn encode(&mut self, labeller: Labeller<'_>, encoder: &mut Encoder) -> Chunk {
        let with_proof = encoder.needs_proof();
        let mut chunk = encoder.builder(self.entries.len());
        self.for_each_record(labeller, with_proof, |record| chunk.push(record));
        chunk.finish()
    }

    /// Its problems: notes, then what is said of lines, then what is said of the whole file.
    pub(super) fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| match problem.kind {
            ProblemKind::Note => 0,
            ProblemKind::Unreadable => u64::MAX,
            _ => problem.place.line().unwrap_or(u64::MAX),
        });
        self.problems
    }
}

impl Proven {
    pub fn into_record(self, labeller: Labeller<'_>) -> Record {
        let mut record = self.entry.into_record();
        record.backtracks = self.backtracks;
        labeller.label(&mut record, &self.puzzle, self.grade);
        record.set_proof(self.puzzle);
        record
    }
}
