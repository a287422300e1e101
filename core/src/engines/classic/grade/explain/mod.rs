//! From what a search found to a step in words.

mod subjects;
mod words;

use super::chains::{Argument, Ground, Inference};
use super::{Candidate, Claim, Deduction, Effect};
use crate::vocabulary::path::{self, Character, Link, Part, Role, Step};
use crate::vocabulary::{Cell, CellSet, Coordinates, Digit, Kind, Symbol};

pub fn step(deduction: &Deduction, argument: Option<&Argument>) -> Step {
    let proofs = argument.map_or(&[][..], |argument| &argument.0);
    let (mut cells, reason) = words::describe(deduction, proofs);
    proofs.iter().flatten().for_each(|inference| cells.insert(inference.claim.candidate.cell));
    let (placement, removals) = match deduction.effect {
        Effect::Place(placed) => (Some(candidate(placed)), Vec::new()),
        Effect::Remove(removed) => (None, removed.iter().map(candidate).collect()),
    };
    let (houses, digits) = subjects::of(deduction, proofs);
    let part = |(role, cells): (Role, CellSet)| Part {
        role,
        cells: cells.into_iter().map(coordinates).collect(),
    };
    Step {
        technique: deduction.technique,
        rating: deduction.rating,
        cells: cells.into_iter().map(coordinates).collect(),
        reason,
        placement,
        removals,
        chains: proofs.iter().map(|proof| proof.iter().map(link).collect()).collect(),
        houses: houses.iter().map(ToString::to_string).collect(),
        digits: digits.into_iter().map(character).collect(),
        parts: subjects::parts(deduction, proofs).into_iter().map(part).collect(),
    }
}

fn link(inference: &Inference) -> Link {
    let claim = |it: &Claim| path::Claim { candidate: candidate(it.candidate), holds: it.holds };
    Link {
        claim: claim(&inference.claim),
        reason: words::justify(inference),
        premises: inference.premises.iter().map(claim).collect(),
        step: match &inference.ground {
            Ground::Step(inner) => Some(step(&inner.0, inner.1.as_ref()).into()),
            _ => None,
        },
    }
}

fn candidate(Candidate { cell, digit }: Candidate) -> path::Candidate {
    path::Candidate { cell: coordinates(cell), digit: character(digit) }
}

fn coordinates(cell: Cell) -> Coordinates {
    Coordinates { row: cell.row(), column: cell.column() }
}

fn character(digit: Digit) -> Character {
    Character::new(Symbol::from_index(digit.index()), Kind::CLASSIC)
}
