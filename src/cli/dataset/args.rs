//! The options of `dataset`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridmill::Blank;
use gridmill::internal::collection::dataset::{Preset, Shares};
use gridmill::internal::read::InputFormat;
use gridmill::internal::record::Column;
use gridmill::internal::write::{Compression, Format, Layout};

use crate::cli::order::OrderArgs;
use crate::cli::output::{OutputArgs, RunArgs, parse_blank};
use crate::cli::values::one_of;

/// What says which puzzles to make, and so has no meaning beside `--from`.
fn order_options() -> Vec<clap::Id> {
    let order = <OrderArgs as clap::Args>::augment_args(clap::Command::new("order"));
    let ids = order.get_arguments().map(|option| option.get_id().clone());
    ids.filter(|id| !["seed", "scale", "levels_file"].contains(&id.as_str())).collect()
}

const EXAMPLES: &str = "\
No solution grid, up to equivalence, appears in two splits.

Examples:
  gridmill dataset -n 3M --level medium,hard,expert --split 80/10/10 --augment 2 --seed 3 -o sudoku
  gridmill dataset -n 100k --format parquet --by-level -o sudoku
  gridmill dataset --from mine.csv --split 90/10 --layout sudoku-extreme -o sudoku";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the splits and their card
    #[arg(short, long, value_name = "DIR", help_heading = "Dataset")]
    pub output: PathBuf,

    /// The ratio of train, validation and test; or of train and test
    #[arg(long, value_name = "T/V/T", default_value = "80/10/10", help_heading = "Dataset")]
    pub split: Shares,

    /// Add K disguised copies of each training puzzle
    #[arg(long, value_name = "K", default_value_t = 0, help_heading = "Dataset")]
    pub augment: u32,

    /// Also write a file for each level of each split
    #[arg(long, help_heading = "Dataset")]
    pub by_level: bool,

    /// Split the puzzles of FILE instead of making new ones. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    #[arg(conflicts_with_all = order_options())]
    pub from: Vec<PathBuf>,

    /// The column that holds the puzzles, by name or number, when that is not clear
    #[arg(long, value_name = "NAME", requires = "from", help_heading = "Input")]
    pub puzzle_column: Option<String>,

    /// lines, grid, csv, jsonl, json, xml, xlsx or parquet [default: detected from the content]
    #[arg(long, value_name = "FORMAT", requires = "from", help_heading = "Input")]
    pub input_format: Option<InputFormat>,

    /// Carry the input's other columns through, after gridmill's own
    #[arg(long, requires = "from", help_heading = "Input")]
    pub keep_columns: bool,

    /// The columns and blanks of a well-known dataset
    #[arg(long, value_name = "NAME", value_parser = one_of(&Preset::ALL, Preset::name), help_heading = "Output")]
    #[arg(conflicts_with_all = ["columns", "blank", "keep_columns"])]
    layout: Option<Preset>,

    /// csv (the default), lines, jsonl, grid, parquet or xlsx
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,

    /// Compress a text format
    #[arg(long, value_name = "KIND", value_parser = compression_parser(), help_heading = "Output")]
    compress: Option<Compression>,

    /// The columns, with commas between, as for generate
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    columns: Vec<Column>,

    /// What stands for a blank cell: . (the default) or 0
    #[arg(long, value_name = "CHARACTER", value_parser = parse_blank, help_heading = "Output")]
    blank: Option<Blank>,

    /// Replace the dataset that is in the folder
    #[arg(long, help_heading = "Output")]
    pub force: bool,

    #[command(flatten)]
    pub order: OrderArgs,

    #[command(flatten)]
    pub run: RunArgs,
}

fn compression_parser() -> impl TypedValueParser<Value = Compression> {
    PossibleValuesParser::new(["gz", "zst"]).map(|name| Compression::from_extension(&name))
}

impl Args {
    /// How every data file is written.
    pub fn layout(&self) -> anyhow::Result<Layout> {
        let rows = OutputArgs {
            output: Some("train".into()),
            format: self.format,
            columns: self.columns.clone(),
            blank: self.blank,
            ..OutputArgs::default()
        };
        let compression = self.compress.unwrap_or_default();
        let layout = Layout { compression, ..rows.layout(Column::DEFAULT)? };
        ensure!(
            layout.format.is_text() || self.compress.is_none(),
            "{} is compressed already; leave out --compress",
            layout.format
        );
        Ok(match self.layout {
            Some(preset) => preset.apply(layout),
            None => layout,
        })
    }
}
