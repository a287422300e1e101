//! The sentence for each pattern and each link.

use super::citations::Rule;
use super::{Candidate, Character, premises};
use crate::engines::general::grade::chains::{Argument, Cases, Claim, Ground, Inference};
use crate::engines::general::grade::finding::{Escape, Subset};
use crate::engines::general::grade::{Effect, Evidence, Finding, Position};
use crate::engines::general::model::{Span, Ways};
use crate::runtime::{all_of, any_of};
use crate::vocabulary::{
    Coordinates, RegionName, Square, SquareSet, Symbol, SymbolSet, combinations,
};

/// No more than so many of a sum's combinations, or of the uses of a rule, are listed.
pub const LISTED: usize = 6;

/// The squares of a pattern, and the reason for its step.
pub type Description = (SquareSet, String);

/// Speaks of the position in which a step is found.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Position<'a>);

impl Words<'_> {
    pub fn cell(&self, square: Square) -> Coordinates {
        self.0.board.sheet.coordinates(square)
    }

    pub fn candidate(&self, square: Square, symbol: Symbol) -> Candidate {
        Candidate { cell: self.cell(square), digit: Character::new(symbol, self.0.board.kind) }
    }

    fn symbol(&self, symbol: Symbol) -> char {
        self.0.board.kind.character(symbol)
    }

    fn symbols(&self, symbols: SymbolSet) -> String {
        all_of(symbols.into_iter().map(|symbol| self.symbol(symbol)))
    }

    fn cells(&self, squares: SquareSet) -> impl Iterator<Item = Coordinates> {
        squares.iter().map(|square| self.cell(square))
    }

    pub fn group(&self, group: usize) -> RegionName {
        self.0.board.groups[group].name
    }

    fn groups(&self, groups: &[usize]) -> String {
        all_of(groups.iter().map(|&group| self.group(group)))
    }

    pub fn sum(&self, sum: usize) -> String {
        self.0.model.sums.all[sum].title(self.0.board.sheet)
    }

    /// What players call the sums of the puzzle.
    fn sum_name(&self) -> &'static str {
        self.0.model.sums.all[0].name
    }

    fn squares(&self, subset: Subset) -> SquareSet {
        self.0.board.groups[subset.house].at(subset.places).collect()
    }

    pub fn describe(&self, Finding { effect, evidence, .. }: &Finding) -> Description {
        let (position, board) = (self.0, self.0.board);
        let (square, symbol) = match effect {
            Effect::Place(placed) => (placed.square, placed.symbol),
            Effect::Remove(all) => (all[0].0, all[0].1.first().expect("a step does something")),
        };
        let (own, cell, digit) =
            (SquareSet::from_iter([square]), self.cell(square), self.symbol(symbol));
        let leaves = |house| {
            format!(", which leaves {cell} as the only place for {digit} in {}", self.group(house))
        };
        match *evidence {
            Evidence::FullHouse(house) => (own, format!("{cell} is the last empty cell of {}", self.group(house))),
            Evidence::HiddenSingle(group) => self.hidden_single(group, symbol),
            Evidence::NakedSingle => (own, format!("{digit} is the only candidate left in {cell}")),
            Evidence::Pointing { base, digit, leaves: other } => {
                let (squares, reason) = self.pointing(base, digit);
                (squares, reason + &other.map(leaves).unwrap_or_default())
            }
            Evidence::NakedSet(set) => {
                let (those, digits, house) = (all_of(self.cells(self.squares(set))), self.symbols(set.digits), self.group(set.house));
                (self.squares(set), format!("{those} hold {digits} between them, so no other cell of {house} can"))
            }
            Evidence::HiddenSet(set) => {
                let so = match effect {
                    Effect::Place(_) => leaves(set.house),
                    Effect::Remove(_) => ", so those cells hold nothing else".into(),
                };
                let (those, digits) = (all_of(self.cells(self.squares(set))), self.symbols(set.digits));
                (self.squares(set), format!("in {}, {digits} fit only in {those}{so}", self.group(set.house)))
            }
            Evidence::Fish { digit: symbol, ref bases, ref covers } => (
                bases.iter().flat_map(|&base| position.spots(base, symbol)).collect(),
                format!("in {}, {digit} fits only in {}, so no other cell of those can hold it", self.groups(bases), self.groups(covers)),
            ),
            Evidence::Wing { pivot, pincers: [a, b] } => {
                let holders = [pivot, a, b].into_iter().filter(|&it| position.marks[it].contains(symbol));
                let (holders, pivot_cell) = (any_of(self.cells(holders.collect())), self.cell(pivot));
                let reason = format!("whatever {pivot_cell} holds, {holders} is a {digit}, so no cell that sees them all can hold it");
                (SquareSet::from_iter([pivot, a, b]), reason)
            }
            Evidence::Loop { squares, digits, escape } => (squares, self.unique_loop(squares, digits, escape)),
            Evidence::UsedUp(fault) => (
                board.groups[fault].set,
                "the fault holds only the digits of its list, and each only as often as it is listed".into(),
            ),
            Evidence::Crossing { base, cover, symbol } => self.crossing(base, cover, symbol),
            Evidence::Neighbour(square) => (
                SquareSet::from_iter([square]),
                format!(
                    "{} holds {}, and by the non-consecutive rule a neighbour can be neither the same nor next to it",
                    self.cell(square),
                    any_of(position.marks[square].into_iter().map(|it| self.symbol(it)))
                ),
            ),
            Evidence::Leftovers(number) => self.leftovers(number),
            Evidence::LastInSum(sum) => (
                position.model.sums.sets[sum],
                format!("{cell} is the last empty cell of {}, which lacks {}", self.sum(sum), symbol.value()),
            ),
            Evidence::Combination(sum) => self.combination(sum, ""),
            Evidence::SumPointing { sum, digits } => {
                self.combination(sum, &format!(", so the {} takes {} from the cells that see all its spots", self.sum_name(), self.symbols(digits)))
            }
            Evidence::RuleOf45 { span, are_inside, ref squares, total } => {
                self.rule_of_45(&board.spans().all[span], are_inside, squares.iter().collect(), total)
            }
            Evidence::Bond { bond, look } => self.bond_step(bond, look, effect),
            Evidence::BondPointing { bond, digit } => self.bond_pointing(bond, digit),
            Evidence::Chains(ref argument) => self.argument(argument),
            Evidence::Trial => (own, format!("every way to go on from {cell}={digit} breaks a rule in the end")),
        }
    }

    fn hidden_single(&self, group: usize, symbol: Symbol) -> Description {
        let (spots, name, digit) =
            (self.0.spots(group, symbol).collect(), self.group(group), self.symbol(symbol));
        let those = all_of(self.cells(spots));
        match self.0.tally(group, symbol).lacking {
            1 => (spots, format!("{those} is the only place for {digit} in {name}")),
            lacking => (
                spots,
                format!("{name} lacks {digit} {lacking} times, and {those} are its only places"),
            ),
        }
    }

    fn pointing(&self, base: usize, symbol: Symbol) -> Description {
        let (board, spots) = (self.0.board, SquareSet::from_iter(self.0.spots(base, symbol)));
        let victims = self.0.model.seeing_all(spots.iter(), self.0.holders(symbol));
        let cover =
            board.houses().find(|&house| ((spots | victims) - board.groups[house].set).is_empty());
        let rest = match cover.map(|cover| self.group(cover)) {
            Some(cover) => format!("{cover}, so no other cell of {cover} can hold it"),
            None => {
                format!("{}, so no cell that sees them all can hold it", all_of(self.cells(spots)))
            }
        };
        (spots, format!("in {}, {} fits only in {rest}", self.group(base), self.symbol(symbol)))
    }

    fn unique_loop(&self, squares: SquareSet, digits: SymbolSet, escape: Escape) -> String {
        let roof = SquareSet::from_iter(squares.iter().filter(|&it| self.0.marks[it] != digits));
        let (either, both) = (any_of(self.cells(roof)), all_of(self.cells(roof)));
        let so = match escape {
            Escape::OneCell => format!("{either} holds neither (type 1)"),
            Escape::OneDigit(digit) => format!("{either} holds {} (type 2)", self.symbol(digit)),
            Escape::NakedSet(set) => format!(
                "{either} holds another digit, and uses up {} in {} together with {} (type 3)",
                self.symbols(set.digits),
                self.group(set.house),
                all_of(self.cells(self.squares(set)))
            ),
            Escape::Locked(house, digit) => format!(
                "{both}, which hold the {} of {}, cannot hold the other too (type 4)",
                self.symbol(digit),
                self.group(house)
            ),
        };
        format!(
            "if {} held only {}, the two could be swapped, so {so}",
            all_of(self.cells(squares)),
            self.symbols(digits)
        )
    }

    fn crossing(&self, base: usize, cover: usize, symbol: Symbol) -> Description {
        let [wanted, room] = [base, cover].map(|group| self.0.tally(group, symbol).lacking);
        let (spots, digit) = (self.0.spots(base, symbol).collect(), self.symbol(symbol));
        let [base, cover] = [base, cover].map(|group| self.group(group));
        let reason = format!(
            "{base} needs {wanted} more of {digit} and has room for {} outside {cover}, which needs \
             {room}, so all of those lie where the two cross",
            wanted - room
        );
        (spots, reason)
    }

    fn leftovers(&self, number: usize) -> Description {
        let leftovers = &self.0.board.leftovers()[number];
        let [inner, outer] = leftovers.sides.each_ref().map(SquareSet::from_iter);
        let reason = format!(
            "the regions of {} lack {} and stick out at {}, so those two sets of cells hold the same digits",
            self.groups(&leftovers.lines.houses),
            all_of(self.cells(inner)),
            all_of(self.cells(outer))
        );
        (inner | outer, reason)
    }

    fn combination(&self, sum: usize, so: &str) -> Description {
        let (position, state) = (self.0, &self.0.sums[sum]);
        let total = state.total.unwrap_or_default();
        let open = SquareSet::from_iter(position.model.sums.at(sum, state.open));
        let marks = Vec::from_iter(open.iter().map(|square| position.marks[square]));
        let all = combinations(marks.len(), total, position.board.digits);
        let spelled = |set: SymbolSet| {
            Vec::from_iter(set.into_iter().map(|it| it.value().to_string())).join("+")
        };
        let ways =
            Vec::from_iter(all.filter(|&set| Ways::deal(set, &marks).is_some()).map(spelled));
        let ways = if ways.len() <= LISTED {
            format!("as {}", any_of(ways))
        } else {
            format!("in {} ways", ways.len())
        };
        (
            open,
            format!(
                "in {}, {} can make {} only {ways}{so}",
                self.sum(sum),
                all_of(self.cells(open)),
                total
            ),
        )
    }

    fn rule_of_45(
        &self,
        span: &Span,
        are_inside: bool,
        squares: SquareSet,
        total: usize,
    ) -> Description {
        let whole = span.houses.len() * self.0.board.digits.sum();
        let (side, plural) =
            (if are_inside { "innie" } else { "outie" }, if squares.len() > 1 { "s" } else { "" });
        let reason = format!(
            "the sum of {} is {whole}, so the {}s and the digits there leave {total} for the {side}{plural} {}",
            self.groups(&span.houses),
            self.sum_name(),
            all_of(self.cells(squares))
        );
        (squares, reason)
    }

    fn argument(&self, Argument { conclusion, cases, proofs }: &Argument) -> Description {
        let opposite = self.claim(Claim { holds: !conclusion.holds, ..*conclusion });
        let conclusion = self.claim(*conclusion);
        let reason = match *cases {
            Cases::Opposite => format!("{opposite} leads to its own opposite"),
            Cases::Contradiction => {
                let ends = proofs.iter().filter_map(|proof| Some(self.claim(proof.last()?.claim)));
                format!("{opposite} leads to both {}", all_of(ends))
            }
            Cases::Square(square) => {
                format!("{conclusion} follows from each candidate of {}", self.cell(square))
            }
            Cases::Group(group, symbol) => {
                format!(
                    "{conclusion} follows from each place for {} in {}",
                    self.symbol(symbol),
                    self.group(group)
                )
            }
        };
        (proofs.iter().flatten().map(|it| it.claim.candidate.square).collect(), reason)
    }

    /// Why a claim follows from its premises.
    pub fn justify(&self, link: &Inference) -> String {
        let barred = link.claim.candidate;
        let cell = self.cell(barred.square);
        let digit = self.symbol(barred.symbol);
        let from = match link.ground {
            Ground::Assumed => return "assumed".into(),
            Ground::LastInSquare => return format!("the last candidate of {cell}"),
            Ground::LastInGroup(group) => {
                let name = self.group(group.into());
                return match self.0.tally(group.into(), barred.symbol).lacking {
                    1 => format!("{name} has no other place for {digit}"),
                    _ => format!("{name} has no place to spare for {digit}"),
                };
            }
            Ground::Excluded => self.cell(link.premises[0].candidate.square),
        };
        if from == cell {
            return format!("{cell} holds one digit");
        }
        if let Some(group) = premises::excluding_group(self.0, link) {
            return format!("{} has room for one {digit}", self.group(group));
        }
        match premises::excluding_rule(self.0, link) {
            Some(Rule::Sum(name)) => {
                format!("{from} and {cell} share a {name}, which repeats no digit")
            }
            Some(rule @ (Rule::KnightsMove | Rule::KingsMove)) => {
                format!("by {rule}, {from} and {cell} must differ")
            }
            Some(Rule::NonConsecutive) => format!("{from} and {cell} cannot be consecutive"),
            Some(Rule::Unmarked(name)) => format!("by the {name}, {from} bars it from {cell}"),
            Some(Rule::Signs) | None => match premises::excluding_bond(self.0, link) {
                Some(bond) => format!("{} does not allow both", self.bond(bond)),
                None => format!("{from} and {cell} must make the sum of their {}", self.sum_name()),
            },
        }
    }
}
