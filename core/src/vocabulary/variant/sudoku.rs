//! A puzzle of any kind: its rules and its cells.

use std::fmt;
use std::sync::Arc;

use super::{Alphabet, BySquare, Kind, Rules, Square, SquareSet, Symbol};
use crate::vocabulary::{Blank, Column, Grid, Puzzle};

/// The rules and the cells of a puzzle of any [`Kind`]. Nothing is known about its solutions.
///
/// As text it has a character for each cell, in reading order: `1` to `9`, then `A` to `G`, `S` for a
/// star and `.` for a blank. A 16x16 that was read in `0` to `F`, or in `A` to `P`, keeps those.
#[derive(Clone, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[debug("{}", self.with_rules(Blank::Dot))]
#[display("{}", self.text(Blank::Dot))]
pub struct Sudoku(Form);

/// A classic puzzle keeps its cells inline, so that millions of them need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Classic(Grid),
    Other(Arc<Rules>, Box<[u8]>),
}

impl Sudoku {
    #[doc(hidden)]
    pub fn new(rules: Arc<Rules>, cells: impl IntoIterator<Item = Option<Symbol>>) -> Self {
        let value = |cell: Option<Symbol>| cell.map_or(0, |symbol| symbol.value() as u8);
        let values = Box::from_iter(cells.into_iter().map(value));
        if rules.kind().is_classic() {
            Self::from_values(rules, &values)
        } else {
            Self(Form::Other(rules, values))
        }
    }

    /// The puzzle with these values in reading order, 0 for a blank.
    #[doc(hidden)]
    pub fn from_values(rules: Arc<Rules>, values: &[u8]) -> Self {
        debug_assert_eq!(values.len(), rules.kind().cells());
        match nine_by_nine(values) {
            Some(grid) if rules.kind().is_classic() => grid.into(),
            _ => Self(Form::Other(rules, values.into())),
        }
    }

    /// Its rules with other cells.
    #[doc(hidden)]
    pub fn with_cells(&self, cells: impl IntoIterator<Item = Option<Symbol>>) -> Self {
        match &self.0 {
            Form::Classic(_) => Self::new(self.rules().clone().into(), cells),
            Form::Other(rules, _) => Self::new(rules.clone(), cells),
        }
    }

    /// Makes it equal to `other`. Between classic puzzles that is one copy of the cells.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Form::Classic(own), Form::Classic(grid)) => *own = *grid,
            (own, form) => *own = form.clone(),
        }
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        static CLASSIC: Rules = Rules::bare(Kind::CLASSIC);
        match &self.0 {
            Form::Classic(_) => &CLASSIC,
            Form::Other(rules, _) => rules,
        }
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Form::Classic(_) => Kind::CLASSIC,
            Form::Other(rules, _) => rules.kind(),
        }
    }

    /// Its 81 cells, if it is a classic puzzle.
    #[inline]
    pub fn classic(&self) -> Option<&Grid> {
        match &self.0 {
            Form::Classic(grid) => Some(grid),
            Form::Other(..) => None,
        }
    }

    /// Its values in reading order: 0 for a blank, and 10 for a star.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Form::Classic(grid) => grid.values(),
            Form::Other(_, values) => values,
        }
    }

    /// How many cells hold a symbol.
    #[inline]
    pub fn clue_count(&self) -> usize {
        match &self.0 {
            Form::Classic(grid) => grid.clue_count(),
            Form::Other(_, values) => values.iter().filter(|&&value| value != 0).count(),
        }
    }

    #[doc(hidden)]
    pub fn cells(&self) -> BySquare<Option<Symbol>> {
        self.values().iter().copied().map(Symbol::new).collect()
    }

    #[inline]
    #[doc(hidden)]
    pub fn get(&self, square: Square) -> Option<Symbol> {
        Symbol::new(self.values()[square.index()])
    }

    /// Its symbols with their squares, in reading order.
    #[inline]
    #[doc(hidden)]
    pub fn clues(&self) -> impl Iterator<Item = (Square, Symbol)> + Clone {
        let clue = |(index, &value)| Some((Square::new(index), Symbol::new(value)?));
        self.values().iter().enumerate().filter_map(clue)
    }

    /// The squares that hold a symbol.
    #[doc(hidden)]
    pub fn filled(&self) -> SquareSet {
        self.clues().map(|(square, _)| square).collect()
    }

    /// The character of one cell.
    #[doc(hidden)]
    pub fn character(&self, square: Square, blank: Blank) -> char {
        self.get(square).map_or(self.blank(blank), |symbol| self.kind().character(symbol))
    }

    /// Where `0` is a digit, a blank is always a dot.
    fn blank(&self, blank: Blank) -> char {
        if self.kind().alphabet() == Alphabet::Hexadecimal { '.' } else { blank.byte().into() }
    }

    #[doc(hidden)]
    pub fn text(&self, blank: Blank) -> String {
        match &self.0 {
            Form::Classic(grid) => String::from_utf8_lossy(&grid.to_ascii(blank)).into(),
            Form::Other(rules, values) => {
                let mut characters = [self.blank(blank) as u8; Symbol::MOST + 1];
                for symbol in rules.kind().symbols() {
                    characters[symbol.value()] = rules.kind().character(symbol) as u8;
                }
                let text = values.iter().map(|&value| characters[usize::from(value)]);
                String::from_utf8(text.collect()).expect("all symbols are ASCII")
            }
        }
    }

    /// Its kind, its cells and the rest of its rules, with spaces between. That is a whole puzzle on
    /// a line, or in a field.
    #[doc(hidden)]
    pub fn with_rules(&self, blank: Blank) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{} {}", self.kind(), self.text(blank))?;
            let mut texts = Column::OF_ITEMS.into_iter().filter_map(|it| self.rules().column(it));
            texts.try_for_each(|text| write!(f, " {text}"))
        })
    }

    /// The whole puzzle on one line. A classic one is its cells alone.
    pub fn line(&self) -> String {
        match self.0 {
            Form::Classic(_) => self.to_string(),
            Form::Other(..) => self.with_rules(Blank::Dot).to_string(),
        }
    }

    /// Which rule its symbols break in plain sight, in words.
    #[doc(hidden)]
    pub fn clash(&self) -> Option<String> {
        match &self.0 {
            Form::Classic(grid) => grid.clash().map(|clash| clash.to_string()),
            Form::Other(..) => self.breach(),
        }
    }

    /// Its cells without its rules, if there are 81.
    #[doc(hidden)]
    pub fn nine_by_nine(&self) -> Option<Grid> {
        nine_by_nine(self.values())
    }
}

fn nine_by_nine(values: &[u8]) -> Option<Grid> {
    Grid::from_values(values.try_into().ok()?)
}

impl From<Grid> for Sudoku {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self(Form::Classic(grid))
    }
}

impl AsRef<Self> for Sudoku {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// A puzzle of any kind that is proven to have exactly one solution, together with that solution. Only an
/// engine or the factory makes one, and only such a puzzle can be graded or printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvenSudoku {
    clues: Sudoku,
    solution: Sudoku,
}

impl ProvenSudoku {
    /// The caller has shown that `solution` is the only solution of `clues`.
    #[doc(hidden)]
    pub fn proven(clues: Sudoku, solution: impl IntoIterator<Item = Symbol>) -> Self {
        let solution = clues.with_cells(solution.into_iter().map(Some));
        debug_assert!(clues.clues().all(|(square, clue)| solution.get(square) == Some(clue)));
        let puzzle = Self { clues, solution };
        debug_assert!(puzzle.clues.rules().are_obeyed_by(&puzzle.symbols()));
        puzzle
    }

    /// What the player is given.
    #[inline]
    pub fn clues(&self) -> &Sudoku {
        &self.clues
    }

    /// Its only solution.
    #[inline]
    pub fn solution(&self) -> &Sudoku {
        &self.solution
    }

    /// The symbols of its solution.
    #[doc(hidden)]
    pub fn symbols(&self) -> BySquare<Symbol> {
        self.solution.clues().map(|(_, symbol)| symbol).collect()
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.clues.kind()
    }

    /// How many clues it has.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.clues.clue_count()
    }

    /// Its two grids of 81 cells, if it is a classic puzzle.
    #[inline]
    pub fn classic(&self) -> Option<Puzzle> {
        Some(Puzzle::proven(*self.clues.classic()?, *self.solution.classic()?))
    }
}

impl From<Puzzle> for ProvenSudoku {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        Self { clues: (*puzzle.clues()).into(), solution: (*puzzle.solution()).into() }
    }
}
