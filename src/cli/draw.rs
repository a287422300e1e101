//! `gridmill draw`.

use std::path::PathBuf;

use gridmill::Stop;
use gridmill::jobs::{BookError, Date, Draw, JobError, Length, Output, PictureFormat, Symbols};
use gridmill::options::{FontFiles, Wording};

use super::{Outcome, PrintArgs, Screen, values};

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

    /// The kind of the pictures
    #[arg(long, default_value_t, value_parser = values::one_of(PictureFormat::ALL, PictureFormat::name))]
    format: PictureFormat,

    /// The width of each picture, such as 90mm or 3.5in. All its type stays at least 7 pt
    /// [default: 128mm, and more for large grids]
    #[arg(long, value_name = "WIDTH")]
    size: Option<Length>,

    /// The pixels to an inch of a PNG
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(36..=2400))]
    dpi: u32,

    /// Give the puzzles a day each from this one on, and name and caption the pictures by it. Each has the
    /// answer of the day before. A bad row leaves its day empty
    #[arg(long, value_name = "YYYY-MM-DD")]
    from_date: Option<Date>,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,

    /// Draw digits as outlines, which look the same everywhere, instead of text. --font implies it
    #[arg(long)]
    outlines: bool,

    /// Number the pictures by the rows' order from 1, instead of by their ids
    #[arg(long)]
    renumber: bool,

    /// What the cells show, as in a book
    #[arg(long, value_name = "S", default_value_t, value_parser = values::one_of(Symbols::ALL, Symbols::name))]
    symbols: Symbols,

    #[command(flatten)]
    font: FontFiles,

    #[command(flatten)]
    wording: Wording,

    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let font = args.font.open()?;
    let inputs = args.print.grading.levels_file.iter().chain(&args.wording.labels);
    let folder = Output::to(&args.output).overwrite(args.force).protect(inputs);
    let job = Draw::builder(args.print.survey()?, folder)
        .font(font)
        .symbols(args.symbols)
        .outlines(args.outlines);
    let job = job
        .format(args.format)
        .maybe_size(args.size)
        .dpi(args.dpi)
        .maybe_from_date(args.from_date)
        .maybe_labels(args.wording.labels()?);
    let job = job.renumber(args.renumber).regrade(args.print.regrade).build()?;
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
