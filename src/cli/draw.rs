//! `gridmill draw`.

use std::path::PathBuf;

use gridmill::Stop;
use gridmill::jobs::{BookError, JobError, Output};
use gridmill::options::DrawOptions;

use super::{Outcome, PrintArgs, Screen};

const EXAMPLES: &str = "\
Examples:
  gridmill draw vol1.csv -o pictures
  gridmill draw year.csv --format png --size 90mm --from-date 2027-01-04 -o daily
  gridmill draw vol1.csv --font House.otf --bold-font House-Bold.otf -o pictures
  gridmill generate -n 7 --level medium | gridmill draw --outlines -o week";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = "Output")]
pub struct Args {
    /// The folder for puzzle-ID.svg, solution-ID.svg and index.csv. It is made if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    options: DrawOptions,

    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let folder =
        Output::to(&args.output).overwrite(args.force).protect(&args.print.grading.levels_file);
    let job = args.options.job(args.print.survey()?, args.print.regrade, folder)?;
    let mut screen = Screen::new("checking", args.print.run.quiet).then("drawing");
    let done = job.run(stop, |event| screen.show(event)).map_err(with_way_out)?;
    screen.finish("drew", done.drawn, format_args!(" into {}", args.output.display()));
    Ok(Outcome::after(done.bad_records))
}

/// Adds the options that would lift a refusal.
fn with_way_out(error: JobError) -> anyhow::Error {
    let JobError::Book(refusal) = &error else { return error.into() };
    let way_out = match refusal {
        BookError::TooSmall { enough, .. } => format!("use --size {enough} or more"),
        BookError::WrongWeekday { first_day: Some(day), .. } => {
            format!("start with --from-date {day}")
        }
        BookError::WrongWeekday { .. } => {
            "give each day one row, in the order of the days, or use \
            other levels with --regrade --level-set standard"
                .to_owned()
        }
        BookError::TooLong(_) => "shorten it, or use a larger --size".to_owned(),
        BookError::Glyph(_) => "name a font that has it with --font".to_owned(),
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}; {way_out}")
}
