//! `gridmill verify`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::jobs::{ProblemKind, Verify, VerifySummary, WantedSymmetry};
use gridmill::{Stop, Symmetry};
use indicatif::HumanCount;

use super::{Grading, InputArgs, Outcome, RunArgs, Screen, counted, output};

const EXAMPLES: &str = "\
Every puzzle must have exactly one solution, and any solution or clues column must be true. Solutions
are counted with Dancing Links or a SAT solver, which share no code with the solvers that make puzzles.

Examples:
  gridmill verify book.csv
  gridmill verify --minimal --symmetry half-turn book.csv
  gridmill verify --grades --levels-file house.toml book.csv
  gridmill verify replies.jsonl --answer-column reply --verdicts marks.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Check that no clue can be removed
    #[arg(long, help_heading = "Checks")]
    minimal: bool,

    /// Check that no house is empty or full, and that every symbol is given, but none in all its places
    #[arg(long, help_heading = "Checks")]
    balanced: bool,

    /// Check that a variant has another solution without any one of its rules, and that no grid of a samurai
    /// can be solved alone
    #[arg(long, help_heading = "Checks")]
    rules_needed: bool,

    /// Check that the clues have this symmetry
    #[arg(long, value_name = "S", help_heading = "Checks", value_parser = symmetry_parser())]
    symmetry: Option<WantedSymmetry>,

    /// Check the rating and level columns. A file's built-in set of levels is recognised
    #[arg(long, help_heading = "Checks")]
    grades: bool,

    /// Mark the answers in this column, by name or number. They may be spaced, framed or among words
    #[arg(long, value_name = "NAME", help_heading = "Checks")]
    answer_column: Option<String>,

    /// Write id,verdict for every row: ok, or the name of its fault. With - and a pipe for input, each
    /// line is answered at once
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    verdicts: Option<PathBuf>,

    /// Overwrite the file of verdicts if it exists
    #[arg(long, requires = "verdicts", help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    grading: Grading,

    #[command(flatten)]
    run: RunArgs,
}

/// The symmetries, and `any`, which checks what `generate --symmetry random` makes.
fn symmetry_parser() -> impl TypedValueParser<Value = WantedSymmetry> {
    let named = Symmetry::ALL.iter().map(|symmetry| symmetry.name().into());
    let any = clap::builder::PossibleValue::new("any").alias("random");
    PossibleValuesParser::new(named.chain([any])).try_map(|name| name.parse::<WantedSymmetry>())
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let verdicts = args
        .verdicts
        .map(|path| output(Some(&path), args.force).protect(&args.grading.levels_file));
    let screen = Screen::new("verifying", args.run.quiet);
    let mut screen = verdicts.iter().fold(screen, Screen::beside);
    let job = Verify::builder(args.input.survey(&args.grading, &args.run)?);
    let job = job
        .minimal(args.minimal)
        .balanced(args.balanced)
        .rules_needed(args.rules_needed)
        .maybe_symmetry(args.symmetry)
        .grades(args.grades)
        .maybe_answer_column(args.answer_column)
        .maybe_verdicts(verdicts)
        .build()?;
    let found = job.run(stop, |event| screen.show(event))?;

    let lacks_grades = args.grades && found.grids > 0 && found.graded == 0;
    if lacks_grades {
        screen.say("no puzzle has a rating or a level to check; `gridmill rate` adds them");
    }
    screen.finish("checked", found.grids, tally(&found));
    Ok(if lacks_grades { Outcome::Flawed } else { Outcome::after(found.bad_records) })
}

fn tally(found: &VerifySummary) -> String {
    let unread = found.bad_records - found.faulty;
    let mut text = format!(": {} good", HumanCount(found.grids - found.faulty));
    if found.faulty > 0 || unread == 0 {
        text += &format!(", {} bad", HumanCount(found.faulty));
    }
    if unread > 0 {
        text += &format!(", and {} in reading", counted(unread, "fault"));
    }
    for set in &found.level_sets {
        text += &format!("\n  levels checked as those of the set {set}");
    }
    for (kind, &count) in &found.faults {
        let kind = match kind {
            ProblemKind::NoSolution => "with no solution",
            ProblemKind::ManySolutions => "with more than one solution",
            ProblemKind::WrongSolution => "with a wrong solution",
            ProblemKind::WrongAnswer => "with a wrong answer",
            ProblemKind::WrongClueCount => "with a wrong clue count",
            ProblemKind::WrongRating => "with a wrong rating",
            ProblemKind::WrongLevel => "with a wrong level",
            ProblemKind::NotMinimal => "not minimal",
            ProblemKind::NotSymmetric => "not symmetric",
            ProblemKind::NotBalanced => "not balanced",
            ProblemKind::IdleRule => "with a rule that is not needed",
            _ => "with another fault",
        };
        text += &format!("\n  {} {kind}", HumanCount(count));
    }
    text
}
