//! What every rule has to say about itself.

use itertools::Itertools;

use super::{FPuzzles, ItemRule};
use crate::vocabulary::{
    BySquare, Kind, ParseKindError, Primitive, Rules, Sheet, Square, SquareSet, Symbol,
};

/// One rule beyond the rows, the columns and the boxes. Its methods get all the `rules` of a puzzle, and look
/// at their own part.
pub trait Rule {
    /// Refuses a plain `size` that it cannot be added to.
    fn check_size(&self, _size: Kind) -> Result<(), ParseKindError> {
        Ok(())
    }

    /// What it says of its items, unless it binds the same cells in every puzzle.
    fn items(&self) -> Option<&dyn ItemRule>;

    /// How the JSON of f-puzzles says it.
    fn fpuzzles(&self) -> FPuzzles;

    /// Adds what the engines see of it.
    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>);

    /// Adds what a player sees of it.
    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>);

    /// Where its picture has numbers, if it has any beside the digits.
    fn notes(&self) -> Option<Notes> {
        None
    }

    /// How the digits can be exchanged without changing it.
    fn relabelling(&self) -> Relabelling;

    /// Whether the full `grid` obeys it. This checks [`Rule::lower`], so it must not use that.
    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool;
}

/// The exchanges of digits that turn a puzzle into one that is just as good. Each allows all before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relabelling {
    None,
    /// Counting from the top, which keeps every difference, and every sum known.
    Reversal,
    Any,
}

/// Something that a picture shows of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoration {
    Shade(SquareSet),
    /// A heavy line around some squares. Borders replace the lines around the boxes.
    Border(Vec<Square>),
    /// A dashed line around some squares, with any number in the corner of the first.
    Dashed {
        class: &'static str,
        squares: Vec<Square>,
        number: Option<usize>,
    },
    /// A grey shape behind the digit of one square.
    Sign(Square, Sign),
    /// A mark on the edge between two squares.
    Edge([Square; 2], EdgeSign),
    /// A line through the middles of some squares.
    Line(Vec<Square>, LineStyle),
    /// Some digits in a circle, on the bottom right corner of a square.
    Corner(Square, Vec<Symbol>),
    /// A number in the row and the column of a `place` outside the grid. A small arrow shows any `heading`.
    Outside {
        place: (isize, isize),
        number: usize,
        heading: Option<(isize, isize)>,
    },
    /// Some symbols in a row, below the grid.
    List(Vec<Symbol>),
    /// The rule in words, below the grid.
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Square,
    Circle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeSign {
    WhiteDot,
    BlackDot,
    Bar,
    X,
    V,
    /// It points at the second square.
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStyle {
    /// It starts in a bulb.
    Thermometer,
    /// It starts in a circle, and has a head.
    Arrow,
    Solid,
    Hollow,
}

/// Where a picture has numbers beside the digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notes {
    InCells,
    InCircles,
    AboveAndLeft,
    AllAround,
}

/// Whether `test` holds for the symbols of all squares of `grid` whose rows and columns lie `apart` so far.
pub(super) fn holds_at_distance(
    sheet: Sheet,
    grid: &BySquare<Symbol>,
    apart: impl Fn(usize, usize) -> bool,
    test: impl Fn(Symbol, Symbol) -> bool,
) -> bool {
    sheet.squares().tuple_combinations().all(|(a, b)| {
        let (from, to) = (sheet.coordinates(a), sheet.coordinates(b));
        !apart(from.row.abs_diff(to.row), from.column.abs_diff(to.column)) || test(grid[a], grid[b])
    })
}
