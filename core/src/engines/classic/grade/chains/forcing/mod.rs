//! Steps that are made from nets: Nishio, multiple, dynamic and nested chains.
//!
//! An assumption whose net meets a contradiction is false. A claim is true if it follows both from
//! a candidate on and from it off, or from each candidate of a unit in turn.

mod proof;
mod search;

use super::graph::{CandidateId, Graph, Node, UnitId};
use super::inner_search::InnerSearch;
use super::inner_step::{InnerStep, UsedSteps, removals};
use super::logic::{Logic, Query};
use super::nets::{LinkOptions, Net, NetBuilder};
use super::{ANY_SIZE, bonus};
use crate::engines::classic::grade::{
    Candidate, CandidateSet, Claim, Deduction, Effect, Evidence, Marks, Unit,
};
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::Technique;

/// The cases that a step covers.
#[derive(Clone, Copy, Debug)]
pub enum Cases {
    /// This candidate on, and off.
    Double(Candidate),
    /// Each candidate of this unit on.
    Each(Unit),
    /// The opposite of the conclusion.
    Contradiction,
}

impl Cases {
    /// Its place among steps of one size.
    fn rank(self) -> usize {
        match self {
            Self::Double(_) => 0,
            Self::Each(Unit::Cell(_)) => 1,
            Self::Each(Unit::Region(..)) => 2,
            Self::Contradiction => 3,
        }
    }
}

/// A step, in enough detail to work its proofs out again.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    logic: Logic,
    pub cases: Cases,
    pub conclusion: Claim,
    pub size: usize,
}

impl Finding {
    fn step(self) -> Deduction {
        let technique = match (self.logic, self.cases) {
            (Logic::Nishio, _) => Technique::Nishio,
            (Logic::Multiple, Cases::Each(Unit::Cell(_))) => Technique::CellChains,
            (Logic::Multiple, _) => Technique::RegionChains,
            (Logic::Dynamic, _) => Technique::DynamicChains,
            (Logic::Plus, _) => Technique::DynamicPlus,
            _ => Technique::NestedChains,
        };
        let (rating, effect) =
            (self.logic.base().plus(bonus(self.size)), Effect::proving(self.conclusion));
        Deduction { technique, rating, effect, evidence: Evidence::Forcing(self) }
    }
}

/// Where the best step is known to be.
pub enum Scope {
    Everywhere,
    /// It is found from one of these candidates.
    From(CandidateSet),
    /// It has a case for each candidate of this unit, and this size.
    Unit {
        unit: UnitId,
        size: usize,
    },
}

/// A net, and the search that it was made for.
#[derive(Default)]
struct Slot {
    net: Net,
    used_steps: UsedSteps,
    search: u64,
}

/// The search, with its working memory.
pub struct Forcing {
    graph: Graph,
    builder: NetBuilder,
    /// For each node, the net that assumes it. Each is made once in a search, when first needed.
    slots: Vec<Slot>,
    search: u64,
    /// For the steps that a net uses: the search for patterns and simple chains, and for the rest.
    nested: Option<Box<(InnerSearch, Forcing)>>,
    best: search::BestSteps,
    sums: Vec<u16>,
}

impl Forcing {
    pub fn new() -> Self {
        Self {
            graph: Graph::new(),
            builder: NetBuilder::new(),
            slots: Vec::new(),
            search: 0,
            nested: None,
            best: search::BestSteps::default(),
            sums: Vec::new(),
        }
    }

    /// The best step of at most `largest` nodes within the scope that `narrow` gives.
    #[inline(always)]
    pub fn best(
        &mut self,
        (marks, logic, stop): (&Marks, Logic, &Stop),
        largest: usize,
        narrow: impl FnOnce(&Graph) -> Scope,
    ) -> Result<Option<Deduction>, Stopped> {
        self.prepare(marks);
        self.best.clear(1, largest);
        let query = Query { marks, logic, stop, detail: false };
        match narrow(&self.graph) {
            Scope::Everywhere => self.search_from(query, marks.all())?,
            Scope::From(starts) => self.search_from(query, &starts)?,
            Scope::Unit { unit, size } => {
                self.best.clear(1, size);
                self.search_unit(query, unit)?;
            }
        }
        Ok(self.best.first().map(Finding::step))
    }

    /// Adds the best step for each conclusion to `steps`, best first.
    fn find_all(&mut self, query: Query, steps: &mut Vec<InnerStep>) -> Result<(), Stopped> {
        self.prepare(query.marks);
        self.best.clear(2 * self.graph.len(), ANY_SIZE);
        self.search_from(query, query.marks.all())?;
        steps.extend(self.best.ranked().map(|finding| self.inner_step(query, finding)));
        Ok(())
    }

    /// The graph of `marks`, for a search of another kind.
    pub fn graph_of(&mut self, marks: &Marks) -> &Graph {
        self.prepare(marks);
        &self.graph
    }

    fn prepare(&mut self, marks: &Marks) {
        tuned!(self.graph.build(marks));
        self.search += 1;
        if self.slots.len() < 2 * self.graph.len() {
            self.slots.resize_with(2 * self.graph.len(), Slot::default);
        }
    }

    /// Makes the net from `assumption`, unless this search has it already.
    #[inline(always)]
    fn net(&mut self, query: Query, assumption: Node) -> Result<(), Stopped> {
        if self.slots[assumption.index()].search == self.search {
            return Ok(());
        }
        self.make_net(query, assumption)
    }

    fn make_net(&mut self, query: Query, assumption: Node) -> Result<(), Stopped> {
        query.stop.check()?;
        // An inner step can be light however late it comes, so a net that has them goes to its end.
        let too_heavy = if query.logic < Logic::Plus { self.best.largest } else { ANY_SIZE };
        let options = LinkOptions {
            dynamic: query.logic != Logic::Multiple,
            cell_links: query.logic != Logic::Nishio,
            too_heavy: too_heavy.try_into().unwrap_or(u16::MAX),
        };
        let slot = &mut self.slots[assumption.index()];
        slot.search = self.search;
        tuned!({
            self.builder.begin(&self.graph, &mut slot.net, options, assumption);
            self.builder.advance(&mut self.graph, &mut slot.net, options);
        });
        if query.logic >= Logic::Plus {
            self.go_on_by_inner_steps(query, assumption, options)?;
        }
        Ok(())
    }

    /// Takes a net that has stalled as far as inner steps lead.
    fn go_on_by_inner_steps(
        &mut self,
        query: Query,
        assumption: Node,
        options: LinkOptions,
    ) -> Result<(), Stopped> {
        let Slot { net, used_steps, .. } = &mut self.slots[assumption.index()];
        let (inner, forcing) =
            &mut **self.nested.get_or_insert_with(|| Box::new((InnerSearch::new(), Self::new())));
        used_steps.clear();
        inner.working.clone_from(query.marks);
        let mut struck = 0;
        while net.conflict.is_none() && struck < net.derived(false).len() {
            query.stop.check()?;
            tuned!(for off in &net.derived(false)[struck..] {
                inner.working.remove(self.graph.candidate(off.id));
            });
            struck = net.derived(false).len();
            inner.look(query);
            if let (true, Some(logic)) = (inner.steps.is_empty(), query.logic.inner()) {
                forcing
                    .find_all(Query { marks: &inner.working, logic, ..query }, &mut inner.steps)?;
                inner.steps.retain(|it| it.has_premises(query.marks, &inner.working));
            }
            for mut found in inner.steps.drain(..) {
                let offs = queue_order(&self.graph, &mut found, &inner.working);
                let premises = found.premises(query.marks, &inner.working);
                let number = used_steps.add(&self.graph, found, &premises, query.detail);
                for id in offs {
                    self.builder.strike(net, id, number, used_steps.premises(number));
                }
            }
            tuned!(self.builder.advance(&mut self.graph, net, options));
        }
        Ok(())
    }
}

/// What an inner step turns off, in the order of Sudoku Explainer's hash table of cells.
fn queue_order(graph: &Graph, found: &mut InnerStep, working: &Marks) -> Vec<CandidateId> {
    let buckets = if found.cells.len() > 12 { 32 } else { 16 };
    found.cells.sort_by_key(|cell| cell.index() % buckets);
    let removed = removals(&found.step.effect, working);
    let in_cell =
        |&cell| removed.digits_in(cell).into_iter().map(move |digit| Candidate { cell, digit });
    found.cells.iter().flat_map(in_cell).map(|candidate| graph.id(candidate)).collect()
}
