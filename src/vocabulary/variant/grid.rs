//! Grids and puzzles under any rules.

use std::fmt;
use std::sync::Arc;

use super::{Alphabet, BySquare, Kind, Rules, RulesPart, Square, SquareSet, Symbol};
use crate::vocabulary::{Blank, Grid, Puzzle};

/// The cells of a grid of any [`Kind`], with its rules. Nothing is known about its solutions.
///
/// As text it has a character for each cell, in reading order: `1` to `9`, then `A` to `G`, `S` for a
/// star and `.` for a blank. A 16x16 that was read in `0` to `F`, or in `A` to `P`, keeps those.
#[derive(Clone, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[debug("{}", self.with_rules(Blank::Dot))]
#[display("{}", self.text(Blank::Dot))]
pub struct VariantGrid {
    rules: Arc<Rules>,
    cells: BySquare<Option<Symbol>>,
}

impl VariantGrid {
    pub(crate) fn new(rules: Arc<Rules>, cells: BySquare<Option<Symbol>>) -> Self {
        debug_assert_eq!(cells.len(), rules.kind().cells());
        Self { rules, cells }
    }

    /// The grid with these values in reading order, 0 for a blank.
    pub(crate) fn from_values(rules: Arc<Rules>, values: &[u8]) -> Self {
        Self::new(rules, values.iter().copied().map(Symbol::new).collect())
    }

    /// The same rules with other cells.
    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = Option<Symbol>>) -> Self {
        Self::new(self.rules.clone(), cells.into_iter().collect())
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.rules.kind()
    }

    /// Its values in reading order: 0 for a blank, and 10 for a star.
    pub fn values(&self) -> Vec<u8> {
        self.cells.iter().map(|cell| cell.map_or(0, |symbol| symbol.value() as u8)).collect()
    }

    /// How many cells hold a symbol.
    pub fn clue_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub(crate) fn cells(&self) -> &BySquare<Option<Symbol>> {
        &self.cells
    }

    #[inline]
    pub(crate) fn get(&self, square: Square) -> Option<Symbol> {
        self.cells[square]
    }

    /// Its symbols with their squares, in reading order.
    #[inline]
    pub(crate) fn clues(&self) -> impl Iterator<Item = (Square, Symbol)> + Clone {
        self.cells.entries().filter_map(|(square, &symbol)| Some((square, symbol?)))
    }

    /// The squares that hold a symbol.
    pub(crate) fn filled(&self) -> SquareSet {
        self.clues().map(|(square, _)| square).collect()
    }

    /// The character of one cell. Where `0` is a digit, a blank is always a dot.
    pub(crate) fn character(&self, square: Square, blank: Blank) -> char {
        let blank =
            if self.kind().alphabet() == Alphabet::Hexadecimal { Blank::Dot } else { blank };
        self.get(square).map_or(blank.byte().into(), |symbol| self.kind().character(symbol))
    }

    pub(crate) fn text(&self, blank: Blank) -> String {
        self.kind().sheet().squares().map(|square| self.character(square, blank)).collect()
    }

    /// Its kind, its cells and the rest of its rules, with spaces between. That is a whole puzzle on
    /// a line, or in a field.
    pub(crate) fn with_rules(&self, blank: Blank) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{} {}", self.kind(), self.text(blank))?;
            RulesPart::OWN
                .into_iter()
                .filter(|&part| self.rules.has(part))
                .try_for_each(|part| write!(f, " {}", self.rules.spelled(part)))
        })
    }

    /// Its cells without its rules, if there are 81.
    pub(crate) fn as_classic(&self) -> Option<Grid> {
        Grid::from_values(self.values().try_into().ok()?)
    }
}

impl From<&Grid> for VariantGrid {
    fn from(grid: &Grid) -> Self {
        Self::from_values(Rules::bare(Kind::CLASSIC).into(), grid.values())
    }
}

/// Clues of any kind that are proven to have exactly one solution, together with that solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantPuzzle {
    clues: VariantGrid,
    solution: VariantGrid,
}

impl VariantPuzzle {
    /// The caller has shown that `solution` is the only solution of `clues`.
    pub fn proven(clues: VariantGrid, solution: impl IntoIterator<Item = Symbol>) -> Self {
        let solution = clues.with_cells(solution.into_iter().map(Some));
        debug_assert!(clues.clues().all(|(square, clue)| solution.get(square) == Some(clue)));
        Self { clues, solution }
    }

    pub fn clues(&self) -> &VariantGrid {
        &self.clues
    }

    pub fn solution(&self) -> &VariantGrid {
        &self.solution
    }

    /// The symbols of its solution.
    pub fn symbols(&self) -> BySquare<Symbol> {
        self.solution.cells.iter().flatten().copied().collect()
    }

    pub fn kind(&self) -> Kind {
        self.clues.kind()
    }
}

/// A proven puzzle, as its engine has it.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::From)]
pub enum AnyPuzzle {
    Classic(Puzzle),
    Variant(VariantPuzzle),
}

impl AnyPuzzle {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Classic(_) => Kind::CLASSIC,
            Self::Variant(puzzle) => puzzle.kind(),
        }
    }

    pub fn clue_count(&self) -> usize {
        match self {
            Self::Classic(puzzle) => puzzle.clues().clue_count(),
            Self::Variant(puzzle) => puzzle.clues().clue_count(),
        }
    }

    /// The same puzzle in the form that any kind can have.
    pub fn to_general(&self) -> VariantPuzzle {
        match self {
            Self::Classic(puzzle) => {
                let symbols = puzzle.solution().values().iter().copied().filter_map(Symbol::new);
                VariantPuzzle::proven(puzzle.clues().into(), symbols)
            }
            Self::Variant(puzzle) => puzzle.clone(),
        }
    }
}
