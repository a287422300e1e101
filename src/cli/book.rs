//! `gridmill book`.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use gridmill::internal::canon;
use gridmill::internal::print::{Book, BookError, Design, Role, Titles, Trim, sections};
use gridmill::{Stop, Stopped};

use super::Outcome;
use super::input::Report;
use super::output::Guard;
use super::printing::{FontArgs, Proof, SourceArgs};
use super::progress::{Progress, counted, say_above};

/// How many equivalent puzzles are named before the rest are only counted.
const NAMED_REPEATS: usize = 20;

const EXAMPLES: &str = "\
Examples:
  gridmill book vol1.csv --title \"Morning Sudoku\" --trim 6x9 --per-page 2 -o vol1.pdf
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

    #[command(flatten)]
    design: DesignArgs,

    #[command(flatten)]
    fonts: FontArgs,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(clap::Args)]
struct DesignArgs {
    /// The title, in any script that the font covers
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", help_heading = "Words")]
    title: String,

    /// The line below the title [default: the number of puzzles]
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    subtitle: Option<String>,

    /// The name at the foot of the title page
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    author: Option<String>,

    /// The notice on the back of the title page
    #[arg(long, value_name = "TEXT", help_heading = "Words")]
    copyright: Option<String>,

    /// The page size: 5x8, 6x9, 7x10, 8x10, 8.5x11, a4, a5, letter, or any WxH in inches or, like
    /// 148x210mm, in millimetres
    #[arg(long, value_name = "SIZE", default_value = "6x9", help_heading = "Pages")]
    trim: Trim,

    /// Puzzles on a page [default: 2; from 8 inches wide, 4; in large print, 1]
    #[arg(long, value_name = "N", help_heading = "Pages", value_parser = puzzle_counts())]
    per_page: Option<NonZeroUsize>,

    /// Clues of at least 18 pt, all other type of at least 16 pt, and heavier lines
    #[arg(long, help_heading = "Pages")]
    large_print: bool,

    /// Answers on a page [default: as many as read well, up to 12]
    #[arg(long, value_name = "N", help_heading = "Pages", value_parser = answer_counts())]
    answers_per_page: Option<NonZeroUsize>,

    /// Leave the answers out
    #[arg(long, help_heading = "Pages", conflicts_with = "answers_per_page")]
    no_answers: bool,
}

fn puzzle_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse())
}

fn answer_counts() -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=100).try_map(NonZeroUsize::try_from)
}

impl From<DesignArgs> for Design {
    fn from(args: DesignArgs) -> Self {
        let DesignArgs { title, subtitle, author, copyright, .. } = args;
        Self {
            titles: Titles { title, subtitle, author, copyright },
            trim: args.trim,
            large_print: args.large_print,
            puzzles_per_page: args.per_page,
            answers: !args.no_answers,
            answers_per_page: args.answers_per_page,
        }
    }
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    ensure!(
        path.is_some() || !io::stdout().is_terminal(),
        "a PDF is not text; name a file with -o"
    );
    let font_files = args.fonts.read()?;
    let fonts = font_files.parse()?;
    let source = args.source.open(stop)?;
    let inputs = Vec::from_iter(source.paths().into_iter().chain(args.fonts.paths().cloned()));
    let guard = Guard::new(args.force, &inputs);
    path.map_or_else(|| guard.check_stdout(), |path| guard.check(path))?;

    let (mut report, levels) = (Report::new().quiet(args.source.run.quiet), source.levels.clone());
    let progress = Progress::new("checking", None, args.source.run.quiet);
    let proofs = source.read(&mut report, &progress, stop)?;
    let outcome = report.finish()?;
    warn_of_repeats(&proofs);

    progress.set_message("laying out the pages");
    let design = Design::from(args.design);
    let sections = sections(proofs.iter().map(|proof| &proof.labelled), &levels);
    let refuse = |error| with_way_out(error, &design);
    let book = Book::new(&design, &fonts, &sections).map_err(refuse)?;
    let pdf = book.pdf(stop).map_err(refuse)?.ok_or(Stopped)?;
    for warning in book.warnings() {
        say_above(format_args!("warning: {warning}"));
    }

    match path {
        Some(path) => (guard.create(path)?.write_all(&pdf))
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => (io::stdout().write_all(&pdf).and_then(|()| io::stdout().flush()))
            .context("cannot write stdout")?,
    }
    let pages = counted(book.page_count() as u64, "page");
    progress.finish("laid out", proofs.len() as u64, format_args!(" on {pages}"));
    Ok(outcome)
}

/// Names the puzzles that are disguises of earlier ones. They are still printed.
fn warn_of_repeats(proofs: &[Proof]) {
    let mut firsts = HashMap::new();
    let mut repeats = 0;
    for (index, proof) in proofs.iter().enumerate() {
        let first = *firsts.entry(canon::key(&proof.labelled.puzzle)).or_insert(index);
        if first != index {
            repeats += 1;
            if repeats <= NAMED_REPEATS {
                let (here, there) = (&proof.place, &proofs[first].place);
                say_above(format_args!("warning: {here}: equivalent to the puzzle at {there}"));
            }
        }
    }
    if repeats > 0 {
        let repeats = counted(repeats as u64, "repeat");
        say_above(format_args!("warning: the book has {repeats}; `gridmill dedupe` drops them"));
    }
}

/// Adds the options that would lift a refusal.
fn with_way_out(error: BookError, design: &Design) -> anyhow::Error {
    let larger = match design.large_print {
        true => "a larger --trim, or leave out --large-print",
        false => "a larger --trim",
    };
    let way_out = match error {
        BookError::TooDense { role: Role::Puzzle, most: Some(most), .. } => {
            format!("use --per-page {most} or {larger}")
        }
        BookError::TooDense { role: Role::Answer, most: Some(most), .. } => {
            format!("use --answers-per-page {most} or {larger}")
        }
        BookError::TooDense { most: None, .. } => format!("use {larger}"),
        BookError::TooLong(_) => format!("shorten it, put fewer grids on a page, or use {larger}"),
        BookError::Glyph(_) => "name a font that has it with --font".to_owned(),
        BookError::Empty | BookError::Pdf(_) => return error.into(),
    };
    anyhow!("{error}; {way_out}")
}
