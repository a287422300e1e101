//! One puzzle with its columns.

mod column;
mod id;
mod verdict;

use std::sync::Arc;

pub use column::{Column, Needs, UnknownColumn};
pub use id::Id;
pub use verdict::Verdict;

use crate::vocabulary::{
    AnyPuzzle, Grade, Grid, Kind, Levels, Puzzle, Rating, Rules, RulesPart, TechniqueSet,
    VariantGrid, VariantPuzzle,
};

/// One row of a puzzle file. What was not worked out is `None`, and is written as an empty field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its number from 1, or the id that its file gave it.
    pub id: Id,
    /// The clues.
    pub puzzle: Grid,
    /// The solution, if there is exactly one.
    pub solution: Option<Grid>,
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
    /// A link that opens it in SudokuPad.
    pub link: Option<String>,
    /// The user's own columns, as names and values.
    pub extra: Vec<(Arc<str>, String)>,
    /// The grids of a puzzle that is not classic. `puzzle` is then empty, and `solution` is `None`.
    pub variant: Option<Box<Variant>>,
    /// The names of those `extra` values that are JSON other than a string, such as `3` or `[1]`.
    pub(crate) json_values: Vec<Arc<str>>,
    pub(crate) proof: Proof,
}

/// What stands in for the grids of a [`Record`] whose puzzle is of another size or variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The clues, with their rules.
    pub puzzle: VariantGrid,
    /// The solution, if there is exactly one.
    pub solution: Option<VariantGrid>,
    /// Whether the field of the puzzle has its rules too, since its file has no columns for them.
    pub(crate) is_whole: bool,
}

impl From<VariantGrid> for Box<Variant> {
    fn from(puzzle: VariantGrid) -> Self {
        Variant { puzzle, solution: None, is_whole: false }.into()
    }
}

/// The puzzle that a record was made from. It is no column, so it does not tell records apart.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Proof(pub Option<Puzzle>);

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
    Cells(&'a VariantGrid),
    /// The same with all their rules.
    Whole(&'a VariantGrid),
    /// One part of some rules.
    Rules(&'a Rules, RulesPart),
    /// A name, or anything of the user's.
    Text(&'a str),
    /// Names joined with `+`.
    Techniques(TechniqueSet),
}

impl Record {
    /// The record of a grid about which nothing is known.
    #[inline]
    pub fn new(id: impl Into<Id>, puzzle: Grid) -> Self {
        Self {
            id: id.into(),
            puzzle,
            solution: None,
            solutions: None,
            grade: None,
            level: None,
            canonical: None,
            backtracks: None,
            family: None,
            link: None,
            extra: Vec::new(),
            variant: None,
            json_values: Vec::new(),
            proof: Proof(None),
        }
    }

    /// The record of a puzzle and its only solution.
    #[inline]
    pub fn solved(id: impl Into<Id>, puzzle: &Puzzle) -> Self {
        let mut record = Self::new(id, *puzzle.clues());
        record.set_proven(puzzle);
        record
    }

    /// Its puzzle, if gridmill proved that to have exactly one solution and the clues are still
    /// the same. It can be graded or explained without being solved again.
    pub fn proven(&self) -> Option<&Puzzle> {
        self.proof.0.as_ref().filter(|proven| *proven.clues() == self.puzzle)
    }

    /// Fills in the solution of `puzzle`, whose clues it has.
    #[inline]
    pub(crate) fn set_proven(&mut self, puzzle: &Puzzle) {
        (self.solution, self.solutions) = (Some(*puzzle.solution()), Some(1));
        self.proof = Proof(Some(*puzzle));
    }

    /// The same for a puzzle of another kind.
    pub(crate) fn set_variant(&mut self, puzzle: &VariantPuzzle) {
        let (puzzle, solution) = (puzzle.clues().clone(), Some(puzzle.solution().clone()));
        (self.variant, self.solutions) =
            (Some(Variant { puzzle, solution, is_whole: false }.into()), Some(1));
    }

    /// The record of a puzzle of any kind and its only solution.
    pub(crate) fn of(id: impl Into<Id>, puzzle: &AnyPuzzle) -> Self {
        match puzzle {
            AnyPuzzle::Classic(puzzle) => Self::solved(id, puzzle),
            AnyPuzzle::Variant(puzzle) => {
                let mut record = Self::new(id, Grid::EMPTY);
                record.set_variant(puzzle);
                record
            }
        }
    }

    /// Its puzzle of any kind. Only a record that no user of the library has had can vouch for a variant.
    pub(crate) fn any_proven(&self) -> Option<AnyPuzzle> {
        let Some(variant) = &self.variant else { return self.proven().map(|&it| it.into()) };
        let symbols = variant.solution.as_ref()?.clues().map(|(_, symbol)| symbol);
        Some(VariantPuzzle::proven(variant.puzzle.clone(), symbols).into())
    }

    /// Its clues in the form that any kind can have.
    pub(crate) fn general_grid(&self) -> VariantGrid {
        self.variant.as_ref().map_or_else(|| (&self.puzzle).into(), |it| it.puzzle.clone())
    }

    /// A copy whose field `puzzle` spells the rules too, for a file that has no columns for them.
    #[cold]
    pub(crate) fn with_rules_beside_cells(&self) -> Self {
        let solution = match &self.variant {
            Some(variant) => variant.solution.clone(),
            None => self.solution.as_ref().map(VariantGrid::from),
        };
        let variant = Variant { puzzle: self.general_grid(), solution, is_whole: true };
        Self { variant: Some(variant.into()), ..self.clone() }
    }

    /// Its level, or else the one that its file gave it.
    pub(crate) fn known_level(&self) -> Option<&str> {
        let given = self.extra.iter().find(|it| it.0.eq_ignore_ascii_case(Column::Level.name()));
        let given = given.map(|(_, level)| level.trim()).filter(|level| !level.is_empty());
        self.level.as_deref().or(given)
    }

    /// The size and the variant of its puzzle.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.variant.as_ref().map_or(Kind::CLASSIC, |variant| variant.puzzle.kind())
    }

    /// How many clues its puzzle has, whatever its kind.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.variant.as_ref().map_or_else(|| self.puzzle.clue_count(), |it| it.puzzle.clue_count())
    }

    /// Adds the values of its clues to one list, and those of its solution to the other, whatever its
    /// kind. A blank is 0, and a star 10.
    pub fn push_values(&self, [clues, solution]: &mut [Vec<u8>; 2]) {
        match &self.variant {
            None => {
                clues.extend(self.puzzle.values());
                solution.extend(self.solution.iter().flat_map(Grid::values));
            }
            Some(variant) => {
                clues.extend(variant.puzzle.values());
                solution.extend(variant.solution.iter().flat_map(VariantGrid::values));
            }
        }
    }

    /// Sets its grade, and its level to the first of `levels` that the puzzle fits.
    pub fn set_grade(&mut self, grade: Grade, levels: &Levels) {
        let level = levels.level_of_kind(&grade, self.clue_count(), self.kind());
        self.level = level.map(|level| level.name().to_owned());
        self.grade = Some(grade);
    }

    #[inline(always)]
    pub(crate) fn field(&self, column: Column) -> Field<'_> {
        let grade = self.grade.as_ref();
        let field = match column {
            Column::Id => Some(match &self.id {
                Id::Number(number) => Field::Number(*number),
                Id::Text(text) => Field::Text(text),
            }),
            Column::Puzzle => Some(match self.variant.as_deref() {
                None => Field::Grid(&self.puzzle),
                Some(Variant { puzzle, is_whole: true, .. }) => Field::Whole(puzzle),
                Some(Variant { puzzle, .. }) => Field::Cells(puzzle),
            }),
            Column::Solution => match &self.variant {
                None => self.solution.as_ref().map(Field::Grid),
                Some(variant) => variant.solution.as_ref().map(Field::Cells),
            },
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
            Column::Link => self.link.as_deref().map(Field::Text),
            Column::Rules => self.rules_field(RulesPart::Kind).or(Some(Field::Text("9x9"))),
            Column::Regions => self.rules_field(RulesPart::Regions),
            Column::Cages => self.rules_field(RulesPart::Cages),
            Column::Fault => self.rules_field(RulesPart::Fault),
        };
        field.unwrap_or(Field::Empty)
    }

    fn rules_field(&self, part: RulesPart) -> Option<Field<'_>> {
        let rules = self.variant.as_ref()?.puzzle.rules();
        rules.has(part).then_some(Field::Rules(rules, part))
    }
}
