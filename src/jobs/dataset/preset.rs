//! The layouts of well-known datasets, so that their loaders read ours unchanged.

use crate::files::write::{Heading, Layout, Source};
use crate::jobs::{JobError, Result};
use crate::runtime::named_enum;
use crate::vocabulary::Column::{Backtracks, Clues, Id, Puzzle, Rating, Solution};
use crate::vocabulary::{Blank, Kind};

named_enum! {
    /// The columns and blanks of a well-known dataset.
    #[non_exhaustive]
    pub enum Preset {
        /// `quizzes,solutions`, with `0` for a blank.
        Kaggle1m = "kaggle-1m",
        /// `puzzle,solution`, with `0`.
        Kaggle9m = "kaggle-9m",
        /// `id,puzzle,solution,clues,difficulty`, with `.`.
        Kaggle3m = "kaggle-3m",
        /// `source,question,answer,rating`, with `.`, and the backtracks as its rating.
        SudokuExtreme = "sudoku-extreme",
        /// Puzzle and solution, with `0` and no header.
        Rrn = "rrn",
        /// The arrays that the training code of HRM and TRM loads.
        Hrm = "hrm",
    }
}

impl Preset {
    /// Refuses a `kind` whose rules need a column, since a preset's columns are fixed.
    pub(super) fn admit(self, kind: Kind) -> Result<()> {
        if self != Self::Hrm && kind.columns().next().is_some() {
            return Err(JobError::FixedLayout { preset: self, kind });
        }
        Ok(())
    }

    /// `layout`, with this preset's columns, blank and header.
    pub(super) fn apply(self, layout: Layout) -> Layout {
        let renamed = Heading::renamed;
        let headings = match self {
            Self::Hrm => return layout,
            Self::Kaggle1m => vec![renamed(Puzzle, "quizzes"), renamed(Solution, "solutions")],
            Self::Kaggle9m | Self::Rrn => vec![Puzzle.into(), Solution.into()],
            Self::Kaggle3m => {
                let plain = [Id, Puzzle, Solution, Clues].map(Heading::from);
                plain.into_iter().chain([renamed(Rating, "difficulty")]).collect()
            }
            Self::SudokuExtreme => vec![
                Heading { name: "source".into(), source: Source::Constant("gridmill".into()) },
                renamed(Puzzle, "question"),
                renamed(Solution, "answer"),
                renamed(Backtracks, "rating"),
            ],
        };
        let blank = match self {
            Self::Kaggle1m | Self::Kaggle9m | Self::Rrn => Blank::Zero,
            _ => Blank::Dot,
        };
        Layout { headings, blank, header: self != Self::Rrn, ..layout }
    }
}
