//! Rules as the engines see them.

use derive_more::Display;

use super::{Bond, Kind, Rules, Sheet, Square, Symbol, SymbolSet};
use crate::vocabulary::Column;

/// One fact about a solution. Every rule is some of these, and each engine matches all of them.
#[derive(Clone, Debug)]
pub enum Primitive {
    Region(Region),
    Sum(Sum),
    Pair(Pair),
    Domain(Domain),
    Bond(Bond),
}

/// The only symbols that one square may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    pub square: Square,
    pub symbols: SymbolSet,
    /// What players call such a square, as in "r1c1 is even".
    pub name: &'static str,
}

/// Some squares whose digits differ, and add up to a total if that is given.
#[derive(Clone, Debug)]
pub struct Sum {
    /// What players call such squares.
    pub name: &'static str,
    pub squares: Vec<Square>,
    pub total: Option<usize>,
}

impl Sum {
    /// What players call this one: its name, and its first cell.
    pub fn title(&self, sheet: Sheet) -> String {
        format!("the {} at {}", self.name, sheet.coordinates(self.squares[0]))
    }
}

/// Some squares that hold each symbol a known number of times.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: RegionName,
    pub squares: Vec<Square>,
    pub counts: [u8; Symbol::MOST],
}

impl Region {
    /// The region that holds every digit of `kind` once, and stars in its other squares.
    pub(crate) fn house(name: RegionName, squares: Vec<Square>, kind: Kind) -> Self {
        let mut counts = [0; Symbol::MOST];
        kind.digits().into_iter().for_each(|digit| counts[digit.index()] = 1);
        if let Some(star) = kind.star() {
            counts[star.index()] = (kind.side() - kind.digits().len()) as u8;
        }
        Self { name, squares, counts }
    }
}

/// What players call a region. Its numbers count from 0, and the last is a grid of a samurai.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum RegionName {
    #[display("box {}{}", _0 + 1, of_grid(*_1))]
    Box(usize, Option<usize>),
    #[display("region {}", char::from(b'a' + _0))]
    Piece(u8),
    #[display("window {}", _0 + 1)]
    Window(usize),
    #[display("column {}{}", _0 + 1, of_grid(*_1))]
    Column(usize, Option<usize>),
    #[display("row {}{}", _0 + 1, of_grid(*_1))]
    Row(usize, Option<usize>),
    #[display("the falling diagonal")]
    Diagonal,
    #[display("the rising diagonal")]
    AntiDiagonal,
    #[display("the fault")]
    Fault,
}

/// What players call a grid of a samurai.
pub(super) fn grid_name(grid: usize) -> &'static str {
    ["top left", "top right", "middle", "bottom left", "bottom right"][grid]
}

fn of_grid(grid: Option<usize>) -> String {
    grid.map(|grid| format!(" of the {} grid", grid_name(grid))).unwrap_or_default()
}

impl RegionName {
    /// Whether a player takes it in at a glance, as they do a box.
    pub fn is_compact(self) -> bool {
        matches!(self, Self::Box(..) | Self::Piece(_) | Self::Window(_))
    }

    /// Whether it holds every symbol.
    pub fn is_house(self) -> bool {
        self != Self::Fault
    }

    /// Regions are listed by this, and a step is looked for in that order.
    fn rank(self) -> u8 {
        match self {
            Self::Box(..) | Self::Piece(_) => 0,
            Self::Window(_) => 1,
            Self::Column(..) => 2,
            Self::Row(..) => 3,
            Self::Diagonal | Self::AntiDiagonal => 4,
            Self::Fault => 5,
        }
    }
}

/// Two squares that are bound to each other.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub squares: [Square; 2],
    pub relation: Relation,
}

impl Pair {
    /// Every pair on `sheet` whose second square lies one of these `steps` down and right of the first.
    pub(crate) fn at_steps(
        sheet: Sheet,
        steps: &[(isize, isize)],
        relation: Relation,
    ) -> impl Iterator<Item = Self> {
        itertools::iproduct!(steps, sheet.squares()).filter_map(move |(&step, from)| {
            Some(Self { squares: [from, sheet.step(from, step)?], relation })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// They hold different digits.
    Differ,
    /// Their digits do not differ by 1.
    NotConsecutive,
}

impl Relation {
    /// What one square cannot hold if the other holds `symbol`.
    pub fn forbidden(self, symbol: Symbol) -> SymbolSet {
        match self {
            Self::Differ => SymbolSet::of(symbol),
            Self::NotConsecutive => SymbolSet::of(symbol).consecutive(),
        }
    }
}

#[doc(hidden)]
impl Rules {
    /// All that a solution must meet. The regions come first: boxes or pieces, windows, columns, rows,
    /// diagonals, and then those that are no house.
    pub fn primitives(&self) -> Vec<Primitive> {
        let mut all = Vec::from_iter(self.plain_houses().into_iter().map(Primitive::Region));
        self.kind().rules().for_each(|rule| rule.lower(self, &mut all));
        all.sort_by_key(|primitive| match primitive {
            Primitive::Region(region) => region.name.rank(),
            Primitive::Sum(_) => u8::MAX - 1,
            Primitive::Pair(_) | Primitive::Domain(_) | Primitive::Bond(_) => u8::MAX,
        });
        all
    }

    /// Its regions that hold every symbol.
    pub fn houses(&self) -> Vec<Region> {
        let house = |primitive| match primitive {
            Primitive::Region(region) if region.name.is_house() => Some(region),
            _ => None,
        };
        self.primitives().into_iter().filter_map(house).collect()
    }

    /// The pairs among its primitives.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let pair = |it| if let Primitive::Pair(pair) = it { Some(pair) } else { None };
        self.primitives().into_iter().filter_map(pair)
    }

    /// The boxes, unless pieces replace them, and the columns and rows of each grid.
    fn plain_houses(&self) -> Vec<Region> {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        let (side, (tall, wide)) = (kind.side(), kind.box_shape());
        let has_pieces = self.has(Column::Regions);
        let mut boxes = Vec::<Region>::new();
        let mut lines = Vec::new();
        for (number, &(top, left)) in sheet.corners().iter().enumerate() {
            let grid = (sheet.corners().len() > 1).then_some(number);
            for n in 0..side {
                let squares = kind.box_at((top + n / tall * tall, left + n % tall * wide));
                // The grids of a samurai share some boxes.
                if !has_pieces && boxes.iter().all(|it| it.squares != squares) {
                    boxes.push(Region::house(RegionName::Box(n, grid), squares, kind));
                }
                let column = (top..top + side).filter_map(|row| sheet.at(row, left + n));
                lines.push(Region::house(
                    RegionName::Column(left + n, grid),
                    column.collect(),
                    kind,
                ));
                let row = (left..left + side).filter_map(|column| sheet.at(top + n, column));
                lines.push(Region::house(RegionName::Row(top + n, grid), row.collect(), kind));
            }
        }
        boxes.extend(lines);
        boxes
    }
}
