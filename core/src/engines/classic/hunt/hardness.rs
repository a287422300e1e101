//! A cheap stand-in for the rating, good enough to rank the hardest puzzles.
//!
//! A chain assumes one candidate and follows it to a contradiction. So does this, with singles,
//! pointing and claiming, for every false candidate at once; it strikes those that fail, and goes
//! round again. The fewer fail in each round, the longer a person's chains must be. If none fails,
//! chains have to be nested, which is where ratings of 9.5 and more begin.
//!
//! A backtracker's guess count is no use here: it mostly measures luck in the order of guessing.

use super::trials::failures;
use crate::engines::classic::solve::{Candidates, Lane};
use crate::vocabulary::Puzzle;

/// Hard puzzles keep more false candidates than this after the singles, so others are not probed.
const FEWEST_CANDIDATES: u32 = 100;
/// More than any puzzle that the rounds solve comes to in practice.
const STUCK: u32 = 8000;

/// From 0 for a puzzle that singles solve to about 12,000. Equivalent puzzles get the same number.
pub async fn hardness(lane: Lane<'_>, puzzle: &Puzzle) -> u32 {
    let solution = Candidates::of(puzzle.solution());
    let mut board = Candidates::of(puzzle.clues());
    let mut toil = 0;
    loop {
        board = lane.deduce(board).await.expect("only false candidates are struck");
        let left = board.total() as u32 - 81;
        if left == 0 || toil == 0 && left < FEWEST_CANDIDATES {
            return toil + left;
        }
        let refuted = failures(&board, solution, async |it| lane.deduce(it).await).await;
        if refuted.is_empty() {
            return STUCK + 20 * left;
        }
        toil += left * left / (refuted.total() as u32 + 8);
        board -= refuted;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::solve::{LaneEngine, Solver};
    use crate::runtime::{Stop, Stream};
    use crate::vocabulary::Transform;

    #[test]
    fn it_rises_with_the_rating_and_ignores_disguises() {
        let by_rating = [
            "1.9........8...29....1..6..6...3.87..82.9..1..3.6..9.....2....4.....8.....3.7....",
            "1........56.8..9...743..6...........9..54.1.....6.14.7..8.3.7.2...7......3...5..9",
            "..2.4....1..3....5.7...6.....4.7.........2...9..1....8.9..6...13......8....9..53.",
        ];
        let puzzles = by_rating.map(|clues| Solver::new().prove(&clues.parse().unwrap()).unwrap());
        let disguise = Transform::random(&mut Stream::new(&[1]));
        let all =
            puzzles.into_iter().chain(puzzles.map(|puzzle| disguise.apply_to_puzzle(&puzzle)));
        let task = async |lane, puzzle| hardness(lane, &puzzle).await;
        let scores = LaneEngine::new().map(&Stop::new(), all, task).unwrap();
        assert!(scores[0] < scores[1] && scores[1] < STUCK && STUCK < scores[2], "{scores:?}");
        assert_eq!(scores[..3], scores[3..]);
    }
}
