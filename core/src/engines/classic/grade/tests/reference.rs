//! Step for step against Sudoku Explainer.

use super::{classic, rows};
use crate::engines::classic::grade::{Candidate, Rater, Step};
use crate::engines::classic::solve::Solver;
use crate::runtime::Stop;
use crate::vocabulary::{Cell, Puzzle, Request, Scale, Technique, TechniqueSet};

fn path_hash(puzzle: &Puzzle, steps: &[Step]) -> u32 {
    let mut marks = [*b"123456789"; 81];
    let place = |marks: &mut [[u8; 9]; 81], Candidate { cell, digit }| {
        marks[cell.index()] = *b".........";
        marks[cell.index()][digit.index()] = b'0' + digit.value();
        cell.peers().into_iter().for_each(|peer| marks[peer.index()][digit.index()] = b'.');
    };
    puzzle.clues().clues().for_each(|(cell, digit)| place(&mut marks, Candidate { cell, digit }));
    steps.iter().fold(0x811C_9DC5, |hash, step| {
        step.placement.into_iter().for_each(|candidate| place(&mut marks, classic(candidate)));
        for off in step.removals.iter().copied().map(classic) {
            marks[off.cell.index()][off.digit.index()] = b'.';
        }
        let rating = step.rating.to_string();
        let bytes = rating.as_bytes().iter().chain(marks.as_flattened());
        bytes.fold(hash, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    })
}

/// Checks every row of `scale`, and returns the techniques that they take.
fn check(scale: Scale) -> TechniqueSet {
    let (mut rater, mut taken) = (Rater::new(scale), TechniqueSet::EMPTY);
    for row in rows(scale) {
        let explanation = rater.explain(&row.puzzle, None, &Stop::new()).unwrap();
        let (grade, path) =
            (explanation.grade.unwrap(), path_hash(&row.puzzle, &explanation.steps));
        let (ratings, effort) = ([grade.rating, grade.pearl, grade.diamond], grade.effort.unwrap());
        let found = format!("{},{effort},{path:08x}", ratings.map(|it| it.to_string()).join(","));
        assert_eq!(found, row.expected, "{}", row.puzzle.clues());
        let hardest = explanation.steps.iter().find(|step| step.rating == grade.rating);
        assert_eq!(grade.technique, hardest.map(|step| step.technique));
        assert_eq!(
            grade.techniques,
            Some(explanation.steps.iter().map(|it| it.technique).collect())
        );
        taken = taken | grade.techniques.unwrap();
    }
    taken
}

#[test]
fn every_step_of_the_se_scale_is_sudoku_explainers() {
    let known = Technique::ALL.iter().copied().filter(|technique| technique.is_on(Scale::Se));
    assert_eq!(check(Scale::Se), known.collect());
}

#[test]
fn every_step_of_the_sukaku_scale_is_sukaku_explainers() {
    let taken = check(Scale::Sukaku);
    for &technique in Technique::ALL
        .iter()
        .filter(|technique| technique.is_on(Scale::Sukaku) && !technique.is_on(Scale::Se))
    {
        assert!(taken.contains(technique), "{technique}");
    }
}

#[test]
fn a_full_grid_rates_zero_and_its_last_cell_one() {
    let (mut rater, mut grid) = (Rater::new(Scale::Se), *rows(Scale::Se)[0].puzzle.solution());
    let mut grade = |grid| {
        let puzzle = Solver::new().prove(&grid).unwrap();
        let grade = rater.grade_with(&puzzle, &Request::default(), &Stop::new()).unwrap().unwrap();
        ([grade.rating, grade.pearl, grade.diamond].map(|it| it.tenths()), grade.technique)
    };
    assert_eq!(grade(grid), ([0; 3], None));
    grid.set(Cell::new(40), None);
    assert_eq!(grade(grid), ([10; 3], Some(Technique::FullHouse)));
}
