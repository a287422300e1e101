//! `gridmill dataset`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::jobs::{
    Dataset, DatasetSummary, KeepApart, NearCopies, Output, Preset, PuzzleSource, RowFormat,
    Shares, Split,
};
use gridmill::{Band, Blank, Column, Compression, Encoding, Format, InputFormat, Rating, Stop};
use indicatif::HumanCount;

use super::Screen;
use super::order::{OrderArgs, seed_or_random};
use super::values::{self, one_of};
use super::{InputArgs, Outcome, RunArgs, command_line};

/// What says which puzzles to make, and so has no meaning beside `--from`.
fn order_options() -> Vec<clap::Id> {
    let order = <OrderArgs as clap::Args>::augment_args(clap::Command::new("order"));
    let ids = order.get_arguments().map(|option| option.get_id().clone());
    ids.filter(|id| !["seed", "rules", "scale", "level_set", "levels_file"].contains(&id.as_str()))
        .collect()
}

const EXAMPLES: &str = "\
No two splits share a solution grid, even in disguise, nor a group or a near copy.

Examples:
  gridmill dataset -n 3M --level medium,hard,expert --split 80/10/10 --augment 2 --seed 3 -o sudoku
  gridmill dataset -n 100k --format parquet --by-level -o sudoku
  gridmill dataset -n 90k --level easy,medium,expert --same-clues --test-level expert --format npy -o sudoku
  gridmill dataset --from mine.csv --split 90/10 --layout sudoku-extreme -o sudoku
  gridmill dataset --from mine.csv --group-by author -o sudoku
  gridmill dataset -n 1000 --rules 4x4 --keep-apart solution -o sudoku";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the splits and their card
    #[arg(short, long, value_name = "DIR", help_heading = "Dataset")]
    output: PathBuf,

    /// The ratio of train, validation and test; or of train and test
    #[arg(long, value_name = "T/V/T", default_value = "80/10/10", help_heading = "Dataset")]
    split: Shares,

    /// The puzzles of these levels are the test split, and the rest go to the other two
    #[arg(long, value_name = "L[,L...]", value_delimiter = ',', help_heading = "Dataset")]
    test_level: Vec<String>,

    /// The puzzles with these ratings, as in 7.0-, are the test split
    #[arg(
        long,
        value_name = "A-B[,C-D...]",
        value_delimiter = ',',
        allow_hyphen_values = true,
        help_heading = "Dataset"
    )]
    test_rating: Vec<Band<Rating>>,

    /// Rows with one value in this column go to one split. It is a column of the input, or else
    /// one of gridmill's own [default: family, where the rows have it]
    #[arg(long, value_name = "COLUMN", help_heading = "Dataset")]
    group_by: Option<String>,

    /// What no two splits share: equivalent solutions, the same solution, or the same puzzle
    #[arg(long, value_name = "WHAT", default_value = "class", help_heading = "Dataset")]
    #[arg(value_parser = one_of(KeepApart::ALL, KeepApart::name))]
    keep_apart: KeepApart,

    /// Add K different disguised copies of each training puzzle, or as many as it has
    #[arg(long, value_name = "K", default_value_t = 0, help_heading = "Dataset")]
    augment: u32,

    /// Also write a file for each level of each split
    #[arg(long, help_heading = "Dataset")]
    by_level: bool,

    /// Split the puzzles of FILE instead of making new ones. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[arg(conflicts_with_all = order_options())]
    from: Vec<PathBuf>,

    /// The column that holds the puzzles, by name or number, when that is not clear
    #[arg(long, value_name = "NAME", requires = "from", help_heading = "Input")]
    puzzle_column: Option<String>,

    /// lines, grid, csv, jsonl, json, xml, xlsx or parquet [default: detected from the content]
    #[arg(long, value_name = "FORMAT", requires = "from", help_heading = "Input")]
    input_format: Option<InputFormat>,

    /// The encoding of text that has no byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "from", help_heading = "Input")]
    encoding: Option<Encoding>,

    /// Carry the input's other columns through, after gridmill's own
    #[arg(long, requires = "from", help_heading = "Input")]
    keep_columns: bool,

    /// The columns and blanks of a well-known dataset of classic puzzles
    #[arg(long, value_name = "NAME", value_parser = one_of(Preset::ALL, Preset::name), help_heading = "Output")]
    #[arg(conflicts_with_all = ["columns", "blank", "keep_columns"])]
    layout: Option<Preset>,

    /// csv (the default), lines, jsonl, grid, parquet, xlsx, or npy for NumPy's arrays
    #[arg(long, value_parser = file_format, help_heading = "Output")]
    format: Option<FileFormat>,

    /// Compress a text format
    #[arg(long, value_name = "KIND", value_parser = compression_parser(), help_heading = "Output")]
    compress: Option<Compression>,

    /// The columns, with commas between, as for generate
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    columns: Vec<Column>,

    /// What stands for a blank cell: . (the default) or 0
    #[arg(long, value_name = "CHARACTER", value_parser = values::blank, help_heading = "Output")]
    blank: Option<Blank>,

    /// Replace the dataset that is in the folder
    #[arg(long, help_heading = "Output")]
    force: bool,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileFormat {
    Rows(Format),
    Arrays,
}

fn file_format(name: &str) -> Result<FileFormat, &'static str> {
    let arrays = name.eq_ignore_ascii_case("npy").then_some(FileFormat::Arrays);
    Format::named(name)
        .map(FileFormat::Rows)
        .or(arrays)
        .ok_or("the formats are csv, lines, jsonl, grid, parquet, xlsx and npy")
}

fn compression_parser() -> impl TypedValueParser<Value = Compression> {
    PossibleValuesParser::new(["gz", "zst"]).map(|name| Compression::from_extension(&name))
}

impl Args {
    fn job(&self, seed: u64, stop: &Stop) -> anyhow::Result<Dataset> {
        let (files, puzzle_column) = (self.from.clone(), self.puzzle_column.clone());
        let (input_format, encoding) = (self.input_format, self.encoding);
        let input =
            InputArgs { files, puzzle_column, input_format, encoding, rules: self.order.rules };
        let source = match self.from.is_empty() {
            true => PuzzleSource::Order(self.order.factory(seed, &self.run, stop)?.into()),
            false => PuzzleSource::Files(input.survey(&self.order.grading, &self.run)?),
        };
        let format =
            if let Some(FileFormat::Rows(format)) = self.format { Some(format) } else { None };
        let rows = RowFormat::builder().maybe_format(format).maybe_compression(self.compress);
        let rows = rows.columns(&*self.columns).maybe_blank(self.blank);
        let folder = Output::to(&self.output).overwrite(self.force).protect(self.order.paths());
        let job = Dataset::builder(source, folder)
            .row_format(rows.keep_columns(self.keep_columns).build())
            .maybe_preset(self.layout)
            .arrays(self.format == Some(FileFormat::Arrays))
            .shares(self.split)
            .test_levels(self.test_level.clone())
            .test_ratings(self.test_rating.clone())
            .maybe_group_by(self.group_by.as_deref())
            .keep_apart(self.keep_apart)
            .augment(self.augment)
            .by_level(self.by_level)
            .seed(seed)
            .maybe_time_limit(self.order.time_limit)
            .command(command_line::to_repeat(seed));
        Ok(job.build()?)
    }
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Outcome> {
    let seed = seed_or_random(args.order.seed)?;
    let mut screen =
        Screen::new(if args.from.is_empty() { "making" } else { "reading" }, args.run.quiet);
    let done = args.job(seed, stop)?.run(stop, |event| screen.show(event))?;

    let puzzles: u64 = done.puzzles.iter().sum();
    if let Some(dropped) = done.dropped {
        let reason = if args.keep_apart == KeepApart::Class { "equivalent" } else { "repeats" };
        let rest = format_args!(", and dropped {} as {reason}", HumanCount(dropped));
        screen.finish(if done.graded { "graded" } else { "read" }, puzzles + dropped, rest);
    }
    let made = done.order.as_ref().map(|made| screen.finish_order(made));
    if puzzles == 0 {
        screen.say("there is no puzzle to make a dataset of");
        return Ok(Outcome::Flawed);
    }
    let notes = [missed_sizes(&done), missed_copies(&done, args.augment), near_copies(&done)];
    notes.into_iter().flatten().for_each(|note| screen.say(note));
    let rows = Split::ALL
        .iter()
        .copied()
        .filter(|&it| done.rows[it as usize] > 0 || args.split.splits().any(|shared| shared == it))
        .map(|it| format!("{} {}", HumanCount(done.rows[it as usize]), it.name()));
    let (rows, folder) = (Vec::from_iter(rows).join(", "), args.output.display());
    screen.tell(format_args!("wrote {rows} rows to {folder}, seed {seed}"));
    Ok(made.unwrap_or(Outcome::after(done.bad_records)))
}

/// A note, if the splits do not have the sizes that were asked for.
fn missed_sizes(done: &DatasetSummary) -> Option<String> {
    (done.puzzles != done.wanted).then(|| format!("note: the splits hold {}", done.missed_sizes()))
}

/// A note, if the training puzzles have fewer disguises than the `copies` of each that were asked for.
fn missed_copies(done: &DatasetSummary, copies: u32) -> Option<String> {
    let puzzles = done.puzzles[Split::Train as usize];
    let written = done.rows[Split::Train as usize] - puzzles;
    let wanted = puzzles * u64::from(copies);
    (written < wanted).then(|| {
        format!(
            "note: there are {} disguised copies instead of {}, since no row is written twice",
            HumanCount(written),
            HumanCount(wanted)
        )
    })
}

/// A note, if `--keep-apart puzzle` left some near copies in two splits.
fn near_copies(done: &DatasetSummary) -> Option<String> {
    let near = done.near_copies.filter(|near| near.found > 0)?;
    Some(format!(
        "note: {} of {} held-out puzzles checked ({:.1}%) are within {} clues of one in another \
         split, which --keep-apart puzzle allows",
        HumanCount(near.found),
        HumanCount(near.checked),
        near.percent(),
        NearCopies::CLUES,
    ))
}
