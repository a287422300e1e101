//! One worker's engines. Classic puzzles go through theirs together, and the others one by one.

use std::sync::atomic::Ordering;

use itertools::Either;

use super::{Batch, PROSE, Pass, SurveySummary};
use crate::engines::classic::backtracks::backtracks;
use crate::engines::classic::grade::Rater;
use crate::engines::classic::solve::Solver;
use crate::engines::general::VariantEngine;
use crate::files::read::Entry;
use crate::jobs::{Problem, ProblemKind};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{AnyPuzzle, Flaw, Grade, Grid, Request, Scale};

const CLASSIC_ONLY: &str =
    "canonical and backtracks are for classic puzzles only, and stay empty for any other kind";

pub(super) struct Examiner<'a> {
    pass: &'a Pass<'a>,
    solver: Solver,
    rater: Option<(Rater, Request)>,
    variants: VariantEngine,
    grids: Vec<Grid>,
}

impl<'a> Examiner<'a> {
    pub fn new(pass: &'a Pass<'a>, scale: Scale) -> Self {
        let rater = pass.grading.map(|request| (Rater::new(scale), request));
        Self {
            pass,
            solver: Solver::new(),
            rater,
            variants: VariantEngine::default(),
            grids: Vec::new(),
        }
    }

    /// Does the pass on `batch`, and counts what it meets.
    pub fn examine(&mut self, batch: &mut Batch, stop: &Stop) -> Result<SurveySummary, Stopped> {
        let mut counts = SurveySummary { grids: batch.entries.len() as u64, ..Default::default() };
        let Some(limit) = self.pass.limit else { return Ok(counts) };
        self.solve(batch, limit, stop)?;
        let (mut answers, mut variant_answers) =
            (batch.answers.iter(), batch.variant_answers.iter());
        for entry in &batch.entries {
            let found = match entry.variant() {
                None => answers.next().map(|it| it.as_puzzle().map(Either::Left)),
                Some(_) => variant_answers
                    .next()
                    .map(|it| it.puzzle.as_ref().map(Either::Right).map_err(|&it| it)),
            };
            let (is_graded, mut grade) = (self.rater.is_some(), None);
            let found = found.expect("every entry was solved");
            if let Ok(puzzle) = found
                && entry.has_rules_in_prose()
                && entry.has_wrong_solution(&puzzle.either(|&it| it.into(), |it| it.clone().into()))
            {
                let message =
                    format!("the puzzle has another solution than its file gives; {PROSE}");
                batch.problems.push(Problem::new(
                    &entry.place,
                    ProblemKind::WrongSolution,
                    message,
                ));
            }
            match found {
                Ok(puzzle) if is_graded => {
                    batch.watch.begin_one(entry);
                    let puzzle = puzzle.either(|&it| it.into(), |it| it.clone().into());
                    grade = self.grade(entry, &puzzle, &mut counts, stop)?;
                }
                Ok(_) => {}
                Err(flaw) => batch.problems.extend(self.refuse(entry, flaw, &mut counts)),
            }
            batch.grades.extend(is_graded.then_some(grade));
        }
        counts.proven = counts.grids - counts.no_solution - counts.many_solutions;
        if self.pass.backtracks {
            let puzzles = batch.answers.iter().filter_map(|answer| answer.as_puzzle().ok());
            batch.backtracks = backtracks(self.solver.engine(), stop, puzzles)?;
        }
        Ok(counts)
    }

    fn solve(&mut self, batch: &mut Batch, limit: u64, stop: &Stop) -> Result<(), Stopped> {
        self.grids.clear();
        for entry in &batch.entries {
            let Some(grid) = entry.variant() else {
                self.grids.push(entry.grid);
                continue;
            };
            batch.watch.begin_one(entry);
            batch.variant_answers.push(self.variants.solve(grid, limit, stop)?);
            if self.pass.owes_note.swap(false, Ordering::Relaxed) {
                batch.problems.push(Problem::new(&entry.place, ProblemKind::Note, CLASSIC_ONLY));
            }
        }
        batch.watch.begin(&batch.entries);
        batch.answers = self.solver.solve_all(&self.grids, limit, stop)?;
        Ok(())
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

    fn grade(
        &mut self,
        entry: &Entry,
        puzzle: &AnyPuzzle,
        counts: &mut SurveySummary,
        stop: &Stop,
    ) -> Result<Option<Grade>, Stopped> {
        let is_spared = self.pass.ungraded.is_some_and(|spares| spares(entry, puzzle));
        let Some((rater, request)) = self.rater.as_mut().filter(|_| !is_spared) else {
            return Ok(None);
        };
        let grade = match puzzle {
            AnyPuzzle::Classic(puzzle) => rater.grade_with(puzzle, request, stop)?,
            AnyPuzzle::Variant(puzzle) => self.variants.grade(puzzle, request, stop)?,
        };
        counts.too_hard += u64::from(grade.is_none());
        Ok(grade)
    }
}
