//! Little killer: a number outside the grid is the sum of the diagonal that it points along. Digits may repeat.

use super::bond_rule::values;
use super::{
    BondRule, Decoration, FPuzzles, ItemForm, ItemRule, ListShape, Listing, Notes, Relabelling,
    Room, Rule, Setting,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    Bond, BondSort, BySquare, Item, ItemValue, Law, Primitive, Rules, Sheet, Square, Symbol,
    Technique,
};

const NAME: &str = "little-killer";
const SORT: BondSort = BondSort {
    name: "diagonal",
    says: "adds up to its number",
    technique: Technique::DiagonalSum,
    is_drawn: true,
};
const HEADINGS: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub struct LittleKiller;

impl Rule for LittleKiller {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        let lists = &[Listing { key: "littlekillersum", name: NAME, shape: ListShape::Diagonal }];
        FPuzzles::Listed { lists, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for (item, sum) in clues(rules) {
            let squares = item.squares.clone();
            primitives.push(Primitive::Bond(Bond { sort: &SORT, law: Law::Total(sum), squares }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        let sheet = rules.kind().sheet();
        for (item, number) in clues(rules) {
            let (mut place, mut heading) = sheet.before(&item.squares);
            // The sum is the same from the other end, where there may be room.
            if decorations
                .iter()
                .any(|it| matches!(it, Decoration::Outside { place: taken, .. } if *taken == place))
            {
                let beyond = item.squares.len() as isize + 1;
                place = (place.0 + beyond * heading.0, place.1 + beyond * heading.1);
                heading = (-heading.0, -heading.1);
            }
            decorations.push(Decoration::Outside { place, number, heading: Some(heading) });
        }
        decorations.push(Decoration::Words);
    }

    fn notes(&self) -> Option<Notes> {
        Some(Notes::AllAround)
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Reversal
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        clues(rules).all(|(item, sum)| values(&item.squares, grid).iter().sum::<usize>() == sum)
    }
}

impl ItemRule for LittleKiller {
    fn names(&self) -> &'static [&'static str] {
        &[NAME]
    }

    fn form(&self) -> ItemForm {
        ItemForm::NumberAndCells
    }

    fn has_order(&self) -> bool {
        true
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        for (item @ Item { squares, .. }, sum) in clues(rules) {
            if HEADINGS.iter().all(|&heading| diagonal(sheet, squares[0], heading) != *squares) {
                return Err(
                    item.unsound(sheet, "must have all the cells of a diagonal, from edge to edge")
                );
            }
            if !(squares.len()..=squares.len() * sheet.side()).contains(&sum) {
                return Err(item.unsound(sheet, &format!("cannot make its sum of {sum}")));
            }
        }
        Ok(())
    }

    fn moved(&self, _: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        clue(squares, solution)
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

impl BondRule for LittleKiller {
    fn technique(&self) -> Technique {
        SORT.technique
    }

    fn propose(&self, focus: Square, room: &Room<'_>, stream: &mut Stream) -> Option<Vec<Item>> {
        // With more sums than this, no other rule would have anything left to do.
        if room.setting.kind.constraints().count() > 1
            && clues(room.rules).count() >= room.sheet.side() - 1
        {
            return None;
        }
        let squares = diagonal(room.sheet, focus, HEADINGS[stream.below(HEADINGS.len())]);
        let mut taken = room.outside.clone();
        let item = |squares: Vec<Square>| {
            let (place, _) = room.sheet.before(&squares);
            let is_same = |(other, _): (&Item, usize)| {
                other.squares.len() == squares.len()
                    && other.squares.iter().all(|it| squares.contains(it))
            };
            if squares.len() < 2 || taken.contains(&place) || clues(room.rules).any(is_same) {
                return None;
            }
            taken.push(place);
            Some(clue(squares, room.solution))
        };
        room.images(&squares, room.setting.motions()).into_iter().map(item).collect()
    }
}

fn clues(rules: &Rules) -> impl Iterator<Item = (&Item, usize)> {
    rules.named(&[NAME]).filter_map(|item| Some((item, item.number()?)))
}

fn clue(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
    let value = ItemValue::Number(values(&squares, solution).iter().sum());
    Item { squares, name: NAME, value }
}

/// The whole diagonal through `square`, in the order of `heading`.
fn diagonal(sheet: Sheet, square: Square, heading: (isize, isize)) -> Vec<Square> {
    let ray = |from, heading| std::iter::successors(Some(from), move |&it| sheet.step(it, heading));
    let start = ray(square, (-heading.0, -heading.1)).last().unwrap_or(square);
    ray(start, heading).collect()
}
