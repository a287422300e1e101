//! Rules as a solver sees them: regions of squares, and pairs of squares.

use derive_more::Display;

use super::{Constraint, Coordinates, Rules, Square, Sudoku, Symbol, SymbolSet};

/// Some squares, and what they hold between them.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: RegionName,
    pub squares: Vec<Square>,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Each symbol so many times.
    Exactly([u8; Symbol::MOST]),
    /// Different digits that add up to this.
    Sum(usize),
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
    #[display("the cage at {_0}")]
    Cage(Coordinates),
}

fn of_grid(grid: Option<usize>) -> String {
    let names = ["top left", "top right", "middle", "bottom left", "bottom right"];
    grid.map(|grid| format!(" of the {} grid", names[grid])).unwrap_or_default()
}

impl RegionName {
    /// Whether a player takes it in at a glance, as they do a box.
    pub fn is_compact(self) -> bool {
        matches!(self, Self::Box(..) | Self::Piece(_) | Self::Window(_))
    }
}

/// Two squares that are bound to each other.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub squares: [Square; 2],
    pub relation: Relation,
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

/// A rule that the symbols of a grid break in plain sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Breach {
    #[display("{_1} holds {_0} too often")]
    TooOften(char, RegionName),
    #[display("{_0} misses its sum of {_1}")]
    Sum(RegionName, usize),
    #[display("{_0} and {_1} hold the same digit")]
    Same(Coordinates, Coordinates),
    #[display("{_0} and {_1} hold consecutive digits")]
    Consecutive(Coordinates, Coordinates),
}

impl Rules {
    /// Its houses, its fault and its cages.
    #[doc(hidden)]
    pub fn all_regions(&self) -> Vec<Region> {
        let sheet = self.kind().sheet();
        let cages = self.cages.iter().map(|cage| Region {
            name: RegionName::Cage(sheet.coordinates(cage.squares[0])),
            squares: cage.squares.clone(),
            holds: Holds::Sum(cage.sum),
        });
        let fault = self.fault.iter().map(|fault| {
            let mut counts = [0; Symbol::MOST];
            fault.digits.iter().for_each(|digit| counts[digit.index()] += 1);
            let (squares, holds) = (fault.squares.clone(), Holds::Exactly(counts));
            Region { name: RegionName::Fault, squares, holds }
        });
        self.houses().into_iter().chain(fault).chain(cages).collect()
    }

    /// The regions that hold every symbol: boxes or pieces, windows, columns, rows and diagonals.
    #[doc(hidden)]
    pub fn houses(&self) -> Vec<Region> {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        let (side, (tall, wide)) = (kind.side(), kind.box_shape());
        let mut counts = [0; Symbol::MOST];
        kind.digits().into_iter().for_each(|digit| counts[digit.index()] = 1);
        kind.star().inspect(|star| counts[star.index()] = (side - kind.digits().len()) as u8);

        let mut houses = Vec::<Region>::new();
        let mut add = |name, squares| {
            // The grids of a samurai share some boxes.
            let is_box = matches!(name, RegionName::Box(..));
            if !is_box || houses.iter().all(|house| house.squares != squares) {
                houses.push(Region { name, squares, holds: Holds::Exactly(counts) });
            }
        };
        let squares = |place: &dyn Fn(usize) -> (usize, usize)| {
            Vec::from_iter((0..side).map(place).filter_map(|(row, column)| sheet.at(row, column)))
        };
        let block = |top, left| squares(&|n| (top + n / wide, left + n % wide));
        let corners = sheet.corners();
        let each = (0..corners.len() * side)
            .map(|n| (n % side, corners[n / side], (corners.len() > 1).then_some(n / side)));

        for (n, (top, left), grid) in each.clone() {
            match &self.pieces {
                Some(pieces) => add(RegionName::Piece(n as u8), pieces.squares(n as u8).collect()),
                None => add(
                    RegionName::Box(n, grid),
                    block(top + n / tall * tall, left + n % tall * wide),
                ),
            }
        }
        for n in (0..4).filter(|_| kind.has(Constraint::Windoku)) {
            add(RegionName::Window(n), block(1 + n / 2 * 4, 1 + n % 2 * 4));
        }
        for (n, (top, left), grid) in each.clone() {
            add(RegionName::Column(left + n, grid), squares(&|row| (top + row, left + n)));
        }
        for (n, (top, left), grid) in each {
            add(RegionName::Row(top + n, grid), squares(&|column| (top + n, left + column)));
        }
        if kind.has(Constraint::Diagonals) {
            add(RegionName::Diagonal, squares(&|n| (n, n)));
            add(RegionName::AntiDiagonal, squares(&|n| (n, side - 1 - n)));
        }
        houses
    }

    /// Each pair once.
    #[doc(hidden)]
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        kind.constraints().flat_map(move |constraint| {
            let (steps, relation): (&[_], _) = match constraint {
                Constraint::AntiKnight => (&[(1, -2), (1, 2), (2, -1), (2, 1)], Relation::Differ),
                Constraint::AntiKing => (&[(1, -1), (1, 1)], Relation::Differ),
                Constraint::NonConsecutive => (&[(0, 1), (1, 0)], Relation::NotConsecutive),
                _ => (&[], Relation::Differ),
            };
            steps.iter().flat_map(move |&step| {
                let pair =
                    move |from| Some(Pair { squares: [from, sheet.step(from, step)?], relation });
                sheet.squares().filter_map(pair)
            })
        })
    }
}

impl Sudoku {
    /// Which rule its symbols break in plain sight, in words.
    #[doc(hidden)]
    pub fn clash(&self) -> Option<String> {
        match self.classic() {
            Some(grid) => grid.clash().map(|clash| clash.to_string()),
            None => self.breach().map(|breach| breach.to_string()),
        }
    }

    /// The first rule that its symbols break. A full grid that breaks none is a solution.
    pub(crate) fn breach(&self) -> Option<Breach> {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        let in_region = |Region { name, squares, holds }: Region| {
            let symbols = Vec::from_iter(squares.iter().filter_map(|&square| self.get(square)));
            let allowed = |symbol: Symbol| match holds {
                Holds::Exactly(counts) => usize::from(counts[symbol.index()]),
                Holds::Sum(_) => 1,
            };
            let count = |symbol| symbols.iter().filter(|&&it| it == symbol).count();
            if let Some(&symbol) = symbols.iter().find(|&&it| count(it) > allowed(it)) {
                return Some(Breach::TooOften(kind.character(symbol), name));
            }
            let Holds::Sum(wanted) = holds else { return None };
            let sum: usize = symbols.iter().map(|symbol| symbol.value()).sum();
            let misses = if symbols.len() == squares.len() { sum != wanted } else { sum >= wanted };
            misses.then_some(Breach::Sum(name, wanted))
        };
        let in_pair = |Pair { squares: [a, b], relation }| {
            let breach =
                if relation == Relation::Differ { Breach::Same } else { Breach::Consecutive };
            let clashes = relation.forbidden(self.get(a)?).contains(self.get(b)?);
            clashes.then(|| breach(sheet.coordinates(a), sheet.coordinates(b)))
        };
        let rules = self.rules();
        rules
            .all_regions()
            .into_iter()
            .find_map(in_region)
            .or_else(|| rules.pairs().find_map(in_pair))
    }
}
