//! Quadruple: the digits in a circle are among the four cells around it, each as often as it is listed.

use itertools::Itertools;

use super::{
    BondRule, Decoration, FPuzzles, ItemForm, ItemRule, ListShape, Listing, Notes, Relabelling,
    Room, Rule, Setting,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    Bond, BondSort, BySquare, Item, ItemValue, Law, Primitive, Rules, Sheet, Square, Symbol,
    Technique,
};

const NAME: &str = "quadruple";
const SORT: BondSort = BondSort {
    name: "circle",
    says: "lists digits of its four cells",
    technique: Technique::QuadrupleDigits,
    is_drawn: true,
};

pub struct Quadruple;

impl Rule for Quadruple {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        let lists = &[Listing { key: NAME, name: NAME, shape: ListShape::Digits }];
        FPuzzles::Listed { lists, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for item in rules.named(&[NAME]) {
            let law = Law::Contains(item.symbols().into());
            primitives.push(Primitive::Bond(Bond {
                sort: &SORT,
                law,
                squares: item.squares.clone(),
            }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        for item in rules.named(&[NAME]) {
            decorations.push(Decoration::Corner(item.squares[0], item.symbols().into()));
        }
        decorations.push(Decoration::Words);
    }

    fn notes(&self) -> Option<Notes> {
        Some(Notes::InCircles)
    }

    /// The digits in the circles would have to change too.
    fn relabelling(&self) -> Relabelling {
        Relabelling::None
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.named(&[NAME]).all(|item| {
            let mut held = item.squares.iter().map(|&square| grid[square]).sorted();
            item.symbols().iter().all(|digit| held.contains(digit))
        })
    }
}

impl ItemRule for Quadruple {
    fn names(&self) -> &'static [&'static str] {
        &[NAME]
    }

    fn form(&self) -> ItemForm {
        ItemForm::DigitsAndCells
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        for item in rules.named(&[NAME]) {
            if block(sheet, item.squares[0]).as_ref() != Some(&item.squares) {
                return Err(item.unsound(sheet, "must have four cells that meet at a corner"));
            }
            if !(1..=4).contains(&item.symbols().len()) {
                return Err(item.unsound(sheet, "must list one to four digits"));
            }
            if let Some(digit) = item.symbols().iter().find(|digit| digit.value() > sheet.side()) {
                return Err(
                    item.unsound(sheet, &format!("lists {}, which the grid lacks", digit.value()))
                );
            }
        }
        if let Some(item) = rules.named(&[NAME]).duplicates_by(|item| item.squares[0]).next() {
            return Err(item.unsound(sheet, "comes twice; list all its digits in one"));
        }
        Ok(())
    }

    fn moved(&self, item: &Item, mut squares: Vec<Square>, _: &BySquare<Symbol>) -> Item {
        squares.sort_unstable();
        Item { squares, ..item.clone() }
    }

    fn lay(
        &self,
        _: &Rules,
        _: &BySquare<Symbol>,
        _: Setting,
        _: &mut Stream,
    ) -> Option<Vec<Item>> {
        Some(Vec::new())
    }

    fn bonding(&self) -> Option<&dyn BondRule> {
        Some(self)
    }
}

impl BondRule for Quadruple {
    fn technique(&self) -> Technique {
        SORT.technique
    }

    /// Two circles never stand at the ends of one edge. Most list all four digits.
    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>> {
        let sheet = room.sheet;
        let corner =
            sheet.step(focus, (-(stream.below(2) as isize), -(stream.below(2) as isize)))?;
        let count = [2, 3, 4, 4, 4][stream.below(5)];
        let mut circled = room.circled;
        let item = |mut squares: Vec<Square>| {
            squares.sort_unstable();
            let mut near = sheet.beside(squares[0]).chain([squares[0]]);
            if room.crossed.contains(squares[0]) || near.any(|corner| circled.contains(corner)) {
                return None;
            }
            circled.insert(squares[0]);
            let mut digits = Vec::from_iter(squares.iter().map(|&square| room.solution[square]));
            stream.shuffle(&mut digits);
            digits.truncate(count);
            digits.sort_unstable();
            Some(Item { squares, name: NAME, value: ItemValue::Symbols(digits) })
        };
        room.images(&block(sheet, corner)?, room.setting.motions()).into_iter().map(item).collect()
    }
}

/// The four squares that have `first` at their top left.
fn block(sheet: Sheet, first: Square) -> Option<Vec<Square>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| sheet.step(first, step)).collect()
}
