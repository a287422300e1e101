//! Killer: cages cover the grid. Each has a sum, and no digit repeats in it.

use itertools::Itertools;

use super::{
    Change, Decoration, FPuzzles, ItemRule, LeadingRule, OwnColumn, Relabelling, Rule, Setting,
    Wish,
};
use crate::runtime::Stream;
use crate::vocabulary::{
    BySquare, Column, Item, ItemValue, Kind, Motion, Primitive, Rules, RulesError, Sheet, Square,
    SquareSet, Sum, Symbol, SymbolSet, cell_list, combinations, numbered_lists,
};

const CAGE: &str = "cage";
/// A symmetry can join one square to four at once.
const LARGEST: usize = 5;
const LARGEST_USUAL: usize = 4;
/// One new cage in so many takes a third square, and one in so many of those a fourth.
const GROWING: usize = 4;
/// Of eight new cages, so many are chosen for a sum that few combinations make. More makes puzzles too easy,
/// and less makes them slow to come.
const TELLING: usize = 4;
/// A killer may have a cage of one square for so many of its squares.
const SQUARES_A_LONE_CAGE: usize = 27;
/// After so many changes that did not help, the focus surely gets a cage of its own.
const IDLE_STEPS_TO_STAND_ALONE: usize = 100;

pub struct Killer;

impl Rule for Killer {
    fn items(&self) -> Option<&dyn ItemRule> {
        Some(self)
    }

    fn fpuzzles(&self) -> FPuzzles {
        FPuzzles::Numbered("killercage")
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

    fn relabelling(&self) -> Relabelling {
        Relabelling::Reversal
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        cages(rules).all(|(squares, sum)| {
            let mut digits = squares.iter().map(|&square| grid[square].value());
            digits.clone().sum::<usize>() == sum && digits.all_unique()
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
            if cells > sheet.side()
                || combinations(cells, sum, rules.kind().digits()).next().is_none()
            {
                let at = sheet.coordinates(squares[0]);
                return Err(format!(
                    "the cage at {at} cannot make its sum of {sum} with {cells} different digits"
                ));
            }
        }
        let caged = SquareSet::from_iter(caged);
        match sheet.squares().find(|&it| !caged.contains(it)).map(|it| sheet.coordinates(it)) {
            Some(at) => Err(format!("{at} is in no cage, and cages must cover the grid")),
            None => Ok(()),
        }
    }

    fn moved(&self, _: &Item, squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
        around(squares, solution)
    }

    fn lay(
        &self,
        cut: &Rules,
        solution: &BySquare<Symbol>,
        setting: Setting,
        stream: &mut Stream,
    ) -> Option<Vec<Item>> {
        Some(Caging::new(cut, &[], solution, setting).regroup(SquareSet::EMPTY, stream))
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
        let loosened = Vec::from_iter(setting.kind.sheet().beside(focus).chain([focus]));
        let mut spared = lone_squares(rules) - loosened.iter().collect();
        if let Wish::Progress(idle) = wish
            && spared.len() < most_lone_cages(setting)
            && stream.below(IDLE_STEPS_TO_STAND_ALONE) < idle
        {
            spared.insert(focus);
        }
        let mut caging = Caging::new(rules, &loosened, solution, setting);
        if wish == Wish::Harder {
            caging.telling = 0;
        }
        caging.regroup(spared, stream)
    }

    fn blemishes(&self, rules: &Rules, setting: Setting) -> (usize, SquareSet) {
        let lone = lone_squares(rules);
        (lone.len().saturating_sub(most_lone_cages(setting)), lone)
    }
}

impl Item {
    /// A killer's cage. Its squares may come in any order.
    pub fn cage(mut squares: Vec<Square>, sum: usize) -> Self {
        squares.sort_unstable();
        Self { squares, name: CAGE, value: ItemValue::Number(sum) }
    }
}

impl Rules {
    /// The text of its `cages` column, if it is a killer.
    pub fn cages(&self) -> Option<String> {
        self.column(Column::Cages)
    }
}

/// The squares and the sum of each cage.
fn cages(rules: &Rules) -> impl Iterator<Item = (&[Square], usize)> + Clone {
    rules.named(&[CAGE]).filter_map(|cage| Some((&cage.squares[..], cage.number()?)))
}

/// The cage that `squares` make in `solution`.
fn around(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Item {
    let sum = squares.iter().map(|&square| solution[square].value()).sum();
    Item::cage(squares, sum)
}

fn write(rules: &Rules) -> String {
    cages(rules).map(|(squares, sum)| cell_list(sum, squares, rules.kind().sheet())).join("/")
}

fn read(kind: Kind, text: &str) -> Result<Vec<Item>, RulesError> {
    let cage = |(sum, squares): (&str, _)| {
        Ok(Item::cage(squares, sum.parse().map_err(|_| RulesError::Unreadable(Column::Cages))?))
    };
    numbered_lists(kind, Column::Cages, text)?.into_iter().map(cage).collect()
}

fn lone_squares(rules: &Rules) -> SquareSet {
    cages(rules).filter(|(squares, _)| squares.len() == 1).map(|(squares, _)| squares[0]).collect()
}

/// Where the usual few do not do, more are better than no puzzle.
fn most_lone_cages(setting: Setting) -> usize {
    let cells = setting.kind.cells();
    cells.div_ceil(SQUARES_A_LONE_CAGE) + setting.tries as usize * cells / 1600
}

/// Cages under way. Each is named by one of its squares.
#[derive(Clone)]
struct Partition {
    cage_of: BySquare<Square>,
    digits: BySquare<SymbolSet>,
}

/// Groups the squares of a solved grid into cages.
struct Caging<'a> {
    sheet: Sheet,
    all_digits: SymbolSet,
    solution: &'a BySquare<Symbol>,
    motions: &'static [Motion],
    /// See [`TELLING`].
    telling: usize,
    partition: Partition,
}

impl<'a> Caging<'a> {
    /// The cages of `rules`, without those that have a square in `loosened` or an image of one.
    fn new(
        rules: &Rules,
        loosened: &[Square],
        solution: &'a BySquare<Symbol>,
        setting: Setting,
    ) -> Self {
        let sheet = setting.kind.sheet();
        let motions = setting.motions();
        let images = itertools::iproduct!(motions, loosened).map(|(&it, &at)| sheet.moved(at, it));
        let loosened = SquareSet::from_iter(images);
        let digits = solution.iter().map(|&digit| SymbolSet::of(digit)).collect();
        let mut partition = Partition { cage_of: sheet.squares().collect(), digits };
        for (squares, _) in cages(rules) {
            if !squares.iter().any(|&square| loosened.contains(square)) {
                squares.iter().for_each(|&square| partition.cage_of[square] = squares[0]);
                partition.digits[squares[0]] = squares.iter().map(|&it| solution[it]).collect();
            }
        }
        let telling = if setting.is_easy { 8 } else { TELLING };
        Self { sheet, all_digits: setting.kind.digits(), solution, motions, telling, partition }
    }

    fn digits(&self, square: Square) -> SymbolSet {
        self.partition.digits[self.partition.cage_of[square]]
    }

    fn is_alone(&self, square: Square) -> bool {
        !self.digits(square).has_several()
    }

    /// Joins the squares that stand alone to others, but for those of `spared` and their images.
    fn regroup(mut self, spared: SquareSet, stream: &mut Stream) -> Vec<Item> {
        let sheet = self.sheet;
        let images = self
            .motions
            .iter()
            .flat_map(|&it| spared.iter().map(move |square| sheet.moved(square, it)));
        let spared = SquareSet::from_iter(images);
        let mut loose =
            Vec::from_iter(sheet.squares().filter(|&it| self.is_alone(it) && !spared.contains(it)));
        stream.shuffle(&mut loose);
        for &square in &loose {
            let is_loose = |caging: &Self, other| caging.is_alone(other) && !spared.contains(other);
            let mut last = self.is_alone(square).then_some(square);
            while let Some(from) = last {
                last = self
                    .join(from, is_loose, LARGEST_USUAL, stream)
                    .filter(|_| stream.below(GROWING) == 0);
            }
        }
        for largest in [LARGEST_USUAL - 1, LARGEST_USUAL, LARGEST] {
            for &square in &loose {
                let may_grow = largest < LARGEST || self.motions.len() > 2;
                if self.is_alone(square) && may_grow {
                    self.join(square, |_, other| !spared.contains(other), largest, stream);
                }
            }
        }
        self.cages()
    }

    /// Merges the cage of `square` with that of a neighbour which is `wanted`, and returns that neighbour.
    fn join(
        &mut self,
        square: Square,
        wanted: impl Fn(&Self, Square) -> bool,
        largest: usize,
        stream: &mut Stream,
    ) -> Option<Square> {
        let own = self.digits(square);
        let fits = |&other: &Square| wanted(self, other) && !own.meets(self.digits(other));
        let mut neighbours = Vec::from_iter(self.sheet.beside(square).filter(fits));
        stream.shuffle(&mut neighbours);
        if stream.below(8) < self.telling {
            let ways = |digits: SymbolSet| {
                combinations(digits.len(), digits.sum(), self.all_digits).count()
            };
            neighbours.sort_by_key(|&other| ways(own | self.digits(other)));
        }
        neighbours.into_iter().find(|&other| self.merge(square, other, largest))
    }

    /// Merges the cages of two squares and those of their images, unless one would be unsound.
    fn merge(&mut self, a: Square, b: Square, largest: usize) -> bool {
        let before = (self.motions.len() > 1).then(|| self.partition.clone());
        for &motion in self.motions {
            let Partition { cage_of, digits } = &mut self.partition;
            let [kept, merged] = [a, b].map(|square| cage_of[self.sheet.moved(square, motion)]);
            let both = digits[kept] | digits[merged];
            if kept != merged && (digits[kept].meets(digits[merged]) || both.len() > largest) {
                if let Some(before) = before {
                    self.partition = before;
                }
                return false;
            }
            digits[kept] = both;
            cage_of.iter_mut().for_each(|cage| *cage = if *cage == merged { kept } else { *cage });
        }
        true
    }

    fn cages(&self) -> Vec<Item> {
        let mut places = self.sheet.table(usize::MAX);
        let mut cages = Vec::new();
        for (square, &name) in self.partition.cage_of.entries() {
            if places[name] == usize::MAX {
                places[name] = cages.len();
                cages.push(Vec::with_capacity(LARGEST_USUAL));
            }
            cages[places[name]].push(square);
        }
        cages.into_iter().map(|squares| around(squares, self.solution)).collect()
    }
}
