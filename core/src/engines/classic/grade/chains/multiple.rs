//! Which cell or region has the smallest multiple chains, found for every conclusion at once.
//!
//! A chain can be read backward: if a candidate on leads to some conclusion, then the opposite of
//! the conclusion leads to that candidate off, through as many nodes. So the sources here are the
//! false claims, one for each candidate, and a step is a source that turns a whole unit off. Its
//! size is the sum of the distances. No source contradicts itself, or there were a simple chain.

use super::forcing::Scope;
use super::graph::{CandidateId, Graph, UNITS, UnitId};
use super::wide::Wide;
use crate::engines::classic::grade::{CandidateSet, Effect, Marks, Truth};
use crate::runtime::tuned;

/// Room for every unit, and a power of two so that an index needs no check.
const SLOTS: usize = UNITS.next_power_of_two();

/// A step's size, whether it is of a region, its first candidate, and the unit's place among that
/// candidate's. They are ordered as the scale prefers them.
type Rank = (usize, bool, CandidateId, usize);

/// A unit of three or more that the rung tries, and the sources known to turn it all off.
struct Case {
    emptied_by: Wide,
    unit: UnitId,
    first: CandidateId,
    place: usize,
}

pub struct Multiple {
    cases: Vec<Case>,
    /// The strong links, from off to on.
    strong: Vec<(CandidateId, CandidateId)>,
    /// For each candidate and for each unit, the sources that turn it or a member of it on.
    on: [Wide; Wide::CAPACITY],
    unit_on: [Wide; SLOTS],
    /// Level by level, for each candidate: the sources that turn it off within that many weak links.
    off: Vec<Wide>,
    /// The sources that are on: the false candidates.
    on_sources: Wide,
}

impl Multiple {
    pub fn new() -> Self {
        Self {
            cases: Vec::new(),
            strong: Vec::new(),
            on: [Wide::EMPTY; Wide::CAPACITY],
            unit_on: [Wide::EMPTY; SLOTS],
            off: Vec::new(),
            on_sources: Wide::EMPTY,
        }
    }

    /// Where the best step of at most `largest` nodes is to be found.
    pub fn scope(&mut self, graph: &Graph, truth: &Truth, largest: usize) -> Scope {
        tuned!({
            if graph.len() > Wide::CAPACITY {
                return Scope::Everywhere;
            }
            let mut best: Option<Rank> = None;
            self.each(
                graph,
                truth,
                largest,
                #[inline(always)]
                |rank, _| best.insert(best.map_or(rank, |it| it.min(rank))).0,
            );
            match best {
                Some((size, _, first, place)) => {
                    Scope::Unit { unit: graph.units(first)[place], size }
                }
                None => Scope::From(CandidateSet::EMPTY),
            }
        })
    }

    /// Takes every step of at most `largest` nodes, all at once. Tells whether there was any.
    pub fn sweep(
        &mut self,
        graph: &Graph,
        marks: &mut Marks,
        truth: &Truth,
        largest: usize,
    ) -> bool {
        let mut refuted = Wide::EMPTY;
        if graph.len() <= Wide::CAPACITY {
            tuned!(self.each(
                graph,
                truth,
                largest,
                #[inline(always)]
                |_, source| {
                    refuted |= Wide::of(source);
                    largest
                }
            ));
        }
        for source in refuted {
            let candidate = graph.candidate(source as CandidateId);
            Effect::proving(candidate.claim(!self.on_sources.contains(source))).apply(marks);
        }
        !refuted.is_empty()
    }

    /// Shows `visit` each step of at most `largest` nodes, with its source. It returns the largest
    /// size that is wanted from then on.
    #[inline(always)]
    fn each(
        &mut self,
        graph: &Graph,
        truth: &Truth,
        mut largest: usize,
        mut visit: impl FnMut(Rank, usize) -> usize,
    ) {
        self.start(graph, truth);
        // A step that is new at a level has one branch of twice as many nodes, and two others.
        for level in (1..).take_while(|&level| level <= Wide::CAPACITY) {
            if 2 * level + 3 > largest || !self.deepen(graph) {
                break;
            }
            let off = &self.off[level * graph.len()..];
            for case in &mut self.cases {
                let members = graph.members(case.unit);
                let at = |n: usize| off[usize::from(members[n])];
                let mut sources = (at(0) & at(1) & at(2)) - case.emptied_by;
                if sources.is_empty() {
                    continue;
                }
                (3..members.len()).for_each(|n| sources &= at(n));
                case.emptied_by |= sources;
                for source in sources {
                    let levels =
                        members.iter().map(|&id| first_level(&self.off, graph, source, id));
                    let size = 2 * levels.sum::<usize>()
                        + if self.on_sources.contains(source) { 0 } else { members.len() };
                    if size <= largest {
                        largest = visit((size, case.place != 0, case.first, case.place), source);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn start(&mut self, graph: &Graph, truth: &Truth) {
        self.cases.clear();
        self.strong.clear();
        self.off.clear();
        self.unit_on[..UNITS].fill(Wide::EMPTY);
        self.on_sources = Wide::EMPTY;
        for id in 0..graph.len() as CandidateId {
            let (candidate, own, units) =
                (graph.candidate(id), Wide::of(id.into()), graph.units(id));
            let on = if truth.of(candidate.cell) == candidate { Wide::EMPTY } else { own };
            self.on[usize::from(id)] = on;
            self.on_sources |= on;
            self.off.push(own - on);
            let large_cell = graph.members(units[0]).len() > 2;
            for (place, unit) in units.into_iter().enumerate() {
                self.unit_on[usize::from(unit)] |= on;
                match *graph.members(unit) {
                    [a, b] => self.strong.push((a + b - id, id)),
                    [first, _, _, ..] if first == id && large_cell => {
                        self.cases.push(Case { emptied_by: Wide::EMPTY, unit, first, place });
                    }
                    _ => {}
                }
            }
        }
    }

    /// Follows one strong link and one weak link further. Tells whether that led anywhere.
    #[inline(always)]
    fn deepen(&mut self, graph: &Graph) -> bool {
        let last = self.off.len() - graph.len();
        for &(off, on) in &self.strong {
            let sources = self.off[last + usize::from(off)];
            self.on[usize::from(on) % Wide::CAPACITY] |= sources;
            for &unit in &graph.all_units()[usize::from(on)] {
                self.unit_on[usize::from(unit) % SLOTS] |= sources;
            }
        }
        self.off.extend_from_within(last..);
        let mut new = Wide::EMPTY;
        let level = self.off[last + graph.len()..].iter_mut();
        for ((off, units), &on) in level.zip(graph.all_units()).zip(&self.on) {
            let from = |n: usize| self.unit_on[usize::from(units[n]) % SLOTS];
            let sources = (from(0) | from(1) | from(2) | from(3)) - on;
            new |= sources - *off;
            *off |= sources;
        }
        !new.is_empty()
    }
}

/// The first level at which `source` turns a candidate off.
#[inline(always)]
fn first_level(off: &[Wide], graph: &Graph, source: usize, id: CandidateId) -> usize {
    let levels = off[usize::from(id)..].iter().step_by(graph.len());
    levels.take_while(|sources| !sources.contains(source)).count()
}
