//! Commands that read puzzles and write a row for each.

use std::sync::Arc;

use gridmill::Stop;
use gridmill::internal::read::Keep;
use gridmill::internal::record::Column;
use gridmill::internal::write::{Heading, Layout, Source};

use super::{Input, InputArgs};
use crate::cli::output::OutputArgs;

#[derive(clap::Args)]
pub struct RowArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// Carry the input's other columns through, after gridmill's own
    #[arg(long, help_heading = "Input")]
    pub keep_columns: bool,

    #[command(flatten)]
    pub output: OutputArgs,
}

impl RowArgs {
    /// Checks the request and opens the input. The output is not touched yet.
    pub fn prepare(&self, default: &[Column], stop: &Stop) -> anyhow::Result<(Input, Layout)> {
        let mut layout = self.output.layout(default)?;
        self.output.check(&self.input.paths())?;
        let input = self.input.open(Keep { fields: self.keep_columns, ..Keep::NOTHING }, stop)?;
        input.extend_layout(&mut layout);
        Ok((input, layout))
    }
}

impl Input {
    /// Makes room in `layout` for the input's ids, and for its other columns if they are kept.
    pub fn extend_layout(&self, layout: &mut Layout) {
        layout.text_ids = self.current.scanner.has_text_id();
        for name in self.shapes.iter().flatten().flat_map(|shape| &shape.columns) {
            add_column(layout, name);
        }
    }
}

/// A name that is taken gets a prefix, since the user's `rating` need not be ours. What follows
/// from the puzzle alone is not written twice.
fn add_column(layout: &mut Layout, name: &Arc<str>) {
    let source = Source::Extra(name.clone());
    let is_fact = |column| matches!(column, Column::Solution | Column::Clues | Column::Canonical);
    let fact = name.parse().ok().filter(|&column| is_fact(column)).map(Source::Column);
    if layout.headings.iter().any(|it| it.source == source || Some(&it.source) == fact.as_ref()) {
        return;
    }
    let mut name = name.to_string();
    while layout.headings.iter().any(|heading| heading.name.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "input_");
    }
    layout.headings.push(Heading { name, source });
}
