//! Following one assumption, breadth first.

use std::hint::select_unpredictable;

use super::graph::{Graph, Node};
use super::{Cases, Claim};
use crate::engines::general::grade::Candidate;
use crate::vocabulary::{BySquare, Symbol, SymbolSet};

#[derive(Clone, Copy)]
pub struct Logic {
    /// Whether it keeps to the symbol that it starts on.
    pub one_digit: bool,
    /// Whether it builds on the candidates that it has ruled out, and ends at a contradiction.
    pub is_dynamic: bool,
}

/// Why a claim follows.
#[derive(Clone, Copy)]
pub enum Ground {
    Assumed,
    /// Its one premise excludes its candidate.
    Excluded,
    LastInSquare,
    /// This group has no spot to spare for its symbol.
    LastInGroup(u8),
}

/// One line of a proof.
pub struct Inference {
    pub claim: Claim,
    pub ground: Ground,
    pub premises: Vec<Claim>,
}

/// How a claim was first reached.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Arrival {
    ground: Ground,
    from: Node,
    /// How many claims were reached before it.
    order: u16,
}

/// Some claims, with room for one more than there can be.
struct Queue {
    nodes: Vec<Node>,
    count: usize,
}

pub struct Run<'a> {
    graph: &'a Graph<'a>,
    logic: Logic,
    /// For each claim, how many are on the way to it, both ends included; 0 if it is not reached.
    depths: Vec<u8>,
    arrivals: Vec<Arrival>,
    /// The false claims that are reached, and the true ones.
    reached: [Queue; 2],
    /// The claims that a proof rests on, as far as they are found, and for each claim whether it is among them.
    ancestors: Vec<Node>,
    is_ancestor: Vec<bool>,
    /// What a dynamic run has ruled out: for each square, and for each group and symbol.
    struck: BySquare<SymbolSet>,
    lost: Vec<[u16; Symbol::MOST]>,
    clash: Option<Node>,
}

impl<'a> Run<'a> {
    pub fn new(graph: &'a Graph<'a>, logic: Logic) -> Self {
        let (board, nowhere) = (
            graph.position.board,
            Arrival { ground: Ground::Assumed, from: Node::new(0), order: 0 },
        );
        Self {
            graph,
            logic,
            depths: vec![0; graph.nodes()],
            arrivals: vec![nowhere; graph.nodes()],
            reached: [(); 2]
                .map(|()| Queue { nodes: vec![Node::new(0); graph.nodes() / 2 + 1], count: 0 }),
            ancestors: Vec::new(),
            is_ancestor: vec![false; graph.nodes()],
            struck: board.sheet.table(SymbolSet::EMPTY),
            lost: vec![Default::default(); board.groups.len()],
            clash: None,
        }
    }

    /// Finds what follows from `start` within `longest` claims. Returns one side of a contradiction, if the
    /// run is dynamic and meets one. True claims are followed first, and then the oldest false one.
    #[inline(always)]
    pub fn follow(&mut self, start: Node, longest: u8) -> Option<Node> {
        self.depths.fill(0);
        self.reached.iter_mut().for_each(|queue| queue.count = 0);
        if self.logic.is_dynamic {
            self.struck.fill(SymbolSet::EMPTY);
            self.lost.fill(Default::default());
        }
        self.clash = None;
        self.reach(start, start, Ground::Assumed);
        let mut cursors = [0, 0];
        while self.clash.is_none() {
            let mut next = |holds: bool| {
                let queue = &self.reached[usize::from(holds)];
                let node = *queue.nodes[..queue.count].get(cursors[usize::from(holds)])?;
                cursors[usize::from(holds)] += 1;
                Some(node)
            };
            match next(true).or_else(|| next(false)) {
                None => break,
                Some(node) if self.depths[node.index()] >= longest => {}
                Some(node) if node.holds() => self.exclude(node),
                Some(node) => self.strike(node),
            }
        }
        self.clash
    }

    #[inline(always)]
    fn reach(&mut self, node: Node, from: Node, ground: Ground) {
        if self.depths[node.index()] == 0 && self.clash.is_none() {
            self.depths[node.index()] = self.depths[from.index()] + 1;
            self.arrivals[node.index()] = Arrival {
                ground,
                from,
                order: (self.reached[0].count + self.reached[1].count) as u16,
            };
            let queue = &mut self.reached[usize::from(node.holds())];
            queue.nodes[queue.count] = node;
            queue.count += 1;
            if self.logic.is_dynamic && self.depths[node.opposite().index()] != 0 {
                self.clash = Some(node);
            }
        }
    }

    /// Whether a denial is new cannot be predicted, so nothing here branches on that.
    #[inline(always)]
    fn exclude(&mut self, node: Node) {
        let denials = self.graph.excluded(node, self.logic.one_digit);
        let depth = self.depths[node.index()] + 1;
        let [denied, affirmed] = &mut self.reached;
        let mut count = denied.count;
        for &denial in denials {
            let known_depth = self.depths[denial.index()];
            let is_new = known_depth == 0;
            let order = (count + affirmed.count) as u16;
            let arrival = &mut self.arrivals[denial.index()];
            let new = Arrival { ground: Ground::Excluded, from: node, order };
            *arrival = select_unpredictable(is_new, new, *arrival);
            self.depths[denial.index()] = select_unpredictable(is_new, depth, known_depth);
            denied.nodes[count] = denial;
            count += usize::from(is_new);
            if self.logic.is_dynamic && self.depths[denial.opposite().index()] != 0 {
                self.clash = Some(denial);
                break;
            }
        }
        denied.count = count;
    }

    #[inline(always)]
    fn strike(&mut self, node: Node) {
        let (graph, position) = (self.graph, self.graph.position);
        let (Candidate { square, symbol }, keeps) =
            (graph.claim(node).candidate, self.logic.is_dynamic);
        let struck = self.struck[square] | SymbolSet::of(symbol);
        if !self.logic.one_digit
            && let Some(last) = (position.marks[square] - struck).single()
        {
            self.reach(graph.node(square, last), node, Ground::LastInSquare);
        }
        if keeps {
            self.struck[square] = struck;
        }
        for seat in &position.board.seats[square] {
            let (group, tally) = (seat.group(), position.tally(seat.group(), symbol));
            let lost = self.lost[group][symbol.index()] | seat.bit();
            if keeps {
                self.lost[group][symbol.index()] = lost;
            }
            if tally.spare == if keeps { lost.count_ones() as u8 } else { 1 } {
                for spot in position.board.groups[group].at(tally.spots & !lost) {
                    self.reach(graph.node(spot, symbol), node, Ground::LastInGroup(group as u8));
                }
            }
        }
    }

    /// Shows `take` each claim that `node` follows from at once.
    #[inline(always)]
    fn each_premise(&self, node: Node, mut take: impl FnMut(Node)) {
        let Arrival { ground, from, .. } = self.arrivals[node.index()];
        let Candidate { square, symbol } = self.graph.claim(node).candidate;
        let cases = match ground {
            Ground::Assumed => return,
            Ground::LastInSquare if self.logic.is_dynamic => Cases::Square(square),
            Ground::LastInGroup(group) if self.logic.is_dynamic => {
                Cases::Group(group.into(), symbol)
            }
            _ => return take(from),
        };
        let order = |node: Node| self.arrivals[node.index()].order;
        self.graph.starts(cases).for_each(|rival| {
            let denial = rival.opposite();
            if rival != node && self.depths[denial.index()] > 0 && order(denial) <= order(from) {
                take(denial);
            }
        });
    }

    /// How many claims the two sides of `clash` rest on, if that is below `bound`.
    pub fn size_below(&mut self, bound: usize, clash: Node) -> Option<usize> {
        let sides = [clash, clash.opposite()];
        // A side rests at least on the claims that are on the way to it.
        let mut sizes = sides.map(|side| usize::from(self.depths[side.index()]));
        for (place, side) in sides.into_iter().enumerate() {
            if sizes[0] + sizes[1] >= bound {
                return None;
            }
            sizes[place] = self.ancestors(side).len();
        }
        Some(sizes[0] + sizes[1]).filter(|&size| size < bound)
    }

    /// The claims that `end` rests on, itself included.
    fn ancestors(&mut self, end: Node) -> &[Node] {
        let mut all = std::mem::take(&mut self.ancestors);
        let mut is_ancestor = std::mem::take(&mut self.is_ancestor);
        all.drain(..).for_each(|node| is_ancestor[node.index()] = false);
        all.push(end);
        let mut next = 0;
        while let Some(&node) = all.get(next) {
            self.each_premise(node, |premise| {
                if !std::mem::replace(&mut is_ancestor[premise.index()], true) {
                    all.push(premise);
                }
            });
            next += 1;
        }
        self.is_ancestor = is_ancestor;
        self.ancestors = all;
        &self.ancestors
    }

    /// Those claims with their reasons, in the order in which they were reached.
    pub fn proof(&mut self, end: Node) -> Vec<Inference> {
        let mut claims = self.ancestors(end).to_vec();
        claims.sort_unstable_by_key(|node| self.arrivals[node.index()].order);
        let inference = |node: Node| {
            let mut premises = Vec::new();
            self.each_premise(node, |premise| premises.push(self.graph.claim(premise)));
            Inference {
                claim: self.graph.claim(node),
                ground: self.arrivals[node.index()].ground,
                premises,
            }
        };
        claims.into_iter().map(inference).collect()
    }
}
