//! The searches that tell where to look agree with looking everywhere.

use super::{classic, shuffled, steps};
use crate::engines::classic::grade::chains::{Forcing, Logic, Scope, SimpleChains};
use crate::engines::classic::grade::deduction::{Effect, Evidence};
use crate::engines::classic::grade::position::{CandidateSet, Marks};
use crate::engines::classic::grade::{Rater, Step};
use crate::runtime::Stop;
use crate::vocabulary::{CellSet, Puzzle, Request, Scale, Technique};

fn effect(step: &Step) -> Effect {
    let mut removals = CandidateSet::EMPTY;
    step.removals.iter().for_each(|&candidate| removals.insert(classic(candidate)));
    step.placement.map(classic).map_or(Effect::Remove(removals), Effect::Place)
}

fn check_against_plain_search(puzzle: &Puzzle, steps: &[Step]) {
    let (mut simple, mut forcing, mut marks) =
        (SimpleChains::new(), Forcing::new(), Marks::blank());
    marks.fill(puzzle.solution(), puzzle.clues().filled(), |_| CellSet::EMPTY);
    for step in steps {
        if (Technique::XCycle..=Technique::RegionChains).contains(&step.technique) {
            let mut search = |logic| {
                forcing.best((&marks, logic, &Stop::new()), 1000, |_| Scope::Everywhere).unwrap()
            };
            let plain = simple.best_by_plain_search(&marks);
            if step.technique == Technique::AlignedTripletExclusion {
                assert!(plain.is_none(), "{}: {step}", puzzle.clues());
            } else {
                let plain =
                    plain.or_else(|| search(Logic::Nishio)).or_else(|| search(Logic::Multiple));
                let plain = plain.map(|plain| (plain.rating, plain.effect));
                assert_eq!(plain, Some((step.rating, effect(step))), "{}: {step}", puzzle.clues());
            }
        }
        effect(step).apply(&mut marks);
    }
}

#[test]
fn the_chains_that_are_found_for_all_starts_at_once_are_the_best() {
    let mut rater = Rater::new(Scale::Se);
    for puzzle in shuffled(Scale::Se, 3).iter().step_by(3) {
        check_against_plain_search(puzzle, &steps(&mut rater, puzzle));
    }
}

/// What a rater remembers is of most use, and could do most harm, on a puzzle like the last.
#[test]
fn a_grade_does_not_depend_on_the_puzzles_before_it() {
    let (mut rater, request, stop) = (Rater::new(Scale::Se), Request::default(), Stop::new());
    for puzzle in shuffled(Scale::Se, 4).iter().step_by(2) {
        let mut clues = *puzzle.clues();
        let cell = (!clues.filled()).first().unwrap();
        clues.set(cell, puzzle.solution().get(cell));
        let easier = Puzzle::proven(clues, *puzzle.solution());
        for puzzle in [puzzle, &easier, puzzle] {
            let fresh = Rater::new(Scale::Se).grade_with(puzzle, &request, &stop);
            assert_eq!(rater.grade_with(puzzle, &request, &stop), fresh, "{}", puzzle.clues());
        }
    }
}

/// Weights are counted in sets of 256 candidates, and a sparse grid needs more than one.
#[test]
fn a_steps_size_is_the_length_of_its_proofs_however_many_candidates_there_are() {
    let (mut forcing, stop, mut crowded) = (Forcing::new(), Stop::new(), 0);
    for puzzle in shuffled(Scale::Se, 5).iter().step_by(4) {
        let mut marks = Marks::blank();
        let clues = puzzle.clues().filled().into_iter().skip(3).collect();
        marks.fill(puzzle.solution(), clues, |_| CellSet::EMPTY);
        let step = forcing.best((&marks, Logic::Dynamic, &stop), 1000, |_| Scope::Everywhere);
        if let Some(Evidence::Forcing(finding)) = step.unwrap().map(|step| step.evidence) {
            let proofs = forcing.argument(&marks, finding, &stop).unwrap().0;
            assert_eq!(proofs.iter().map(Vec::len).sum::<usize>(), finding.size);
            crowded += usize::from(marks.all().len() > 256);
        }
    }
    assert!(crowded > 5, "{crowded}");
}
