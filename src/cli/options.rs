//! The options that several commands share, and the library's values that they stand for.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridmill::jobs::{Output, RowFormat, Survey};
use gridmill::options::{Grading, Reading, Wording};
use gridmill::{Blank, Column, Format, Kind};
use itertools::Itertools;

use super::{Screen, say, signal, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Puzzle files in any common layout, plain or compressed [default: stdin]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,

    /// The size and variant of puzzles whose file does not say, such as 6x6 or x [default: classic]
    #[arg(long, value_name = "R")]
    pub rules: Option<Kind>,
}

impl InputArgs {
    pub fn survey(&self, grading: &Grading, run: &RunArgs) -> anyhow::Result<Survey> {
        let files = if self.files.is_empty() { &["-".into()] } else { &self.files[..] };
        if files.iter().any(|file| file == "-") && io::stdin().is_terminal() {
            say("reading puzzles from the terminal; end with Ctrl-D");
        }
        self.survey_of(files, grading, run)
    }

    fn survey_of(
        &self,
        files: &[PathBuf],
        grading: &Grading,
        run: &RunArgs,
    ) -> anyhow::Result<Survey> {
        let survey = Survey::builder(files).maybe_rules(self.rules).maybe_threads(run.threads);
        Ok(self.reading.apply(survey.build(), grading)?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to FILE instead of stdout. Its extension picks the format; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// csv (the default), lines, jsonl, json, grid, parquet, xlsx, ipuz, or html for a page to play on
    #[arg(long)]
    pub format: Option<Format>,

    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(help = format!(
        "The columns, with commas between: {}. With puzzle, those that its rules need are added",
        Column::ALL.iter().join(", ")
    ))]
    pub columns: Vec<Column>,

    /// What stands for a blank cell: . (the default) or 0
    #[arg(long, value_name = "CHARACTER")]
    pub blank: Option<Blank>,

    /// Leave out the header of CSV, for files that will be joined
    #[arg(long)]
    pub no_header: bool,

    /// Overwrite the output file if it exists
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    wording: Wording,

    /// The name at the top of a page to play on
    #[arg(long, value_name = "TEXT", help_heading = "Wording")]
    title: Option<String>,

    /// The line at the foot of a page to play on
    #[arg(long, value_name = "TEXT", help_heading = "Wording")]
    credit: Option<String>,

    #[command(flatten)]
    pub run: RunArgs,
}

/// The options that commands without rows share too.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// How many worker threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<NonZeroUsize>,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

/// The file at `path`, or stdout if that is none or one of its names.
pub fn output(path: Option<&Path>, force: bool) -> Output {
    let stdout = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new);
    path.filter(|path| !stdout.contains(path))
        .map_or_else(Output::stdout, Output::to)
        .overwrite(force)
}

impl OutputArgs {
    pub fn output(&self) -> Output {
        output(self.output.as_deref(), self.force).protect(&self.wording.labels)
    }

    pub fn row_format(&self, keep_columns: bool) -> anyhow::Result<RowFormat> {
        let rows = RowFormat::builder()
            .maybe_format(self.format)
            .maybe_blank(self.blank)
            .maybe_title(self.title.clone())
            .maybe_credit(self.credit.clone())
            .maybe_labels(self.wording.labels()?);
        Ok(rows.columns(&*self.columns).header(!self.no_header).keep_columns(keep_columns).build())
    }

    fn is(&self, format: Format) -> bool {
        RowFormat::builder()
            .maybe_format(self.format)
            .build()
            .format(&self.output())
            .is_ok_and(|it| it == format)
    }

    /// The screen of a command whose work is called `label`.
    pub fn screen(&self, label: &'static str) -> Screen {
        Screen::new(label, self.run.quiet).beside(&self.output())
    }

    /// For a job that only a signal ends: a workbook is packed after that, however long it takes.
    pub fn wait_for_workbook(&self) {
        let output = self.output();
        if self.is(Format::Xlsx)
            && output.path().is_some_and(|path| path.is_file() || !path.exists())
        {
            signal::be_patient();
        }
    }

    /// Warns if the rows are bare lines, which leave out the `answer` that the command is there for.
    pub fn note_bare_lines(&self, answer: Column) {
        if self.is(Format::Lines) && self.columns.is_empty() && !self.run.quiet {
            say(format_args!(
                "note: lines are the puzzle alone; add --columns puzzle,{answer} for more"
            ));
        }
    }
}

// The options of the commands that read puzzles and write a row for each.
#[derive(clap::Args)]
pub struct RowArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// Carry all the input's other columns through: also with --columns, also the words beside a puzzle on a
    /// line, and also those that gridmill works out, as input_rating and so on
    #[arg(long, help_heading = "Input")]
    pub keep_columns: bool,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl RowArgs {
    pub fn resolve(&self, grading: &Grading) -> anyhow::Result<(Survey, Output, RowFormat)> {
        let Self { input, output, keep_columns } = self;
        let file = output.output().protect(&grading.levels_file);
        Ok((input.survey(grading, &output.run)?, file, output.row_format(*keep_columns)?))
    }
}

// The options of `book` and `draw` that say which puzzles they print.
#[derive(clap::Args)]
pub struct PrintArgs {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pub grading: Grading,

    /// Grade every puzzle, whatever level and rating its row gives
    #[arg(long)]
    pub regrade: bool,

    #[command(flatten)]
    pub run: RunArgs,
}

impl PrintArgs {
    pub fn survey(&self) -> anyhow::Result<Survey> {
        self.input.survey(&self.grading, &self.run)
    }

    /// Without a file, it does not read stdin.
    pub fn survey_of_named_files(&self) -> anyhow::Result<Survey> {
        self.input.survey_of(&self.input.files, &self.grading, &self.run)
    }
}
