//! What every rule has to say about itself.

use itertools::Itertools;

use super::Cage;
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Item, Kind, ParseKindError, Primitive, Rules, RulesError, RulesPart, Sheet, Square,
    SquareSet, Symbol, Symmetry,
};

/// One rule beyond the rows, the columns and the boxes. Its methods get all the `rules` of a puzzle, and look
/// at their own part.
pub trait Rule {
    /// Refuses a plain `size` that it cannot be added to.
    fn check_size(&self, _size: Kind) -> Result<(), ParseKindError> {
        Ok(())
    }

    /// Where a puzzle says which cells it binds.
    fn placing(&self) -> Placing;

    /// Adds what the engines see of it.
    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>);

    /// Adds what a player sees of it.
    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>);

    /// How the digits can be exchanged without changing it.
    fn relabelling(&self) -> Relabelling;

    /// Whether the full `grid` obeys it. This checks [`Rule::lower`], so it must not use that.
    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool;
}

/// Where a puzzle says which cells a rule binds.
#[derive(Clone, Copy)]
pub enum Placing {
    /// They are the same in every puzzle.
    Fixed,
    /// In a column of the rule's own, which the function checks.
    Column(RulesPart, fn(&Rules) -> Result<(), RulesError>),
    /// In items of the column `constraints`.
    Items(&'static dyn ItemRule),
}

/// A rule whose marks differ from puzzle to puzzle. A turn or a mirror moves their squares.
pub trait ItemRule {
    /// The names of its items.
    fn names(&self) -> &'static [&'static str];

    /// Says what is wrong with `item`, if no puzzle on `sheet` could have it.
    fn check(&self, item: &Item, sheet: Sheet) -> Result<(), &'static str>;

    /// Random items that `solution` obeys, and at least one.
    fn lay(
        &self,
        sheet: Sheet,
        solution: &BySquare<Symbol>,
        symmetry: Symmetry,
        stream: &mut Stream,
    ) -> Vec<Item>;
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
    /// A dashed line around its squares, with its sum.
    Cage(Cage),
    /// A grey shape behind the digit of one square.
    Sign(Square, Sign),
    /// Some symbols in a row, below the grid.
    List(Vec<Symbol>),
    /// The rule in words, below the grid.
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sign {
    Square,
    Circle,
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
