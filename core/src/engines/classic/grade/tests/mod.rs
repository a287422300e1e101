//! The rater as a whole.
//!
//! The files in `tests/data` hold what Sukaku Explainer 1.18.1 gives for puzzles that between them
//! take every kind of step at every rating that they reach. `effort` is worked out from its steps,
//! and `path` is the FNV-1a hash of each step's rating followed by the 729 marks after it.

mod bounds;
mod reference;
mod screens;
mod shortcuts;
mod soundness;

use super::{Candidate, Rater, Step};
use crate::engines::classic::solve::Solver;
use crate::runtime::{Stop, Stream};
use crate::vocabulary::{Cell, Digit, Puzzle, Scale, Transform, path};

/// A puzzle, and the rest of its row.
struct Row {
    puzzle: Puzzle,
    expected: &'static str,
}

fn rows(scale: Scale) -> Vec<Row> {
    let text = match scale {
        Scale::Se => include_str!("../../../../../../tests/data/ratings-se.csv"),
        Scale::Sukaku => include_str!("../../../../../../tests/data/ratings-sukaku.csv"),
    };
    let mut solver = Solver::new();
    let row = |line: &'static str| {
        let (clues, expected) = line.split_once(',').unwrap();
        Row { puzzle: solver.prove(&clues.parse().unwrap()).unwrap(), expected }
    };
    text.lines().skip(1).map(row).collect()
}

/// The puzzles of `scale` that rate below 9.0, each shuffled, so that they take other paths.
fn shuffled(scale: Scale, seed: u64) -> Vec<Puzzle> {
    let mut stream = Stream::new(&[seed]);
    let quick = |row: &&Row| row.expected.split(',').next().unwrap().parse::<f32>().unwrap() < 9.0;
    let shuffle = |row: &Row| Transform::random(&mut stream).apply_to_puzzle(&row.puzzle);
    rows(scale).iter().filter(quick).map(shuffle).collect()
}

fn steps(rater: &mut Rater, puzzle: &Puzzle) -> Vec<Step> {
    rater.explain(puzzle, None, &Stop::new()).unwrap().steps
}

/// A candidate of a step, as the rater knows it.
fn classic(path::Candidate { cell, digit }: path::Candidate) -> Candidate {
    let cell = Cell::at(cell.row, cell.column);
    Candidate { cell, digit: Digit::new(digit.value() as u8).unwrap() }
}
