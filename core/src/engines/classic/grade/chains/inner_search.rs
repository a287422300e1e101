//! What a net sees in its working grid: four simple patterns, and then simple chains.

use super::inner_step::{Fingerprint, InnerChain, InnerStep, removals};
use super::logic::{Logic, Query};
use super::simple::{self, ChainShape, SimpleChain, links};
use super::walk::Walker;
use crate::engines::classic::grade::patterns::fish::{self, Fish};
use crate::engines::classic::grade::patterns::intersections::Intersections;
use crate::engines::classic::grade::patterns::subsets;
use crate::engines::classic::grade::{Claim, Deduction, Effect, Evidence, Marks};
use crate::runtime::tuned;
use crate::vocabulary::{Cell, CellSet, Digit, DigitSet};

pub struct InnerSearch {
    /// The real marks, less what the net has struck.
    pub working: Marks,
    intersections: Intersections,
    fish: Vec<Fish>,
    walker: Walker,
    /// What `look` found, best first. Each rests on at least one struck candidate.
    pub steps: Vec<InnerStep>,
}

impl InnerSearch {
    pub fn new() -> Self {
        Self {
            working: Marks::blank(),
            intersections: Intersections::default(),
            fish: Vec::new(),
            walker: Walker::default(),
            steps: Vec::new(),
        }
    }

    /// Finds all instances of the first kind of step that has any.
    pub fn look(&mut self, query: Query) {
        self.steps.clear();
        tuned!(self.look_for_patterns(query.marks));
        if self.steps.is_empty() && matches!(query.logic, Logic::Simple | Logic::SimpleAndMultiple)
        {
            self.look_for_simple_chains(query);
        }
    }

    #[inline(always)]
    fn look_for_patterns(&mut self, real: &Marks) {
        let (working, steps) = (&self.working, &mut self.steps);
        let note = |steps: &mut Vec<InnerStep>, step: Option<Deduction>| {
            let found = step.map(|step| from_pattern(step, working));
            steps.extend(found.filter(|s| s.has_premises(real, working)));
            None::<()>
        };
        self.intersections.find(working, |found| note(steps, found.step(working)));
        if steps.is_empty() {
            let houses = subsets::houses_with_hidden_pairs(working);
            subsets::hidden(working, houses, 2, |step| note(steps, Some(step)));
        }
        if steps.is_empty() {
            let houses = subsets::houses_with_naked_pairs(working);
            subsets::naked(working, houses, 2, |step| note(steps, Some(step)));
        }
        if steps.is_empty() {
            let changed = Digit::all().filter(|&digit| working.spots(digit) != real.spots(digit));
            self.fish.clear();
            fish::each(working, changed.collect(), 2, |fish| self.fish.push(fish));
            self.fish.sort_unstable();
            for fish in &self.fish {
                note(steps, fish.step(working));
            }
        }
    }

    fn look_for_simple_chains(&mut self, query: Query) {
        let working = &self.working;
        // A step that is not the best for any candidate would turn nothing off.
        let mut best: [Option<SimpleChain>; 729] = [None; 729];
        let mut chains = Vec::new();
        simple::each(&mut self.walker, working, |chain, path, effect| {
            let removed = removals(&effect, working);
            if removed.iter().all(|off| best[off.index()].is_some_and(|best| best <= chain)) {
                return;
            }
            let found = from_simple_chain(chain, path, effect, working, query.detail);
            if found.has_premises(query.marks, working) {
                for off in removed.iter() {
                    best[off.index()] =
                        Some(best[off.index()].map_or(chain, |best| best.min(chain)));
                }
                chains.push((chain, found));
            }
        });
        chains.sort_by_key(|&(chain, _)| chain);
        self.steps.extend(chains.into_iter().map(|(_, found)| found));
    }
}

fn from_pattern(step: Deduction, working: &Marks) -> InnerStep {
    let mut found = InnerStep::new(step, working);
    let (cells, digits) = match step.evidence {
        Evidence::Intersection(it) => (it.base.cells() - it.cover.cells(), DigitSet::of(it.digit)),
        Evidence::HiddenSet(set) => (set.house.cells() - set.cells, set.digits),
        Evidence::NakedSet(set) => (set.cells, !set.digits),
        Evidence::Fish { digit, bases, covers } => {
            found.cells.sort_by_key(|&cell| covers.iter().position(|h| h.cells().contains(cell)));
            (bases.cells() - covers.cells(), DigitSet::of(digit))
        }
        _ => (CellSet::EMPTY, DigitSet::EMPTY),
    };
    digits.into_iter().for_each(|digit| found.relies_on[digit] = cells);
    found
}

fn from_simple_chain(
    chain: SimpleChain,
    path: &[Claim],
    effect: Effect,
    working: &Marks,
    detail: bool,
) -> InnerStep {
    let cycle = chain.shape == ChainShape::Cycle;
    let relied = links(working, chain, path).filter(|(_, to, _)| to.holds || cycle);
    let mut found =
        InnerStep::new(chain.step(effect), working).relying_on(relied.map(|(_, _, unit)| unit));
    if let (true, Effect::Remove(removed)) = (cycle, effect) {
        let backward = path[..1].iter().chain(path.iter().rev()).filter(|claim| claim.holds);
        let removes = |cell: Cell, on: &Claim| {
            (removed[on.candidate.digit] & on.candidate.cell.peers()).contains(cell)
        };
        found.cells.sort_by_key(|&cell| backward.clone().position(|on| removes(cell, on)));
    }
    let fingerprint = Fingerprint::default().with(path.iter().copied());
    found.inner = Some(InnerChain { fingerprint, size: chain.size });
    found.argument = detail.then(|| chain.argument(working, path));
    found
}
