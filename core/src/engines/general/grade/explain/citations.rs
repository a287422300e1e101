//! The rules beyond the houses that a step rests on.
//!
//! A reader can see that a house has used up a digit. That a knight's move bars it, or that two cells
//! see each other through a sum, has to be said.

use derive_more::Display;
use itertools::Itertools;

use super::words::{LISTED, Words};
use crate::engines::general::grade::{Candidate, Position};
use crate::runtime::all_of;
use crate::vocabulary::{Domain, Relation, Square, SquareSet, Symbol, SymbolSet};

/// A rule that bars a symbol from a square, where no house does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub enum Rule {
    #[display("the rule that a {_0} repeats no digit")]
    Sum(&'static str),
    #[display("the knight's move")]
    KnightsMove,
    #[display("the king's move")]
    KingsMove,
    #[display("the non-consecutive rule")]
    NonConsecutive,
    #[display("the signs in the cells")]
    Signs,
    #[display("the {_0}")]
    Unmarked(&'static str),
}

/// One use of such a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fact {
    /// The filled square bars the candidate.
    Bars(Square, Candidate),
    /// The two blanks cannot hold the same digit.
    Sees(Square, Square),
    /// The square may hold only some symbols.
    Limits(Domain),
}

/// The uses that one step, or one link of a chain, makes of such rules.
pub struct Citations<'a> {
    position: &'a Position<'a>,
    facts: Vec<(Rule, Fact)>,
}

impl<'a> Citations<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        Self { position, facts: Vec::new() }
    }

    /// Notes that the step needs the blanks among `squares` to have lost whichever of `symbols` they have.
    pub fn lack(&mut self, squares: SquareSet, symbols: SymbolSet) {
        let position = self.position;
        let board = position.board;
        let filled = SquareSet::from_iter(board.sheet.squares()) - position.blanks;
        for square in (squares & position.blanks).iter() {
            for symbol in (symbols & board.symbols) - position.marks[square] {
                if self.houses(square).any(|house| position.tally(house, symbol).lacking == 0) {
                    continue;
                }
                let excludes = |it: &&Domain| it.square == square && !it.symbols.contains(symbol);
                if let Some(&domain) = board.domains.iter().find(excludes) {
                    self.add((Rule::Signs, Fact::Limits(domain)));
                    continue;
                }
                let barred = Candidate { square, symbol };
                let bars = |from: Square| {
                    let rule = self.rule_against(from, position.solution[from], barred)?;
                    Some((rule, Fact::Bars(from, barred)))
                };
                if let Some(fact) = filled.iter().filter_map(bars).min_by_key(|&(rule, _)| rule) {
                    self.add(fact);
                }
            }
        }
    }

    /// Notes that the step needs each of `squares` to see each of `others`, wherever it does.
    pub fn see(&mut self, squares: SquareSet, others: SquareSet) {
        for square in squares.iter() {
            for other in (others & self.position.model.sees(square)).iter() {
                let groups = &self.position.board.groups;
                if self.houses(square).any(|house| groups[house].set.contains(other)) {
                    continue;
                }
                let any = Symbol::from_index(0);
                let barred = Candidate { square: other, symbol: any };
                if let Some(rule) = self.rule_against(square, any, barred) {
                    self.add((rule, Fact::Sees(square.min(other), square.max(other))));
                }
            }
        }
    }

    /// The rule beyond the houses, if any, by which `symbol` in `from` bars a candidate.
    pub fn rule_against(&self, from: Square, symbol: Symbol, barred: Candidate) -> Option<Rule> {
        let model = self.position.model;
        if let Some(seat) = model.sums.seat(from)
            && symbol == barred.symbol
            && model.sums.sets[seat.sum()].contains(barred.square)
        {
            return Some(Rule::Sum(model.sums.all[seat.sum()].name));
        }
        let mut unmarked = model.bonds.unmarked(from, symbol);
        if let Some((bond, ..)) =
            unmarked.find(|it| it.1 == barred.square && it.2.contains(barred.symbol))
        {
            return Some(Rule::Unmarked(bond.sort.name));
        }
        let &(_, relation) = model.board.partners[from].iter().find(|&&(other, relation)| {
            other == barred.square && relation.forbidden(symbol).contains(barred.symbol)
        })?;
        let [a, b] = [from, barred.square].map(|square| model.board.sheet.coordinates(square));
        let is_adjacent = a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1;
        Some(match relation {
            Relation::Differ if is_adjacent => Rule::KingsMove,
            Relation::Differ => Rule::KnightsMove,
            Relation::NotConsecutive => Rule::NonConsecutive,
        })
    }

    /// The rules that are used, each once.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.facts.iter().map(|&(rule, _)| rule).sorted().dedup()
    }

    /// A clause for each rule, to follow a reason.
    pub fn clauses(&self) -> String {
        let clause = |rule| {
            let facts = Vec::from_iter(self.facts.iter().filter(|it| it.0 == rule));
            let listed = all_of(facts.iter().take(LISTED).map(|it| self.statement(it.1)));
            let rest = if facts.len() > LISTED { ", among others" } else { "" };
            format!("; by {rule}, {listed}{rest}")
        };
        self.rules().map(clause).collect()
    }

    fn statement(&self, fact: Fact) -> String {
        let words = Words(self.position);
        match fact {
            Fact::Bars(from, Candidate { square, symbol }) => {
                let filled = words.candidate(from, self.position.solution[from]);
                let barred = words.candidate(square, symbol);
                format!(
                    "{}={} bars {} from {}",
                    filled.cell, filled.digit, barred.digit, barred.cell
                )
            }
            Fact::Sees(a, b) => format!("{} sees {}", words.cell(a), words.cell(b)),
            Fact::Limits(domain) => format!("{} is {}", words.cell(domain.square), domain.name),
        }
    }

    fn add(&mut self, fact: (Rule, Fact)) {
        if !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    fn houses(&self, square: Square) -> impl Iterator<Item = usize> + use<'a> {
        let board = self.position.board;
        let groups = board.seats[square].iter().map(|seat| seat.group());
        groups.filter(|group| board.houses().contains(group))
    }
}
