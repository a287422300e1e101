//! The options of every command that writes rows, and the file that they open.

mod file;
mod guard;
mod name;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
pub use file::Output;
use gridmill::Blank;
use gridmill::internal::pipeline::Pipeline;
use gridmill::internal::record::Column;
use gridmill::internal::write::{Compression, Format, Layout};
pub use guard::{Guard, lock};
pub use name::Name;

/// Extensions that promise a format which gridmill does not write.
const FOREIGN: &[&str] = &["json", "tsv", "xls", "ods", "xml", "pdf", "zip", "bz2", "xz"];

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE instead of stdout. Its extension picks the format; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// csv (the default), lines, jsonl, grid, parquet or xlsx
    #[arg(long)]
    pub format: Option<Format>,

    /// The columns, with commas between: id, puzzle, solution, solutions, clues, level, rating,
    /// technique, pearl, diamond, effort, techniques, canonical
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub columns: Vec<Column>,

    /// What stands for a blank cell: . (the default) or 0
    #[arg(long, value_name = "CHARACTER", value_parser = parse_blank)]
    pub blank: Option<Blank>,

    /// Leave out the header of CSV, for files that will be joined
    #[arg(long)]
    pub no_header: bool,

    /// Overwrite the output file if it exists
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub run: RunArgs,
}

/// The options that commands without rows share too.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// How many worker threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroUsize>,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

impl RunArgs {
    pub fn pipeline(&self) -> anyhow::Result<Pipeline> {
        Ok(Pipeline::new(self.threads)?)
    }
}

pub fn parse_blank(text: &str) -> Result<Blank, &'static str> {
    match text {
        "." => Ok(Blank::Dot),
        "0" => Ok(Blank::Zero),
        _ => Err("a blank is . or 0"),
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 4096);
    threads.ok_or("give a number from 1 to 4096")
}

impl OutputArgs {
    /// The file to write, or `None` for stdout.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-") && !guard::names_stdout(path))
    }

    /// What is to be written, with `default` for the columns unless some were chosen. It touches
    /// no file.
    pub fn layout(&self, default: &[Column]) -> anyhow::Result<Layout> {
        let (format, compression) = self.format_and_compression()?;
        let columns = match &self.columns[..] {
            [] if format == Format::Lines => &[Column::Puzzle],
            [] => default,
            chosen => chosen,
        };
        for (place, column) in columns.iter().enumerate() {
            ensure!(!columns[..place].contains(column), "--columns names {column} twice");
        }
        let blank = self.blank.unwrap_or_default();
        Ok(Layout { compression, blank, header: !self.no_header, ..Layout::new(format, columns) })
    }

    fn format_and_compression(&self) -> anyhow::Result<(Format, Compression)> {
        let Name { extension, compression } = Name::of(self.path());
        let format = match self.format.or_else(|| Format::from_extension(&extension)) {
            Some(format) => format,
            None if FOREIGN.contains(&extension.as_str()) => bail!(
                "gridmill writes no .{extension} rows; end the name with .csv, .txt, .jsonl, \
                 .parquet or .xlsx, or choose with --format"
            ),
            None => Format::Csv,
        };
        ensure!(
            format.is_text() || compression == Compression::None,
            "{format} is compressed already; end the name with .{format}"
        );
        ensure!(
            format.is_text() || self.path().is_some() || !io::stdout().is_terminal(),
            "{format} is not text; write it to a file with -o"
        );
        ensure!(
            format != Format::Parquet || cfg!(feature = "parquet"),
            "this gridmill was built without the parquet feature"
        );
        Ok((format, compression))
    }

    /// Warns that `lines` leaves out `answer`, which the command is there to give.
    pub fn note_bare_lines(&self, layout: &Layout, answer: Column) {
        if layout.format == Format::Lines && self.columns.is_empty() && !self.run.quiet {
            super::say(format_args!(
                "note: lines are the puzzle alone; add --columns puzzle,{answer} for more"
            ));
        }
    }

    /// Refuses an output that would destroy something. It touches no file.
    pub fn check(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let guard = Guard::new(self.force, inputs);
        match self.path() {
            Some(path) => guard.check(path),
            None => guard.check_stdout(),
        }
    }

    /// Creates the output and writes its header. Call it once the whole request is known to be
    /// good. `inputs` are the files that the command reads, with `-` for stdin.
    pub fn open(&self, layout: &Layout, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        self.check(inputs)?;
        match self.path() {
            Some(path) => Output::new(Guard::new(self.force, inputs).create(path)?, path, layout),
            None => Output::new(io::stdout(), Path::new("stdout"), layout),
        }
    }
}
