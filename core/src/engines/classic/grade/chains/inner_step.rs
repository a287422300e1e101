//! Inner steps: the patterns and inner chains that a net may use once its links are used up.

use std::ops::Range;

use super::argument::Argument;
use super::graph::{CandidateId, Graph};
use crate::engines::classic::grade::{CandidateSet, Claim, Deduction, Effect, Marks, Unit};
use crate::runtime::scramble;
use crate::vocabulary::{Cell, CellSet, DigitSet};

/// An inner chain, as far as the size of an outer one depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InnerChain {
    /// Equal for steps that have the same nodes.
    pub fingerprint: Fingerprint,
    pub size: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// This fingerprint with one more proof, whose claims may come in any order.
    pub fn with(self, claims: impl Iterator<Item = Claim>) -> Self {
        let number = |claim: Claim| 2 * claim.candidate.index() as u64 + u64::from(claim.holds);
        Self(scramble(claims.fold(self.0, |sum, claim| sum.wrapping_add(scramble(number(claim))))))
    }
}

/// A step in a net's working grid, and all that a net needs to know about it.
pub struct InnerStep {
    pub step: Deduction,
    /// The units, or parts of them, that must have lost candidates for the step to be there.
    pub relies_on: CandidateSet,
    /// The cells that lose candidates, in the order in which ties are queued.
    pub cells: Vec<Cell>,
    pub inner: Option<InnerChain>,
    pub argument: Option<Argument>,
}

impl InnerStep {
    pub fn new(step: Deduction, working: &Marks) -> Self {
        let cells = removals(&step.effect, working).cells().into_iter().collect();
        Self { step, relies_on: CandidateSet::EMPTY, cells, inner: None, argument: None }
    }

    pub fn relying_on(mut self, units: impl IntoIterator<Item = Unit>) -> Self {
        units.into_iter().for_each(|unit| self.relies_on.insert_unit(unit));
        self
    }

    /// The candidates that it relies on and that the net has struck.
    #[inline(always)]
    pub fn premises(&self, real: &Marks, working: &Marks) -> CandidateSet {
        let relied = |digit| self.relies_on[digit] & real.spots(digit);
        CandidateSet::from_fn(|digit| relied(digit) - working.spots(digit))
    }

    /// Whether it is there only thanks to the net.
    #[inline(always)]
    pub fn has_premises(&self, real: &Marks, working: &Marks) -> bool {
        !self.premises(real, working).is_empty()
    }
}

/// The candidates that a step in a working grid turns off. A placement clears only its cell.
pub fn removals(effect: &Effect, working: &Marks) -> CandidateSet {
    match *effect {
        Effect::Remove(candidates) => candidates,
        Effect::Place(on) => working.all().within(CellSet::of(on.cell), !DigitSet::of(on.digit)),
    }
}

/// An inner step that a net has used.
pub struct UsedStep {
    premises: Range<usize>,
    pub inner: Option<InnerChain>,
    /// Kept only while a step is being explained.
    pub detail: Option<Box<(Deduction, Option<Argument>)>>,
}

/// The inner steps that one net has used.
#[derive(Default)]
pub struct UsedSteps {
    list: Vec<UsedStep>,
    premises: Vec<CandidateId>,
}

impl UsedSteps {
    pub fn clear(&mut self) {
        self.list.clear();
        self.premises.clear();
    }

    pub fn get(&self, number: u16) -> &UsedStep {
        &self.list[usize::from(number)]
    }

    pub fn premises(&self, number: u16) -> &[CandidateId] {
        &self.premises[self.get(number).premises.clone()]
    }

    /// Records a step that rests on the off candidates `premises`, and returns its number.
    pub fn add(
        &mut self,
        graph: &Graph,
        found: InnerStep,
        premises: &CandidateSet,
        detail: bool,
    ) -> u16 {
        let first = self.premises.len();
        self.premises.extend(premises.iter().map(|candidate| graph.id(candidate)));
        self.list.push(UsedStep {
            premises: first..self.premises.len(),
            inner: found.inner,
            detail: detail.then(|| Box::new((found.step, found.argument))),
        });
        (self.list.len() - 1) as u16
    }
}
