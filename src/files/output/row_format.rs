//! What the user chooses about a file of rows, and the layout that comes of it.

use super::{Output, Suffixes};
use crate::files::FileError;
use crate::files::wording::Labels;
use crate::files::write::{Compression, Format, Kept, Layout, RulesPlace};
use crate::vocabulary::{Blank, Column, Kind};

/// How rows are written. The default leaves it all to the job and to the name of its output.
#[derive(Clone, Debug, bon::Builder)]
pub struct RowFormat {
    /// By default, the one that the output's extension names, or else CSV.
    pub(crate) format: Option<Format>,
    /// By default, the one that the output's name ends on.
    compression: Option<Compression>,
    /// By default, the job's usual ones; for [`Format::Lines`], the puzzle alone. If they have the puzzle,
    /// the columns that its rules need are added after them.
    #[builder(default, into)]
    pub(crate) columns: Vec<Column>,
    /// By default, a dot.
    pub(crate) blank: Option<Blank>,
    /// Whether CSV starts with the names of its columns.
    #[builder(default = true)]
    pub(crate) header: bool,
    /// The words of [`Format::Html`] and of [`Column::Prompt`]. By default, English.
    pub(crate) labels: Option<Labels>,
    /// The name at the top of a page in [`Format::Html`].
    #[builder(into)]
    title: Option<String>,
    /// The line at the foot of such a page.
    #[builder(into)]
    credit: Option<String>,
    /// Whether all the input's other columns are carried through, after gridmill's own. Without it, a job
    /// with its usual columns keeps those that have a name and that it does not work out.
    #[builder(default)]
    pub(crate) keep_columns: bool,
}

impl Default for RowFormat {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl RowFormat {
    /// The format that `output` gets.
    pub fn format(&self, output: &Output) -> Result<Format, FileError> {
        let name = Suffixes::of(output.path());
        match self.format.or_else(|| Format::from_extension(&name.extension)) {
            _ if name.names_a_wrapper() => Err(FileError::ForeignCompression(name.extension)),
            None if name.names_a_format() => Err(FileError::ForeignExtension(name.extension)),
            Some(format @ Format::Parquet) if !cfg!(feature = "parquet") => {
                Err(FileError::NotBuilt(format))
            }
            format => Ok(format.unwrap_or_default()),
        }
    }

    /// The layout of `output`, with `usual` for the columns unless some were chosen.
    pub(crate) fn layout(&self, output: &Output, usual: &[Column]) -> Result<Layout, FileError> {
        let format = self.format(output)?;
        let compression = self.compression.unwrap_or(Suffixes::of(output.path()).compression);
        if format.is_binary() && compression != Compression::None {
            return Err(FileError::CompressedTwice(format));
        }
        if format.is_binary() {
            output.check_binary(format.name())?;
        }
        let columns = match &self.columns[..] {
            [] if format == Format::Lines => &[Column::Puzzle],
            [] => usual,
            chosen => chosen,
        };
        if let Some(place) = (1..columns.len()).find(|&it| columns[..it].contains(&columns[it])) {
            return Err(FileError::RepeatedColumn(columns[place]));
        }
        if columns.contains(&Column::Prompt) && matches!(format, Format::Lines | Format::Grid) {
            return Err(FileError::NoRoomForPrompt(format));
        }
        if (self.title.is_some() || self.credit.is_some()) && format != Format::Html {
            return Err(FileError::NotAPage(format));
        }
        let rules_place = if self.columns.is_empty() {
            RulesPlace::AroundPuzzle
        } else {
            RulesPlace::AfterColumns { gave: Kind::CLASSIC }
        };
        Ok(Layout {
            compression,
            blank: self.blank.unwrap_or_default(),
            header: self.header,
            rules_place,
            kept: if self.keep_columns { Kept::All } else { Kept::Nothing },
            labels: self.labels.clone(),
            title: self.title.clone(),
            credit: self.credit.clone(),
            ..Layout::new(format, columns)
        })
    }

    /// The layout of a job that writes a row for each of its input's, and so keeps the user's columns
    /// unless some were chosen.
    pub(crate) fn keeping_layout(
        &self,
        output: &Output,
        usual: &[Column],
    ) -> Result<Layout, FileError> {
        let mut layout = self.layout(output, usual)?;
        if !self.keep_columns && self.columns.is_empty() && layout.format != Format::Lines {
            layout.kept = Kept::NotWorkedOut;
        }
        Ok(layout)
    }
}
