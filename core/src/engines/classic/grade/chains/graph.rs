//! The candidates of a position, numbered, with the units that link them.

use crate::engines::classic::grade::{Candidate, Claim, Marks, Unit};
use crate::vocabulary::{Cell, Digit, House};

/// A candidate's number. Numbers follow the candidates' order.
pub type CandidateId = u16;

/// A unit's number: the 81 cells, then nine digits for each house.
pub type UnitId = u16;
pub const CELL_UNITS: usize = 81;
pub const UNITS: usize = CELL_UNITS + 27 * 9;

/// A claim's number: twice its candidate's, plus one if it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(pub u16);

impl Node {
    #[inline(always)]
    pub fn new(id: CandidateId, on: bool) -> Self {
        Self(2 * id + u16::from(on))
    }

    #[inline(always)]
    pub fn id(self) -> CandidateId {
        self.0 / 2
    }

    #[inline(always)]
    pub fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What is left of a unit: the count of its candidates in the low four bits, and the sum of their
/// numbers above. When the count is down to one, the sum names the last.
#[derive(Clone, Copy)]
pub struct Remaining(u16);

impl Remaining {
    /// A unit that is not to yield a last candidate: its count stays above one.
    pub const SETTLED: Self = Self(15);

    #[inline(always)]
    fn with(self, id: CandidateId) -> Self {
        Self(self.0.wrapping_add(id << 4 | 1))
    }

    #[inline(always)]
    pub fn without(self, id: CandidateId) -> Self {
        Self(self.0.wrapping_sub(id << 4 | 1))
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        usize::from(self.0 & 15)
    }

    #[inline(always)]
    pub fn last(self) -> Option<CandidateId> {
        (self.count() == 1).then_some(self.0 >> 4)
    }
}

/// The candidates that one candidate turns off, in order: first those of its cell.
#[derive(Clone, Copy)]
struct Rivals {
    ids: [CandidateId; 30],
    in_cell: u8,
    count: u8,
}

pub struct Graph {
    candidates: Vec<Candidate>,
    /// For each candidate: its cell, box, row and column.
    units: Vec<[UnitId; 4]>,
    rivals: Vec<Rivals>,
    ids: [CandidateId; 729],
    members: [[CandidateId; 9]; UNITS],
    pub remaining: [Remaining; UNITS],
}

#[inline(always)]
fn region(house: House, digit: Digit) -> UnitId {
    (CELL_UNITS + house.index() * 9 + digit.index()) as UnitId
}

pub fn unit(id: UnitId) -> Unit {
    match usize::from(id).checked_sub(CELL_UNITS) {
        None => Unit::Cell(Cell::new(id.into())),
        Some(n) => Unit::Region(House::from_index(n / 9), Digit::from_index(n % 9)),
    }
}

impl Graph {
    pub fn new() -> Self {
        Self {
            candidates: Vec::new(),
            units: Vec::new(),
            rivals: Vec::new(),
            ids: [0; 729],
            members: [[0; 9]; UNITS],
            remaining: [Remaining(0); UNITS],
        }
    }

    #[inline(always)]
    pub fn build(&mut self, marks: &Marks) {
        self.candidates.clear();
        self.units.clear();
        self.remaining = [Remaining(0); UNITS];
        for cell in marks.empty() {
            let [a, b, c] = cell.houses();
            for digit in marks.digits(cell) {
                let (id, candidate) =
                    (self.candidates.len() as CandidateId, Candidate { cell, digit });
                let units =
                    [cell.index() as UnitId, region(a, digit), region(b, digit), region(c, digit)];
                for unit in units.map(usize::from) {
                    self.members[unit][self.remaining[unit].count()] = id;
                    self.remaining[unit] = self.remaining[unit].with(id);
                }
                self.ids[candidate.index()] = id;
                self.candidates.push(candidate);
                self.units.push(units);
            }
        }
        let unlisted = Rivals { ids: [0; 30], in_cell: 0, count: u8::MAX };
        self.rivals.clear();
        self.rivals.resize(self.candidates.len(), unlisted);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    #[inline(always)]
    pub fn id(&self, candidate: Candidate) -> CandidateId {
        self.ids[candidate.index()]
    }

    #[inline(always)]
    pub fn candidate(&self, id: CandidateId) -> Candidate {
        self.candidates[usize::from(id)]
    }

    #[inline(always)]
    pub fn claim(&self, node: Node) -> Claim {
        self.candidate(node.id()).claim(node.is_on())
    }

    #[inline(always)]
    pub fn units(&self, id: CandidateId) -> [UnitId; 4] {
        self.units[usize::from(id)]
    }

    /// The units of every candidate.
    #[inline(always)]
    pub fn all_units(&self) -> &[[UnitId; 4]] {
        &self.units
    }

    /// The candidates of a unit, in their order.
    #[inline(always)]
    pub fn members(&self, unit: UnitId) -> &[CandidateId] {
        &self.members[usize::from(unit)][..self.remaining[usize::from(unit)].count()]
    }

    pub fn members_of(&self, unit: Unit) -> &[CandidateId] {
        self.members(match unit {
            Unit::Cell(cell) => cell.index() as UnitId,
            Unit::Region(house, digit) => region(house, digit),
        })
    }

    /// The other ends of a candidate's weak links, in order. They are listed when first asked for.
    #[inline(always)]
    pub fn rivals(&mut self, id: CandidateId, with_cell: bool) -> &[CandidateId] {
        if self.rivals[usize::from(id)].count == u8::MAX {
            self.rivals[usize::from(id)] = self.list_rivals(id);
        }
        let Rivals { ids, in_cell, count } = &self.rivals[usize::from(id)];
        &ids[if with_cell { 0 } else { usize::from(*in_cell) }..usize::from(*count)]
    }

    #[inline(always)]
    fn list_rivals(&self, id: CandidateId) -> Rivals {
        let (units, mut rivals) = (self.units(id), Rivals { ids: [0; 30], in_cell: 0, count: 0 });
        for (n, unit) in units.into_iter().enumerate() {
            for &member in self.members(unit) {
                let listed = (n > 1) & (self.units(member)[1] == units[1]);
                rivals.ids[usize::from(rivals.count)] = member;
                rivals.count += u8::from((member != id) & !listed);
            }
            if n == 0 {
                rivals.in_cell = rivals.count;
            }
        }
        rivals
    }
}
