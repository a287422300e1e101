//! A digit in a cell, claims about it, and sets of them.

use std::ops::{Index, IndexMut};

use derive_more::Display;

use crate::vocabulary::{Cell, CellSet, Digit, DigitSet, House};

/// A digit in a cell. Candidates are ordered by cell, then digit, and print as `r4c7=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{cell}={digit}")]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// The first of all, as a filler for tables.
    pub(crate) const FIRST: Self = Self { cell: Cell::new(0), digit: Digit::from_index(0) };

    /// Its place in their order, 0 to 728.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }

    #[inline(always)]
    pub(crate) const fn claim(self, holds: bool) -> Claim {
        Claim { candidate: self, holds }
    }

    /// The four units that it belongs to: cell, box, row, column.
    #[inline(always)]
    pub(crate) fn units(self) -> [Unit; 4] {
        let [a, b, c] = self.cell.houses();
        let region = |house| Unit::Region(house, self.digit);
        [Unit::Cell(self.cell), region(a), region(b), region(c)]
    }

    /// The first unit that it shares with `other`.
    #[inline(always)]
    pub(crate) fn shared_unit(self, other: Self) -> Option<Unit> {
        self.units().into_iter().find(|unit| unit.contains(other))
    }
}

/// The claim that a candidate is true or false. It prints as `r4c7=5` or `r4c7<>5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{}{}{}", candidate.cell, if *holds { "=" } else { "<>" }, candidate.digit)]
pub struct Claim {
    /// What it is about.
    pub candidate: Candidate,
    /// Whether it says that the cell holds the digit.
    pub holds: bool,
}

impl Claim {
    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        self.candidate.claim(!self.holds)
    }
}

/// Nine candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The digits of a cell.
    Cell(Cell),
    /// The places of a digit in a house.
    Region(House, Digit),
}

impl Unit {
    #[inline(always)]
    pub fn contains(self, candidate: Candidate) -> bool {
        match self {
            Self::Cell(cell) => cell == candidate.cell,
            Self::Region(house, digit) => {
                digit == candidate.digit && house.cells().contains(candidate.cell)
            }
        }
    }
}

/// A set of candidates: some cells for each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    #[inline(always)]
    pub fn from_fn(mut cells: impl FnMut(Digit) -> CellSet) -> Self {
        let mut set = Self::EMPTY;
        for digit in Digit::all() {
            set[digit] = cells(digit);
        }
        set
    }

    /// Those of its members that are one of `digits` in one of `cells`.
    #[inline(always)]
    pub fn within(&self, cells: CellSet, digits: DigitSet) -> Self {
        let mut set = Self::EMPTY;
        for digit in digits {
            set[digit] = self[digit] & cells;
        }
        set
    }

    /// The cells of its members.
    #[inline(always)]
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that it has in `cell`.
    #[inline(always)]
    pub fn digits_in(&self, cell: Cell) -> DigitSet {
        Digit::all().filter(|&digit| self[digit].contains(cell)).collect()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    #[inline(always)]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    /// Whether it has every member of `other`.
    #[inline(always)]
    pub fn holds(&self, other: &Self) -> bool {
        Self::from_fn(|digit| other[digit] - self[digit]).is_empty()
    }

    #[inline(always)]
    pub fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit].insert(candidate.cell);
    }

    /// Adds every candidate of `unit`.
    pub fn insert_unit(&mut self, unit: Unit) {
        match unit {
            Unit::Cell(cell) => self.0.iter_mut().for_each(|cells| cells.insert(cell)),
            Unit::Region(house, digit) => self[digit] |= house.cells(),
        }
    }

    /// Its members, by cell and then digit.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.cells().into_iter().flat_map(move |cell| {
            self.digits_in(cell).into_iter().map(move |digit| Candidate { cell, digit })
        })
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;

    #[inline(always)]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for CandidateSet {
    #[inline(always)]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}
