//! Unique rectangles and loops.
//!
//! Take a closed path of cells that all have the digits a and b, with two of its cells, one at an
//! odd and one at an even place, in each house that it touches. If those cells held only a and b,
//! the two could be swapped, and the puzzle would have two solutions. So one of the *roof* cells,
//! those with *extra* candidates, holds an extra.
//!
//! Each cell of the path shares a house with the next, so a and b would take turns along it. That is
//! why every house would have one of each, both before the swap and after.

use super::Subset;
use super::choose::Choice;
use crate::engines::classic::grade::{
    Census, Deduction, Effect, Evidence, HouseSet, Marks, Snapshot, cells_at, houses_holding,
    seeing_all, without_lowest,
};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, House, Rating, Technique};

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub cells: CellSet,
    pub digits: DigitSet,
    pub roof: CellSet,
    pub escape: Escape,
}

/// What follows from some roof cell holding an extra.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// Type 1: there is only one roof cell.
    OneCell,
    /// Type 2: there is only one extra.
    OneDigit(Digit),
    /// Type 3: the roof acts as one cell of a naked set with these others.
    NakedSet(Subset),
    /// Type 3: the roof acts as one cell of a hidden set with these others.
    HiddenSet(Subset),
    /// Type 4: the roof must hold this loop digit for this house, so it cannot hold the other.
    Locked(House, Digit),
}

impl Escape {
    /// The type by which players know it.
    pub fn number(self) -> u8 {
        match self {
            Self::OneCell => 1,
            Self::OneDigit(_) => 2,
            Self::NakedSet(_) | Self::HiddenSet(_) => 3,
            Self::Locked(..) => 4,
        }
    }
}

/// The search. It remembers the cells from which no path closes.
#[derive(Default)]
pub struct Loops {
    seen: Snapshot,
    barren: CellSet,
}

impl Loops {
    /// The best step of any loop: the lowest rating, then the lowest type, then the first found.
    pub fn best(&mut self, marks: &Marks, census: &Census) -> Option<Deduction> {
        tuned!({
            // A path can newly close only through a cell that has come down to one extra or none.
            let changed = self.seen.changes(marks) - census.more;
            self.seen.take(marks);
            let mut best = BestLoop { marks, bivalue: census.two, closed: false, step: None };
            // Each loop is sought only from its first cell with two candidates.
            let mut unspent = CellSet::ALL;
            for start in census.two {
                let digits = marks.digits(start);
                let mut pair = digits.into_iter();
                let (a, b) = (pair.next()?, pair.next()?);
                let mut cells = marks.spots(a) & marks.spots(b) & unspent;
                unspent.remove(start);
                if self.barren.contains(start) & (cells & changed).is_empty() {
                    continue;
                }
                // With no twin for the start, three cells or more are roof, and have one extra each.
                if (cells & unspent & census.two).is_empty() {
                    cells -= census.more;
                }
                best.closed = false;
                let viable = partnered(cells, start);
                if !viable.is_empty() {
                    let path = Path { digits, start, free: [viable; 2], ..Path::EMPTY };
                    path.through(start, marks).extend(start, &mut best);
                }
                self.barren.remove(start);
                self.barren |= if best.closed { CellSet::EMPTY } else { CellSet::of(start) };
            }
            best.step.map(|(_, step)| step)
        })
    }
}

/// The largest part of `cells` in which each has a partner in its box, row and column; or nothing,
/// if that lacks `start`.
#[inline(always)]
fn partnered(mut cells: CellSet, start: Cell) -> CellSet {
    let is_partnered = |cell: Cell, cells: CellSet| {
        let ([a, b, c], peers) = (cell.houses(), cells & cell.peers());
        !((peers & a.cells()).is_empty()
            | (peers & b.cells()).is_empty()
            | (peers & c.cells()).is_empty())
    };
    while is_partnered(start, cells) {
        let before = cells;
        for cell in before {
            cells -= if is_partnered(cell, cells) { CellSet::EMPTY } else { CellSet::of(cell) };
        }
        if cells == before {
            return cells;
        }
    }
    CellSet::EMPTY
}

/// A path that may yet close. Of the arrays, entry 0 is for the next cell's parity.
#[derive(Clone, Copy)]
struct Path {
    digits: DigitSet,
    start: Cell,
    cells: CellSet,
    roof: CellSet,
    roof_count: u8,
    extras: DigitSet,
    /// The cells that share no house with a path cell of that parity.
    free: [CellSet; 2],
    houses: [HouseSet; 2],
}

impl Path {
    const EMPTY: Self = Self {
        digits: DigitSet::EMPTY,
        start: Cell::new(0),
        cells: CellSet::EMPTY,
        roof: CellSet::EMPTY,
        roof_count: 0,
        extras: DigitSet::EMPTY,
        free: [CellSet::EMPTY; 2],
        houses: [HouseSet::EMPTY; 2],
    };

    #[inline(always)]
    fn through(&self, cell: Cell, marks: &Marks) -> Self {
        let (own, extras) = (CellSet::of(cell), marks.digits(cell) - self.digits);
        Self {
            cells: self.cells | own,
            roof: if extras.is_empty() { self.roof } else { self.roof | own },
            roof_count: self.roof_count + u8::from(!extras.is_empty()),
            extras: self.extras | extras,
            free: [self.free[1] - own, self.free[0] - own - cell.peers()],
            houses: [self.houses[1], self.houses[0] | HouseSet::around(cell)],
            ..*self
        }
    }

    fn extend(&self, last: Cell, best: &mut BestLoop) {
        if self.houses[0] == self.houses[1] {
            if last.peers().contains(self.start) {
                best.consider(self);
            }
            return;
        }
        let wanting = last.houses().into_iter().filter(|&house| !self.houses[0].contains(house));
        // Beside two roof cells with different extras, there is no room for a third.
        let is_roofed = self.roof_count > 1 && without_lowest(self.extras.bits()) != 0;
        let mut untried = self.free[0] & if is_roofed { best.bivalue } else { CellSet::ALL };
        // Every house of `last` that lacks its second cell must still be able to get one.
        if wanting.clone().any(|house| (untried & house.cells()).is_empty()) {
            return;
        }
        for house in wanting {
            for next in untried & house.cells() {
                let path = self.through(next, best.marks);
                if path.roof_count <= 2 || without_lowest(path.extras.bits()) == 0 {
                    path.extend(next, best);
                }
            }
            untried -= house.cells();
        }
    }
}

struct BestLoop<'a> {
    marks: &'a Marks,
    bivalue: CellSet,
    /// Whether a path has closed, with a step or without.
    closed: bool,
    step: Option<((Rating, u8), Deduction)>,
}

impl BestLoop<'_> {
    /// Offers every step of a closed path.
    fn consider(&mut self, path: &Path) {
        let (marks, roof) = (self.marks, path.roof);
        self.closed = true;
        if path.roof_count == 1 {
            let effect = Effect::removing(marks.all().within(roof, path.digits));
            return self.offer(path, Escape::OneCell, 0, effect);
        }
        if let (1, Some(extra)) = (path.extras.len(), path.extras.first()) {
            let effect = Effect::removing_digit(marks, extra, seeing_all(roof));
            self.offer(path, Escape::OneDigit(extra), 0, effect);
        } else {
            for n in 2..=4 {
                for house in houses_holding(roof) {
                    self.naked_sets(path, house, n);
                    self.hidden_sets(path, house, n);
                }
            }
        }
        if path.roof_count == 2 {
            self.locked_digit(path);
        }
    }

    fn locked_digit(&mut self, path: &Path) {
        let marks = self.marks;
        let locked = path.digits.into_iter().find_map(|digit| {
            let confined = |house: &House| marks.spots(digit) & house.cells() == path.roof;
            Some((houses_holding(path.roof).find(confined)?, digit))
        });
        if let Some((house, digit)) = locked {
            let other = marks.all().within(path.roof, path.digits - DigitSet::of(digit));
            self.offer(path, Escape::Locked(house, digit), 0, Effect::removing(other));
        }
    }

    fn naked_sets(&mut self, path: &Path, house: House, n: usize) {
        let marks = self.marks;
        if marks.room(house) < 2 * n || path.extras.len() > n {
            return;
        }
        let others = marks.open()[house] & !places_of(path.roof, house);
        let in_both = path.roof.into_iter().fold(path.extras, |all, c| all & marks.digits(c));
        let choice = Choice { count: n - 1, size: n, seed: path.extras.bits() };
        choice.find_among(&marks.digits_by_place(house), others, |places, digits| {
            let (cells, digits) = (cells_at(house, places), DigitSet::from_bits(digits));
            if marks.digits_among(cells) | in_both == digits {
                let removed = marks.all().within(house.cells() - cells - path.roof, digits);
                let escape = Escape::NakedSet(Subset { house, cells, digits });
                self.offer(path, escape, n - 1, Effect::removing(removed));
            }
            None::<()>
        });
    }

    fn hidden_sets(&mut self, path: &Path, house: House, n: usize) {
        let marks = self.marks;
        if marks.room(house) <= 2 * n {
            return;
        }
        let (sets, roof) = (marks.places_by_digit(house), places_of(path.roof, house));
        let seed = path.digits.into_iter().fold(0, |places, digit| places | sets[digit.index()]);
        let unplaced = (0..9).fold(0, |digits, n| digits | u16::from(sets[n] != 0) << n);
        let others = unplaced & !(path.digits | path.extras).bits();
        Choice { count: n - 2, size: n + 1, seed }.find_among(&sets, others, |digits, places| {
            let cells = cells_at(house, places & !roof);
            let digits = DigitSet::from_bits(digits) | path.digits;
            let effect = Effect::removing(marks.all().within(cells, !digits));
            self.offer(path, Escape::HiddenSet(Subset { house, cells, digits }), n - 2, effect);
            None::<()>
        });
    }

    fn offer(&mut self, path: &Path, escape: Escape, bonus: usize, effect: Option<Effect>) {
        let Some(effect) = effect else { return };
        let length = path.cells.len();
        let (technique, length_bonus) = match length {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let found = Loop { cells: path.cells, digits: path.digits, roof: path.roof, escape };
        let step = Deduction::new(technique, effect, Evidence::Loop(found));
        let step = step.plus(length_bonus + bonus);
        // Sudoku Explainer adds in binary, where 4.6 + 0.1 and 4.6 + 0.3 fall just short.
        let rounds_down = length == 6 && matches!(bonus, 1 | 3);
        let rank = (step.rating, if rounds_down { 0 } else { escape.number() });
        if self.step.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.step = Some((rank, step));
        }
    }
}

fn places_of(cells: CellSet, house: House) -> u16 {
    (0..9).fold(0, |places, n| places | u16::from(cells.contains(house.cell(n))) << n)
}
