//! The YAML at the top of a card. It tells Hugging Face `datasets` which file is which split, and
//! the type of each column, without which it would read a solution as a number.

use std::fmt::{self, Formatter};

use super::card::{Card, is_plain};
use super::data_files::WrittenPart;
use crate::files::write::{Format, Layout, ValueType};

const MAIN_CONFIG: &str = "default";

impl Card<'_> {
    /// Whether `datasets` can load the files as they are.
    pub fn is_for_datasets(&self) -> bool {
        self.arrays.is_none()
            && matches!(self.layout.format, Format::Csv | Format::Jsonl | Format::Parquet)
    }

    pub fn front_matter(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let whole = self.parts.iter().filter(|file| file.part.level.is_none());
        let size = size_category(whole.map(|file| file.part.rows()).sum());
        writeln!(f, "---\npretty_name: Sudoku puzzles\ntags:\n- sudoku\n- reasoning")?;
        writeln!(f, "size_categories:\n- {size}")?;
        if !self.is_for_datasets() {
            return writeln!(f, "viewer: false\n---");
        }
        writeln!(f, "configs:")?;
        for files in self.parts.chunk_by(|a, b| a.part.level == b.part.level) {
            self.config(f, files)?;
        }
        writeln!(f, "---")
    }

    /// The configuration of the whole dataset, or of one level.
    fn config(&self, f: &mut Formatter<'_>, files: &[WrittenPart]) -> fmt::Result {
        let name = match files[0].part.level.as_deref() {
            None => MAIN_CONFIG,
            Some(MAIN_CONFIG) => "default.level",
            Some(level) => level,
        };
        writeln!(f, "- config_name: {}", quoted(name))?;
        // The loader's cache knows a dataset by the name of its folder and by this YAML. Without the
        // checksums it would give the rows of an earlier dataset of that name.
        let sums = Vec::from_iter(files.iter().map(|file| &file.files[0].1[..16]));
        writeln!(f, "  description: \"Files whose SHA-256 starts {}\"", sums.join(", "))?;
        writeln!(f, "  data_files:")?;
        // The loader fails on a split with no rows.
        for file in files.iter().filter(|file| file.part.rows() > 0) {
            writeln!(
                f,
                "  - split: {}\n    path: {}",
                file.part.split.name(),
                quoted(&file.files[0].0)
            )?;
        }
        let Layout { format, headings, header, .. } = self.layout;
        if *format == Format::Csv && !header {
            let names = Vec::from_iter(headings.iter().map(|heading| quoted(&heading.name)));
            writeln!(f, "  column_names: [{}]", names.join(", "))?;
        }
        if matches!(format, Format::Csv | Format::Jsonl) {
            writeln!(f, "  features:")?;
            for heading in headings {
                let dtype = match self.layout.value_type(heading) {
                    ValueType::Integer => "int64",
                    ValueType::Decimal => "float64",
                    ValueType::Text => "string",
                };
                writeln!(f, "  - name: {}\n    dtype: {dtype}", quoted(&heading.name))?;
            }
        }
        Ok(())
    }
}

/// A YAML string that holds no markup, even for a renderer that takes front matter for Markdown.
fn quoted(text: &str) -> String {
    let spelled = |c: char| match u32::from(c) {
        code @ ..=0xffff if !is_plain(c) => format!("\\u{code:04x}"),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(spelled)))
}

fn size_category(rows: u64) -> String {
    let bounds = ["1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B"];
    match (rows.max(100).ilog10() as usize - 2).min(bounds.len() - 1) {
        0 => "n<1K".into(),
        place => format!("{}<n<{}", bounds[place - 1], bounds[place]),
    }
}
