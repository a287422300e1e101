//! One worker, which solves and grades the entries of a batch.

use std::sync::atomic::Ordering;

use super::pass::Finding;
use super::{Batch, PROSE, Pass, SurveySummary};
use crate::engines::Engine;
use crate::files::read::Entry;
use crate::jobs::{Problem, ProblemKind};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::Column;
use crate::vocabulary::{Flaw, Scale};

const CLASSIC_ONLY: &str =
    "canonical and backtracks are for classic puzzles only, and stay empty for any other kind";

pub(super) struct Examiner<'a> {
    pass: &'a Pass<'a>,
    engine: Engine,
}

impl<'a> Examiner<'a> {
    pub fn new(pass: &'a Pass<'a>, scale: Scale) -> Self {
        Self { pass, engine: Engine::new(scale) }
    }

    /// Does the pass on `batch`, and counts what it meets.
    pub fn examine(&mut self, batch: &mut Batch, stop: &Stop) -> Result<SurveySummary, Stopped> {
        let Batch { entries, solutions, findings, problems, watch, .. } = batch;
        let mut counts = SurveySummary { grids: entries.len() as u64, ..Default::default() };
        let Some(limit) = self.pass.limit else { return Ok(counts) };
        problems.extend(self.note_on_empty_columns(entries));
        *solutions = self.engine.solve_watched(entries, limit, stop, |next| watch.begin(next))?;
        findings.resize(entries.len(), Finding::default());

        for ((entry, solutions), finding) in entries.iter().zip(&*solutions).zip(&mut *findings) {
            let puzzle = match &solutions.puzzle {
                Ok(puzzle) => puzzle,
                Err(flaw) => {
                    problems.extend(self.refuse(entry, *flaw, &mut counts));
                    continue;
                }
            };
            counts.proven += 1;
            if entry.has_rules_in_prose() && entry.has_wrong_solution(puzzle) {
                let message =
                    format!("the puzzle has another solution than its file gives; {PROSE}");
                problems.push(Problem::new(&entry.place, ProblemKind::WrongSolution, message));
            }
            if let Some(request) = &self.pass.grading
                && !self.pass.ungraded.is_some_and(|spares| spares(entry, puzzle))
            {
                watch.begin_one(entry);
                finding.grade = self.engine.grade(puzzle, request, stop)?;
                counts.too_hard += u64::from(finding.grade.is_none());
            }
        }

        if self.pass.backtracks {
            watch.begin(entries);
            let puzzles = solutions.iter().filter_map(|it| it.puzzle.as_ref().ok());
            let counts = self.engine.backtracks(puzzles, stop)?;
            let proven = solutions.iter().zip(findings).filter(|(it, _)| it.puzzle.is_ok());
            for ((_, finding), count) in proven.zip(counts) {
                finding.backtracks = count;
            }
        }
        Ok(counts)
    }

    /// The note that some columns stay empty, at the first entry of the run for which they do.
    fn note_on_empty_columns(&self, entries: &[Entry]) -> Option<Problem> {
        if !self.pass.owes_note.load(Ordering::Relaxed) {
            return None;
        }
        let entry = entries.iter().find(|entry| !entry.grid.kind().fills(Column::Canonical))?;
        let is_first = self.pass.owes_note.swap(false, Ordering::Relaxed);
        is_first.then(|| Problem::new(&entry.place, ProblemKind::Note, CLASSIC_ONLY))
    }

    fn refuse(&self, entry: &Entry, flaw: Flaw, counts: &mut SurveySummary) -> Option<Problem> {
        let (kind, count) = match flaw {
            Flaw::NoSolution => (ProblemKind::NoSolution, &mut counts.no_solution),
            Flaw::ManySolutions => (ProblemKind::ManySolutions, &mut counts.many_solutions),
        };
        *count += 1;
        if entry.has_rules_in_prose() {
            return Some(Problem::new(&entry.place, kind, format!("the puzzle {flaw}; {PROSE}")));
        }
        self.pass.refusal.map(|words| Problem::new(&entry.place, kind, words(entry, flaw)))
    }
}
