//! Forcing nets: all that follows from one assumption, derived in the order of the scale.
//!
//! On candidates are handled as soon as they are derived, and off ones wait in a queue. In a
//! *dynamic* net an off candidate is struck when its turn comes, which makes new strong links. A
//! node's *weight* is the number of distinct nodes in its proof.

use std::hint::select_unpredictable;

use super::graph::{CELL_UNITS, CandidateId, Graph, Node, Remaining, UNITS, UnitId};
use super::wide::Wide;

/// The weight of a node that a net does not hold.
pub const ABSENT: u16 = u16::MAX;

/// Why a net holds a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Cause {
    Assumed,
    /// This candidate is on.
    Weak(CandidateId),
    /// The rest of this unit is off.
    Strong(UnitId),
    /// The net's inner step with this number.
    InnerStep(u16),
}

#[derive(Clone, Copy)]
pub struct Derived {
    pub id: CandidateId,
    pub cause: Cause,
}

/// A node whose opposite the net already held, and the sum of their weights.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub node: Node,
    pub cause: Cause,
    pub size: usize,
}

/// What a net derived.
#[derive(Default)]
pub struct Net {
    /// The weight of each node.
    pub weights: Vec<u16>,
    /// The off and the on candidates, each in the order derived.
    derived: [Vec<Derived>; 2],
    counts: [usize; 2],
    pub conflict: Option<Conflict>,
}

impl Net {
    #[inline(always)]
    pub fn derived(&self, on: bool) -> &[Derived] {
        &self.derived[usize::from(on)][..self.counts[usize::from(on)]]
    }

    #[inline(always)]
    fn hold(&mut self, node: Node, cause: Cause, weight: u16) {
        let state = usize::from(node.is_on());
        self.weights[node.index()] = weight;
        self.derived[state][self.counts[state]] = Derived { id: node.id(), cause };
        self.counts[state] += 1;
    }

    /// Holds a node that is new to the net, or else notes its conflict. Tells whether it held it.
    #[inline(always)]
    fn derive(&mut self, node: Node, cause: Cause, weight: u16) -> bool {
        match self.weights[node.opposite().index()] {
            ABSENT => self.hold(node, cause, weight),
            other => {
                self.conflict = Some(Conflict { node, cause, size: usize::from(weight + other) })
            }
        }
        self.conflict.is_none()
    }
}

#[derive(Clone, Copy)]
pub struct LinkOptions {
    pub dynamic: bool,
    /// Whether links within cells count.
    pub cell_links: bool,
    /// Nodes this heavy are of no use, so the net may end once only such nodes can follow.
    pub too_heavy: u16,
}

/// Makes one net at a time.
pub struct NetBuilder {
    remaining: [Remaining; UNITS],
    /// For each candidate that is on, assumed or removed by an inner step: the candidates in its
    /// proof, as `width` sets. The proof of any other off candidate is its `owner`'s plus itself.
    proofs: Vec<Wide>,
    width: usize,
    owners: Vec<CandidateId>,
    /// How many off and on candidates have had their turn.
    handled: [usize; 2],
    /// One past the last off candidate that is not too heavy.
    useful: usize,
}

impl NetBuilder {
    pub fn new() -> Self {
        let remaining = [Remaining::SETTLED; UNITS];
        Self {
            remaining,
            proofs: Vec::new(),
            width: 1,
            owners: Vec::new(),
            handled: [0; 2],
            useful: 0,
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, graph: &Graph, net: &mut Net, options: LinkOptions, assumption: Node) {
        let count = graph.len();
        if self.owners.len() != count {
            self.width = count.div_ceil(Wide::CAPACITY);
            self.proofs.resize(count * self.width, Wide::EMPTY);
            self.owners.resize(count, 0);
        }
        for derived in net.derived.iter_mut().filter(|derived| derived.len() <= count) {
            derived.resize(count + 1, Derived { id: 0, cause: Cause::Assumed });
        }
        net.weights.clear();
        net.weights.resize(2 * count, ABSENT);
        (net.counts, net.conflict) = ([0; 2], None);
        (self.remaining, self.handled, self.useful) = (graph.remaining, [0; 2], 1);
        if !options.cell_links {
            self.remaining[..CELL_UNITS].fill(Remaining::SETTLED);
        }
        self.prove(assumption.id(), &[]);
        net.hold(assumption, Cause::Assumed, 1);
    }

    /// Records the proof of `id` from those of `premises`, which may include it. Returns its weight.
    #[inline(always)]
    fn prove(&mut self, id: CandidateId, premises: &[CandidateId]) -> u16 {
        let (own, width, mut weight) = (usize::from(id), self.width, 0);
        self.owners[own] = id;
        for part in 0..width {
            let only = |id: usize| {
                if width == 1 || id / Wide::CAPACITY == part { Wide::of(id) } else { Wide::EMPTY }
            };
            let mut proof = only(own);
            self.proofs[own * width + part] = proof;
            for premise in premises.iter().map(|&premise| usize::from(premise)) {
                proof |=
                    only(premise) | self.proofs[usize::from(self.owners[premise]) * width + part];
            }
            self.proofs[own * width + part] = proof;
            weight += proof.len() as u16;
        }
        weight
    }

    /// Turns a candidate off by an inner step from off `premises`. Tells whether that is news.
    pub fn strike(
        &mut self,
        net: &mut Net,
        id: CandidateId,
        step: u16,
        premises: &[CandidateId],
    ) -> bool {
        let node = Node::new(id, false);
        let news = net.conflict.is_none() && net.weights[node.index()] == ABSENT;
        if news {
            let weight = self.prove(id, premises);
            net.derive(node, Cause::InnerStep(step), weight);
            self.useful = net.counts[0];
        }
        news
    }

    /// Follows links until there is a conflict or nothing is left to do.
    #[inline(always)]
    pub fn advance(&mut self, graph: &mut Graph, net: &mut Net, options: LinkOptions) {
        while net.conflict.is_none() {
            if self.handled[1] < net.counts[1] {
                self.handled[1] += 1;
                self.follow_weak_links(graph, net, options, net.derived[1][self.handled[1] - 1].id);
            } else if self.handled[0] < net.counts[0].min(self.useful) {
                self.handled[0] += 1;
                self.follow_strong_links(graph, net, options, net.derived[0][self.handled[0] - 1]);
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn follow_weak_links(
        &mut self,
        graph: &mut Graph,
        net: &mut Net,
        options: LinkOptions,
        on: CandidateId,
    ) {
        for unit in graph.units(on) {
            self.remaining[usize::from(unit)] = Remaining::SETTLED;
        }
        let (weight, cause) = (net.weights[Node::new(on, true).index()] + 1, Cause::Weak(on));
        let (weights, queue) = (net.weights.as_chunks_mut::<2>().0, &mut net.derived[0][..]);
        let mut count = net.counts[0];
        for &id in graph.rivals(on, options.cell_links) {
            let [off_weight, on_weight] = &mut weights[usize::from(id)];
            if *on_weight != ABSENT {
                let size = usize::from(weight + *on_weight);
                net.conflict = Some(Conflict { node: Node::new(id, false), cause, size });
                break;
            }
            // Whether it is new cannot be predicted, so it is written either way and then counted.
            let new = *off_weight == ABSENT;
            *off_weight = select_unpredictable(new, weight, *off_weight);
            queue[count] = Derived { id, cause };
            count += usize::from(new);
        }
        net.counts[0] = count;
        self.useful = select_unpredictable(weight < options.too_heavy, count, self.useful);
    }

    #[inline(always)]
    fn follow_strong_links(
        &mut self,
        graph: &Graph,
        net: &mut Net,
        options: LinkOptions,
        off: Derived,
    ) {
        if let Cause::Weak(on) = off.cause {
            self.owners[usize::from(off.id)] = on;
        }
        for &unit in &graph.all_units()[usize::from(off.id)] {
            let left = self.remaining[usize::from(unit)].without(off.id);
            if options.dynamic {
                self.remaining[usize::from(unit)] = left;
            }
            let Some(on) = left.last().map(|id| Node::new(id, true)) else { continue };
            if net.weights[on.index()] == ABSENT {
                let weight = if options.dynamic {
                    self.prove(on.id(), graph.members(unit))
                } else {
                    net.weights[Node::new(off.id, false).index()] + 1
                };
                if !net.derive(on, Cause::Strong(unit), weight) {
                    return;
                }
            }
        }
    }
}
