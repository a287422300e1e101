//! The candidates of a position, numbered, and which of them exclude each other.

use super::{Cases, Claim};
use crate::engines::general::grade::{Candidate, Position};
use crate::engines::general::model::Lists;
use crate::vocabulary::{BySquare, Square, Symbol, SymbolSet};

/// A claim, numbered: twice its candidate's number, and one more if it says that that is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(u16);

impl Node {
    #[inline(always)]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub struct Graph<'a> {
    pub position: &'a Position<'a>,
    candidates: Vec<Candidate>,
    /// The claim that each candidate is true.
    nodes: BySquare<[Node; Symbol::MOST]>,
    /// For each candidate, the denials of those that it excludes.
    excluded: Lists<Node>,
}

impl<'a> Graph<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let of_square = |square| {
            position.marks[square].into_iter().map(move |symbol| Candidate { square, symbol })
        };
        let candidates = Vec::from_iter(position.blanks.iter().flat_map(of_square));
        let mut nodes = position.board.sheet.table([Node(0); Symbol::MOST]);
        for (number, it) in candidates.iter().enumerate() {
            nodes[it.square][it.symbol.index()] = Node::new(2 * number + 1);
        }
        let mut excluded = Lists::new();
        for &candidate in &candidates {
            let denials = |(square, symbols): (Square, SymbolSet)| {
                let nodes = &nodes[square];
                (symbols & position.marks[square])
                    .into_iter()
                    .map(|it| nodes[it.index()].opposite())
            };
            excluded.push(exclusions(position, candidate).flat_map(denials));
        }
        Self { position, candidates, nodes, excluded }
    }

    /// How many claims there are.
    pub fn nodes(&self) -> usize {
        2 * self.candidates.len()
    }

    /// The claim that `square` holds `symbol`, which is one of its candidates.
    #[inline(always)]
    pub fn node(&self, square: Square, symbol: Symbol) -> Node {
        self.nodes[square][symbol.index()]
    }

    #[inline(always)]
    pub fn claim(&self, node: Node) -> Claim {
        Claim { candidate: self.candidates[node.candidate()], holds: node.holds() }
    }

    /// What follows at once if the candidate of `node` is true.
    #[inline(always)]
    pub fn excluded(&self, node: Node) -> &[Node] {
        &self.excluded[node.candidate()]
    }

    /// For each candidate, the claim that it is true.
    pub fn assumptions(&self) -> impl Iterator<Item = Node> + use<> {
        (1..self.nodes()).step_by(2).map(Node::new)
    }

    /// Only these can lead to a contradiction.
    pub fn false_claims(&self) -> impl Iterator<Item = Node> {
        self.assumptions().zip(&self.candidates).map(|(node, it)| {
            if self.position.solution[it.square] == it.symbol { node.opposite() } else { node }
        })
    }

    /// Every set of candidates of which one at least is true.
    pub fn all_cases(&self) -> impl Iterator<Item = Cases> {
        let (position, board) = (self.position, self.position.board);
        let of_group = move |group| {
            let lacking =
                board.symbols.into_iter().filter(move |&it| position.tally(group, it).lacking > 0);
            lacking.map(move |symbol| Cases::Group(group, symbol))
        };
        position.blanks.iter().map(Cases::Square).chain((0..board.groups.len()).flat_map(of_group))
    }

    /// The claims that each of those is true.
    pub fn starts(&self, cases: Cases) -> Vec<Node> {
        match cases {
            Cases::Square(square) => {
                self.position.marks[square].into_iter().map(|it| self.node(square, it)).collect()
            }
            Cases::Group(group, symbol) => {
                self.position.spots(group, symbol).map(|it| self.node(it, symbol)).collect()
            }
            Cases::Opposite | Cases::Contradiction => Vec::new(),
        }
    }
}

/// What each square cannot hold if `candidate` is true. A square may come more than once.
fn exclusions(
    position: &Position<'_>,
    Candidate { square, symbol }: Candidate,
) -> impl Iterator<Item = (Square, SymbolSet)> {
    let (model, only) = (position.model, SymbolSet::of(symbol));
    let is_last = move |group: &usize| position.tally(*group, symbol).lacking == 1;
    let groups = model.board.seats[square].iter().map(|seat| seat.group()).filter(is_last);
    let mut peers =
        groups.fold(Default::default(), |all, group| model.board.groups[group].set | all);
    if model.board.digits.contains(symbol) {
        peers |= model.sees(square);
    }
    peers.remove(square);
    let partners =
        model.board.partners[square].iter().map(move |&(other, it)| (other, it.forbidden(symbol)));
    let last_in_sum = model.sums.seat(square).and_then(|seat| {
        let sum = &position.sums[seat.sum()];
        let rest = Some(sum.open & !seat.bit).filter(|rest| rest.is_power_of_two())?;
        let digit =
            sum.total.checked_sub(symbol.value()).and_then(|value| Symbol::new(value as u8));
        Some((model.sums.at(seat.sum(), rest).next()?, !SymbolSet::from_iter(digit)))
    });
    let peers = (peers & position.holders(symbol)).iter().map(move |peer| (peer, only));
    [(square, !only)].into_iter().chain(peers).chain(partners).chain(last_in_sum)
}
