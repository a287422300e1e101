//! Pointing and claiming.
//!
//! If all of a digit's spots in a *base* house lie in a crossing *cover* house, then the cover gets
//! its digit in the three cells that they share, their *segment*, and nowhere else.

use crate::engines::classic::grade::{Deduction, Effect, Evidence, HouseSet, Marks};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, House, HouseKind, Technique};

#[derive(Clone, Copy, Debug)]
pub struct Intersection {
    pub digit: Digit,
    pub base: House,
    pub cover: House,
}

impl Intersection {
    /// The cells that lose the digit.
    #[inline(always)]
    fn targets(self) -> CellSet {
        self.cover.cells() - self.base.cells()
    }

    #[inline(always)]
    pub fn step(self, marks: &Marks) -> Option<Deduction> {
        let points = self.base.kind() == HouseKind::Box;
        let technique = if points { Technique::Pointing } else { Technique::Claiming };
        let effect = Effect::removing_digit(marks, self.digit, self.targets())?;
        Some(Deduction::new(technique, effect, Evidence::Intersection(self)))
    }

    /// The placement that it forces in another box along the cover.
    #[inline(always)]
    fn direct_step(self, marks: &Marks) -> Option<Deduction> {
        let spots = marks.spots(self.digit);
        let mut boxes = HouseSet::EMPTY;
        for cell in spots & self.targets() {
            boxes |= HouseSet::numbered(cell.houses()[0], 1);
        }
        boxes.iter().find_map(|house| {
            let rest = (spots & house.cells()) - self.cover.cells();
            let cell = rest.first().filter(|&cell| rest == CellSet::of(cell))?;
            let evidence = Evidence::DirectPointing(self, house);
            Some(Deduction::new(
                Technique::DirectPointing,
                Effect::place(cell, self.digit),
                evidence,
            ))
        })
    }
}

/// The kinds in the order of the scale, each as the base's and the cover's place among a cell's
/// houses: box to column, box to row, column to box, row to box.
const KINDS: [(usize, usize); 4] = [(0, 2), (0, 1), (2, 0), (1, 0)];
const POINTING_KINDS: usize = 2;

/// The cells whose row and column are both among those given as bits.
const fn lattice(rows: u16, columns: u16) -> u128 {
    let (mut cells, mut row) = (0, 0);
    while row < 9 {
        cells |= ((rows >> row & 1) as u128 * columns as u128) << (9 * row);
        row += 1;
    }
    cells
}

/// Of segments that come in threes, `step` bits apart from those in `firsts`: the ones that are
/// the only one of their three to be present.
#[inline(always)]
fn alone(present: u128, step: u32, firsts: u128) -> u128 {
    let (a, b, c) = (present, present >> step, present >> (2 * step));
    let exactly_one = (a ^ b ^ c) & !(a & b) & firsts;
    present & (exactly_one | exactly_one << step | exactly_one << (2 * step))
}

/// For each kind, the segments where it removes something. A segment is named by its first cell.
/// One that is alone in its box but not in its line points; the other way round, it claims.
#[inline(always)]
fn segments(spots: CellSet) -> [CellSet; 4] {
    let spots = spots.bits();
    let upright = (spots | spots >> 9 | spots >> 18) & const { lattice(0o111, 0o777) };
    let flat = (spots | spots >> 1 | spots >> 2) & const { lattice(0o777, 0o111) };
    let upright_in_box = alone(upright, 1, const { lattice(0o111, 0o111) });
    let flat_in_box = alone(flat, 9, const { lattice(0o111, 0o111) });
    let in_column = alone(upright, 27, const { lattice(0o001, 0o777) });
    let in_row = alone(flat, 3, const { lattice(0o777, 0o001) });
    [
        CellSet::from_bits(upright_in_box & !in_column),
        CellSet::from_bits(flat_in_box & !in_row),
        CellSet::from_bits(in_column & !upright_in_box),
        CellSet::from_bits(in_row & !flat_in_box),
    ]
}

#[inline(always)]
fn at(segment: Cell, kind: usize, digit: Digit) -> Intersection {
    let (houses, (base, cover)) = (segment.houses(), KINDS[kind]);
    Intersection { digit, base: houses[base], cover: houses[cover] }
}

/// The intersections of each digit, kept for as long as its spots stay the same.
#[derive(Default)]
pub struct Intersections {
    spots: [CellSet; 9],
    segments: [[CellSet; 4]; 9],
    /// Bit `9 * kind + digit` tells whether that entry of `segments` holds any.
    present: u64,
}

impl Intersections {
    #[inline(always)]
    fn update(&mut self, marks: &Marks) {
        for digit in Digit::all() {
            let (n, spots) = (digit.index(), marks.spots(digit));
            if self.spots[n] != spots {
                (self.spots[n], self.segments[n]) = (spots, segments(spots));
                for kind in 0..4 {
                    let (bit, any) = (9 * kind + n, !self.segments[n][kind].is_empty());
                    self.present = self.present & !(1 << bit) | u64::from(any) << bit;
                }
            }
        }
    }

    /// The kinds and digits that have an intersection, among the first `kinds` kinds.
    #[inline(always)]
    fn entries(&self, kinds: usize) -> impl Iterator<Item = (usize, Digit)> + use<> {
        let mut present = self.present & ((1 << (9 * kinds)) - 1);
        std::iter::from_fn(move || {
            let bit = (present != 0).then(|| present.trailing_zeros() as usize)?;
            present &= present - 1;
            Some((bit / 9, Digit::from_index(bit % 9)))
        })
    }

    /// Offers the intersections to `take` by kind, digit and base, until it takes one.
    #[inline(always)]
    fn find_among<T>(
        &mut self,
        marks: &Marks,
        kinds: usize,
        mut take: impl FnMut(Intersection) -> Option<T>,
    ) -> Option<T> {
        self.update(marks);
        for (kind, digit) in self.entries(kinds) {
            let mut left = self.segments[digit.index()][kind];
            while let Some(segment) = left.into_iter().min_by_key(|&s| at(s, kind, digit).base) {
                left.remove(segment);
                if let Some(taken) = take(at(segment, kind, digit)) {
                    return Some(taken);
                }
            }
        }
        None
    }

    pub fn find<T>(
        &mut self,
        marks: &Marks,
        take: impl FnMut(Intersection) -> Option<T>,
    ) -> Option<T> {
        tuned!({ self.find_among(marks, KINDS.len(), take) })
    }

    /// The first direct pointing. Direct claiming needs no search: wherever it applies, the third
    /// box of the band has a hidden single or gives direct pointing.
    pub fn direct(&mut self, marks: &Marks) -> Option<Deduction> {
        tuned!({ self.find_among(marks, POINTING_KINDS, |found| found.direct_step(marks)) })
    }

    /// Applies all pointing, and all claiming if asked. Tells whether there was any.
    #[inline(always)]
    pub fn sweep(&mut self, marks: &mut Marks, claiming: bool) -> bool {
        self.update(marks);
        let mut any = false;
        for (kind, digit) in self.entries(if claiming { KINDS.len() } else { POINTING_KINDS }) {
            for segment in self.segments[digit.index()][kind] {
                marks.remove_from(at(segment, kind, digit).targets(), digit);
            }
            any = true;
        }
        any
    }
}
