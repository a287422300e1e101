//! Killer: no digit repeats in a cage, and its digits make its sum. The cages of a puzzle that is made cover
//! the grid. Those that are read need not, and may lack a sum.

use itertools::{Either, Itertools};

use super::{
    Audience, Change, Decoration, FPuzzles, ItemRule, LeadingRule, ListShape, Listing, Notes,
    OwnColumn, Relabelling, Rule, Setting, Wish,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Item, ItemValue, Kind, Motion, Primitive, Rules, RulesError, Sheet, Square,
    SquareSet, Sum, Symbol, SymbolSet, cell_list, combinations, numbered_lists,
};

const CAGE: &str = "cage";
const NO_SUM: &str = "?";
/// How many of a hundred new cages set out to have 2, 3, 4... squares: for a beginner, and for others. Squares
/// that are left over then join them.
const EASY_SIZES: &[usize] = &[85, 15];
const SIZES: &[usize] = &[76, 13, 7, 3, 1];
/// Unless it is for a beginner, a grid with this side or more has a cage of at least `LARGE` squares.
const SIDE_FOR_LARGE: usize = 8;
const LARGE: usize = 5;
/// Of eight squares that join a cage, so many are chosen for a sum that few combinations make. More makes
/// puzzles too easy, and less makes them slow to come.
const TELLING: usize = 3;
/// After so many tries, a layout may have one more cage of one square.
const TRIES_A_LONE_CAGE: u64 = 8;
/// After so many changes that did not help, the focus surely gets a cage of its own, if it may.
const IDLE_STEPS_TO_STAND_ALONE: usize = 100;

pub struct Killer;

impl Rule for Killer {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        let lists = &[Listing { key: "killercage", name: CAGE, shape: ListShape::Numbered }];
        FPuzzles::Listed { lists, switches: &[] }
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let sum = |(squares, total): (&[_], _)| Sum { name: CAGE, squares: squares.into(), total };
        primitives.extend(cages(rules).map(sum).map(Primitive::Sum));
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        for (squares, number) in cages(rules) {
            decorations.push(Decoration::Dashed {
                class: "cages",
                squares: squares.into(),
                number,
            });
        }
    }

    fn notes(&self) -> Option<Notes> {
        Some(Notes::InCells)
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Reversal
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        cages(rules).all(|(squares, sum)| {
            let mut digits = squares.iter().map(|&square| grid[square].value());
            sum.is_none_or(|sum| digits.clone().sum::<usize>() == sum) && digits.all_unique()
        })
    }
}

impl ItemRule for Killer {
    fn names(&self) -> &'static [&'static str] {
        &[CAGE]
    }

    fn own_column(&self) -> Option<OwnColumn> {
        Some(OwnColumn { column: Column::Cages, example: "12:r1c1r1c2/7:r1c3r2c3", write, read })
    }

    fn check(&self, rules: &Rules) -> Result<(), String> {
        let sheet = rules.kind().sheet();
        let caged = cages(rules).flat_map(|(squares, _)| squares);
        if let Some(&square) = caged.clone().duplicates().next() {
            return Err(format!("the cages overlap at {}", sheet.coordinates(square)));
        }
        for (squares, sum) in cages(rules) {
            let cells = squares.len();
            let at = sheet.coordinates(squares[0]);
            let is_too_large = cells > sheet.side();
            match sum {
                Some(sum)
                    if is_too_large
                        || combinations(cells, sum, rules.kind().digits()).next().is_none() =>
                {
                    return Err(format!(
                        "the cage at {at} cannot make its sum of {sum} with {cells} different digits"
                    ));
                }
                None if is_too_large => {
                    return Err(format!("the cage at {at} cannot hold {cells} different digits"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn moved(&self, cage: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        if cage.number().is_some() { around(squares, solution) } else { Item::cage(squares, None) }
    }

    fn lay(
        &self,
        cut: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        Some(Caging::new(cut, SquareSet::EMPTY, solution, setting).regroup(stream))
    }

    fn leading(&self) -> Option<&dyn LeadingRule> {
        Some(self)
    }
}

impl LeadingRule for Killer {
    /// Groups anew the cage of the focus and those beside it. The longer logic has been stuck, the likelier
    /// the focus is to stand alone.
    fn relay(
        &self,
        rules: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        Change { focus, wish }: Change,
        stream: &mut Stream,
    ) -> Vec<Item> {
        let loosened = setting.kind.sheet().beside(focus).chain([focus]).collect();
        let mut caging = Caging::new(rules, loosened, solution, setting);
        match wish {
            Wish::Progress(idle) if lone_squares(rules).len() < most_lone_cages(setting) => {
                if stream.below(IDLE_STEPS_TO_STAND_ALONE) < idle {
                    caging.add(SquareSet::from_iter([focus]));
                }
            }
            Wish::Harder => caging.telling = 0,
            Wish::Progress(_) | Wish::Easier => {}
        }
        caging.regroup(stream)
    }

    fn blemishes(&self, rules: &Rules, setting: Setting) -> (usize, SquareSet) {
        let lone = lone_squares(rules);
        match lone.len().saturating_sub(most_lone_cages(setting)) {
            0 if wants_large_cage(setting)
                && cages(rules).all(|(squares, _)| squares.len() < LARGE) =>
            {
                (1, SquareSet::first(setting.kind.cells()))
            }
            excess => (excess, lone),
        }
    }
}

impl Item {
    /// A killer's cage. Its squares may come in any order.
    pub fn cage(mut squares: Vec<Square>, sum: Option<usize>) -> Self {
        squares.sort_unstable();
        Self { squares, name: CAGE, value: sum.map_or(ItemValue::None, ItemValue::Number) }
    }
}

impl Rules {
    /// The text of its `cages` column, if it is a killer.
    pub fn cages(&self) -> Option<String> {
        self.column(Column::Cages)
    }
}

/// The squares and the sum of each cage.
fn cages(rules: &Rules) -> impl Iterator<Item = (&[Square], Option<usize>)> + Clone {
    rules.named(&[CAGE]).map(|cage| (&cage.squares[..], cage.number()))
}

/// The cage that `squares` make in `solution`.
fn around(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
    let sum = squares.iter().map(|&square| solution[square].value()).sum();
    Item::cage(squares, Some(sum))
}

fn write(rules: &Rules) -> String {
    let label = |sum: Option<usize>| sum.map_or(Either::Left(NO_SUM), Either::Right);
    cages(rules)
        .map(|(squares, sum)| cell_list(label(sum), squares, rules.kind().sheet()))
        .join("/")
}

fn read(kind: Kind, text: &str) -> Result<Vec<Item>, RulesError> {
    let cage = |(sum, squares): (&str, _)| {
        let sum = (sum != NO_SUM).then(|| sum.parse()).transpose();
        Ok(Item::cage(squares, sum.map_err(|_| RulesError::Unreadable(Column::Cages))?))
    };
    numbered_lists(kind, Column::Cages, text)?.into_iter().map(cage).collect()
}

fn lone_squares(rules: &Rules) -> SquareSet {
    cages(rules).filter(|(squares, _)| squares.len() == 1).map(|(squares, _)| squares[0]).collect()
}

/// None at first. Where no layout comes without them, a few are better than no puzzle.
fn most_lone_cages(setting: Setting) -> usize {
    // Under a quarter turn, the middle square has four neighbours to join or none.
    let middle = setting.kind.cells() % 2 == 1 && setting.motions().len() > 2;
    usize::from(middle)
        + (setting.tries / TRIES_A_LONE_CAGE) as usize * setting.kind.cells().div_ceil(81)
}

fn wants_large_cage(setting: Setting) -> bool {
    setting.audience != Audience::Beginner && setting.kind.side() >= SIDE_FOR_LARGE
}

/// Groups the squares of a solved grid into cages. With each cage come its images under the symmetry.
struct Caging<'a> {
    setting: Setting,
    sheet: Sheet,
    solution: &'a BySquare<Symbol>,
    /// The turns and mirrors of the symmetry, but for the one that moves nothing.
    motions: &'static [Motion],
    /// See [`TELLING`].
    telling: usize,
    cages: Vec<SquareSet>,
    /// The squares that are in no cage.
    free: SquareSet,
}

impl<'a> Caging<'a> {
    /// The cages of `rules`, without those that have a square in `loosened` or an image of one.
    fn new(
        rules: &Rules,
        mut loosened: SquareSet,
        solution: &'a BySquare<Symbol>,
        setting: Setting,
    ) -> Self {
        let sheet = setting.kind.sheet();
        let telling = match setting.audience {
            Audience::Beginner => 8,
            Audience::Anyone => TELLING,
            Audience::Expert => TELLING - 1,
        };
        let motions = &setting.motions()[1..];
        let free = SquareSet::first(sheet.len());
        let mut caging = Self {
            setting,
            sheet,
            solution,
            motions,
            telling,
            cages: Vec::with_capacity(sheet.len() / 2),
            free,
        };
        loosened = caging.images(loosened).fold(loosened, |all, image| all | image);
        for cage in cages(rules).map(|(squares, _)| SquareSet::from_iter(squares)) {
            if (cage & loosened).is_empty() {
                caging.free -= cage;
                caging.cages.push(cage);
            }
        }
        caging
    }

    /// `squares`, and where each motion takes them.
    fn images(&self, squares: SquareSet) -> impl Iterator<Item = SquareSet> + use<> {
        let sheet = self.sheet;
        let image =
            move |&motion: &Motion| squares.iter().map(|it| sheet.moved(it, motion)).collect();
        [squares].into_iter().chain(self.motions.iter().map(image))
    }

    /// Puts `cage` and its images in place of the cages that they meet.
    fn add(&mut self, cage: SquareSet) {
        for image in self.images(cage) {
            if !(image - self.free).is_empty() {
                self.cages.retain(|&other| (other & image).is_empty());
            }
            self.free -= image;
            self.cages.push(image);
        }
    }

    /// `cage` with one more `square`, and with the images that it then meets; and how many combinations make
    /// its sum and those of its images. It is `None` if a digit would repeat, or if it has over `most` squares.
    fn grown(
        &self,
        mut cage: SquareSet,
        square: Square,
        most: usize,
    ) -> Option<(SquareSet, usize)> {
        cage.insert(square);
        while let Some(met) = self.images(cage).find(|&it| it != cage && !(it & cage).is_empty()) {
            cage |= met;
        }
        let size = cage.len();
        let mut ways = 0;
        for image in self.images(cage) {
            let digits = SymbolSet::from_iter(image.iter().map(|square| self.solution[square]));
            if size > most || digits.len() < size {
                return None;
            }
            ways += combinations(size, digits.sum(), self.setting.kind.digits()).count();
        }
        Some((cage, ways))
    }

    /// One of some `choices` of a cage with its combinations.
    fn choose(
        &self,
        choices: impl Iterator<Item = (SquareSet, usize)>,
        stream: &mut Stream,
    ) -> Option<SquareSet> {
        let weight = usize::from(stream.below(8) < self.telling);
        choices.min_by_key(|&(_, ways)| (weight * ways, stream.word())).map(|(cage, _)| cage)
    }

    /// A cage of free squares from `first`, with up to `size` of them. A symmetry may add some more.
    fn grow(&self, first: Square, size: usize, stream: &mut Stream) -> SquareSet {
        let mut cage = SquareSet::from_iter([first]);
        while cage.len() < size {
            let around =
                SquareSet::from_iter(cage.iter().flat_map(|square| self.sheet.beside(square)));
            let choices = ((around & self.free) - cage)
                .iter()
                .filter_map(|it| self.grown(cage, it, self.largest()));
            let Some(larger) = self.choose(choices, stream) else { break };
            cage = larger;
        }
        cage
    }

    fn sizes(&self) -> &'static [usize] {
        if wants_large_cage(self.setting) { SIZES } else { EASY_SIZES }
    }

    /// The most squares of a cage. Where a strong symmetry joins four at once, it takes five.
    fn largest(&self) -> usize {
        (self.sizes().len() + 2).max(if self.motions.len() > 1 { LARGE } else { 0 })
    }

    /// Puts every free square into a cage.
    fn regroup(mut self, stream: &mut Stream) -> Vec<Item> {
        let mut squares = Vec::from_iter(self.free.iter());
        stream.shuffle(&mut squares);
        let mut lacks_large =
            wants_large_cage(self.setting) && self.cages.iter().all(|it| it.len() < LARGE);
        for &square in &squares {
            if self.free.contains(square) {
                let mut draw = stream.below(100);
                let drawn = self.sizes().iter().take_while(|&&share| {
                    draw.checked_sub(share).map(|rest| draw = rest).is_some()
                });
                let size = if lacks_large { LARGE } else { 2 + drawn.count() };
                let cage = self.grow(square, size, stream);
                if cage.len() > 1 {
                    lacks_large &= cage.len() < LARGE;
                    self.add(cage);
                }
            }
        }
        for &square in &squares {
            if self.free.contains(square) {
                let beside = SquareSet::from_iter(self.sheet.beside(square));
                let neighbours = self.cages.iter().filter(|&&cage| !(cage & beside).is_empty());
                let choices =
                    neighbours.filter_map(|&cage| self.grown(cage, square, self.largest()));
                let smallest = choices.min_set_by_key(|(cage, _)| cage.len());
                self.add(
                    self.choose(smallest.into_iter(), stream)
                        .unwrap_or(SquareSet::from_iter([square])),
                );
            }
        }
        self.cages.iter().map(|cage| around(cage.iter().collect(), self.solution)).collect()
    }
}
