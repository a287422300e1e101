//! The primitives of a board as flat lists of squares, which the kernel walks.

use std::cell::OnceCell;

use itertools::Itertools;

use crate::engines::general::model::{Board, Lists, Model, Span};
use crate::vocabulary::{RegionName, Relation, Square, SquareSet, SymbolSet, combinations};

/// The innies or the outies of a span are used if they are no more than so many.
const MOST_OVERHANG: usize = 5;

/// Every square in them is one of the board.
pub struct Tables {
    /// The marks of an empty grid.
    pub start: Vec<u16>,
    /// The squares, from those that are tied to the most others.
    pub by_ties: Vec<Square>,
    pub side: usize,
    pub digits: u16,
    /// The squares of one house after another. The last ones only follow from the others.
    pub houses: Vec<Square>,
    /// How many of those squares belong to the houses that a player knows.
    pub known_houses: usize,
    /// For each square, those that must differ from it by a pair. There are no lists if there is no such pair.
    pub differing: Option<Lists<Square>>,
    /// For each square, those that must not be consecutive to it.
    pub neighbours: Option<Lists<Square>>,
    /// For each square that has such neighbours in a house: the squares of that house beyond them.
    pub beyond_neighbours: Vec<(Square, Vec<Square>)>,
    pub counted: Vec<Counted>,
    /// Pairs of lists that hold the same digits.
    pub leftovers: Vec<[Vec<Square>; 2]>,
    crossings: OnceCell<Lists<Square>>,
}

/// Some squares, and how often they hold each of some symbols. A symbol is given as its bit.
pub struct Counted {
    pub squares: Vec<Square>,
    pub counts: Vec<(u16, u16)>,
}

impl Tables {
    pub fn new(board: &Board) -> Self {
        let mut start = vec![board.symbols.bits(); board.sheet.len()];
        board.domains.iter().for_each(|it| start[it.square.index()] &= it.symbols.bits());
        let mut houses = Vec::with_capacity(board.groups.len() * board.kind.side());
        board.groups[board.houses()].iter().for_each(|house| houses.extend(&house.squares));
        let known_houses = houses.len();
        houses.extend(implied_houses(board).into_iter().flat_map(SquareSet::iter));
        let partners = |wanted: Relation| {
            let mut lists = Lists::new();
            for square in board.sheet.squares() {
                lists
                    .push(board.partners[square].iter().filter(|it| it.1 == wanted).map(|it| it.0));
            }
            (!lists.is_empty()).then_some(lists)
        };
        let counted = |symbols: &[(usize, _)]| {
            let group = &board.groups[symbols[0].0];
            let count =
                |&(_, symbol)| (SymbolSet::of(symbol).bits(), group.counts[symbol.index()].into());
            Counted { squares: group.squares.clone(), counts: symbols.iter().map(count).collect() }
        };
        let ties = |square| board.sees[square].len() + board.partners[square].len();
        let neighbours = partners(Relation::NotConsecutive);
        let beyond_neighbours = neighbours
            .iter()
            .flat_map(|neighbours| beyond(neighbours, &houses, board.kind.side()))
            .collect();
        Self {
            start,
            by_ties: board
                .sheet
                .squares()
                .sorted_by_key(|&it| std::cmp::Reverse(ties(it)))
                .collect(),
            side: board.kind.side(),
            digits: board.digits.bits(),
            houses,
            known_houses,
            differing: partners(Relation::Differ),
            neighbours,
            beyond_neighbours,
            counted: board.counted.chunk_by(|a, b| a.0 == b.0).map(counted).collect(),
            leftovers: board.leftovers().iter().map(|it| it.sides.clone()).collect(),
            crossings: OnceCell::new(),
        }
    }

    /// Two lists for each two houses that share several squares: the rest of one, and the rest of the other.
    /// Those two rests hold the same digits.
    pub fn crossings(&self) -> &Lists<Square> {
        self.crossings.get_or_init(|| {
            let houses =
                self.houses[..self.known_houses].chunks(self.side).map(SquareSet::from_iter);
            let mut lists = Lists::new();
            for (&one, &other) in Vec::from_iter(houses).iter().tuple_combinations() {
                if (one & other).len() > 1 {
                    lists.push((one - other).iter());
                    lists.push((other - one).iter());
                }
            }
            lists
        })
    }
}

/// What is left of some lines beside the windows that lie in them, and of the grid beside all those.
fn implied_houses(board: &Board) -> Vec<SquareSet> {
    let windows = board.groups.iter().filter(|group| matches!(group.name, RegionName::Window(_)));
    let windows = windows.fold(SquareSet::EMPTY, |all, window| all | window.set);
    if windows.is_empty() {
        return Vec::new();
    }
    let mut implied = Vec::new();
    for lines in board.crossing_lines().flatten() {
        for run in
            board.groups[lines].chunk_by(|a, b| (a.set & windows).len() == (b.set & windows).len())
        {
            if run.len() > 1 {
                implied
                    .push(run.iter().fold(SquareSet::EMPTY, |all, line| all | line.set) - windows);
            }
        }
    }
    let rest = implied
        .iter()
        .fold(SquareSet::from_iter(board.sheet.squares()) - windows, |rest, &it| rest - it);
    implied.push(rest);
    debug_assert!(implied.iter().all(|house| house.len() == board.kind.side()));
    implied
}

/// Some squares that hold different digits, and the sets of digits that they may hold between them.
pub struct SumTable {
    pub squares: Vec<Square>,
    /// Without any list, every set will do.
    pub sets: Option<Vec<u16>>,
    /// The other squares that see them all.
    pub around: Vec<Square>,
}

impl SumTable {
    /// Those of the sums of `model`, and of such innies and outies as are few and differ from each other.
    pub fn all(model: &Model<'_>) -> Vec<Self> {
        let Model { board, sums, .. } = model;
        if sums.all.is_empty() {
            return Vec::new();
        }
        let own = sums.sets.iter().copied().zip(sums.all.iter().map(|sum| sum.total));
        let totalled = own.clone().filter_map(|(squares, total)| Some((squares, total?)));
        let whole = Span::whole(board);
        let spans = board.spans().all.iter().chain([&whole]);
        let overhangs = spans
            .flat_map(|span| {
                span.overhangs(totalled.clone(), sums.loose, span.houses.len() * board.digits.sum())
            })
            .flatten();
        let differ =
            |squares: SquareSet| squares.iter().all(|it| (squares - model.sees(it)).len() == 1);
        let overhangs =
            overhangs.filter(|it| it.squares.len() <= MOST_OVERHANG && differ(it.squares));
        // No set makes a total below 0, nor one above 0 without any square.
        let implied =
            overhangs.map(|it| (it.squares, Some(usize::try_from(it.total).unwrap_or(usize::MAX))));
        let implied = implied.filter(|&it| it != (SquareSet::EMPTY, Some(0)));
        let all = SquareSet::from_iter(board.sheet.squares());
        let table = |(squares, total): (SquareSet, Option<usize>)| Self {
            squares: squares.iter().collect(),
            sets: total.map(|it| {
                combinations(squares.len(), it, board.digits).map(SymbolSet::bits).collect()
            }),
            around: model.seeing_all(squares.iter(), all).iter().collect(),
        };
        own.clone().chain(implied).unique().map(table).collect()
    }
}

/// Each square of each of the `houses`, with the other squares of that house that are not its `neighbours`.
fn beyond(
    neighbours: &Lists<Square>,
    houses: &[Square],
    side: usize,
) -> Vec<(Square, Vec<Square>)> {
    let mut all = Vec::new();
    for house in houses.chunks_exact(side) {
        for &square in house {
            let mut rest = house.to_vec();
            rest.retain(|other| *other != square && !neighbours[square].contains(other));
            if rest.len() + 1 < side {
                all.push((square, rest));
            }
        }
    }
    all
}
