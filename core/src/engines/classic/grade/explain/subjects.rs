//! The houses, the digits and the cells that a step is about.

use itertools::Itertools;

use crate::engines::classic::grade::chains::{Ground, Inference};
use crate::engines::classic::grade::patterns::loops::Escape;
use crate::engines::classic::grade::{Deduction, Effect, Evidence, Unit};
use crate::vocabulary::path::Role;
use crate::vocabulary::{CellSet, DigitSet, House};

pub fn of(step: &Deduction, proofs: &[Vec<Inference>]) -> (Vec<House>, DigitSet) {
    let affected = match &step.effect {
        Effect::Place(candidate) => DigitSet::of(candidate.digit),
        Effect::Remove(candidates) => candidates.iter().map(|it| it.digit).collect(),
    };
    match step.evidence {
        Evidence::FullHouse(house) | Evidence::HiddenSingle(house) => (vec![house], affected),
        Evidence::Intersection(found) => (vec![found.base, found.cover], affected),
        Evidence::DirectPointing(found, house) => (vec![found.base, found.cover, house], affected),
        Evidence::NakedSet(set) | Evidence::HiddenSet(set) => (vec![set.house], set.digits),
        Evidence::Fish { bases, covers, .. } => {
            (bases.iter().chain(covers.iter()).collect(), affected)
        }
        Evidence::StrongLinks(chain) => {
            (chain.links().iter().map(|link| link.house).collect(), affected)
        }
        Evidence::LargeWing(wing) => (Vec::new(), wing.restricted | affected),
        Evidence::Loop(found) => match found.escape {
            Escape::NakedSet(set) | Escape::HiddenSet(set) => {
                (vec![set.house], found.digits | set.digits)
            }
            Escape::Locked(house, _) => (vec![house], found.digits),
            Escape::OneCell | Escape::OneDigit(_) => (Vec::new(), found.digits | affected),
        },
        Evidence::Simple(_) | Evidence::Forcing(_) => {
            let house = |inference: &Inference| match inference.ground {
                Ground::Weak(Unit::Region(house, _)) | Ground::Strong(Unit::Region(house, _)) => {
                    Some(house)
                }
                _ => None,
            };
            let inferences = proofs.iter().flatten();
            (
                inferences.clone().filter_map(house).unique().collect(),
                inferences.map(|it| it.claim.candidate.digit).collect(),
            )
        }
        Evidence::NakedSingle
        | Evidence::Wing { .. }
        | Evidence::Bug(_)
        | Evidence::Exclusion { .. } => (Vec::new(), affected),
    }
}

/// The cells that have each role in the pattern of `step`.
pub fn parts(step: &Deduction, proofs: &[Vec<Inference>]) -> Vec<(Role, CellSet)> {
    match step.evidence {
        Evidence::Intersection(found) | Evidence::DirectPointing(found, _) => {
            vec![(Role::Base, found.base.cells()), (Role::Cover, found.cover.cells())]
        }
        Evidence::Fish { bases, covers, .. } => {
            let bases = bases.iter().map(|house| (Role::Base, house.cells()));
            bases.chain(covers.iter().map(|house| (Role::Cover, house.cells()))).collect()
        }
        Evidence::Wing { pivot, pincers } => {
            vec![(Role::Pivot, CellSet::of(pivot)), (Role::Pincer, CellSet::from_iter(pincers))]
        }
        Evidence::LargeWing(wing) => {
            vec![(Role::Pivot, CellSet::of(wing.tip)), (Role::Pincer, wing.body)]
        }
        Evidence::Exclusion { base, excluders } => {
            vec![(Role::Pivot, base), (Role::Pincer, excluders)]
        }
        Evidence::Loop(found) => {
            vec![(Role::Roof, found.roof), (Role::Floor, found.cells - found.roof)]
        }
        Evidence::Simple(_) | Evidence::Forcing(_) => {
            let starts = proofs.iter().filter_map(|proof| proof.first());
            vec![(Role::Start, starts.map(|it| it.claim.candidate.cell).collect())]
        }
        _ => Vec::new(),
    }
}
