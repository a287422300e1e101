//! One step as the rater finds it: the evidence, and what it does.

use super::chains::{Finding, SimpleChain};
use super::patterns::{Bug, Intersection, LargeWing, LinkChain, Loop, Subset};
use super::{Candidate, CandidateSet, Claim, HouseSet, Marks};
use crate::vocabulary::{Cell, CellSet, Digit, Grid, House, Rating, Technique};

#[derive(Clone, Copy, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Candidate),
    Remove(CandidateSet),
}

/// What a player has to see. It is all that an explanation needs besides the marks.
#[derive(Clone, Copy, Debug)]
pub enum Evidence {
    FullHouse(House),
    HiddenSingle(House),
    NakedSingle,
    Intersection(Intersection),
    /// The intersection leaves a single in this house.
    DirectPointing(Intersection, House),
    NakedSet(Subset),
    HiddenSet(Subset),
    Fish {
        digit: Digit,
        bases: HouseSet,
        covers: HouseSet,
    },
    Wing {
        pivot: Cell,
        pincers: [Cell; 2],
    },
    StrongLinks(LinkChain),
    LargeWing(LargeWing),
    Loop(Loop),
    Bug(Bug),
    Exclusion {
        base: CellSet,
        excluders: CellSet,
    },
    Simple(SimpleChain),
    Forcing(Finding),
}

impl Deduction {
    /// A step at the lowest rating of its technique.
    #[inline(always)]
    pub fn new(technique: Technique, effect: Effect, evidence: Evidence) -> Self {
        Self { technique, rating: technique.lowest(), effect, evidence }
    }

    /// The same step, rated some tenths higher.
    #[inline(always)]
    pub fn plus(self, tenths: usize) -> Self {
        Self { rating: self.rating.plus(tenths), ..self }
    }
}

impl Effect {
    #[inline(always)]
    pub fn place(cell: Cell, digit: Digit) -> Self {
        Self::Place(Candidate { cell, digit })
    }

    /// Whether it places the digit that `solution` has, or removes none that `solution` has.
    #[inline(always)]
    pub fn agrees_with(&self, solution: &Grid) -> bool {
        let is_true = |it: Candidate| solution.get(it.cell) == Some(it.digit);
        match self {
            Self::Place(placed) => is_true(*placed),
            Self::Remove(removed) => !removed.iter().any(is_true),
        }
    }

    /// The removal of `candidates`, if there are any.
    #[inline(always)]
    pub fn removing(candidates: CandidateSet) -> Option<Self> {
        (!candidates.is_empty()).then_some(Self::Remove(candidates))
    }

    /// The removal of `digit` from `cells`, if any of them has it.
    #[inline(always)]
    pub fn removing_digit(marks: &Marks, digit: Digit, cells: CellSet) -> Option<Self> {
        let cells = cells & marks.spots(digit);
        (!cells.is_empty()).then(|| {
            let mut candidates = CandidateSet::EMPTY;
            candidates[digit] = cells;
            Self::Remove(candidates)
        })
    }

    /// What follows from proving `claim`.
    #[inline(always)]
    pub fn proving(claim: Claim) -> Self {
        if claim.holds {
            return Self::Place(claim.candidate);
        }
        let mut candidates = CandidateSet::EMPTY;
        candidates.insert(claim.candidate);
        Self::Remove(candidates)
    }

    #[inline(always)]
    pub fn apply(&self, marks: &mut Marks) {
        match self {
            Self::Place(candidate) => marks.place(*candidate),
            Self::Remove(candidates) => {
                for digit in Digit::all() {
                    marks.remove_from(candidates[digit], digit);
                }
            }
        }
    }
}
