//! No step is wrong, and every chain is a proof.

use super::{classic, rows, shuffled, steps};
use crate::engines::classic::grade::{Candidate, Rater, Step};
use crate::vocabulary::path::{self, Claim};
use crate::vocabulary::{Puzzle, Scale};

fn is_true(puzzle: &Puzzle, candidate: path::Candidate) -> bool {
    let candidate = classic(candidate);
    puzzle.solution().get(candidate.cell) == Some(candidate.digit)
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    for &scale in Scale::ALL {
        let mut rater = Rater::new(scale);
        for puzzle in shuffled(scale, 1) {
            let mut grid = *puzzle.clues();
            for step in steps(&mut rater, &puzzle) {
                let context = || format!("{}: {step}", puzzle.clues());
                assert!(step.removals.iter().all(|&off| !is_true(&puzzle, off)), "{}", context());
                assert_ne!(step.placement.is_none(), step.removals.is_empty(), "{}", context());
                assert!(
                    step.technique.ratings(scale).unwrap().contains(&step.rating),
                    "{}",
                    context()
                );
                if let Some(Candidate { cell, digit }) = step.placement.map(classic) {
                    assert_eq!(grid.get(cell), None, "{}", context());
                    grid.set(cell, Some(digit));
                }
            }
            assert_eq!(&grid, puzzle.solution());
        }
    }
}

/// Each link rests on earlier ones by a link of the right kind, and true premises give a true claim.
fn check_chains(puzzle: &Puzzle, step: &Step, outermost: bool) {
    for chain in &step.chains {
        assert!(chain[0].premises.is_empty(), "{step}");
        for (place, link) in chain.iter().enumerate().skip(1) {
            assert!(!link.premises.is_empty(), "{step}");
            for premise in &link.premises {
                assert!(chain[..place].iter().any(|earlier| earlier.claim == *premise), "{step}");
                let linked =
                    classic(premise.candidate).shared_unit(classic(link.claim.candidate)).is_some();
                assert!(
                    link.step.is_some() || linked && premise.holds != link.claim.holds,
                    "{step}"
                );
            }
            let holds = |claim: &Claim| is_true(puzzle, claim.candidate) == claim.holds;
            assert!(!outermost || !link.premises.iter().all(holds) || holds(&link.claim), "{step}");
            link.step.iter().for_each(|inner| check_chains(puzzle, inner, false));
        }
    }
}

#[test]
fn every_link_of_a_chain_follows_from_earlier_ones() {
    let (mut rater, mut chains) = (Rater::new(Scale::Se), 0);
    for row in rows(Scale::Se).iter().rev().step_by(3) {
        for step in steps(&mut rater, &row.puzzle) {
            check_chains(&row.puzzle, &step, true);
            chains += step.chains.len();
        }
    }
    assert!(chains > 500, "{chains}");
}
