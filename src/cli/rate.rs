//! `gridmill rate`.

use gridmill::jobs::Rate;
use gridmill::{Column, Rating, Stop};
use indicatif::HumanCount;

use super::{Grading, Outcome, RowArgs};

const EXAMPLES: &str = "\
The columns are those of `generate`, and then the other columns of a table. A puzzle without exactly
one solution keeps its row, with empty grades, and makes the exit code 1. One that is stopped by
--up-to has empty grades too, but is no fault.

Examples:
  gridmill rate puzzles.txt
  gridmill rate week.xlsx -o rated.csv
  gridmill rate --columns id,rating,pearl,diamond,effort,techniques puzzles.txt
  gridmill rate --scale sukaku --up-to 9.0 hardest.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    grading: Grading,

    /// Give up on a puzzle once it is known to rate above R, and leave its grades empty
    #[arg(long, value_name = "R", help_heading = "Grading")]
    up_to: Option<Rating>,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let (survey, output, row_format) = args.rows.resolve(&args.grading)?;
    let job =
        Rate::builder(survey, output).row_format(row_format).maybe_up_to(args.up_to).build()?;
    args.rows.output.note_bare_lines(Column::Rating);
    let mut screen = args.rows.output.screen("rating");
    let met = job.run(stop, |event| screen.show(event))?;

    let above = args.up_to.filter(|_| met.too_hard > 0);
    let rest = above.map(|rating| format!("; {} above {rating}", HumanCount(met.too_hard)));
    screen.finish("rated", met.grids, rest.unwrap_or_default());
    Ok(Outcome::after(met.bad_records))
}
