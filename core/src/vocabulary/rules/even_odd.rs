//! Even-odd: a cell with a square holds an even digit, and one with a circle an odd one.

use super::{Decoration, FPuzzles, ItemRule, ListShape, Listing, Relabelling, Rule, Setting, Sign};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Domain, Item, ItemValue, Primitive, Rules, Square, SquareSet, Symbol,
};

const EVEN: &str = "even";
const ODD: &str = "odd";
/// A puzzle that is made has a sign in one of so many cells.
const CELLS_A_SIGN: usize = 2;

pub struct EvenOdd;

impl Rule for EvenOdd {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        let lists = &[
            Listing { key: EVEN, name: EVEN, shape: ListShape::Cell },
            Listing { key: ODD, name: ODD, shape: ListShape::Cell },
        ];
        FPuzzles::Listed { lists, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for Item { squares, name, .. } in signs(rules) {
            let symbols =
                rules.kind().digits().into_iter().filter(|&it| parity(it) == *name).collect();
            primitives.push(Primitive::Domain(Domain { square: squares[0], symbols, name }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        for Item { squares, name, .. } in signs(rules) {
            let sign = if *name == EVEN { Sign::Square } else { Sign::Circle };
            decorations.push(Decoration::Sign(squares[0], sign));
        }
        // Nothing in the grid says which shape is which.
        decorations.push(Decoration::Words);
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::None
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        signs(rules).all(|it| grid[it.squares[0]].value().is_multiple_of(2) == (it.name == EVEN))
    }
}

impl ItemRule for EvenOdd {
    fn names(&self) -> &'static [&'static str] {
        &[EVEN, ODD]
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        match signs(rules).find(|sign| sign.squares.len() > 1) {
            Some(sign) => {
                Err(sign.unsound(rules.kind().sheet(), "has several cells; give each cell its own"))
            }
            None => Ok(()),
        }
    }

    fn moved(&self, _: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        sign(squares[0], solution)
    }

    fn lay(
        &self,
        _: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        let sheet = setting.kind.sheet();
        let mut squares = Vec::from_iter(sheet.squares());
        stream.shuffle(&mut squares);
        let mut signed = SquareSet::EMPTY;
        for square in squares {
            if signed.len() < sheet.len() / CELLS_A_SIGN {
                signed |= sheet.orbit(square, setting.symmetry);
            }
        }
        Some(signed.iter().map(|square| sign(square, solution)).collect())
    }
}

fn sign(square: Square, solution: &BySquare<Symbol>) -> Item {
    Item { squares: vec![square], name: parity(solution[square]), value: ItemValue::None }
}

fn parity(digit: Symbol) -> &'static str {
    [EVEN, ODD][digit.value() % 2]
}

fn signs(rules: &Rules) -> impl Iterator<Item = &Item> {
    rules.named(EvenOdd.names())
}
