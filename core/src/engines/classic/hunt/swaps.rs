//! The neighbours of a puzzle: take one clue out, and find every single clue that makes the
//! solution unique again.
//!
//! A candidate that two solutions share cannot be that clue. Every solution that any search meets
//! is counted toward that, so most candidates are settled without a search of their own.

use crate::engines::classic::solve::{Candidates, Lane};
use crate::vocabulary::{Cell, CellSet, DigitSet, Grid, Puzzle};

/// The candidates that are in at least one, and in at least two, of the solutions met so far.
struct Coverage {
    once: Candidates,
    twice: Candidates,
}

impl Coverage {
    fn add(&mut self, solution: Candidates) {
        // The same solution may be met again. One with a new candidate is surely a new one.
        if !(solution - self.once).is_empty() {
            self.twice |= self.once & solution;
            self.once |= solution;
        }
    }
}

/// Every other puzzle that has all the clues of `puzzle` but the one in `out`, and one more among
/// `targets`. They come in the order of the new clue's cell and digit.
pub async fn swaps(lane: Lane<'_>, puzzle: &Puzzle, out: Cell, targets: CellSet) -> Vec<Puzzle> {
    let mut rest = *puzzle.clues();
    rest.set(out, None);
    let mut board = lane.deduce(Candidates::of(&rest)).await.expect("the puzzle has a solution");
    let known = Candidates::of(puzzle.solution());
    let mut coverage = Coverage { once: known, twice: Candidates::NONE };
    let mut found = Vec::new();

    for cell in targets - rest.filled() {
        let mut pending = board.get(cell) - coverage.twice.get(cell);
        if cell == out || board.get(cell).len() == 1 {
            pending -= known.get(cell);
        }
        let first_here = found.len();
        while let Some(lowest) = pending.first() {
            // Digits that no solution has shown are mostly impossible, so they are asked together.
            let unseen = pending - coverage.once.get(cell);
            let asked = if unseen.is_empty() { DigitSet::of(lowest) } else { unseen };
            let mut probe = board;
            probe.set(cell, asked);
            match lane.count(&probe, 2).await {
                0 => board.set(cell, board.get(cell) - asked),
                1 => {
                    let only = lane.found(0);
                    coverage.add(only);
                    found.push(with_clue(rest, cell, only.to_grid()));
                    board.set(cell, board.get(cell) - (asked - only.get(cell)));
                    pending -= asked;
                }
                _ => {
                    let (first, second) = (lane.found(0), lane.found(1));
                    coverage.add(first);
                    coverage.add(second);
                    coverage.twice |= first & second;
                }
            }
            pending &= board.get(cell) - coverage.twice.get(cell);
        }
        found[first_here..].sort_unstable_by_key(|puzzle: &Puzzle| puzzle.clues().get(cell));
    }
    found
}

fn with_clue(mut clues: Grid, cell: Cell, solution: Grid) -> Puzzle {
    clues.set(cell, solution.get(cell));
    Puzzle::proven(clues, solution)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::solve::{LaneEngine, Solver};
    use crate::runtime::Stop;
    use crate::vocabulary::Digit;

    #[test]
    fn it_finds_what_trying_every_clue_finds() {
        let clues =
            ".2.....3..6.9....2....4.5..5..8..1..98......4...............3764..35....27..8...9";
        let (mut solver, stop) = (Solver::new(), Stop::new());
        let puzzle = solver.prove(&clues.parse().unwrap()).unwrap();
        let outs = puzzle.clues().filled();
        let engine = LaneEngine::new();
        let found =
            engine.map(&stop, outs, |lane, out| swaps(lane, &puzzle, out, CellSet::ALL)).unwrap();
        assert!(found.iter().flatten().count() > 20);

        for (out, found) in outs.into_iter().zip(found) {
            let mut rest = *puzzle.clues();
            rest.set(out, None);
            let with = |cell, digit| {
                let mut grid = rest;
                grid.set(cell, Some(digit));
                grid
            };
            let blanks = (!rest.filled()).into_iter();
            let trials = blanks.flat_map(|cell| Digit::all().map(move |digit| with(cell, digit)));
            let trials: Vec<_> = trials.filter(|grid| grid != puzzle.clues()).collect();
            let answers = solver.solve_all(&trials, 2, &stop).unwrap();
            assert_eq!(
                found,
                Vec::from_iter(answers.iter().filter_map(|answer| answer.puzzle().ok()))
            );
        }
    }
}
