//! Reading puzzles for `book` and `draw`: each is proven afresh, and graded if its row is not.

use std::path::PathBuf;

use gridmill::internal::grade::{Levels, Rater, Rating, Request, Scale};
use gridmill::internal::print::Labelled;
use gridmill::internal::read::{Claims, Entry, Keep, Place};
use gridmill::internal::record::Id;
use gridmill::internal::solve::Solver;
use gridmill::{Puzzle, Stop, Stopped};

use crate::cli::grading::GradingArgs;
use crate::cli::input::{Batch, Input, InputArgs, Problems, Report};
use crate::cli::output::RunArgs;
use crate::cli::progress::Progress;

/// Enough to fill the solver's lanes, and few enough that slow grading spreads over the workers.
const BATCH: usize = 64;

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    grading: GradingArgs,

    /// Grade every puzzle, whatever level and rating its row gives
    #[arg(long)]
    regrade: bool,

    #[command(flatten)]
    pub run: RunArgs,
}

/// A puzzle that is fit to print, and where it came from.
pub struct Proof {
    pub id: Id,
    pub place: Place,
    pub labelled: Labelled,
}

/// Open input, with the rules for grading it.
pub struct Source<'a> {
    args: &'a SourceArgs,
    input: Input,
    scale: Scale,
    pub levels: Levels,
}

impl SourceArgs {
    pub fn open(&self, stop: &Stop) -> anyhow::Result<Source<'_>> {
        let (scale, levels) = self.grading.resolve()?;
        Ok(Source { args: self, input: self.input.open(Keep::CLAIMS, stop)?, scale, levels })
    }
}

impl Source<'_> {
    /// Every file that it reads.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.input.paths().iter().chain(&self.args.grading.levels_file).cloned().collect()
    }

    /// The good puzzles, in order. The others go to `report`.
    pub fn read(
        self,
        report: &mut Report,
        progress: &Progress,
        stop: &Stop,
    ) -> anyhow::Result<Vec<Proof>> {
        let Self { args, input, scale, levels } = self;
        let worker = || {
            let mut checker = Checker {
                args,
                levels: &levels,
                solver: Solver::new(),
                rater: Rater::new(scale),
                stop,
            };
            move |batch: Batch| {
                progress.set_total(batch.expected);
                checker.check(batch)
            }
        };
        let mut all = Vec::new();
        args.run.pipeline()?.run(stop, input.batches(BATCH), worker, |(proofs, problems)| {
            progress.advance(proofs.len() as u64);
            all.extend(proofs);
            report.take(problems);
            anyhow::Ok(())
        })?;
        if stop.is_raised() { Err(Stopped.into()) } else { Ok(all) }
    }
}

/// One worker's tools.
struct Checker<'a> {
    args: &'a SourceArgs,
    levels: &'a Levels,
    solver: Solver,
    rater: Rater,
    stop: &'a Stop,
}

impl Checker<'_> {
    fn check(&mut self, batch: Batch) -> Result<(Vec<Proof>, Problems), Stopped> {
        let Batch { entries, mut problems, .. } = batch;
        let grids = Vec::from_iter(entries.iter().map(|entry| entry.grid));
        let answers = self.solver.solve_all(&grids, 2, self.stop)?;
        let mut proofs = Vec::new();
        for (entry, answer) in entries.into_iter().zip(answers) {
            let labelled = match answer.puzzle() {
                Err(flaw) => Err(format!("{flaw}; check its clues against the original")),
                Ok(_) if entry.grid.clue_count() == 81 => Err("has no cell left to fill".into()),
                Ok(puzzle) => self.label(puzzle, &entry, &mut problems)?.ok_or_else(|| {
                    "belongs to none of the levels; widen one in the levels file".to_owned()
                }),
            };
            match labelled {
                Ok(labelled) => proofs.push(Proof { id: entry.id, place: entry.place, labelled }),
                Err(why) => problems.push(&entry.place, format!("left out: the puzzle {why}")),
            }
        }
        Ok((proofs, problems))
    }

    /// The puzzle with its row's level and rating, or with ours where the row's cannot be used.
    fn label(
        &mut self,
        puzzle: Puzzle,
        entry: &Entry,
        problems: &mut Problems,
    ) -> Result<Option<Labelled>, Stopped> {
        let claims = entry.claims();
        let damaged = claims.solution.is_some_and(|claimed| claimed != *puzzle.solution());
        if damaged {
            let message = "the row's solution is wrong, so the true one is used; \
                           check the clues against the original";
            problems.push(&entry.place, message);
        }
        let level = self.claimed_level(claims).filter(|_| !damaged && !self.args.regrade);
        let rating = claims.rating.as_deref().and_then(|text| text.parse::<Rating>().ok());
        if let (Some(level), Some(rating)) = (level, rating) {
            return Ok(Some(Labelled { puzzle, level: level.to_owned(), rating }));
        }

        let mut request = Request::default();
        request.path = self.levels.needs_effort();
        let grade = self.rater.grade_with(&puzzle, &request, self.stop)?;
        let grade = grade.expect("the request sets no bound");
        let ours = || Some(self.levels.level_of(&grade, entry.grid.clue_count())?.name());
        let level = level.or_else(ours);
        Ok(level.map(|level| Labelled { puzzle, level: level.to_owned(), rating: grade.rating }))
    }

    /// The row's level, unless it is a score rather than a name, or the levels file lacks it.
    fn claimed_level<'a>(&self, claims: &'a Claims) -> Option<&'a str> {
        let level = claims.level.as_deref().map(str::trim).filter(|level| !level.is_empty())?;
        let usable = match self.args.grading.levels_file {
            Some(_) => self.levels.named(level).is_ok(),
            None => !(level.contains('.') && level.parse::<f32>().is_ok()),
        };
        usable.then_some(level)
    }
}
