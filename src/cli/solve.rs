//! `gridmill solve`.

use gridmill::jobs::Solve;
use gridmill::{Column, Stop};
use indicatif::HumanCount;

use super::{Grading, Outcome, RowArgs};

const EXAMPLES: &str = "\
The columns are id, puzzle, solutions and solution unless others are chosen, and then the other
columns of a table. The solution is filled in when there is exactly one. None or many is an answer
too, so the exit code is still 0.

Examples:
  gridmill solve puzzles.txt
  gridmill solve week.xlsx -o solved.csv
  gridmill solve --format grid < puzzle.txt
  gridmill solve --limit 1000 --columns id,solutions drafts.txt
  gridmill solve --list --limit 100 draft.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop counting a puzzle's solutions at N. The count always goes on to 2, so 1 means exactly one
    #[arg(long, value_name = "N", default_value_t = 2, help_heading = "Solving")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// Write a row for each solution, up to --limit
    #[arg(long, help_heading = "Solving")]
    list: bool,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: Grading,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (survey, output, row_format) = args.rows.resolve(&args.grading)?;
    let job = Solve::builder(survey, output)
        .row_format(row_format)
        .limit(args.limit)
        .list(args.list)
        .build()?;
    args.rows.output.note_bare_lines(Column::Solution);
    let mut screen = args.rows.output.screen("solving");
    let met = job.run(stop, |event| screen.show(event))?;

    let flaws = [(met.no_solution, "no solution"), (met.many_solutions, "more than one solution")];
    let is_solved = met.proven + met.no_solution + met.many_solutions == met.grids;
    let flaws = flaws.into_iter().filter(|&(count, _)| count > 0);
    let flaws = flaws.map(|(count, what)| format!("; {} with {what}", HumanCount(count)));
    screen.finish(if is_solved { "solved" } else { "read" }, met.grids, String::from_iter(flaws));
    Ok(Outcome::after(met.bad_records))
}
