//! `gridmill explain`.

use std::path::PathBuf;

use gridmill::jobs::{Explain, ExplainFormat, StepRows};
use gridmill::{Format, Rating, Stop};

use super::{Grading, InputArgs, Outcome, RunArgs, Screen, output};

const EXAMPLES: &str = "\
r4c7 is the cell in row 4 and column 7. In a chain, r4c7=5 says that it holds 5, and r4c7<>5 that it
does not. A puzzle without exactly one solution is reported, and makes the exit code 1.

Examples:
  gridmill explain puzzle.txt
  gridmill generate -n 1 --level hard | gridmill explain
  gridmill explain --scale sukaku --up-to 6.0 puzzle.txt
  gridmill explain puzzles.csv --hardest -o steps.pdf
  gridmill explain puzzles.csv -o steps.jsonl.zst
  gridmill explain puzzles.csv --board --candidates -o steps.parquet";

const FORMATS: [&str; 9] =
    ["text", "jsonl", "pdf", "svg", "csv", "lines", "json", "parquet", "xlsx"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Write to FILE instead of stdout. Its extension picks the format; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Words for a player; one JSON object for each puzzle; a page for each step, with its picture; or
    /// those pictures in the folder that -o names. The rest have a row for each step [default: text]
    #[arg(long, help_heading = "Output", value_parser = FORMATS)]
    format: Option<String>,

    /// Overwrite the output file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    grading: Grading,

    /// End a puzzle's steps before the first one that rates above R
    #[arg(long, value_name = "R", help_heading = "Grading")]
    up_to: Option<Rating>,

    /// Give only the hardest step of each puzzle
    #[arg(long, help_heading = "Output")]
    hardest: bool,

    /// Write a row for each step, in JSON Lines too. The next four imply it
    #[arg(long, help_heading = "Rows")]
    rows: bool,

    /// Add the cells before each step
    #[arg(long, help_heading = "Rows")]
    board: bool,

    /// Add the candidates of every cell before each step
    #[arg(long, help_heading = "Rows")]
    candidates: bool,

    /// Add the chains of each step, with a line for each link
    #[arg(long, help_heading = "Rows", conflicts_with = "compact")]
    chains: bool,

    /// Only the placements: id, step, cell and digit
    #[arg(long, help_heading = "Rows")]
    compact: bool,

    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    fn format(&self) -> anyhow::Result<Option<ExplainFormat>> {
        let Self { rows, board, candidates, chains, compact, .. } = *self;
        let has_rows = rows || board || candidates || chains || compact;
        let rows =
            StepRows::builder().board(board).candidates(candidates).chains(chains).compact(compact);
        Ok(Some(match self.format.as_deref() {
            Some(name @ ("text" | "pdf" | "svg")) if has_rows => {
                anyhow::bail!("the format {name} has no rows; choose csv, jsonl or parquet")
            }
            Some("text") => ExplainFormat::Text,
            Some("pdf") => ExplainFormat::Pdf,
            Some("svg") => ExplainFormat::Svg,
            Some("jsonl") if !has_rows => ExplainFormat::Jsonl,
            None if !has_rows => return Ok(None),
            name => ExplainFormat::Rows(rows.maybe_format(name.and_then(Format::named)).build()),
        }))
    }
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let output = output(args.output.as_deref(), args.force).protect(&args.grading.levels_file);
    let mut screen = Screen::new("explaining", args.run.quiet).beside(&output);
    let job = Explain::builder(args.input.survey(&args.grading, &args.run)?, output);
    let job =
        job.maybe_format(args.format()?).maybe_up_to(args.up_to).hardest(args.hardest).build()?;
    let met = job.run(stop, |event| screen.show(event))?;
    screen.finish("explained", met.proven, "");
    Ok(Outcome::after(met.bad_records))
}
