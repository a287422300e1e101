//! Anti-knight and anti-king: cells that are one move of a chess piece apart differ.

use super::rule::holds_at_distance;
use super::{Decoration, FPuzzles, ItemRule, Relabelling, Rule};
use crate::vocabulary::{BySquare, Pair, Primitive, Relation, Rules, Symbol};

pub struct AntiChess {
    fpuzzles_keys: &'static [&'static str],
    /// The piece's moves down the grid, but for those that stay in a line.
    steps: &'static [(isize, isize)],
    /// Whether the piece moves by so many rows and columns.
    is_move: fn(usize, usize) -> bool,
}

pub const ANTI_KNIGHT: AntiChess = AntiChess {
    fpuzzles_keys: &["antiknight"],
    steps: &[(1, -2), (1, 2), (2, -1), (2, 1)],
    is_move: |rows, columns| rows * columns == 2,
};

pub const ANTI_KING: AntiChess = AntiChess {
    fpuzzles_keys: &["antiking"],
    steps: &[(1, -1), (1, 1)],
    is_move: |rows, columns| rows.max(columns) == 1,
};

impl Rule for AntiChess {
    fn items(&self) -> Option<&dyn ItemRule> {
        None
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Switches(self.fpuzzles_keys)
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let pairs = Pair::at_steps(rules.kind().sheet(), self.steps, Relation::Differ);
        primitives.extend(pairs.map(Primitive::Pair));
    }

    fn draw(&self, _: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        holds_at_distance(rules.kind().sheet(), grid, self.is_move, |a, b| a != b)
    }
}
