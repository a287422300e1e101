//! The dataset card: a README that says what the files hold and how to make them again.

use std::fmt::{self, Display, Formatter};

use super::arrays::Arrays;
use super::data_files::WrittenPart;
use super::names::PICTURE;
use super::splits::Splits;
use super::strata::Hardness;
use super::{DatasetSummary, KeepApart, Split, chart};
use crate::engines::classic::fill::Fill;
use crate::files::write::{Layout, Source};
use crate::jobs::stats::level_name;
use crate::runtime::all_of;
use crate::vocabulary::{Blank, Scale};

const VARIANTS: &str = "Digits above 9 are `A` to `G`, and `S` is a star. The ratings of other kinds than `9x9` \
                        extend\nSudoku Explainer's scale, and are not that program's.";

/// What a card tells. It prints as Markdown, under the front matter that Hugging Face reads.
pub struct Card<'a> {
    /// The dataset.
    pub splits: &'a Splits<'a>,
    /// Its files.
    pub parts: &'a [WrittenPart],
    /// How they are written.
    pub layout: &'a Layout,
    /// The arrays that hold the grids, if any do.
    pub arrays: Option<Arrays>,
    /// The scale of the ratings.
    pub scale: Scale,
    /// The command that makes the same dataset, if there is one.
    pub command: Option<&'a str>,
    /// How its puzzles were gathered and checked.
    pub summary: &'a DatasetSummary,
    /// How the solved grids of its order were made, if that is known.
    pub fill: Option<Fill>,
}

impl Display for Card<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.front_matter(f)?;
        self.opening(f)?;
        self.counts(f)?;
        self.relatives(f)?;
        self.columns(f)?;
        self.loading(f)?;
        self.checksums(f)?;
        self.bias(f)
    }
}

impl Card<'_> {
    fn has_variants(&self) -> bool {
        self.splits.rows.histograms.has_variants()
    }

    fn opening(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let means = match self.command {
            Some(command) => format!(":\n\n{}", shell_block(command)),
            None => format!(" the seed {}.", self.splits.options.seed),
        };
        let keys = self.splits.tally.keys;
        let apart = match self.summary.keep_apart {
            KeepApart::Class => format!(
                ", on {keys} different solution grids.\n\
                 No solution grid appears in two splits, not even relabelled, turned or mirrored, nor \
                 with the\nbands, stacks, rows and columns of its boxes permuted."
            ),
            KeepApart::Solution => format!(
                ", on {keys} different solution grids.\n\
                 No solution grid appears in two splits as it stands. An equivalent one may."
            ),
            KeepApart::Puzzle => {
                ".\nNo puzzle appears in two splits as it stands. Its solution may.".into()
            }
        };
        writeln!(f, "\n# Sudoku puzzles\n")?;
        self.families(f)?;
        writeln!(
            f,
            "{} puzzles, each with exactly one solution{apart}\n\n\
             Made by gridmill {} with{means}",
            self.splits.rows.histograms.puzzles(),
            env!("CARGO_PKG_VERSION"),
        )?;
        if let Some(order) = self.summary.order.as_ref().filter(|it| !it.missing.is_empty()) {
            writeln!(
                f,
                "\n**The order was cut short** after {} of its {} puzzles. Its levels are in the proportions\n\
                 that were ordered. If a time limit ended it, another run gives other files.",
                order.made.end - order.made.start,
                order.missing.end - order.made.start,
            )?;
        }
        match self.summary.dropped {
            Some(count) if self.summary.keep_apart == KeepApart::Class => {
                writeln!(f, "\nPuzzles dropped as equivalent to earlier ones: {count}.")
            }
            Some(count) => writeln!(f, "\nPuzzles dropped as repeats of earlier ones: {count}."),
            None => Ok(()),
        }
    }

    fn counts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (splits, store) = (self.splits, &self.splits.rows);
        writeln!(f, "\n## Puzzles")?;
        if store.is_graded() {
            let of_level = |place| {
                let counts = splits.counts(|it| usize::from(it.level) == place);
                (level_name(store.levels, place).into(), counts)
            };
            self.table(f, "Level", (0..=store.levels.as_slice().len()).map(of_level))?;
        }
        let of_band = |(&place, band): (_, &Hardness)| {
            (band.to_string(), splits.counts(|it| it.band == place))
        };
        let bands = store.bands.iter().map(of_band);
        match store.bands.values().next() {
            Some(Hardness::Rating(_)) => self.table(f, "Rating", bands)?,
            Some(Hardness::Backtracks(_)) => self.table(f, "Backtracks", bands)?,
            None if store.is_graded() => {}
            None => self.table(f, "Puzzles", bands)?,
        }
        writeln!(f, "\nThe puzzles of each split are in a random order.")?;
        if let Some(test_set) = &splits.options.test_set {
            writeln!(
                f,
                "\nThe test split is every puzzle {test_set}, and those that are grouped with one."
            )?;
        }
        self.copies(f)?;
        writeln!(f, "\n![{}]({PICTURE})", chart::TITLE)
    }

    fn copies(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(copies) = &self.splits.copies else { return Ok(()) };
        let options = &self.splits.options;
        let place = if options.copies_follow {
            "each training puzzle come its"
        } else {
            "the training puzzles come their"
        };
        let puzzles = self.summary.puzzles[Split::Train as usize];
        let count = self.summary.rows[Split::Train as usize] - puzzles;
        let bound = if count < puzzles * u64::from(options.copies) { "up to " } else { "" };
        writeln!(
            f,
            "\nAfter {place} disguised copies, {bound}{} of each and {count} in all.\n\
             They are not counted above. A copy keeps the id of its original, and no row stands twice.",
            options.copies
        )?;
        if copies.are_graded {
            writeln!(
                f,
                "Each was graded on its own, and has the rating and the level of its original."
            )?;
        }
        Ok(())
    }

    /// The `rows` that have any puzzle, and the total.
    fn table(
        &self,
        f: &mut Formatter<'_>,
        topic: &str,
        rows: impl Iterator<Item = (String, [usize; 3])>,
    ) -> fmt::Result {
        writeln!(
            f,
            "\n| {topic} | train | validation | test | Total |\n|---|---:|---:|---:|---:|"
        )?;
        let total = ("Total".into(), self.splits.counts(|_| true));
        let mut rows = rows.chain([total]).filter(|(_, counts)| *counts != [0; 3]);
        rows.try_for_each(|(name, [a, b, c])| {
            writeln!(f, "| {name} | {a} | {b} | {c} | {} |", a + b + c)
        })
    }

    fn columns(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Columns\n\n| Column | Holds |\n|---|---|")?;
        for heading in &self.layout.headings {
            writeln!(f, "| {} | {} |", table_cell(&heading.name), meaning(&heading.source))?;
        }
        if self.splits.rows.origins.have_shared_id {
            writeln!(
                f,
                "\nThe source files share ids, so each id starts with the number of its file."
            )?;
        }
        let blank = if self.layout.blank == Blank::Zero { '0' } else { '.' };
        let scale = if self.scale == Scale::Se { "Sudoku Explainer" } else { "Sukaku Explainer" };
        let kinds = all_of(self.splits.rows.histograms.kinds().map(|kind| format!("`{kind}`")));
        let (length, others) = if self.has_variants() {
            (
                "a character for each cell",
                format!("\nThe puzzles are of the kinds {kinds}.\n{VARIANTS}\n"),
            )
        } else {
            ("81 characters", String::new())
        };
        let array = "An array has a row for each puzzle, in the order of the file `rows` beside it, and a byte\nfor each cell:";
        match self.arrays {
            Some(Arrays::Plain) => writeln!(f, "{others}\n{array} its value, or 0 for a blank."),
            Some(Arrays::Hrm) => {
                writeln!(f, "{others}\n{array} its value plus 1, or 1 for a blank.")
            }
            None => writeln!(
                f,
                "{others}\nA grid is {length}, row by row, with `{blank}` for a blank. Load grids as text: \
                 read as\nnumbers, they lose digits."
            ),
        }?;
        if self.summary.graded {
            writeln!(f, "Ratings are on the scale of {scale}.")
        } else {
            writeln!(f, "The puzzles were not rated.")
        }
    }

    fn loading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.parts.iter().find(|it| it.part.rows() > 0) else { return Ok(()) };
        let code = match &first.files[..] {
            [_, (inputs, _), (labels, _), ..] => format!(
                "import numpy as np\n\ninputs, labels = np.load({inputs:?}), np.load({labels:?})"
            ),
            _ if self.is_for_datasets() => {
                "import os\n\nfrom datasets import load_dataset\n\nsplits = load_dataset(os.getcwd())"
                    .into()
            }
            files => format!("import gridmill\n\nrows = list(gridmill.read({:?}))", files[0].0),
        };
        writeln!(f, "\n## Loading\n\nIn this folder:\n\n```python\n{code}\n```")
    }

    fn checksums(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Files\n\n| File | Rows | SHA-256 |\n|---|---:|---|")?;
        self.parts.iter().try_for_each(|WrittenPart { part, files }| {
            files
                .iter()
                .try_for_each(|(path, sum)| writeln!(f, "| `{path}` | {} | `{sum}` |", part.rows()))
        })
    }
}

/// Whether `c` means nothing special in Markdown's code, in HTML or in YAML's quotes.
pub fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || " _-./".contains(c)
}

/// A plain name as code. Renderers disagree on where code with `|` or `\` in it ends, so any other
/// name is text, with character references for all but its letters and digits.
pub fn table_cell(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_plain) {
        return format!("`{name}`");
    }
    let spelled = |c: char| match c {
        _ if c.is_alphanumeric() => c.to_string(),
        _ if c.is_control() || c == ' ' => " ".into(),
        _ => format!("&#{};", u32::from(c)),
    };
    name.chars().map(spelled).collect()
}

/// `command` in a fence that is longer than any in it.
fn shell_block(command: &str) -> String {
    let longest = command.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}sh\n{command}\n{fence}")
}

fn meaning(source: &Source) -> &'static str {
    let column = match source {
        Source::Column(column) => column,
        Source::Extra(_) | Source::ExtraNumber(_) => return "Carried over from the source files",
        Source::Constant(_) => return "The program that wrote the row",
    };
    column.description()
}
