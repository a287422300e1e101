//! What each pattern takes for granted: which candidates are gone, and which squares see each other.

use super::citations::{Citations, Rule};
use crate::engines::general::grade::chains::{Cases, Ground, Inference};
use crate::engines::general::grade::finding::{Escape, Subset};
use crate::engines::general::grade::patterns::bonds::Look;
use crate::engines::general::grade::{Effect, Evidence, Finding, Position};
use crate::vocabulary::{SquareSet, SymbolSet, combinations};

/// What the pattern of a step needs of the rules beyond the houses. Its chains are left to [`of_link`].
pub fn of_step<'a>(position: &'a Position<'a>, finding: &Finding) -> Citations<'a> {
    let board = position.board;
    let group = |number: usize| board.groups[number].set;
    let squares_of = |set: Subset| SquareSet::from_iter(board.groups[set.house].at(set.places));
    let changes = match &finding.effect {
        Effect::Place(placed) => vec![(placed.square, SymbolSet::of(placed.symbol))],
        Effect::Remove(all) => all.clone(),
    };
    let changed = SquareSet::from_iter(changes.iter().map(|&(square, _)| square));
    let symbols = SymbolSet::from_iter(changes.iter().flat_map(|&(_, symbols)| symbols));
    let is_placement = matches!(finding.effect, Effect::Place(_));

    let mut cited = Citations::new(position);
    match finding.evidence {
        Evidence::HiddenSingle(house) => cited.lack(group(house), symbols),
        Evidence::NakedSingle => cited.lack(changed, board.symbols),
        Evidence::Pointing { base, digit, leaves } => {
            let mut victims = changed;
            if let Some(other) = leaves {
                victims = (group(other) & position.holders(digit)) - changed;
                cited.lack(group(other), symbols);
            }
            cited.see(group(base) & position.holders(digit), victims);
            cited.lack(group(base), symbols);
        }
        Evidence::NakedSet(set) => cited.lack(squares_of(set), !set.digits),
        Evidence::HiddenSet(set) => {
            let digits = if is_placement { set.digits | symbols } else { set.digits };
            cited.lack(group(set.house) - squares_of(set), digits);
        }
        Evidence::Fish { ref bases, ref covers, .. } => {
            let union =
                |lines: &[usize]| lines.iter().fold(SquareSet::EMPTY, |all, &it| all | group(it));
            cited.lack(union(bases) - union(covers), symbols);
        }
        Evidence::Wing { pivot, pincers } => {
            let wing = SquareSet::from_iter([pivot, pincers[0], pincers[1]]);
            cited.lack(wing, board.symbols);
            cited.see(SquareSet::from_iter([pivot]), SquareSet::from_iter(pincers));
            for symbol in symbols {
                cited.see(wing & position.holders(symbol), changed);
            }
        }
        Evidence::Loop { squares, digits, escape } => {
            let is_roof = |&square: &_| position.marks[square] != digits;
            let roof = SquareSet::from_iter(squares.iter().filter(is_roof));
            cited.lack(squares - roof, board.symbols);
            match escape {
                Escape::OneCell => {}
                Escape::OneDigit(_) => {
                    cited.lack(roof, board.symbols);
                    cited.see(roof, changed);
                }
                Escape::NakedSet(set) => cited.lack(roof | squares_of(set), !set.digits),
                Escape::Locked(house, digit) => cited.lack(group(house), SymbolSet::of(digit)),
            }
        }
        Evidence::Crossing { base, cover, .. } => cited.lack(group(base) - group(cover), symbols),
        Evidence::Neighbour(square) => cited.lack(SquareSet::from_iter([square]), board.symbols),
        Evidence::Leftovers(number) => {
            let [inner, outer] =
                board.leftovers()[number].sides.each_ref().map(SquareSet::from_iter);
            for (square, lost) in changes {
                cited.lack(if inner.contains(square) { outer } else { inner }, lost);
            }
        }
        Evidence::Combination(sum) => fill(&mut cited, position, sum),
        Evidence::SumPointing { sum, digits } => {
            fill(&mut cited, position, sum);
            for (square, lost) in changes {
                for digit in lost & digits {
                    let spots = position.model.sums.sets[sum] & position.holders(digit);
                    cited.see(spots, SquareSet::from_iter([square]));
                }
            }
        }
        Evidence::RuleOf45 { ref squares, .. } if !is_placement => {
            let squares = SquareSet::from_iter(squares);
            cited.lack(squares, board.symbols);
            cited.see(squares, squares);
        }
        Evidence::Bond { look: Look::Plain, .. } if is_placement => {
            cited.lack(changed, board.symbols)
        }
        Evidence::BondPointing { bond, digit } => {
            let squares = SquareSet::from_iter(&position.model.bonds.all[bond].squares);
            cited.see(squares & position.holders(digit), changed);
        }
        Evidence::Chains(ref argument) => match argument.cases {
            Cases::Square(square) => cited.lack(SquareSet::from_iter([square]), board.symbols),
            Cases::Group(house, symbol) => cited.lack(group(house), SymbolSet::of(symbol)),
            Cases::Opposite | Cases::Contradiction => {}
        },
        Evidence::FullHouse(_)
        | Evidence::UsedUp(_)
        | Evidence::LastInSum(_)
        | Evidence::RuleOf45 { .. }
        | Evidence::Bond { .. }
        | Evidence::Trial => {}
    }
    cited
}

/// What a link needs to be gone already, for its claim to be the last that is left.
pub fn of_link<'a>(position: &'a Position<'a>, link: &Inference) -> Citations<'a> {
    let candidate = link.claim.candidate;
    let mut cited = Citations::new(position);
    match link.ground {
        Ground::LastInSquare => {
            cited.lack(SquareSet::from_iter([candidate.square]), position.board.symbols);
        }
        Ground::LastInGroup(group) => {
            let squares = position.board.groups[usize::from(group)].set;
            cited.lack(squares, SymbolSet::of(candidate.symbol));
        }
        Ground::Assumed | Ground::Excluded => {}
    }
    cited
}

/// The rule by which the premise of `link` excludes its candidate, unless a cell or a group does that.
pub fn excluding_rule(position: &Position<'_>, link: &Inference) -> Option<Rule> {
    let Ground::Excluded = link.ground else { return None };
    let from = link.premises[0].candidate;
    let barred = link.claim.candidate;
    if from.square == barred.square || excluding_group(position, link).is_some() {
        return None;
    }
    Citations::new(position).rule_against(from.square, from.symbol, barred)
}

/// A group that has room for only one of the candidate of `link` and that of its premise.
pub fn excluding_group(position: &Position<'_>, link: &Inference) -> Option<usize> {
    let from = link.premises[0].candidate;
    let barred = link.claim.candidate;
    if from.symbol != barred.symbol {
        return None;
    }
    position.board.seats[barred.square].iter().map(|seat| seat.group()).find(|&group| {
        position.board.groups[group].set.contains(from.square)
            && position.tally(group, barred.symbol).lacking == 1
    })
}

/// A bond that has no room for both the candidate of `link` and that of its premise.
pub fn excluding_bond(position: &Position<'_>, link: &Inference) -> Option<usize> {
    let both = [link.premises[0].candidate, link.claim.candidate];
    let bonds = &position.model.bonds;
    bonds.of(both[0].square).find(|&bond| {
        let assumed =
            |square| both.iter().find(|it| it.square == square).map(|it| SymbolSet::of(it.symbol));
        let marks =
            bonds.gather(bond, |square| assumed(square).unwrap_or(position.possible(square)));
        bonds.all[bond].squares.contains(&both[1].square) && bonds.fitting(bond, &marks).is_none()
    })
}

/// The empty squares of `sum` have lost digits with which they could make its total.
fn fill(cited: &mut Citations<'_>, position: &Position<'_>, sum: usize) {
    let open = position.model.sums.sets[sum] & position.blanks;
    let ways = combinations(
        open.len(),
        position.sums[sum].total.unwrap_or_default(),
        position.board.digits,
    );
    cited.lack(open, ways.flatten().collect());
}
