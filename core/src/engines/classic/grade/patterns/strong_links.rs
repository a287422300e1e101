//! Chains of two to four strong links on one digit, of the `sukaku` scale: skyscrapers, kites,
//! turbot fish, empty rectangles and their longer kin.
//!
//! A house gives a *link* when the digit must be in one of two *ends*, each a cell or a group of
//! cells in a line. Two links are joined if an end of each lies in one house, for then at most one
//! of those ends holds the digit. So one of the chain's outer ends holds it.

use std::cmp::Reverse;

use crate::engines::classic::grade::{
    Deduction, Effect, Evidence, Marks, Places, cells_at, houses_holding, seeing_all,
};
use crate::runtime::tuned;
use crate::vocabulary::{CellSet, Digit, House, HouseKind, Rating, Technique};

/// The places of the three rows and of the three columns of a box. The first also part a line by box.
const THIRDS: [Places; 3] = [0o007, 0o070, 0o700];
const UPRIGHTS: [Places; 3] = [0o111, 0o222, 0o444];

#[derive(Clone, Copy, Debug)]
pub struct StrongLink {
    pub house: House,
    ends: [Places; 2],
    grouped: bool,
}

impl StrongLink {
    pub fn end(self, side: usize) -> CellSet {
        cells_at(self.house, self.ends[side])
    }
}

/// Links in order, each entered at end 0 and left at end 1.
#[derive(Clone, Copy, Debug)]
pub struct LinkChain {
    pub digit: Digit,
    links: [StrongLink; 4],
    length: usize,
    /// Whether the outer ends are joined too.
    pub ring: bool,
}

impl LinkChain {
    pub fn links(&self) -> &[StrongLink] {
        &self.links[..self.length]
    }
}

/// Shows `add` the ends of each link that `spots` give in a house, and whether it is grouped.
fn links_in(kind: HouseKind, spots: Places, mut add: impl FnMut([Places; 2], bool)) {
    let halves = |parts: [Places; 3]| {
        let mut parts = parts.into_iter().map(|part| part & spots).filter(|&part| part != 0);
        Some([parts.next()?, parts.next()?]).filter(|_| parts.next().is_none())
    };
    let within = |parts: [Places; 3]| parts.iter().any(|part| spots & !part == 0);
    let lowest = spots & spots.wrapping_neg();
    match (spots.count_ones(), kind) {
        (0 | 1, _) => {}
        (2, HouseKind::Box) if within(THIRDS) || within(UPRIGHTS) => {}
        (2, _) => add([lowest, spots ^ lowest], false),
        (count, HouseKind::Box) => match cross(spots) {
            Some(ends) => add(ends, true),
            None if count < 4 => {}
            None => [THIRDS, UPRIGHTS].into_iter().filter_map(halves).for_each(|e| add(e, true)),
        },
        _ => match halves(THIRDS) {
            Some([a, b]) if b.count_ones() == 1 => add([b, a], true),
            Some(ends) => add(ends, true),
            None => {}
        },
    }
}

/// The ends of a box whose spots lie on one row and one column.
fn cross(spots: Places) -> Option<[Places; 2]> {
    let mut crosses = THIRDS.into_iter().flat_map(|row| UPRIGHTS.map(|column| (row, column)));
    crosses.find_map(|(row, column)| {
        let (crossing, row_arm, column_arm) = (row & column, spots & !column, spots & !row);
        match (row_arm.count_ones(), column_arm.count_ones()) {
            _ if row_arm & column_arm != 0 => None,
            (0, _) | (_, 0) => None,
            (1, _) => Some([row_arm, column_arm | crossing]),
            (_, 1) => Some([column_arm, row_arm | crossing]),
            _ => Some([spots & column, spots & row]),
        }
    })
}

/// A link with a direction, and what the search asks about it.
#[derive(Clone, Copy)]
struct Arrow {
    link: StrongLink,
    spots: CellSet,
    ends: [CellSet; 2],
    /// For each end, the cells that see all of it.
    seeing: [CellSet; 2],
    /// The arrows whose first end sees all of its second.
    onward: Arrows,
    /// The arrows that share a spot with it, and so cannot be in one chain with it.
    overlapping: Arrows,
}

/// A set of arrows, by their places in the list. A box has up to four and a line up to two.
type Arrows = u128;

impl Arrow {
    /// Whether a chain from it to `last` is a ring, or has one of `spots` in sight of both its ends.
    #[inline(always)]
    fn may_remove_with(&self, last: &Self, spots: CellSet) -> bool {
        (self.ends[0] - last.seeing[1]).is_empty()
            | !((spots & self.seeing[0] & last.seeing[1]) - self.spots - last.spots).is_empty()
    }
}

/// The house that joins two ends: a column, else a row, else a box.
fn joint(a: CellSet, b: CellSet) -> Option<House> {
    houses_holding(a | b).last()
}

/// The order of the scale: the least is taken.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Rating,
    removals: Reverse<usize>,
    grouped_links: usize,
    shape: [u8; 4],
    kinds_from_highest: [u8; 4],
    digit: Digit,
    houses: [(u8, usize); 4],
}

/// The search, with its working memory.
#[derive(Default)]
pub struct StrongLinks {
    arrows: Vec<Arrow>,
    chain: Vec<Arrow>,
    best: Option<(Rank, Deduction)>,
    /// Whether the digit in hand has had any step.
    fruitful: bool,
    /// For each length from 2 and each digit, spots that are known to give no step.
    barren: [[CellSet; 9]; 3],
}

impl StrongLinks {
    /// The best chain of `length` links.
    pub fn best(&mut self, marks: &Marks, length: usize) -> Option<Deduction> {
        tuned!({
            for digit in Digit::all() {
                let spots = marks.spots(digit);
                if self.barren[length - 2][digit.index()] != spots {
                    self.list_arrows(marks, digit);
                    self.fruitful = false;
                    let all = (1 << self.arrows.len()) - 1;
                    self.extend(marks, digit, length, all, all);
                    if !self.fruitful {
                        self.barren[length - 2][digit.index()] = spots;
                    }
                }
            }
            self.best.take().map(|(_, step)| step)
        })
    }

    fn list_arrows(&mut self, marks: &Marks, digit: Digit) {
        self.arrows.clear();
        for house in marks.places(digit).occupied().iter() {
            links_in(house.kind(), marks.places(digit)[house], |[a, b], grouped| {
                let link = StrongLink { house, ends: [a, b], grouped };
                let (spots, ends) =
                    (marks.spots(digit) & house.cells(), [link.end(0), link.end(1)]);
                let seeing = ends.map(seeing_all);
                let arrow = Arrow { link, spots, ends, seeing, onward: 0, overlapping: 0 };
                self.arrows.push(arrow);
                self.arrows.push(Arrow {
                    link: StrongLink { ends: [b, a], ..link },
                    ends: [ends[1], ends[0]],
                    seeing: [seeing[1], seeing[0]],
                    ..arrow
                });
            });
        }
        for from in 0..self.arrows.len() {
            let Arrow { spots, seeing, .. } = self.arrows[from];
            let (mut onward, mut overlapping) = (0, 0);
            for other in self.arrows.iter().rev() {
                onward = onward << 1 | Arrows::from((other.ends[0] - seeing[1]).is_empty());
                overlapping = overlapping << 1 | Arrows::from(!(other.spots & spots).is_empty());
            }
            (self.arrows[from].onward, self.arrows[from].overlapping) = (onward, overlapping);
        }
    }

    /// Tries every way to go on from the chain so far, which only `free` arrows may still join,
    /// starting with one of `next`.
    fn extend(
        &mut self,
        marks: &Marks,
        digit: Digit,
        length: usize,
        free: Arrows,
        mut next: Arrows,
    ) {
        while next != 0 {
            let arrow = &self.arrows[next.trailing_zeros() as usize];
            next &= next - 1;
            let free = free & !arrow.overlapping;
            let (is_last, onward) = (self.chain.len() + 1 == length, free & arrow.onward);
            if is_last && self.chain[0].may_remove_with(arrow, marks.spots(digit)) {
                self.chain.push(*arrow);
                self.consider(marks, digit);
                self.chain.pop();
            } else if !is_last && onward != 0 {
                self.chain.push(*arrow);
                self.extend(marks, digit, length, free, onward);
                self.chain.pop();
            }
        }
    }

    fn consider(&mut self, marks: &Marks, digit: Digit) {
        let chain = &self.chain[..];
        let (first, last) = (&chain[0], &chain[chain.len() - 1]);
        let targets = chain.iter().fold(marks.spots(digit), |spots, arrow| spots - arrow.spots);
        let ring = (first.ends[0] - last.seeing[1]).is_empty();
        let mut cells = targets & first.seeing[0] & last.seeing[1];
        let mut removals = cells.len();
        for pair in chain.windows(2) {
            if ring {
                let at_joint = targets & pair[0].seeing[1] & pair[1].seeing[0];
                (cells, removals) = (cells | at_joint, removals + at_joint.len());
            } else if !cells.is_empty() {
                cells -= joint(pair[0].ends[1], pair[1].ends[0]).map_or(CellSet::ALL, House::cells);
                removals = cells.len();
            }
        }
        let Some(effect) = Effect::removing_digit(marks, digit, cells) else { return };
        self.fruitful = true;
        let links = std::array::from_fn(|n| chain.get(n).unwrap_or(last).link);
        let found = LinkChain { digit, links, length: chain.len(), ring };
        let (technique, rating) = classify(found.links());
        let rank = rank(&found, rating, removals);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let evidence = Evidence::StrongLinks(found);
            self.best = Some((rank, Deduction { technique, rating, effect, evidence }));
        }
    }
}

fn classify(links: &[StrongLink]) -> (Technique, Rating) {
    let has = |kind| links.iter().any(|link| link.house.kind() == kind);
    let (boxed, crossed) = (has(HouseKind::Box), has(HouseKind::Row) && has(HouseKind::Column));
    let grouped_box = links.iter().any(|link| link.grouped && link.house.kind() == HouseKind::Box);
    let (technique, plainest) = match links.len() {
        2 if grouped_box => (Technique::EmptyRectangle, Technique::Skyscraper),
        2 if boxed => (Technique::TurbotFish, Technique::Skyscraper),
        2 if crossed => (Technique::TwoStringKite, Technique::Skyscraper),
        2 => (Technique::Skyscraper, Technique::Skyscraper),
        3 => (Technique::ThreeStrongLinks, Technique::ThreeStrongLinks),
        _ => (Technique::FourStrongLinks, Technique::FourStrongLinks),
    };
    let grouped = links.iter().any(|link| link.grouped);
    let shape = if grouped { 3 } else { usize::from(boxed) + usize::from(crossed) };
    (technique, plainest.lowest().plus(shape))
}

fn rank(chain: &LinkChain, rating: Rating, removals: usize) -> Rank {
    let length = chain.length;
    let mut houses = [(0, 0); 4];
    for (slot, link) in houses.iter_mut().zip(chain.links()) {
        let kind = match link.house.kind() {
            HouseKind::Box => 0,
            HouseKind::Row => 1,
            HouseKind::Column => 2,
        };
        *slot = (kind, link.house.number());
    }
    let forward = houses.map(|(kind, _)| kind);
    let mut backward = forward;
    backward[..length].reverse();
    let transposed = |kinds: [u8; 4]| kinds.map(|kind| (3 - kind) % 3);
    houses[..length].sort_unstable();
    let mut kinds_from_highest = houses.map(|(kind, _)| kind);
    kinds_from_highest[..length].reverse();
    Rank {
        rating,
        removals: Reverse(removals),
        grouped_links: chain.links().iter().filter(|link| link.grouped).count(),
        shape: forward.min(backward).min(transposed(forward)).min(transposed(backward)),
        kinds_from_highest,
        digit: chain.digit,
        houses,
    }
}
