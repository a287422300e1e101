//! Non-consecutive: cells that share an edge do not differ by 1.

use super::rule::holds_at_distance;
use super::{Decoration, FPuzzles, ItemRule, Relabelling, Rule};
use crate::vocabulary::{BySquare, Pair, Primitive, Relation, Rules, Symbol};

pub struct NonConsecutive;

impl Rule for NonConsecutive {
    fn items(&self) -> Option<&dyn ItemRule> {
        None
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Switches(&["nonconsecutive"])
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let steps = [(0, 1), (1, 0)];
        primitives.extend(
            Pair::at_steps(rules.kind().sheet(), &steps, Relation::NotConsecutive)
                .map(Primitive::Pair),
        );
    }

    fn draw(&self, _: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Reversal
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        holds_at_distance(
            rules.kind().sheet(),
            grid,
            |rows, columns| rows + columns == 1,
            |a, b| a.value().abs_diff(b.value()) != 1,
        )
    }
}
