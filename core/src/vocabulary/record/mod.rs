//! One puzzle with its columns.

mod id;
mod verdict;

use std::sync::Arc;

pub use id::Id;
pub use verdict::Verdict;

use crate::vocabulary::{
    Column, Grade, Grid, Kind, Levels, ProvenSudoku, Rating, Rules, Sudoku, TechniqueSet,
};

/// One row of a puzzle file. What was not worked out is `None`, and is written as an empty field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its number from 1, or the id that its file gave it.
    pub id: Id,
    /// The clues, with their rules.
    pub puzzle: Sudoku,
    /// The solution, if there is exactly one.
    pub solution: Option<Sudoku>,
    /// How many solutions were counted.
    pub solutions: Option<u64>,
    /// How hard it is.
    pub grade: Option<Grade>,
    /// The name of its level.
    pub level: Option<String>,
    /// Its canonical form.
    pub canonical: Option<Grid>,
    /// How hard it is for a search. Equivalent puzzles have the same number.
    pub backtracks: Option<u32>,
    /// The name that it shares with its relatives, if a hunt found it or its file gave it one.
    pub family: Option<String>,
    /// The day on which it appears, if its order or its file gave it one.
    pub date: Option<String>,
    /// A link that opens it in SudokuPad.
    pub link: Option<String>,
    /// Its prompt. A writer words that itself, in the language of its file.
    pub prompt: Option<String>,
    /// The user's own columns, as names and values.
    pub extra: Vec<(Arc<str>, String)>,
    /// Whether its field `puzzle` spells the rules too, since its file has no columns for them.
    #[doc(hidden)]
    pub spells_rules: bool,
    /// The names of those `extra` values that are JSON other than a string, such as `3` or `[1]`.
    #[doc(hidden)]
    pub json_values: Vec<Arc<str>>,
    pub(crate) proof: Proof,
}

/// The puzzle that a record was made from. It is no column, so it does not tell records apart.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Proof(pub Option<ProvenSudoku>);

impl PartialEq for Proof {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The value of one column of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field<'a> {
    /// Not known.
    Empty,
    /// A count or an id.
    Number(u64),
    /// A number with one decimal.
    Rating(Rating),
    /// 81 cells.
    Grid(&'a Grid),
    /// The cells of any other kind.
    Cells(&'a Sudoku),
    /// The cells of a puzzle with all its rules.
    Whole(&'a Sudoku),
    /// What one column holds of some rules.
    Rules(&'a Rules, Column),
    /// A name, or anything of the user's.
    Text(&'a str),
    /// Names joined with `+`.
    Techniques(TechniqueSet),
}

impl<'a> Field<'a> {
    #[inline(always)]
    fn cells(grid: &'a Sudoku) -> Self {
        grid.classic().map_or(Self::Cells(grid), Self::Grid)
    }
}

impl Record {
    /// The record of a grid about which nothing is known.
    #[inline]
    pub fn new(id: impl Into<Id>, puzzle: impl Into<Sudoku>) -> Self {
        Self {
            id: id.into(),
            puzzle: puzzle.into(),
            solution: None,
            solutions: None,
            grade: None,
            level: None,
            canonical: None,
            backtracks: None,
            family: None,
            date: None,
            link: None,
            prompt: None,
            extra: Vec::new(),
            spells_rules: false,
            json_values: Vec::new(),
            proof: Proof(None),
        }
    }

    /// The record of a puzzle and its only solution.
    #[inline]
    pub fn solved(id: impl Into<Id>, puzzle: impl Into<ProvenSudoku>) -> Self {
        let puzzle = puzzle.into();
        let mut record = Self::new(id, puzzle.clues().clone());
        record.set_solution(&puzzle);
        record.set_proof(puzzle);
        record
    }

    /// Its puzzle, if gridmill proved that to have exactly one solution and the clues are still
    /// the same. It can be graded or explained without being solved again.
    pub fn proven(&self) -> Option<&ProvenSudoku> {
        self.proof.0.as_ref().filter(|proven| *proven.clues() == self.puzzle)
    }

    /// Makes it the record of `clues` about which nothing is known, in place. Its id stays.
    #[inline(always)]
    #[doc(hidden)]
    pub fn reset(&mut self, clues: &Sudoku) {
        // Naming every field makes a new one an error here.
        let Self {
            id: _,
            puzzle,
            solution,
            solutions,
            grade,
            level,
            canonical,
            backtracks,
            family,
            date,
            link,
            prompt,
            extra,
            spells_rules,
            json_values,
            proof,
        } = self;
        puzzle.copy_from(clues);
        *solution = None;
        *solutions = None;
        *grade = None;
        *level = None;
        *canonical = None;
        *backtracks = None;
        *family = None;
        *date = None;
        *link = None;
        *prompt = None;
        extra.clear();
        *spells_rules = false;
        json_values.clear();
        proof.0 = None;
    }

    /// Fills in the solution of `puzzle`, whose clues it has.
    #[inline(always)]
    #[doc(hidden)]
    pub fn set_solution(&mut self, puzzle: &ProvenSudoku) {
        match (&mut self.solution, puzzle.solution().classic()) {
            // Millions of rows come this way, and it copies the cells just once.
            (empty @ None, Some(grid)) => *empty = Some(Sudoku::from(*grid)),
            (solution, _) => *solution = Some(puzzle.solution().clone()),
        }
        self.solutions = Some(1);
    }

    /// Keeps `puzzle`, whose clues it has, for [`Record::proven`].
    #[inline]
    #[doc(hidden)]
    pub fn set_proof(&mut self, puzzle: ProvenSudoku) {
        self.proof = Proof(Some(puzzle));
    }

    /// Its level, or else the one that its file gave it.
    #[doc(hidden)]
    pub fn known_level(&self) -> Option<&str> {
        let given = self.extra.iter().find(|it| it.0.eq_ignore_ascii_case(Column::Level.name()));
        let given = given.map(|(_, level)| level.trim()).filter(|level| !level.is_empty());
        self.level.as_deref().or(given)
    }

    /// The size and the variant of its puzzle.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.puzzle.kind()
    }

    /// How many clues its puzzle has.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.puzzle.clue_count()
    }

    /// Adds the values of its clues to one list, and those of its solution to the other. A blank is 0, and a
    /// star 10.
    pub fn push_values(&self, [clues, solution]: &mut [Vec<u8>; 2]) {
        clues.extend(self.puzzle.values());
        solution.extend(self.solution.as_ref().map_or(&[][..], Sudoku::values));
    }

    /// Sets its grade, and its level to the first of `levels` that the puzzle fits.
    pub fn set_grade(&mut self, grade: Grade, levels: &Levels) {
        let level = levels.level_of(&grade, self.clue_count(), self.kind());
        self.level = level.map(|level| level.name().to_owned());
        self.grade = Some(grade);
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn field(&self, column: Column) -> Field<'_> {
        let grade = self.grade.as_ref();
        let field = match column {
            Column::Id => Some(match &self.id {
                Id::Number(number) => Field::Number(*number),
                Id::Text(text) => Field::Text(text),
            }),
            Column::Puzzle if self.spells_rules => Some(Field::Whole(&self.puzzle)),
            Column::Puzzle => Some(Field::cells(&self.puzzle)),
            Column::Solution => self.solution.as_ref().map(Field::cells),
            Column::Solutions => self.solutions.map(Field::Number),
            Column::Clues => Some(Field::Number(self.clue_count() as u64)),
            Column::Level => self.level.as_deref().map(Field::Text),
            Column::Rating => grade.map(|grade| Field::Rating(grade.rating)),
            Column::Pearl => grade.map(|grade| Field::Rating(grade.pearl)),
            Column::Diamond => grade.map(|grade| Field::Rating(grade.diamond)),
            Column::Technique => grade.and_then(|grade| Some(Field::Text(grade.technique?.name()))),
            Column::Effort => grade.and_then(|grade| Some(Field::Number(grade.effort?.into()))),
            Column::Techniques => grade
                .and_then(|grade| grade.techniques)
                .filter(|set| !set.is_empty())
                .map(Field::Techniques),
            Column::Canonical => self.canonical.as_ref().map(Field::Grid),
            Column::Backtracks => self.backtracks.map(|count| Field::Number(count.into())),
            Column::Family => self.family.as_deref().map(Field::Text),
            Column::Date => self.date.as_deref().map(Field::Text),
            Column::Link => self.link.as_deref().map(Field::Text),
            Column::Prompt => self.prompt.as_deref().map(Field::Text),
            of_rules => {
                debug_assert!(Column::OF_RULES.contains(&of_rules));
                let rules = self.puzzle.rules();
                rules.has(of_rules).then_some(Field::Rules(rules, of_rules))
            }
        };
        field.unwrap_or(Field::Empty)
    }
}
