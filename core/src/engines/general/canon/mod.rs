//! Telling whether two puzzles of one kind are the same in disguise.
//!
//! Two puzzles are equivalent when moving lines and relabelling digits turns the clues and the rules of
//! one into those of the other. No kind lists its moves. The solution is put into a least form by all
//! the moves of its plain size, and the clues and the rules are moved along with it. So a move that
//! breaks a diagonal gives another image, and one that keeps the diagonals gives the same.
//!
//! Of the least images of the solution and of the puzzle, only part of a SHA-256 is kept.

mod readings;

use itertools::Itertools;
use sha2::{Digest, Sha256};

use self::readings::{Reading, readings};
use crate::engines::classic::canon::{self, GridKey, Key};
use crate::vocabulary::{
    Bond, Kind, Law, Primitive, ProvenSudoku, Puzzle, RegionName, Relabelling, Relation, Rules,
    Square, Symbol,
};

/// The key that equivalent puzzles share.
pub fn key(puzzle: &ProvenSudoku) -> Key {
    let kind = puzzle.kind();
    let solution = puzzle.symbols();
    let solution_image = |reading: &Reading| {
        let symbols = reading.iter().map(|&square| solution[square]);
        let labels = Labels::in_order_of(symbols.clone(), kind);
        Vec::from_iter(symbols.map(|symbol| labels.of(symbol)))
    };
    let least = readings(kind, &solution).min_set_by_key(solution_image);
    let grid = match puzzle.solution().nine_by_nine() {
        Some(grid) if grid.clash().is_none() => canon::key(&Puzzle::proven(grid, grid)).grid(),
        _ => GridKey::hashed(digest(&solution_image(&least[0]))),
    };

    let figures = figures(puzzle.clues().rules());
    let puzzle_image = |reading: &Reading| {
        let symbols = reading.iter().map(|&square| solution[square]);
        let labellings = match kind.relabelling() {
            Relabelling::None => vec![Labels::rising()],
            Relabelling::Reversal => vec![Labels::rising(), Labels::falling(kind)],
            Relabelling::Any => vec![Labels::in_order_of(symbols, kind)],
        };
        let cells = |labels: Labels| {
            let is_clue = |square| u8::from(puzzle.clues().get(square).is_some());
            Vec::from_iter(reading.iter().map(|&it| labels.of(solution[it]) << 1 | is_clue(it)))
        };
        let cells = labellings.into_iter().map(cells).min().unwrap_or_default();
        [kind.to_string().into_bytes(), cells, figures_image(&figures, reading, kind)].concat()
    };
    Key::hashed(grid, digest(&least.iter().map(puzzle_image).min().unwrap_or_default()))
}

/// A new number for each symbol.
struct Labels([u8; Symbol::MOST]);

impl Labels {
    fn rising() -> Self {
        Self(std::array::from_fn(|index| index as u8))
    }

    /// Counting the digits from the top keeps consecutive ones together, and every sum known.
    fn falling(kind: Kind) -> Self {
        let mut labels = Self::rising();
        labels.0[..kind.digits().len()].reverse();
        labels
    }

    /// Numbers the digits as they first appear among `symbols`. A star stays the highest symbol.
    fn in_order_of(symbols: impl Iterator<Item = Symbol>, kind: Kind) -> Self {
        let mut labels = Self::rising();
        let mut unseen = kind.digits();
        let mut next = 0;
        for symbol in symbols {
            if unseen.contains(symbol) {
                unseen.remove(symbol);
                labels.0[symbol.index()] = next;
                next += 1;
            }
        }
        labels
    }

    fn of(&self, symbol: Symbol) -> u8 {
        self.0[symbol.index()]
    }
}

/// Some squares that a rule binds. What they hold or add up to follows from the solution.
struct Figure {
    tie: Tie,
    squares: Vec<Square>,
}

/// What binds them.
#[derive(Clone, Copy)]
enum Tie {
    Counts,
    Sum,
    Differ,
    NotConsecutive,
    Domain,
    /// A bond, with a number that tells its law from any other that the solution could obey there.
    Bond(u16),
}

impl Tie {
    fn number(self) -> u16 {
        match self {
            Self::Counts => 0,
            Self::Sum => 1,
            Self::Differ => 2,
            Self::NotConsecutive => 3,
            Self::Domain => 4,
            Self::Bond(law) => 5 + law,
        }
    }
}

/// All the rules but the rows, the columns and the boxes, which every reading keeps.
fn figures(rules: &Rules) -> Vec<Figure> {
    let mut figures = Vec::new();
    for primitive in rules.primitives() {
        let (tie, squares) = match primitive {
            Primitive::Region(region) => match region.name {
                RegionName::Row(..) | RegionName::Column(..) | RegionName::Box(..) => continue,
                _ => (Tie::Counts, region.squares),
            },
            Primitive::Sum(sum) => {
                (if sum.total.is_some() { Tie::Sum } else { Tie::Differ }, sum.squares)
            }
            Primitive::Pair(pair) => match pair.relation {
                Relation::Differ => (Tie::Differ, pair.squares.into()),
                Relation::NotConsecutive => (Tie::NotConsecutive, pair.squares.into()),
            },
            Primitive::Domain(domain) => (Tie::Domain, vec![domain.square]),
            Primitive::Bond(bond) => {
                figures.extend(figures_of_bond(&bond));
                continue;
            }
        };
        figures.push(Figure { tie, squares });
    }
    figures
}

/// A law that goes from square to square has a figure for each step, since their order matters.
fn figures_of_bond(Bond { sort, law, squares }: &Bond) -> impl Iterator<Item = Figure> {
    let listed = if let Law::Contains(listed) = law { &listed[..] } else { &[] };
    let name = sort.name.bytes().chain(listed.iter().map(|digit| digit.value() as u8));
    let tie = Tie::Bond((digest(&name.collect_vec()) as u16) >> 1);
    let length = if let Law::Steps(_) = law { 2 } else { squares.len() };
    squares.windows(length).map(move |squares| Figure { tie, squares: squares.into() })
}

/// The places that `figures` have in `reading`, spelled so that their order does not matter.
fn figures_image(figures: &[Figure], reading: &Reading, kind: Kind) -> Vec<u8> {
    let mut places = kind.sheet().table(0);
    for (place, &square) in (0_u16..).zip(reading) {
        places[square] = place;
    }
    let spelled = |Figure { tie, squares }: &Figure| {
        let places = squares.iter().map(|&square| places[square]).sorted_unstable();
        Vec::from_iter([tie.number(), squares.len() as u16].into_iter().chain(places))
    };
    figures.iter().map(spelled).sorted_unstable().flatten().flat_map(u16::to_le_bytes).collect()
}

fn digest(bytes: &[u8]) -> u128 {
    Sha256::digest(bytes).iter().take(16).fold(0, |all, &byte| all << 8 | u128::from(byte))
}
