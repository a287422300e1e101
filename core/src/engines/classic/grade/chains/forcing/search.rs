//! Trying every kind of step from every start, in the order of the scale.

use super::{Cases, Finding, Forcing, Logic, Query};
use crate::engines::classic::grade::chains::graph::{Node, UnitId, unit};
use crate::engines::classic::grade::chains::nets::ABSENT;
use crate::engines::classic::grade::{Candidate, CandidateSet};
use crate::runtime::{Stopped, tuned};

/// A step's size, the rank of its cases, and how many steps were offered before it. The least is taken.
type Rank = (usize, usize, usize);

/// The best step so far: either of all, or for each conclusion.
#[derive(Default)]
pub struct BestSteps {
    places: Vec<Option<(Rank, Finding)>>,
    /// No larger step is wanted.
    pub largest: usize,
    offers: usize,
}

impl BestSteps {
    /// Starts again, with one place or with one for each node, for steps up to `largest`.
    pub fn clear(&mut self, places: usize, largest: usize) {
        self.places.clear();
        self.places.resize(places, None);
        (self.largest, self.offers) = (largest, 0);
    }

    #[inline(always)]
    fn place(&self, conclusion: Node) -> usize {
        if self.places.len() == 1 { 0 } else { conclusion.index() }
    }

    #[inline(always)]
    fn wants(&self, conclusion: Node, cases: Cases, size: usize) -> bool {
        let holder = &self.places[self.place(conclusion)];
        size <= self.largest
            && holder.as_ref().is_none_or(|(rank, _)| (size, cases.rank(), self.offers) < *rank)
    }

    fn offer(&mut self, conclusion: Node, finding: Finding) {
        if self.wants(conclusion, finding.cases, finding.size) {
            let place = self.place(conclusion);
            self.places[place] = Some(((finding.size, finding.cases.rank(), self.offers), finding));
            self.offers += 1;
            if self.places.len() == 1 {
                self.largest = finding.size;
            }
        }
    }

    /// The step in its first place.
    pub fn first(&self) -> Option<Finding> {
        self.places[0].map(|(_, finding)| finding)
    }

    /// The steps that it holds, best first.
    pub fn ranked(&self) -> impl Iterator<Item = Finding> + use<> {
        let mut steps = Vec::from_iter(self.places.iter().flatten().copied());
        steps.sort_unstable_by_key(|&(rank, _)| rank);
        steps.into_iter().map(|(_, finding)| finding)
    }
}

impl Forcing {
    /// Offers the steps that are found from `starts` as the best.
    pub(super) fn search_from(
        &mut self,
        query: Query,
        starts: &CandidateSet,
    ) -> Result<(), Stopped> {
        let fewest = if query.logic == Logic::Multiple { 3 } else { 2 };
        for cell in starts.cells() {
            let digits = query.marks.digits(cell);
            if digits.len() < fewest {
                continue;
            }
            for candidate in digits.into_iter().map(|digit| Candidate { cell, digit }) {
                if starts.contains(candidate) {
                    self.search_candidate(query, candidate, digits.len() > 2)?;
                }
            }
            if query.logic != Logic::Nishio {
                self.search_unit(query, cell.index() as UnitId)?;
            }
        }
        Ok(())
    }

    fn search_candidate(
        &mut self,
        query: Query,
        start: Candidate,
        doubles: bool,
    ) -> Result<(), Stopped> {
        let id = self.graph.id(start);
        let both = [Node::new(id, true), Node::new(id, false)];
        // Without inner steps, nothing follows from a candidate off unless it has a strong link.
        let linked = self.graph.units(id).iter().any(|&unit| self.graph.members(unit).len() == 2);
        let both_ways = linked || query.logic >= Logic::Plus;
        if query.logic != Logic::Multiple {
            for &assumption in &both[..1 + usize::from(both_ways)] {
                self.net(query, assumption)?;
                if let Some(conflict) = self.slots[assumption.index()].net.conflict {
                    self.offer(query, Cases::Contradiction, assumption.opposite(), conflict.size);
                }
            }
        }
        if query.logic >= Logic::Dynamic && doubles && both_ways {
            self.search_cases(query, Cases::Double(start), &both)?;
        }
        if query.logic != Logic::Nishio {
            for region in self.graph.units(id).into_iter().skip(1) {
                if matches!(*self.graph.members(region), [first, _, ..] if first == id) {
                    self.search_unit(query, region)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn search_unit(&mut self, query: Query, id: UnitId) -> Result<(), Stopped> {
        let (members, mut nodes) = (self.graph.members(id), [Node(0); 9]);
        let count = members.len();
        nodes.iter_mut().zip(members).for_each(|(case, &id)| *case = Node::new(id, true));
        self.search_cases(query, Cases::Each(unit(id)), &nodes[..count])
    }

    /// Offers each node that the nets from all of `nodes` hold.
    fn search_cases(&mut self, query: Query, cases: Cases, nodes: &[Node]) -> Result<(), Stopped> {
        for &case in nodes {
            self.net(query, case)?;
        }
        let least = tuned!(self.sum_weights(nodes));
        if least == ABSENT || usize::from(least) > self.best.largest {
            return Ok(());
        }
        for on in [true, false] {
            for n in 0..self.slots[nodes[0].index()].net.derived(on).len() {
                let node = Node::new(self.slots[nodes[0].index()].net.derived(on)[n].id, on);
                if self.sums[node.index()] != ABSENT {
                    self.offer(query, cases, node, self.sums[node.index()].into());
                }
            }
        }
        Ok(())
    }

    /// Adds up each node's weights in the nets from `nodes`, and returns the least sum.
    #[inline(always)]
    fn sum_weights(&mut self, nodes: &[Node]) -> u16 {
        self.sums.clone_from(&self.slots[nodes[0].index()].net.weights);
        for case in &nodes[1..] {
            for (sum, &weight) in self.sums.iter_mut().zip(&self.slots[case.index()].net.weights) {
                *sum = sum.saturating_add(weight);
            }
        }
        self.sums.iter().fold(ABSENT, |least, &sum| least.min(sum))
    }

    /// Offers a step whose own proofs have `nodes` nodes.
    #[inline(always)]
    fn offer(&mut self, query: Query, cases: Cases, conclusion: Node, nodes: usize) {
        if self.best.wants(conclusion, cases, nodes) {
            let claim = self.graph.claim(conclusion);
            let mut finding = Finding { logic: query.logic, cases, conclusion: claim, size: nodes };
            if query.logic > Logic::Plus {
                finding.size += self.inner_size(finding);
            }
            self.best.offer(conclusion, finding);
        }
    }
}
