//! The columns, and the work that each of them takes.

use std::str::FromStr;

use crate::runtime::named_enum;
use crate::vocabulary::{Levels, Request};

named_enum! {
    /// Something that can be written about a puzzle.
    #[non_exhaustive]
    pub enum Column {
        /// Its number from 1, or the id that its file gave it.
        Id = "id",
        /// Its cells.
        Puzzle = "puzzle",
        /// Its solution, if it has exactly one.
        Solution = "solution",
        /// How many solutions it has, up to a limit.
        Solutions = "solutions",
        /// How many clues it has.
        Clues = "clues",
        /// The name of its level.
        Level = "level",
        /// The rating of its hardest step.
        Rating = "rating",
        /// The technique of the first step that has the top rating.
        Technique = "technique",
        /// The rating of the hardest step up to the first placement.
        Pearl = "pearl",
        /// The rating of its first step.
        Diamond = "diamond",
        /// The total work of its solving path.
        Effort = "effort",
        /// Every technique on its solving path.
        Techniques = "techniques",
        /// The text that it shares with all equivalent puzzles.
        Canonical = "canonical",
        /// How hard it is for a search: about the guesses that a good solver needs.
        Backtracks = "backtracks",
        /// The name that it shares with its relatives, from a hunt or from its file.
        Family = "family",
        /// Its size and its variant.
        Rules = "rules",
        /// The regions of a jigsaw.
        Regions = "regions",
        /// The cages of a killer.
        Cages = "cages",
        /// The fault of an earthquake.
        Fault = "fault",
        /// The marks of its other rules.
        Constraints = "constraints",
        /// A link that opens it in SudokuPad.
        Link = "link",
        /// A question for a language model: the rules in words, the grid, and the form of the answer.
        Prompt = "prompt",
        /// The day on which it appears, from its order or from its file.
        Date = "date",
    }
}

/// A text is not the name of a column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no column {0:?}; the columns are {all}",
    all = Column::ALL.iter().map(|column| column.name()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownColumn(String);

impl Column {
    /// The columns of a graded puzzle, unless others are chosen.
    pub const DEFAULT: &[Self] = &[
        Self::Id,
        Self::Puzzle,
        Self::Solution,
        Self::Clues,
        Self::Level,
        Self::Rating,
        Self::Technique,
    ];

    /// The columns that hold a puzzle's rules.
    pub const OF_RULES: [Self; 5] =
        [Self::Rules, Self::Regions, Self::Cages, Self::Fault, Self::Constraints];
    /// Those of them that differ between the puzzles of one kind.
    pub const OF_ITEMS: [Self; 4] = [Self::Regions, Self::Cages, Self::Fault, Self::Constraints];

    /// The columns that other kinds of puzzle leave empty.
    #[doc(hidden)]
    pub const CLASSIC_ONLY: [Self; 2] = [Self::Canonical, Self::Backtracks];

    /// What it holds, as a dataset's card says that.
    #[doc(hidden)]
    pub fn description(self) -> &'static str {
        match self {
            Self::Id => "The puzzle's id before splitting",
            Self::Puzzle => "The clues",
            Self::Solution => "The only solution",
            Self::Solutions => "The number of solutions: 1",
            Self::Clues => "The number of clues",
            Self::Level => "The level",
            Self::Rating => "The rating of the hardest step",
            Self::Technique => "The technique of the hardest step",
            Self::Pearl => "The rating of the hardest step up to the first placement",
            Self::Diamond => "The rating of the first step",
            Self::Effort => "The total work of the solving path",
            Self::Techniques => "Every technique on the solving path, joined with `+`",
            Self::Canonical => "The text that all equivalent puzzles share",
            Self::Backtracks => "How hard it is for a search: about the guesses of a good solver",
            Self::Family => "The name that it shares with its relatives",
            Self::Date => "The day on which it appears",
            Self::Link => "A link that opens the puzzle in SudokuPad",
            Self::Prompt => "The rules in words, the grid, and the form of the answer",
            Self::Rules => "The size and the variant",
            Self::Regions => "A jigsaw's regions: a letter for each cell",
            Self::Constraints => "The marks of the other rules: each name, and its cells",
            Self::Cages => "A killer's cages: each sum, and its cells",
            Self::Fault => "An earthquake's fault: its digits in rising order, and its cells",
        }
    }
}

impl FromStr for Column {
    type Err = UnknownColumn;

    fn from_str(text: &str) -> Result<Self, UnknownColumn> {
        Self::named(text.trim()).ok_or_else(|| UnknownColumn(text.into()))
    }
}

/// The work that some columns take, so that no other work is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// Whether the puzzle must be solved.
    pub solving: bool,
    /// What to ask of the rater, if it must run.
    pub grading: Option<Request>,
    /// Whether the canonical form must be found.
    pub canonical: bool,
    /// Whether the backtracks must be measured.
    pub backtracks: bool,
    /// Whether the link must be made.
    pub link: bool,
}

impl Needs {
    /// What `columns` need, when the `level` column is one of `levels`.
    pub fn of(columns: &[Column], levels: &Levels) -> Self {
        use Column::*;
        let any = |wanted: &[Column]| wanted.iter().any(|column| columns.contains(column));
        let path = any(&[Effort, Techniques]) || (any(&[Level]) && levels.needs_effort());
        let graded = path || any(&[Level, Rating, Technique, Pearl, Diamond]);
        Self {
            solving: graded || any(&[Solution, Solutions, Canonical, Backtracks, Link]),
            grading: graded.then(|| Request { path, ..Request::default() }),
            canonical: any(&[Canonical]),
            backtracks: any(&[Backtracks]),
            link: any(&[Link]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_parses_and_a_wrong_one_lists_the_right_ones() {
        for &column in Column::ALL {
            assert_eq!(column.name().parse(), Ok(column));
        }
        assert!("grade".parse::<Column>().unwrap_err().to_string().contains("rating, technique"));
    }

    #[test]
    fn only_the_needed_work_is_asked_for() {
        let needs = |columns: &[Column]| Needs::of(columns, &Levels::default());
        assert_eq!(needs(&[Column::Id, Column::Clues, Column::Family]), Needs::default());
        assert_eq!(needs(&[Column::Solution]), Needs { solving: true, ..Needs::default() });
        let measuring = Needs { solving: true, backtracks: true, ..Needs::default() };
        assert_eq!(needs(&[Column::Backtracks]), measuring);
        assert!(!needs(Column::DEFAULT).grading.unwrap().path);
        assert!(needs(&[Column::Effort]).grading.unwrap().path);
    }
}
