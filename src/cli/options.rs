//! The options that several commands share, and the library's values that they stand for.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridmill::jobs::{Font, Labels, LabelsError, Language, Output, RowFormat, Survey, Symbols};
use gridmill::{Blank, Column, Encoding, Format, InputFormat, Kind, LevelSet, Levels, Scale};
use itertools::Itertools;

use super::{Screen, say, side_file, signal, values};

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Puzzle files in any common layout, plain or compressed [default: stdin]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The column that holds the puzzles, by name or number, when that is not clear
    #[arg(long, value_name = "NAME")]
    pub puzzle_column: Option<String>,

    /// lines, grid, csv, jsonl, json, xml, xlsx or parquet [default: detected from the content]
    #[arg(long, value_name = "FORMAT")]
    pub input_format: Option<InputFormat>,

    /// The encoding of text that has no byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,

    /// The size and variant of puzzles whose file does not say, such as 6x6 or x [default: classic]
    #[arg(long, value_name = "R")]
    pub rules: Option<Kind>,
}

impl InputArgs {
    pub fn survey(&self, grading: &GradingArgs, run: &RunArgs) -> anyhow::Result<Survey> {
        let files = if self.files.is_empty() { &["-".into()] } else { &self.files[..] };
        if files.iter().any(|file| file == "-") && io::stdin().is_terminal() {
            say("reading puzzles from the terminal; end with Ctrl-D");
        }
        let survey =
            Survey::builder(files).maybe_format(self.input_format).maybe_encoding(self.encoding);
        let survey = survey.maybe_puzzle_column(self.puzzle_column.clone()).scale(grading.scale);
        Ok(survey
            .maybe_rules(self.rules)
            .maybe_levels(grading.levels()?)
            .maybe_threads(run.threads)
            .build())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grading")]
pub struct GradingArgs {
    /// The rating scale: Sudoku Explainer's classic one, or Sukaku Explainer's, which adds
    /// skyscrapers, kites, empty rectangles and larger wings
    #[arg(long, value_name = "S", default_value_t, value_parser = values::one_of(Scale::ALL, Scale::name))]
    pub scale: Scale,

    /// Built-in levels: five from easy to extreme; six gentler ones from easy to fiendish; monday to
    /// sunday; or three by how many cells are given [default: standard]
    #[arg(long, value_name = "NAME", conflicts_with = "levels_file", value_parser = values::one_of(LevelSet::ALL, LevelSet::name))]
    level_set: Option<LevelSet>,

    /// A TOML file of your own levels, by rating, effort and clues
    #[arg(long, value_name = "FILE")]
    pub levels_file: Option<PathBuf>,
}

impl GradingArgs {
    /// The levels of the file or of the set, if there is one.
    pub fn levels(&self) -> anyhow::Result<Option<Levels>> {
        let own = self.levels_file.as_deref().map(|path| side_file::parse(path, "levels file"));
        Ok(own.transpose()?.or(self.level_set.map(Levels::from)))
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
    #[arg(long, value_name = "CHARACTER", value_parser = values::blank)]
    pub blank: Option<Blank>,

    /// Leave out the header of CSV, for files that will be joined
    #[arg(long)]
    pub no_header: bool,

    /// Overwrite the output file if it exists
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    wording: WordingArgs,

    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Wording")]
pub struct WordingArgs {
    /// The language of a book, a picture or a page to play on [default: en]
    #[arg(long, value_name = "CODE", value_parser = values::one_of(Language::ALL, Language::name))]
    lang: Option<Language>,

    /// A TOML file of your own labels. Beside --lang it needs only those that differ
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl WordingArgs {
    pub fn labels(&self) -> anyhow::Result<Option<Labels>> {
        let Some(path) = &self.labels else { return Ok(self.lang.map(Labels::from)) };
        let text = side_file::text(path, "labels file")?;
        self.lang
            .map_or_else(|| text.parse(), |language| Labels::from(language).with(&text))
            .map(Some)
            .map_err(|error| {
                let remedy = if let LabelsError::Missing(_) = error {
                    "; add them, or take them from a language with --lang"
                } else {
                    ""
                };
                anyhow::anyhow!("cannot use the labels file {}: {error}{remedy}", path.display())
            })
    }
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
    pub fn resolve(&self, grading: &GradingArgs) -> anyhow::Result<(Survey, Output, RowFormat)> {
        let Self { input, output, keep_columns } = self;
        let file = output.output().protect(&grading.levels_file);
        Ok((input.survey(grading, &output.run)?, file, output.row_format(*keep_columns)?))
    }
}

// The options of `book` and `draw`.
#[derive(clap::Args)]
pub struct PrintArgs {
    #[command(flatten)]
    font: FontArgs,

    /// What the cells show. Puzzles whose rules calculate, such as killers, keep their digits. There
    /// are nine shapes
    #[arg(long, value_name = "S", default_value_t, help_heading = "Font", value_parser = values::one_of(Symbols::ALL, Symbols::name))]
    pub symbols: Symbols,

    #[command(flatten)]
    pub wording: WordingArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pub grading: GradingArgs,

    /// Grade every puzzle, whatever level and rating its row gives
    #[arg(long)]
    pub regrade: bool,

    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Font")]
struct FontArgs {
    /// Your own TrueType or OpenType font [default: Noto Sans]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// Its bold, for givens and headings [default: the same as --font]
    #[arg(long, value_name = "FILE", requires = "font")]
    bold_font: Option<PathBuf>,
}

impl PrintArgs {
    /// The files that no output may overwrite, beside the puzzles and the fonts.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.grading.levels_file.iter().chain(&self.wording.labels)
    }

    pub fn resolve(&self) -> anyhow::Result<(Survey, Font)> {
        let FontArgs { font, bold_font } = &self.font;
        let font = font.as_deref().map(|regular| Font::open(regular, bold_font.as_deref()));
        Ok((self.input.survey(&self.grading, &self.run)?, font.transpose()?.unwrap_or_default()))
    }
}
