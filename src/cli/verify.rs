//! `gridmill verify`.

use std::collections::BTreeMap;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::internal::collection::{Checks, Fault, Verifier, WantedSymmetry};
use gridmill::internal::read::Keep;
use gridmill::{Stop, Stopped, Symmetry};
use indicatif::HumanCount;

use super::grading::GradingArgs;
use super::input::{Batch, InputArgs, Report};
use super::output::RunArgs;
use super::progress::{Progress, counted};
use super::{Outcome, say};

const BATCH: usize = 128;

const EXAMPLES: &str = "\
Every puzzle must have exactly one solution, and any solution or clues column must be true. Solutions
are counted with Dancing Links, which shares no code with the solver that makes puzzles.

Examples:
  gridmill verify book.csv
  gridmill verify --minimal --symmetry half-turn book.csv
  gridmill verify --grades --levels-file house.toml book.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Check that no clue can be removed
    #[arg(long, help_heading = "Checks")]
    minimal: bool,

    /// Check that the clues have this symmetry
    #[arg(long, value_name = "S", help_heading = "Checks", value_parser = symmetry_parser())]
    symmetry: Option<WantedSymmetry>,

    /// Check the rating and level columns
    #[arg(long, help_heading = "Checks")]
    grades: bool,

    #[command(flatten)]
    grading: GradingArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// The symmetries, and `any`, which checks what `generate --symmetry random` makes.
fn symmetry_parser() -> impl TypedValueParser<Value = WantedSymmetry> {
    let named = Symmetry::ALL.iter().map(|symmetry| symmetry.name().into());
    let any = clap::builder::PossibleValue::new("any").alias("random");
    PossibleValuesParser::new(named.chain([any])).map(|name| {
        let symmetry = Symmetry::ALL.iter().find(|symmetry| symmetry.name() == name);
        symmetry.map_or(WantedSymmetry::Any, |&symmetry| WantedSymmetry::This(symmetry))
    })
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let grading = args.grading.resolve()?;
    let grades = args.grades.then_some(grading);
    let checks = Checks { minimal: args.minimal, symmetry: args.symmetry, grades };
    let input = args.input.open(Keep::CLAIMS, stop)?;

    let progress = Progress::new("verifying", None, args.run.quiet);
    let (mut report, mut tally) = (Report::new().quiet(args.run.quiet), Tally::default());
    let worker = || {
        let mut verifier = Verifier::new(&checks);
        move |batch| check(&mut verifier, batch, stop)
    };
    args.run.pipeline()?.run(stop, input.batches(BATCH), worker, |(batch, faults)| {
        progress.set_total(batch.expected);
        progress.advance(batch.entries.len() as u64);
        tally.add(&batch, &faults);
        report.take(batch.problems);
        anyhow::Ok(())
    })?;

    let unread = report.count() - tally.faulty;
    let mut outcome = report.finish()?;
    if args.grades && tally.puzzles > 0 && tally.graded == 0 {
        say("no puzzle has a rating or a level to check; `gridmill rate` adds them");
        outcome = Outcome::Flawed;
    }
    progress.finish("checked", tally.puzzles, tally.summary(unread));
    Ok(outcome)
}

/// The batch with its faults among its problems, and the faults of each puzzle that has any.
fn check(
    verifier: &mut Verifier<'_>,
    mut batch: Batch,
    stop: &Stop,
) -> Result<(Batch, Vec<Vec<Fault>>), Stopped> {
    let mut faulty = Vec::new();
    for entry in &batch.entries {
        let faults = verifier.faults(&entry.grid, entry.claims(), stop)?;
        if !faults.is_empty() {
            let messages = Vec::from_iter(faults.iter().map(Fault::to_string));
            batch.problems.push(&entry.place, messages.join("\n  also, "));
            faulty.push(faults);
        }
    }
    Ok((batch, faulty))
}

#[derive(Default)]
struct Tally {
    puzzles: u64,
    /// The puzzles that claim a rating or a level.
    graded: u64,
    faulty: u64,
    by_kind: BTreeMap<&'static str, u64>,
}

impl Tally {
    fn add(&mut self, batch: &Batch, faulty: &[Vec<Fault>]) {
        let claims = batch.entries.iter().map(|entry| entry.claims());
        self.graded += claims.filter(|it| it.rating.is_some() || it.level.is_some()).count() as u64;
        self.puzzles += batch.entries.len() as u64;
        self.faulty += faulty.len() as u64;
        for fault in faulty.iter().flatten() {
            *self.by_kind.entry(fault.kind()).or_default() += 1;
        }
    }

    /// `unread` is how many faults the reader found.
    fn summary(&self, unread: u64) -> String {
        let mut text = format!(": {} good", HumanCount(self.puzzles - self.faulty));
        if self.faulty > 0 || unread == 0 {
            text += &format!(", {} bad", HumanCount(self.faulty));
        }
        if unread > 0 {
            text += &format!(", and {} in reading", counted(unread, "fault"));
        }
        for (kind, &count) in &self.by_kind {
            text += &format!("\n  {} {kind}", HumanCount(count));
        }
        text
    }
}
