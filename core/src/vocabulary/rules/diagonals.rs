//! X: both long diagonals are houses.

use itertools::Itertools;

use super::{Decoration, FPuzzles, ItemRule, Relabelling, Rule};
use crate::vocabulary::{BySquare, Kind, Primitive, Region, RegionName, Rules, Square, Symbol};

pub struct Diagonals;

impl Rule for Diagonals {
    fn items(&self) -> Option<&dyn ItemRule> {
        None
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Switches(&["diagonal+", "diagonal-"])
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let names = [RegionName::Diagonal, RegionName::AntiDiagonal];
        for (name, squares) in names.into_iter().zip(diagonals(rules.kind())) {
            primitives.push(Primitive::Region(Region::house(name, squares, rules.kind())));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.push(Decoration::Shade(diagonals(rules.kind()).iter().flatten().collect()));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        let side = rules.kind().side();
        let falling = grid.iter().step_by(side + 1);
        let rising = grid.iter().skip(side - 1).step_by(side - 1).take(side);
        falling.unique().count() == side && rising.unique().count() == side
    }
}

/// The falling diagonal and the rising one, each from the top.
fn diagonals(kind: Kind) -> [Vec<Square>; 2] {
    let (sheet, side) = (kind.sheet(), kind.side());
    let falling = (0..side).filter_map(|row| sheet.at(row, row));
    let rising = (0..side).filter_map(|row| sheet.at(row, side - 1 - row));
    [falling.collect(), rising.collect()]
}
