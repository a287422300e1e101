//! Following one assumption, breadth first.

use super::Claim;
use super::graph::{Graph, Node};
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
struct Arrival {
    ground: Ground,
    from: Node,
    /// How many claims were reached before it.
    order: u16,
}

pub struct Run<'a> {
    graph: &'a Graph<'a>,
    logic: Logic,
    /// For each claim, how many are on the way to it, both ends included; 0 if it is not reached.
    depths: Vec<u8>,
    arrivals: Vec<Arrival>,
    reached: Vec<Node>,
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
            reached: Vec::new(),
            struck: board.sheet.table(SymbolSet::EMPTY),
            lost: vec![Default::default(); board.groups.len()],
            clash: None,
        }
    }

    /// Finds what follows from `start` within `longest` claims. Returns one side of a contradiction, if the
    /// run is dynamic and meets one. True claims are followed first, and then the oldest false one.
    pub fn follow(&mut self, start: Node, longest: u8) -> Option<Node> {
        self.reached.drain(..).for_each(|node| self.depths[node.index()] = 0);
        if self.logic.is_dynamic {
            self.struck.fill(SymbolSet::EMPTY);
            self.lost.fill(Default::default());
        }
        self.clash = None;
        self.reach(start, start, Ground::Assumed);
        let mut cursors = [0, 0];
        while self.clash.is_none() {
            let mut next = |holds: bool| {
                let cursor = &mut cursors[usize::from(holds)];
                *cursor +=
                    self.reached[*cursor..].iter().take_while(|node| node.holds() != holds).count();
                self.reached.get(*cursor).copied().inspect(|_| *cursor += 1)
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
            self.arrivals[node.index()] =
                Arrival { ground, from, order: self.reached.len() as u16 };
            self.reached.push(node);
            if self.logic.is_dynamic && self.depths[node.opposite().index()] != 0 {
                self.clash = Some(node);
            }
        }
    }

    #[inline(always)]
    fn exclude(&mut self, node: Node) {
        let graph = self.graph;
        let symbol = |node| graph.claim(node).candidate.symbol;
        for &denial in graph.excluded(node) {
            if !self.logic.one_digit || symbol(denial) == symbol(node) {
                self.reach(denial, node, Ground::Excluded);
            }
        }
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

    pub fn depth(&self, node: Node) -> Option<u8> {
        Some(self.depths[node.index()]).filter(|&depth| depth > 0)
    }

    pub fn depths(&self) -> &[u8] {
        &self.depths
    }

    fn premises(&self, node: Node) -> Vec<Node> {
        let (graph, Arrival { ground, from, .. }) = (self.graph, self.arrivals[node.index()]);
        let Candidate { square, symbol } = graph.claim(node).candidate;
        let rivals = match ground {
            Ground::Assumed => return Vec::new(),
            _ if !self.logic.is_dynamic => return vec![from],
            Ground::Excluded => return vec![from],
            Ground::LastInSquare => graph.starts(super::Cases::Square(square)),
            Ground::LastInGroup(group) => graph.starts(super::Cases::Group(group.into(), symbol)),
        };
        let order = |node: Node| self.arrivals[node.index()].order;
        let denials = rivals.into_iter().filter(|&it| it != node).map(Node::opposite);
        denials.filter(|&it| self.depth(it).is_some() && order(it) <= order(from)).collect()
    }

    /// The claims that `end` rests on, itself included, in the order in which they were reached.
    pub fn ancestors(&self, end: Node) -> Vec<Node> {
        let (mut all, mut next) = (vec![end], 0);
        while let Some(&node) = all.get(next) {
            for premise in self.premises(node) {
                all.extend((!all.contains(&premise)).then_some(premise));
            }
            next += 1;
        }
        all.sort_unstable_by_key(|node| self.arrivals[node.index()].order);
        all
    }

    pub fn proof(&self, end: Node) -> Vec<Inference> {
        let inference = |node: Node| Inference {
            claim: self.graph.claim(node),
            ground: self.arrivals[node.index()].ground,
            premises: self.premises(node).into_iter().map(|it| self.graph.claim(it)).collect(),
        };
        self.ancestors(end).into_iter().map(inference).collect()
    }
}
