//! The command line: it parses, runs one job of the library, shows its progress and words its errors.

mod book;
mod command_line;
mod dataset;
mod dedupe;
mod draw;
mod explain;
mod generate;
mod hunt;
mod manual;
mod options;
mod order;
mod rate;
mod recipe;
mod screen;
mod signal;
mod solve;
mod stats;
mod values;
mod verify;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser};
use gridmill::Simd;
use gridmill::jobs::JobError;
use gridmill::options::Grading;
use options::{InputArgs, OutputArgs, PrintArgs, RowArgs, RunArgs, output};
use screen::{SHOWN, Screen};
use words::{counted, duration, rate};

/// How a command ended that could run. One that could not returns an error, and exits with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// All done: exit code 0.
    Done,
    /// Some puzzle was bad or the order fell short, and everything good was written: exit code 1.
    Flawed,
}

impl Outcome {
    fn after(bad_records: u64) -> Self {
        if bad_records == 0 { Self::Done } else { Self::Flawed }
    }
}

const EXAMPLES: &str = "\
Exit codes:
  0    All done
  1    Some puzzle was bad or the order fell short; everything good was written
  2    It could not run: bad arguments, an impossible order, an unreadable file, a failed write
  130  Interrupted; the output ends on a whole row, and a file that it was to replace stays

Examples:
  gridmill generate -n 100 --level easy,hard --symmetry half-turn -o vol1.csv
  gridmill book vol1.csv --title \"Morning Sudoku\" -o vol1.pdf
  gridmill rate puzzles.txt";

/// A Sudoku factory: makes, solves, grades and prints puzzles by the million
#[derive(Parser)]
#[command(
    name = "gridmill",
    version,
    disable_version_flag = true,
    arg_required_else_help = true,
    max_term_width = 100,
    after_help = EXAMPLES
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Force a vector path [default: the best that the CPU has]
    #[arg(long, global = true, value_name = "PATH", value_parser = values::one_of(Simd::ALL, Simd::name), help_heading = "CPU")]
    simd: Option<Simd>,

    /// Print the version and the vector path in use
    #[arg(short = 'V', long)]
    version: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make puzzles to order
    Generate(generate::Args),
    /// Solve puzzles and count their solutions
    Solve(solve::Args),
    /// Grade your own puzzles
    Rate(rate::Args),
    /// Show the solving path, step by step
    Explain(explain::Args),
    /// Check a file with an independent solver
    Verify(verify::Args),
    /// Drop puzzles that are equivalent to earlier ones
    Dedupe(dedupe::Args),
    /// Show histograms of clues, levels, ratings and techniques
    Stats(stats::Args),
    /// Search for the rarest puzzles, in volume
    Hunt(hunt::Args),
    /// Write train, validation and test files
    Dataset(dataset::Args),
    /// Lay out a print-ready PDF
    Book(book::Args),
    /// Draw a picture of each puzzle and each solution
    Draw(draw::Args),
    /// Print a script that completes gridmill's options in your shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, or write one for each command
    Man(manual::ManArgs),
}

/// Writes a line to stderr. A closed stderr is no reason to fail, so errors are dropped.
pub fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn main() -> ExitCode {
    // Some formats' crates panic on a damaged file or a full disk. Those become ordinary errors.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !gridmill::catches_panics() {
            print_panic(panic);
        }
    }));
    let code = match run(Cli::parse()) {
        Err(error) if is_broken_pipe(&error) => 0,
        Err(error) if !matches!(error.downcast_ref(), Some(JobError::Stopped(_))) => {
            say(format_args!("error: {}", words::error(&error)));
            2
        }
        _ if signal::interrupted() => 130,
        Ok(Outcome::Done) => 0,
        Ok(Outcome::Flawed) | Err(_) => 1,
    };
    ExitCode::from(code)
}

fn run(cli: Cli) -> anyhow::Result<Outcome> {
    cli.simd.map_or(Ok(()), Simd::force)?;
    if cli.version {
        writeln!(io::stdout(), "gridmill {} ({})", env!("CARGO_PKG_VERSION"), Simd::current())?;
        return Ok(Outcome::Done);
    }
    let command = cli.command.context("name a command; `gridmill --help` lists them")?;
    let stop = signal::install().context("cannot listen for Ctrl-C")?;
    match command {
        Command::Generate(args) => generate::run(args, stop),
        Command::Solve(args) => solve::run(args, stop),
        Command::Rate(args) => rate::run(args, stop),
        Command::Explain(args) => explain::run(args, stop),
        Command::Verify(args) => verify::run(args, stop),
        Command::Dedupe(args) => dedupe::run(args, stop),
        Command::Stats(args) => stats::run(args, stop),
        Command::Hunt(args) => hunt::run(args, stop),
        Command::Dataset(args) => dataset::run(args, stop),
        Command::Book(args) => book::run(args, stop),
        Command::Draw(args) => draw::run(args, stop),
        Command::Completions(args) => manual::completions(args, Cli::command()),
        Command::Man(args) => manual::man(args, Cli::command()),
    }
}

/// Whether the reader of our output went away, which is a quiet success.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_shows_examples_that_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().expect("examples").to_string();
            let lines = help.split_once("Examples:\n").expect("examples").1;
            let piped = lines.split(['\n', '|']).map(str::trim);
            let examples = Vec::from_iter(piped.filter(|it| it.starts_with("gridmill ")));
            assert!(!examples.is_empty(), "{}", command.get_name());
            for example in examples {
                let words = example.replace("\"Morning Sudoku\"", "Title");
                let words = words.split(' ').take_while(|word| !["<", ">"].contains(word));
                assert_eq!(Cli::try_parse_from(words).err().map(|it| it.to_string()), None);
            }
        }
    }
}
