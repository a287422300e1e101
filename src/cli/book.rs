//! `gridmill book`.

use std::path::PathBuf;

use gridmill::Stop;
use gridmill::jobs::{BookError, GridRole, JobError};
use gridmill::options::{BookOptions, Recipe};

use super::{Outcome, PrintArgs, SHOWN, Screen, counted, output, recipe};

const EXAMPLES: &str = "\
Examples:
  gridmill book vol1.csv --title \"Morning Sudoku\" --trim 6x9 --per-page 2 -o vol1.pdf
  gridmill book vol1.csv --sort ramp --lang es --cover cover.pdf --colour teal -o vol1.pdf
  gridmill book --recipe vol2.toml --index vol2-index.csv
  gridmill book vol1.csv --trim 8.5x11 --large-print -o large.pdf
  gridmill generate -n 60 --level medium | gridmill book --trim a4 --per-page 6 -o home.pdf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the PDF to FILE instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Overwrite the output file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,

    /// A TOML file whose keys are these options, with output and puzzles. Each [[section]] in it has its own
    /// puzzles. Its paths start from its folder, and options that you type win
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    recipe: Option<PathBuf>,

    #[command(flatten)]
    book: BookOptions,

    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(mut args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    if let Some(path) = args.recipe.clone() {
        let recipe = Recipe::open(&path)?;
        args = recipe::complete(&recipe, &path)?;
        args.book.files.sections = recipe.sections;
    }
    let has_sections = !args.book.files.sections.is_empty();
    let survey =
        if has_sections { args.print.survey_of_named_files()? } else { args.print.survey()? };
    let large_print = args.book.design.large_print;
    let output = |cover: Option<PathBuf>| {
        let path = cover.as_deref().or(args.output.as_deref());
        output(path, args.force).protect(&args.print.grading.levels_file).protect(&args.recipe)
    };
    let job = args.book.job(survey, args.print.regrade, output);
    let mut screen = Screen::new("checking", args.print.run.quiet).then("laying out the pages");
    let book = job.and_then(|job| job.run(stop, |event| screen.show(event)));
    let book = book.map_err(|error| with_way_out(error, large_print))?;

    for (here, there) in book.repeats.iter().take(SHOWN as usize) {
        screen.say(format_args!("warning: {here}: equivalent to the puzzle at {there}"));
    }
    if !book.repeats.is_empty() {
        let repeats = counted(book.repeats.len() as u64, "repeat");
        screen.say(format_args!("warning: the book has {repeats}; take those rows out, or use `gridmill dedupe`, which drops every disguise"));
    }
    book.warnings.iter().for_each(|warning| screen.say(format_args!("warning: {warning}")));
    screen.finish("laid out", book.puzzles, format_args!(" on {}", counted(book.pages, "page")));
    Ok(Outcome::after(book.bad_records))
}

/// Adds the options that would lift a refusal.
fn with_way_out(error: JobError, large_print: bool) -> anyhow::Error {
    let JobError::Book(refusal) = &error else { return error.into() };
    let larger = if large_print { ", or leave out --large-print" } else { "" };
    let larger = format!("a larger --trim{larger}");
    let way_out = match refusal {
        BookError::TooDense { role, most: Some(most), .. } => {
            let option = if *role == GridRole::Puzzle { "per-page" } else { "answers-per-page" };
            format!("use --{option} {most} or {larger}")
        }
        BookError::TooDense { .. } | BookError::StepTooSmall { .. } => format!("use {larger}"),
        BookError::Trim { nearest, .. } => format!("the nearest is --trim {nearest}"),
        BookError::TooLong(_) => format!("shorten it, put fewer grids on a page, or use {larger}"),
        BookError::Glyph(_) => "name a font that has it with --font".to_owned(),
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}; {way_out}")
}
