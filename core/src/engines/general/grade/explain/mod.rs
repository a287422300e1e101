//! From what a search found to a step in words.

mod bonds;
mod citations;
mod premises;
mod words;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::words::Words;
use super::chains::{self, Cases, Ground, Inference};
use super::finding::Escape;
use super::{Effect, Evidence, Finding, Position, Rung};
use crate::runtime::all_of;
use crate::vocabulary::path::{Candidate, Character, Claim, Link, Part, Role, Step};
use crate::vocabulary::{SquareSet, SymbolSet};

/// The step that is about to be taken from `position`.
pub(super) fn step(position: &Position<'_>, (rung, finding): &(Rung, Finding)) -> Step {
    let words = Words(position);
    let (places, mut removes) = match &finding.effect {
        Effect::Place(placed) => (Some(words.candidate(placed.square, placed.symbol)), Vec::new()),
        Effect::Remove(all) => {
            let each =
                all.iter().flat_map(|&(at, symbols)| symbols.into_iter().map(move |it| (at, it)));
            (None, each.map(|(square, symbol)| words.candidate(square, symbol)).collect())
        }
    };
    removes.sort_by_key(|it: &Candidate| (it.cell, it.digit));
    let link = |inference: &Inference| Link {
        claim: words.claim(inference.claim),
        reason: words.justify(inference) + &premises::of_link(position, inference).clauses(),
        premises: inference.premises.iter().map(|&it| words.claim(it)).collect(),
        step: None,
    };
    let proofs = match &finding.evidence {
        Evidence::Chains(argument) => &argument.proofs[..],
        _ => &[],
    };
    let (squares, mut reason) = words.describe(finding);
    reason += &premises::of_step(position, finding).clauses();
    reason += &rules_of_links(position, proofs);
    let (houses, digits) = subjects(position, finding);
    let part = |(role, squares): (Role, SquareSet)| Part {
        role,
        cells: squares.iter().map(|it| words.cell(it)).collect(),
    };
    Step {
        houses,
        digits,
        parts: parts(position, finding).into_iter().map(part).collect(),
        technique: rung.technique,
        rating: rung.rating,
        cells: squares.iter().map(|square| words.cell(square)).collect(),
        reason,
        placement: places,
        removals: removes,
        chains: proofs.iter().map(|proof| proof.iter().map(link).collect()).collect(),
    }
}

/// A clause that names the rules beyond the houses that `proofs` use, if they use any.
fn rules_of_links(position: &Position<'_>, proofs: &[Vec<Inference>]) -> String {
    let mut rules = BTreeSet::new();
    for link in proofs.iter().flatten() {
        rules.extend(premises::excluding_rule(position, link));
        rules.extend(premises::of_link(position, link).rules());
    }
    if rules.is_empty() { String::new() } else { format!("; the links use {}", all_of(rules)) }
}

impl Words<'_> {
    fn claim(&self, chains::Claim { candidate, holds }: chains::Claim) -> Claim {
        Claim { candidate: self.candidate(candidate.square, candidate.symbol), holds }
    }
}

/// The regions and the symbols that a step is about.
fn subjects(
    position: &Position<'_>,
    Finding { effect, evidence, .. }: &Finding,
) -> (Vec<String>, Vec<Character>) {
    let (words, board) = (Words(position), position.board);
    let affected = match effect {
        Effect::Place(placed) => SymbolSet::of(placed.symbol),
        Effect::Remove(all) => all.iter().flat_map(|&(_, symbols)| symbols).collect(),
    };
    let (groups, symbols) = match *evidence {
        Evidence::FullHouse(group) | Evidence::HiddenSingle(group) | Evidence::UsedUp(group) => {
            (vec![group], affected)
        }
        Evidence::Pointing { base, digit, leaves } => {
            ([base].into_iter().chain(leaves).collect(), SymbolSet::of(digit))
        }
        Evidence::NakedSet(set) | Evidence::HiddenSet(set) => (vec![set.house], set.digits),
        Evidence::Fish { ref bases, ref covers, .. } => ([&bases[..], covers].concat(), affected),
        Evidence::Loop { digits, escape: Escape::NakedSet(set), .. } => {
            (vec![set.house], digits | set.digits)
        }
        Evidence::Loop { digits, escape: Escape::Locked(house, _), .. } => (vec![house], digits),
        Evidence::Loop { digits, .. } => (Vec::new(), digits),
        Evidence::Crossing { base, cover, .. } => (vec![base, cover], affected),
        Evidence::Leftovers(number) => (board.leftovers()[number].lines.houses.clone(), affected),
        Evidence::RuleOf45 { span, .. } => (board.spans().all[span].houses.clone(), affected),
        Evidence::Chains(ref argument) => {
            let inferences = argument.proofs.iter().flatten();
            let case = if let Cases::Group(group, _) = argument.cases { Some(group) } else { None };
            let group = |it: &Inference| {
                if let Ground::LastInGroup(group) = it.ground { Some(group.into()) } else { None }
            };
            let groups = case.into_iter().chain(inferences.clone().filter_map(group));
            (groups.unique().collect(), inferences.map(|it| it.claim.candidate.symbol).collect())
        }
        _ => (Vec::new(), affected),
    };
    let sum = match *evidence {
        Evidence::LastInSum(sum)
        | Evidence::Combination(sum)
        | Evidence::SumPointing { sum, .. } => Some(words.sum(sum)),
        Evidence::Bond { bond, .. } | Evidence::BondPointing { bond, .. } => Some(words.bond(bond)),
        _ => None,
    };
    let names = groups.into_iter().map(|group| words.group(group).to_string()).chain(sum);
    (names.collect(), symbols.into_iter().map(|it| Character::new(it, board.kind)).collect())
}

/// The squares that have each role in the pattern of a step.
fn parts(position: &Position<'_>, finding: &Finding) -> Vec<(Role, SquareSet)> {
    let house = |role, group: usize| (role, position.board.groups[group].set);
    match finding.evidence {
        Evidence::Pointing { base, .. } => vec![house(Role::Base, base)],
        Evidence::Crossing { base, cover, .. } => {
            vec![house(Role::Base, base), house(Role::Cover, cover)]
        }
        Evidence::Fish { ref bases, ref covers, .. } => {
            let bases = bases.iter().map(|&base| house(Role::Base, base));
            bases.chain(covers.iter().map(|&cover| house(Role::Cover, cover))).collect()
        }
        Evidence::Wing { pivot, pincers } => vec![
            (Role::Pivot, SquareSet::from_iter([pivot])),
            (Role::Pincer, SquareSet::from_iter(pincers)),
        ],
        Evidence::Loop { squares, digits, .. } => {
            let roof =
                SquareSet::from_iter(squares.iter().filter(|&it| position.marks[it] != digits));
            vec![(Role::Roof, roof), (Role::Floor, squares - roof)]
        }
        Evidence::Chains(ref argument) => {
            let starts = argument.proofs.iter().filter_map(|proof| proof.first());
            vec![(Role::Start, starts.map(|it| it.claim.candidate.square).collect())]
        }
        _ => Vec::new(),
    }
}
