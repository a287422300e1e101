//! Sandwich: a number outside a row or a column is the sum of the digits between its lowest and its highest.

use itertools::Itertools;

use super::bond_rule::values;
use super::{
    BondRule, Decoration, FPuzzles, ItemForm, ItemRule, ListShape, Listing, Notes, Relabelling,
    Room, Rule, Setting,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    Bond, BondSort, BySquare, Item, ItemValue, Law, Primitive, Rules, Square, Symbol, SymbolSet,
    Technique, combinations,
};

const NAME: &str = "sandwich";
const SORT: BondSort = BondSort {
    name: NAME,
    says: "gives the sum between the lowest digit and the highest",
    technique: Technique::SandwichCombination,
    is_drawn: true,
};

pub struct Sandwich;

impl Rule for Sandwich {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        let lists = &[Listing { key: "sandwichsum", name: NAME, shape: ListShape::BesideLine }];
        FPuzzles::Listed { lists, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (item, sum) in clues(rules) {
            let squares = item.squares.clone();
            primitives.push(Primitive::Bond(Bond { sort: &SORT, law: Law::Between(sum), squares }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        for (item, number) in clues(rules) {
            let (place, _) = rules.kind().sheet().before(&item.squares);
            decorations.push(Decoration::Outside { place, number, heading: None });
        }
        decorations.push(Decoration::Words);
    }

    fn notes(&self) -> Option<Notes> {
        Some(Notes::AboveAndLeft)
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::None
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        clues(rules).all(|(item, sum)| sum_between(&item.squares, grid) == sum)
    }
}

impl ItemRule for Sandwich {
    fn names(&self) -> &'static [&'static str] {
        &[NAME]
    }

    fn form(&self) -> ItemForm {
        ItemForm::NumberAndLine
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        let middle = SymbolSet::lowest(sheet.side() - 1) - SymbolSet::lowest(1);
        for (item, sum) in clues(rules) {
            if (0..=middle.len()).all(|count| combinations(count, sum, middle).next().is_none()) {
                return Err(item.unsound(sheet, &format!("cannot make its sum of {sum}")));
            }
        }
        match clues(rules).duplicates_by(|(item, _)| &item.squares).next() {
            Some((item, _)) => Err(item.unsound(sheet, "has two sums")),
            None => Ok(()),
        }
    }

    fn moved(&self, _: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        clue(squares, solution)
    }

    /// Every line gets its sum, as they are published, unless another rule shares the work.
    fn lay(
        &self,
        _: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        _: &mut Stream,
    ) -> Option<Vec<Item>> {
        let sheet = setting.kind.sheet();
        let count = if setting.kind.constraints().count() == 1 { sheet.side() } else { 0 };
        let lines = (0..count).flat_map(|number| [sheet.row(number), sheet.column(number)]);
        Some(lines.map(|line| clue(line, solution)).collect())
    }

    fn bonding(&self) -> Option<&dyn BondRule> {
        Some(self)
    }
}

impl BondRule for Sandwich {
    fn technique(&self) -> Technique {
        SORT.technique
    }

    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>> {
        let at = room.sheet.coordinates(focus);
        let line = if stream.below(2) == 0 {
            room.sheet.row(at.row)
        } else {
            room.sheet.column(at.column)
        };
        let item = |line| {
            let item = clue(line, room.solution);
            (!room.outside.contains(&room.sheet.before(&item.squares).0)).then_some(item)
        };
        room.images(&line, room.setting.motions()).into_iter().map(item).collect()
    }
}

fn clues(rules: &Rules) -> impl Iterator<Item = (&Item, usize)> {
    rules.named(&[NAME]).filter_map(|item| Some((item, item.number()?)))
}

fn clue(mut squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
    squares.sort_unstable();
    Item { value: ItemValue::Number(sum_between(&squares, solution)), squares, name: NAME }
}

fn sum_between(line: &[Square], grid: &BySquare<Symbol>) -> usize {
    let is_filling = |digit: &usize| ![1, line.len()].contains(digit);
    values(line, grid).into_iter().skip_while(is_filling).skip(1).take_while(is_filling).sum()
}
