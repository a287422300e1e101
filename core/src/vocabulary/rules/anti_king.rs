//! Anti-king: cells that touch, even at a corner, differ.

use super::rule::holds_at_distance;
use super::{Decoration, Placing, Relabelling, Rule};
use crate::vocabulary::{BySquare, Pair, Primitive, Relation, Rules, Symbol};

pub struct AntiKing;

impl Rule for AntiKing {
    fn placing(&self) -> Placing {
        Placing::Fixed
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        // Cells that share an edge also share a line, so only the corners are left.
        let steps = [(1, -1), (1, 1)];
        primitives.extend(
            Pair::at_steps(rules.kind().sheet(), &steps, Relation::Differ).map(Primitive::Pair),
        );
    }

    fn draw(&self, _: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        holds_at_distance(
            rules.kind().sheet(),
            grid,
            |rows, columns| rows.max(columns) == 1,
            |a, b| a != b,
        )
    }
}
