//! The search for aligned triplet exclusion; `exclusion` has the rule and its words.
//!
//! Three cells that have two peers in common lie in one *chute*, a band or a stack, and so do those
//! peers. So each chute is searched alone, in sets of 27 bits, and only if it has changed.

use std::array::from_fn;

use super::exclusion::step;
use crate::engines::classic::grade::{ByHouse, Census, Deduction, Marks, Truth, cell_at, ones};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, House, Technique};

/// Some cells of a chute: bit `9 * line + place`.
type Cells = u32;

/// For each cell of a chute: its line, and its box.
const fn houses(cell: usize) -> (Cells, Cells) {
    (0o777 << (cell / 9 * 9), 0o007_007_007 << (cell % 9 / 3 * 3))
}

static PEERS: [Cells; 32] = {
    let (mut peers, mut cell) = ([0; 32], 0);
    while cell < 27 {
        peers[cell] = (houses(cell).0 | houses(cell).1) ^ 1 << cell;
        cell += 1;
    }
    peers
};

/// For each digit, all bits in its own lane. The last entry stands for no digit, and has them in every lane.
static DIGIT_LANES: [[Cells; 9]; 10] = {
    let mut lanes = [[0; 9]; 10];
    let mut digit = 0;
    while digit < 9 {
        lanes[digit][digit] = Cells::MAX;
        digit += 1;
    }
    lanes[9] = [Cells::MAX; 9];
    lanes
};

#[inline(always)]
fn peers(cell: usize) -> Cells {
    PEERS[cell % 32]
}

/// The search. For each chute, it remembers spots that have no step.
#[derive(Default)]
pub struct Triplets {
    barren: [[Cells; 9]; 6],
}

impl Triplets {
    pub fn first(&mut self, marks: &Marks, census: &Census, truth: &Truth) -> Option<Deduction> {
        tuned!({
            let small = census.two | census.three;
            let mut first: Option<(TripletRank, [Cell; 3])> = None;
            for (number, barren) in self.barren.iter_mut().enumerate() {
                let first_line = House::of_column(0).index() + 3 * number;
                let spots = from_fn(|n| in_chute(marks.places(Digit::from_index(n)), first_line));
                if std::mem::replace(barren, spots) == spots {
                    continue;
                }
                Chute::new(spots, first_line, marks, truth).each_base(|base| {
                    let base = base.map(|cell| on_board(cell, first_line));
                    let found = triplet_rank(base, small).map(|rank| (rank, base));
                    (first, *barren) = (first.into_iter().chain(found).min(), [0; 9]);
                });
            }
            step(marks, Technique::AlignedTripletExclusion, &first?.1, small)
        })
    }
}

#[inline(always)]
fn in_chute(places: &ByHouse, first_line: usize) -> Cells {
    let line = |n: usize| Cells::from(places[House::from_index(first_line + n)]) << (9 * n);
    line(0) | line(1) | line(2)
}

#[inline(always)]
fn on_board(cell: usize, first_line: usize) -> Cell {
    cell_at(House::from_index(first_line + cell / 9), cell % 9)
}

/// The marks and the solution of one chute.
struct Chute {
    spots: [Cells; 9],
    true_spots: [Cells; 9],
    digits: [DigitSet; 32],
    true_digits: [Digit; 32],
    empty: Cells,
    /// The cells with two candidates, and with three.
    two: Cells,
    three: Cells,
}

impl Chute {
    #[inline(always)]
    fn new(spots: [Cells; 9], first_line: usize, marks: &Marks, truth: &Truth) -> Self {
        let (mut digits, mut true_digits) = ([DigitSet::EMPTY; 32], [Digit::from_index(0); 32]);
        for n in 0..27 {
            let cell = on_board(n, first_line);
            (digits[n], true_digits[n]) = (marks.digits(cell), truth.of(cell).digit);
        }
        let over = spots.iter().fold([0; 4], |[one, two, three, four], spots| {
            [one | spots, two | one & spots, three | two & spots, four | three & spots]
        });
        let true_spots = from_fn(|digit| in_chute(&truth.places[digit], first_line));
        let (empty, two, three) = (over[0], over[1] & !over[2], over[2] & !over[3]);
        Self { spots, true_spots, digits, true_digits, empty, two, three }
    }

    /// Shows `visit` two helpers and their victim, for every base that loses a candidate.
    ///
    /// The victim must strike even the true way to fill the helpers. Either it repeats the digit of
    /// one, or it takes the true digit of an excluder whose other digits are theirs. The helper
    /// that this concerns is called `a`.
    #[inline(always)]
    fn each_base(&self, mut visit: impl FnMut([usize; 3])) {
        for a in ones(self.empty) {
            let own = self.true_digits[a];
            let excluders = (self.two | self.three) & peers(a) & self.spots[own.index()];
            for robbed in ones(excluders | 1 << a) {
                let digit = self.true_digits[robbed];
                let third = self.digits[robbed] - DigitSet::of(digit) - DigitSet::of(own);
                let helpers = match third.first() {
                    _ if robbed == a => self.empty,
                    Some(third) => peers(robbed) & self.true_spots[third.index()],
                    None => peers(robbed),
                };
                for b in ones(self.second_helpers(a, digit, helpers & self.empty & !(1 << a))) {
                    ones(self.victims([a, b], digit, peers(robbed)))
                        .for_each(|it| visit([a, b, it]));
                }
            }
        }
    }

    /// The peers of `a` that have at most one digit besides `digit` and `y`.
    #[inline(always)]
    fn excluders(&self, a: usize, digit: Digit, y: Digit) -> Cells {
        let (with_digit, with_y) = (self.spots[digit.index()], self.spots[y.index()]);
        peers(a) & (self.two & (with_digit | with_y) | self.three & with_digit & with_y)
    }

    /// Those of `helpers` that have no way left beside `a`, if a victim that saw every cell were
    /// `digit`.
    #[inline(always)]
    fn second_helpers(&self, a: usize, digit: Digit, mut helpers: Cells) -> Cells {
        for y in self.digits[a] - DigitSet::of(digit) {
            // For each third digit, the cells where it is not struck.
            let mut left = self.spots;
            let mut strike = |digits: DigitSet, cells: Cells| {
                let lanes = &DIGIT_LANES[(digits.bits() | 1 << 9).trailing_zeros() as usize];
                (0..9).for_each(|z| left[z] &= !(cells & lanes[z]));
            };
            strike(DigitSet::of(digit), Cells::MAX);
            strike(DigitSet::of(y), peers(a));
            for excluder in ones(self.excluders(a, digit, y)) {
                let third = self.digits[excluder] - DigitSet::of(digit) - DigitSet::of(y);
                strike(third, peers(excluder));
            }
            helpers &= !left.into_iter().fold(0, |any, cells| any | cells);
            if helpers == 0 {
                break;
            }
        }
        helpers
    }

    /// The cells `among` in which `digit` strikes every way to fill two helpers.
    #[inline(always)]
    fn victims(&self, helpers @ [a, b]: [usize; 2], digit: Digit, among: Cells) -> Cells {
        let spots = self.spots[digit.index()];
        let mut victims = among & spots & !self.true_spots[digit.index()] & !(1 << a | 1 << b);
        // A victim sees each helper that has its digit, or else two of the three were a pair
        // exclusion. And within one house there would be a subset.
        for helper in helpers {
            victims &= if spots >> helper & 1 == 1 { peers(helper) } else { Cells::MAX };
        }
        let ((line_a, box_a), (line_b, box_b)) = (houses(a), houses(b));
        victims &= !(line_a & line_b ^ box_a & box_b);
        if victims == 0 {
            return 0;
        }
        let (mut once, mut twice) = (0, 0);
        let excluders = (self.two | self.three) & peers(a) & peers(b);
        for excluder in ones(excluders) {
            (once, twice) = (once | peers(excluder), twice | once & peers(excluder));
        }
        victims &= twice;
        for y in self.digits[a] - DigitSet::of(digit) {
            let clash = if peers(a) >> b & 1 == 1 { DigitSet::of(y) } else { DigitSet::EMPTY };
            for z in self.digits[b] - DigitSet::of(digit) - clash {
                let way = DigitSet::of(digit) | DigitSet::of(y) | DigitSet::of(z);
                let emptied = ones(excluders).filter(|&it| (self.digits[it] - way).is_empty());
                victims &= emptied.fold(0, |seeing, it| seeing | peers(it));
                if victims == 0 {
                    return 0;
                }
            }
        }
        victims
    }
}

/// The later and the earlier cell of the pair, whether the third misses the earlier, and the third.
type TripletRank = (Cell, Cell, bool, Cell);

/// When the scale first tries these cells, if ever: as a pair plus a small cell that sees one.
fn triplet_rank([a, b, c]: [Cell; 3], small: CellSet) -> Option<TripletRank> {
    let splits = [(a, b, c), (a, c, b), (b, c, a)].into_iter();
    splits
        .filter(|&(x, y, third)| (small & (x.peers() | y.peers())).contains(third))
        .map(|(x, y, third)| (x.max(y), x.min(y), !x.min(y).peers().contains(third), third))
        .min()
}
