//! A classic explanation in the form that any kind has. That leaves out the steps inside links.

use super::{Candidate, Claim, Explanation, Link, Step};
use crate::vocabulary::{Cell, Coordinates, Digit, Kind, Symbol, path};

impl Explanation {
    pub(crate) fn into_path(self) -> path::Path {
        path::Path { steps: self.steps.into_iter().map(step).collect(), grade: self.grade }
    }
}

fn step(step: Step) -> path::Step {
    let Step { technique, rating, reason, houses, .. } = step;
    path::Step {
        technique,
        rating,
        reason,
        houses,
        cells: step.cells.into_iter().map(coordinates).collect(),
        places: step.placement.map(candidate),
        removes: step.removals.into_iter().map(candidate).collect(),
        chains: step
            .chains
            .into_iter()
            .map(|chain| chain.into_iter().map(link).collect())
            .collect(),
        digits: step.digits.into_iter().map(character).collect(),
    }
}

fn link(link: Link) -> path::Link {
    let claim = |it: Claim| path::Claim { candidate: candidate(it.candidate), holds: it.holds };
    path::Link {
        claim: claim(link.claim),
        reason: link.reason,
        premises: link.premises.into_iter().map(claim).collect(),
    }
}

fn candidate(Candidate { cell, digit }: Candidate) -> path::Candidate {
    path::Candidate { cell: coordinates(cell), digit: character(digit) }
}

fn coordinates(cell: Cell) -> Coordinates {
    Coordinates { row: cell.row(), column: cell.column() }
}

fn character(digit: Digit) -> path::Character {
    path::Character::new(Symbol::from_index(digit.index()), Kind::CLASSIC)
}
