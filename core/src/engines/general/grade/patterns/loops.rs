//! Unique rectangles and loops.
//!
//! Take some blanks in two halves, and two digits a and b. Suppose that the solution has only a and b on
//! them. Swapping the two then gives a second solution, if all of this holds:
//!
//! 1. Every region that the blanks touch has just one blank of each half.
//! 2. The blanks are all linked by regions that have room for no second a and no second b. The two
//!    blanks in such a region differ, so one half holds only a, and the other only b. With 1, every
//!    region has one a and one b among them, and the swap keeps its counts and its total.
//! 3. No blank is in a pair or a bond, whose other squares the swapped digit might not suit.
//! 4. Every blank has both digits as candidates, so the swap keeps it within its domain.
//!
//! A house or a sum always links its two blanks, since a and b are never stars. A region that lacks a or
//! b more than once, as a fault may, does not. Both its blanks could be a, and the swap would make both b.
//!
//! The puzzle has one solution, so the supposition is false: one of the *roof*, the blanks that have
//! further candidates, holds one of those. The four escapes use only that, and the roof's houses.

use itertools::Itertools;

use super::subsets::{digits_by_place, first_subset, removal_beside};
use super::{Effect, Evidence, Finding, Position};
use crate::engines::general::grade::finding::{Escape, Subset};
use crate::vocabulary::{Square, SquareSet, SymbolSet, Technique};

const LONGEST: usize = 8;
/// The most tenths that a set beside the roof adds.
const LARGEST_BONUS: usize = 3;

/// The one that rates lowest.
pub fn find(position: &Position<'_>) -> Option<Finding> {
    let is_unpaired = |&square: &Square| {
        position.board.partners[square].is_empty()
            && position.model.bonds.of(square).next().is_none()
    };
    let mut usable = SquareSet::from_iter(position.blanks.iter().filter(is_unpaired));
    let mut best = None;
    for start in usable.iter() {
        let digits = position.marks[start];
        if digits.len() == 2 && !digits.meets(!position.board.digits) {
            let pool = digits.into_iter().fold(usable, |all, it| all & position.holders(it));
            let halves = [SquareSet::from_iter([start]), SquareSet::EMPTY];
            Loop { position, digits, pool, halves, roof: SquareSet::EMPTY }.extend(&mut best);
            usable.remove(start);
        }
    }
    best.map(|(_, finding)| finding)
}

#[derive(Clone, Copy)]
struct Loop<'a> {
    position: &'a Position<'a>,
    digits: SymbolSet,
    /// The squares that may join it.
    pool: SquareSet,
    halves: [SquareSet; 2],
    roof: SquareSet,
}

impl Loop<'_> {
    fn regions(&self, square: Square) -> impl Iterator<Item = SquareSet> {
        let model = self.position.model;
        let groups =
            model.board.seats[square].iter().map(|seat| model.board.groups[seat.group()].set);
        groups.chain(model.sums.seat(square).map(|seat| model.sums.sets[seat.sum()]))
    }

    /// Tries each way to give the first region that lacks one half a square of it.
    fn extend(self, best: &mut Option<(usize, Finding)>) {
        let lacking = [0, 1].into_iter().find_map(|half| {
            let mut regions = self.halves[1 - half].iter().flat_map(|square| self.regions(square));
            Some((half, regions.find(|&region| (region & self.halves[half]).is_empty())?))
        });
        let squares = self.halves[0] | self.halves[1];
        let Some((half, region)) = lacking else { return self.offer(squares, best) };
        if squares.len() == LONGEST {
            return;
        }
        for square in ((region & self.pool) - squares).iter() {
            let mut longer = self;
            longer.halves[half].insert(square);
            if self.position.marks[square] != self.digits {
                longer.roof.insert(square);
            }
            let fits = self.regions(square).all(|region| (region & self.halves[half]).is_empty());
            if fits && (longer.roof.len() <= 2 || !longer.extras().has_several()) {
                longer.extend(best);
            }
        }
    }

    fn extras(&self) -> SymbolSet {
        self.roof.iter().fold(SymbolSet::EMPTY, |all, it| all | self.position.marks[it])
            - self.digits
    }

    /// The squares that cannot have the same one of its digits as `square`.
    fn linked_to(&self, square: Square) -> SquareSet {
        let position = self.position;
        let mut linked = position.model.sees(square);
        for seat in &position.board.seats[square] {
            let group = seat.group();
            if self.digits.into_iter().all(|digit| position.tally(group, digit).lacking <= 1) {
                linked |= position.board.groups[group].set;
            }
        }
        linked
    }

    /// Whether the digit of any one of `squares` decides those of all the others.
    fn is_linked(&self, squares: SquareSet) -> bool {
        let mut pending = Vec::from_iter(squares.iter().take(1));
        let mut apart = squares - pending.iter().collect();
        while let Some(square) = pending.pop() {
            let reached = apart & self.linked_to(square);
            apart -= reached;
            pending.extend(reached.iter());
        }
        apart.is_empty()
    }

    fn offer(&self, squares: SquareSet, best: &mut Option<(usize, Finding)>) {
        if !self.is_linked(squares) {
            return;
        }
        let Some((effect, escape, bonus)) = self.escape() else { return };
        let tenths = squares.len() / 2 - 2 + bonus;
        if best.as_ref().is_none_or(|(least, _)| tenths < *least) {
            let finding = effect.because(Evidence::Loop { squares, digits: self.digits, escape });
            *best = Some(match squares.len() {
                4 => (tenths, finding.rated(Technique::UniqueRectangle, tenths)),
                _ => (tenths, finding.rated(Technique::UniqueLoop, tenths - 1)),
            });
        }
    }

    /// What follows for the roof, and the tenths that it takes to see.
    fn escape(&self) -> Option<(Effect, Escape, usize)> {
        let (position, board, roof) = (self.position, self.position.board, self.roof);
        let from_roof = |digits| position.removal(roof.iter().map(|square| (square, digits)));
        if roof.len() == 1 {
            return Some((from_roof(self.digits)?, Escape::OneCell, 0));
        } else if let Some(extra) = self.extras().single().filter(|&it| board.digits.contains(it))
            && let Some(effect) = position.removal_around(extra, roof.iter())
        {
            return Some((effect, Escape::OneDigit(extra), 0));
        }
        let (first, _) = roof.iter().collect_tuple()?;
        let seats = &board.seats[first];
        let shared = |house: &usize| {
            board.houses().contains(house) && (roof - board.groups[*house].set).is_empty()
        };
        let houses = seats.iter().map(|seat| seat.group()).filter(shared);
        let locked = |house| {
            let digit = self.digits.into_iter().find(|&it| position.tally(house, it).spare == 1)?;
            Some((from_roof(self.digits - SymbolSet::of(digit))?, Escape::Locked(house, digit), 0))
        };
        (houses.clone().find_map(locked)).or_else(|| {
            houses.filter_map(|house| self.naked_set(house)).min_by_key(|found| found.2)
        })
    }

    /// The roof counts as one square that has the extra digits, and makes a naked set with others.
    fn naked_set(&self, house: usize) -> Option<(Effect, Escape, usize)> {
        let (position, extras) = (self.position, self.extras());
        let (mut items, mut roof) = (digits_by_place(position, house), 0);
        for (place, &square) in position.board.groups[house].squares.iter().enumerate() {
            if self.roof.contains(square) {
                (items[place], roof) = (0, roof | 1 << place);
            }
        }
        // A large naked set is seen as the small hidden one beside it.
        let open = position.groups[house].open.count_ones() as usize;
        let bonus = |size: usize| (size - 1).min(open - 2 - size);
        let sizes = (2..open - 1)
            .filter(|&size| bonus(size) <= LARGEST_BONUS && !extras.meets(!position.board.digits));
        let of_size = |size| {
            first_subset(&items, (size - 1, size), extras.bits(), &mut |places, digits| {
                let subset = Subset { house, places, digits: SymbolSet::from_bits(digits) };
                Some((
                    removal_beside(position, subset, roof)?,
                    Escape::NakedSet(subset),
                    bonus(size),
                ))
            })
        };
        sizes.filter_map(of_size).min_by_key(|found| found.2)
    }
}
