//! Houses taken together. What they hold is known, and so is what is left when other regions are taken
//! out: sums for the rule of 45, and jigsaw pieces for the law of leftovers.

use super::Board;
use crate::vocabulary::{BySquare, Square, SquareSet, ones, set_operators};

/// Players add up no more lines than this.
const LONGEST_RUN: usize = 4;
/// Nor do they compare more leftover squares than this.
const MOST_LEFTOVERS: usize = 5;

/// Houses that lie side by side, and share no square.
#[derive(Clone)]
pub struct Span {
    pub houses: Vec<usize>,
    pub squares: SquareSet,
}

/// The houses and the runs of houses that a player adds up, single ones first.
pub struct Spans {
    pub all: Vec<Span>,
    /// The spans that each square lies in.
    pub of_square: BySquare<SpanSet>,
}

/// A bit for each of a board's spans.
#[derive(Clone, Copy, Default)]
pub struct SpanSet([u64; 4]);

set_operators!(SpanSet, |a, b| a & b, |a, b| a | b, |a, b| a & !b);

/// The innies or the outies of a span. Their total may be anything if that of some sum is wrong.
#[derive(Clone, Copy)]
pub struct Overhang {
    pub squares: SquareSet,
    pub total: isize,
}

/// Two sets of squares that hold the same digits.
pub struct Leftovers {
    pub lines: Span,
    /// The squares of the lines that are outside their pieces, and those of the pieces outside the lines.
    pub sides: [Vec<Square>; 2],
}

impl Span {
    fn new(board: &Board, houses: impl IntoIterator<Item = usize>) -> Self {
        let houses = Vec::from_iter(houses);
        let squares = houses.iter().fold(SquareSet::EMPTY, |all, &it| all | board.groups[it].set);
        Self { houses, squares }
    }

    /// What sticks into it, and what sticks out, of sums that are given as their squares and their totals.
    /// Those leave out the `loose` squares. `whole` is what it holds in all, less the squares that are in neither.
    /// What sticks out is not known if a loose square is inside.
    pub fn overhangs(
        &self,
        sums: impl Iterator<Item = (SquareSet, usize)>,
        loose: SquareSet,
        whole: usize,
    ) -> [Option<Overhang>; 2] {
        let loose = loose & self.squares;
        let mut innies = Overhang { squares: loose, total: whole as isize };
        let mut outies = Overhang { squares: SquareSet::EMPTY, total: -innies.total };
        for (sum, total) in sums.filter(|(sum, _)| !(*sum & self.squares).is_empty()) {
            outies.total += total as isize;
            match sum - self.squares {
                outside if outside.is_empty() => innies.total -= total as isize,
                outside => {
                    innies.squares |= sum - outside;
                    outies.squares |= outside;
                }
            }
        }
        [Some(innies), loose.is_empty().then_some(outies)]
    }

    /// All the rows of a board that has one grid.
    pub fn whole(board: &Board) -> Self {
        Self::new(board, board.crossing_lines().flat_map(|[_, rows]| rows))
    }

    fn all(board: &Board) -> Vec<Self> {
        let singles = board.houses().map(|house| Self::new(board, [house]));
        let touch = |a: usize, b: usize| {
            let (first, second) = (&board.groups[a], &board.groups[b]);
            let mut around = first.squares.iter().flat_map(|&square| board.sheet.beside(square));
            (first.set & second.set).is_empty() && around.any(|square| second.set.contains(square))
        };
        let pairs = board.boxes.clone().flat_map(|b| (0..b).map(move |a| [a, b]));
        let pairs = pairs.filter(|&[a, b]| touch(a, b)).map(|pair| Self::new(board, pair));
        let longest = LONGEST_RUN.min(board.kind.side() / 2);
        singles
            .chain(pairs)
            .chain((2..=longest).flat_map(|length| Self::runs(board, length)))
            .collect()
    }

    /// Every run of so many rows or columns.
    fn runs(board: &Board, length: usize) -> impl Iterator<Item = Self> {
        let firsts =
            board.crossing_lines().flatten().flat_map(move |it| it.start..=it.end - length);
        firsts.map(move |first| Self::new(board, first..first + length))
    }
}

impl Spans {
    pub fn new(board: &Board) -> Self {
        let (all, mut of_square) = (Span::all(board), board.sheet.table(SpanSet::default()));
        for (number, span) in all.iter().enumerate() {
            span.squares
                .iter()
                .for_each(|square| of_square[square].0[number / 64] |= 1 << (number % 64));
        }
        Self { all, of_square }
    }
}

impl SpanSet {
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    /// The numbers of its spans, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let halves =
            (0..8).map(move |half| (32 * half, (self.0[half / 2] >> (half % 2 * 32)) as u32));
        halves.flat_map(|(first, bits)| ones(bits).map(move |bit| first + bit))
    }
}

impl Leftovers {
    /// Those of each run of lines in which as many pieces mostly lie.
    pub fn all(board: &Board) -> Vec<Self> {
        let side = board.kind.side();
        let of_run = |lines: Span| {
            let pieces = board.groups[..side].iter().map(|piece| piece.set);
            let inside = pieces.filter(|&piece| 2 * (piece & lines.squares).len() > side);
            let pieces = inside.fold(SquareSet::EMPTY, |all, piece| all | piece);
            let sides = [lines.squares - pieces, pieces - lines.squares];
            let is_useful =
                sides[0].len() == sides[1].len() && (1..=MOST_LEFTOVERS).contains(&sides[0].len());
            is_useful.then(|| Self { lines, sides: sides.map(|side| side.iter().collect()) })
        };
        (1..=side / 2).flat_map(|length| Span::runs(board, length)).filter_map(of_run).collect()
    }
}
