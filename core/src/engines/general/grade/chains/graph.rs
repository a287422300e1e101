//! The candidates of a position, numbered, and which of them exclude each other.

use itertools::Either::{Left, Right};
use itertools::Itertools;

use super::{Cases, Claim};
use crate::engines::general::grade::patterns::bonds::Look;
use crate::engines::general::grade::{Candidate, Position};
use crate::engines::general::model::Lists;
use crate::vocabulary::{BySquare, Relation, Square, SquareSet, Symbol, SymbolSet};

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
    /// Three lists for each candidate, with the denials of those that it excludes: in its square, of its
    /// symbol, and others.
    excluded: Lists<Node>,
}

impl<'a> Graph<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position<'a>) -> Self {
        let mut candidates = Vec::with_capacity(position.candidates());
        let mut nodes = position.board.sheet.table([Node(0); Symbol::MOST]);
        for square in position.blanks.iter() {
            for symbol in position.marks[square] {
                nodes[square][symbol.index()] = Node::new(2 * candidates.len() + 1);
                candidates.push(Candidate { square, symbol });
            }
        }
        let mut excluded = Lists::with_capacity(3 * candidates.len(), 16 * candidates.len());
        let denial = |square: Square, symbol: Symbol| nodes[square][symbol.index()].opposite();
        let denials = |(square, symbols): (Square, SymbolSet)| {
            (symbols & position.marks[square]).into_iter().map(move |symbol| denial(square, symbol))
        };
        let by_bonds = bond_exclusions(position);
        let mut by_bonds = by_bonds.iter().peekable();
        for &candidate @ Candidate { square, symbol } in &candidates {
            excluded.push(denials((square, !SymbolSet::of(symbol))));
            excluded.push(peers(position, candidate).iter().map(|peer| denial(peer, symbol)));
            excluded.push(
                other_exclusions(position, candidate).flat_map(denials).chain(
                    by_bonds
                        .peeking_take_while(|it| it[0] == candidate)
                        .map(|it| denial(it[1].square, it[1].symbol)),
                ),
            );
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

    /// What follows at once if the candidate of `node` is true: all of it, or what is about its `one_digit`.
    #[inline(always)]
    pub fn excluded(&self, node: Node, one_digit: bool) -> &[Node] {
        let first = 3 * node.candidate();
        self.excluded.joined(if one_digit { first + 1..first + 2 } else { first..first + 3 })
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
    #[inline(always)]
    pub fn starts(&self, cases: Cases) -> impl Iterator<Item = Node> + Clone {
        match cases {
            Cases::Square(square) => {
                Left(self.position.marks[square].into_iter().map(move |it| self.node(square, it)))
            }
            Cases::Group(group, symbol) => {
                Right(self.position.spots(group, symbol).map(move |it| self.node(it, symbol)))
            }
            Cases::Opposite | Cases::Contradiction => {
                unreachable!("such an argument has one start")
            }
        }
    }

    /// How many of `cases` are true.
    #[inline(always)]
    pub fn true_among(&self, cases: Cases) -> usize {
        if let Cases::Group(group, symbol) = cases {
            self.position.tally(group, symbol).lacking.into()
        } else {
            1
        }
    }
}

/// The other squares that lose the symbol of `candidate` if that is true.
#[inline(always)]
fn peers(position: &Position<'_>, Candidate { square, symbol }: Candidate) -> SquareSet {
    let model = position.model;
    let mut peers =
        if model.board.digits.contains(symbol) { model.sees(square) } else { SquareSet::EMPTY };
    if !model.board.counted.is_empty() {
        for seat in &model.board.seats[square] {
            if position.tally(seat.group(), symbol).lacking == 1 {
                peers |= model.board.groups[seat.group()].set;
            }
        }
        peers.remove(square);
    }
    peers & position.holders(symbol)
}

/// What its neighbours, and the only other blank of its sum, cannot hold if `candidate` is true.
#[inline(always)]
fn other_exclusions(
    position: &Position<'_>,
    Candidate { square, symbol }: Candidate,
) -> impl Iterator<Item = (Square, SymbolSet)> {
    let model = position.model;
    let partners = model.board.partners[square].iter().filter(|it| it.1 != Relation::Differ);
    let last_in_sum = model.sums.seat(square).and_then(|seat| {
        let sum = &position.sums[seat.sum()];
        let rest = Some(sum.open & !seat.bit).filter(|rest| rest.is_power_of_two())?;
        let digit =
            sum.total?.checked_sub(symbol.value()).and_then(|value| Symbol::new(value as u8));
        Some((model.sums.at(seat.sum(), rest).next()?, !SymbolSet::from_iter(digit)))
    });
    partners.map(move |&(other, relation)| (other, relation.forbidden(symbol))).chain(last_in_sum)
}

/// Each two candidates that a bond does not allow together, in both orders, and sorted.
fn bond_exclusions(position: &Position<'_>) -> Vec<[Candidate; 2]> {
    let bonds = &position.model.bonds;
    let mut pairs = Vec::new();
    for (number, bond) in bonds.all.iter().enumerate() {
        let marks = position.bond_marks(number, Look::Whole);
        for (place, &square) in bond.squares.iter().enumerate() {
            for symbol in position.marks[square] {
                let mut assumed = marks;
                assumed[place] = SymbolSet::of(symbol);
                let Some(fitting) = bonds.fitting(number, &assumed) else { continue };
                let others = bond.squares.iter().zip(fitting).filter(|it| *it.0 != square);
                for (&other, fitting) in others {
                    for lost in position.marks[other] - fitting {
                        let pair = [
                            Candidate { square, symbol },
                            Candidate { square: other, symbol: lost },
                        ];
                        pairs.extend([pair, [pair[1], pair[0]]]);
                    }
                }
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
