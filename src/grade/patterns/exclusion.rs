//! Aligned pair and triplet exclusion.
//!
//! List every *way* to fill two or three *base* cells. Strike those that repeat a digit in a house,
//! and those that use up all the candidates of an *excluder*, a cell that sees every base cell. A
//! candidate that is in no way that is left is false.
//!
//! Trying every base is slow. So the searches start from the base cells that lose nothing, the
//! *helpers*, and work out for all cells at once which could be the *victim* that completes a base.

use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::grade::Technique;
use crate::grade::deduction::{Deduction, Effect, Pattern};
use crate::grade::position::{Candidate, CandidateSet, Census, Marks, seeing_all, seeing_any};

#[inline(always)]
pub fn pair(marks: &Marks, census: &Census) -> Option<Deduction> {
    // seeing[x][y]: the cells that see an excluder with exactly the digits x and y.
    let mut seeing = [[CellSet::EMPTY; 9]; 9];
    for cell in census.two {
        let mut digits = marks.digits(cell).into_iter();
        let (x, y) = (digits.next()?.index(), digits.next()?.index());
        seeing[x][y] |= cell.peers();
        seeing[y][x] |= cell.peers();
    }
    let mut first = None;
    for x in Digit::all() {
        // A helper xy beside an excluder xy is a naked pair, and has done its work.
        let mut helpers = marks.empty() - (census.two & marks.spots(x));
        seeing[x.index()][x.index()] = CellSet::ALL;
        for y in Digit::all() {
            helpers -= marks.spots(y) - seeing[x.index()][y.index()];
        }
        for helper in helpers {
            let excluders = census.two & helper.peers() & marks.spots(x);
            let mut victims = marks.spots(x) - CellSet::of(helper);
            for y in marks.digits(helper) {
                victims &=
                    if y == x { helper.peers() } else { seeing_any(excluders & marks.spots(y)) };
            }
            for victim in victims {
                let rank = (victim.max(helper), victim.min(helper));
                first = Some(first.map_or(rank, |first: (Cell, Cell)| first.min(rank)));
            }
        }
    }
    let (later, earlier) = first?;
    step(marks, Technique::AlignedPairExclusion, &[earlier, later], census.two)
}

#[inline(always)]
pub fn triplet(marks: &Marks, census: &Census) -> Option<Deduction> {
    let small = census.two | census.three;
    let mut first: Option<(TripletRank, [Cell; 3])> = None;
    let mut later = marks.empty();
    for a in marks.empty() {
        later.remove(a);
        let near = small & a.peers();
        for b in later & seeing_two(near) {
            let helpers = Helpers { marks, cells: [a, b], excluders: near & b.peers() };
            for digit in helpers.doomed_digits() {
                for victim in helpers.victims(digit) {
                    if let Some(rank) = triplet_rank([a, b, victim], small)
                        && first.is_none_or(|(first, _)| rank < first)
                    {
                        first = Some((rank, [a, b, victim]));
                    }
                }
            }
        }
    }
    step(marks, Technique::AlignedTripletExclusion, &first?.1, small)
}

/// The cells that see at least two of `cells`.
#[inline(always)]
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in cells {
        twice |= once & cell.peers();
        once |= cell.peers();
    }
    twice
}

/// Two base cells of a triplet, and the small cells that see both.
struct Helpers<'a> {
    marks: &'a Marks,
    cells: [Cell; 2],
    excluders: CellSet,
}

impl Helpers<'_> {
    /// Calls `go_on` for each way to fill the two, until it says no.
    #[inline(always)]
    fn each_way(&self, mut go_on: impl FnMut(Digit, Digit) -> bool) {
        let [a, b] = self.cells;
        let apart = !a.peers().contains(b);
        for y in self.marks.digits(a) {
            let taken = if apart { DigitSet::EMPTY } else { DigitSet::of(y) };
            for z in self.marks.digits(b) - taken {
                if !go_on(y, z) {
                    return;
                }
            }
        }
    }

    /// The digits that a victim could lose, if it saw every cell concerned.
    #[inline(always)]
    fn doomed_digits(&self) -> DigitSet {
        let mut doomed = DigitSet::ALL;
        self.each_way(|y, z| {
            let way = DigitSet::of(y) | DigitSet::of(z);
            let mut fatal = way;
            for excluder in self.excluders {
                let left = self.marks.digits(excluder) - way;
                fatal |= if left.len() == 1 { left } else { DigitSet::EMPTY };
                fatal |= if left.is_empty() { DigitSet::ALL } else { DigitSet::EMPTY };
            }
            doomed &= fatal;
            !doomed.is_empty()
        });
        doomed
    }

    /// The cells in which `digit` strikes every way.
    #[inline(always)]
    fn victims(&self, digit: Digit) -> CellSet {
        let [a, b] = self.cells;
        let mut victims = self.marks.spots(digit) & seeing_two(self.excluders);
        victims -= CellSet::of(a) | CellSet::of(b);
        self.each_way(|y, z| {
            let way = DigitSet::of(y) | DigitSet::of(z) | DigitSet::of(digit);
            let mut struck = if y == digit { a.peers() } else { CellSet::EMPTY };
            struck |= if z == digit { b.peers() } else { CellSet::EMPTY };
            for excluder in self.excluders {
                let emptied = (self.marks.digits(excluder) - way).is_empty();
                struck |= if emptied { excluder.peers() } else { CellSet::EMPTY };
            }
            victims &= struck;
            !victims.is_empty()
        });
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

fn step(marks: &Marks, technique: Technique, cells: &[Cell], small: CellSet) -> Option<Deduction> {
    let base = CellSet::from_iter(cells.iter().copied());
    let excluders = small & seeing_all(base);
    let mut removed = marks.all().within(base, DigitSet::ALL);
    let mut way = [Candidate::FIRST; 3];
    spare_survivors(marks, excluders, cells, &mut way[..cells.len()], &mut removed);
    let pattern = Pattern::Exclusion { base, excluders };
    Some(Deduction::new(technique, Effect::removing(removed)?, pattern))
}

/// Fills `way` from its end with digits for `cells`, and takes each way that survives out of
/// `removed`.
fn spare_survivors(
    marks: &Marks,
    excluders: CellSet,
    cells: &[Cell],
    way: &mut [Candidate],
    removed: &mut CandidateSet,
) {
    let Some((&cell, rest)) = cells.split_last() else {
        let digits: DigitSet = way.iter().map(|choice| choice.digit).collect();
        if excluders.into_iter().all(|cell| !(marks.digits(cell) - digits).is_empty()) {
            way.iter().for_each(|choice| removed[choice.digit].remove(choice.cell));
        }
        return;
    };
    for digit in marks.digits(cell) {
        let clashes = |other: &Candidate| other.digit == digit && cell.peers().contains(other.cell);
        if !way[cells.len()..].iter().any(clashes) {
            way[rest.len()] = Candidate { cell, digit };
            spare_survivors(marks, excluders, rest, way, removed);
        }
    }
}
