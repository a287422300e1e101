//! Trial and error: assume a candidate, and strike it if that leads to a contradiction.
//!
//! At *depth one* the contradiction must follow by singles, pointing and claiming. At *depth two* it may
//! take trials of depth one. Each depth only ever removes candidates, so what it leaves in the end does not
//! depend on the order of the trials. Depth two solves nearly every puzzle, even those that rate 11.

use crate::engines::classic::solve::{Candidates, Lane};
use crate::vocabulary::{Cell, DigitSet};

/// The candidates of `board` that fail at once: those of whose assumption `follow` leaves nothing. Those in
/// `harmless` are known not to fail.
pub async fn failures(
    board: &Candidates,
    mut harmless: Candidates,
    follow: impl AsyncFn(Candidates) -> Option<Candidates>,
) -> Candidates {
    let mut failed = Candidates::NONE;
    for cell in Cell::all() {
        for digit in board.get(cell) - harmless.get(cell) {
            let mut assumed = *board;
            assumed.set(cell, DigitSet::of(digit));
            match follow(assumed).await {
                None => failed.set(cell, failed.get(cell) | DigitSet::of(digit)),
                // What a harmless assumption implies is harmless too.
                Some(implied) => harmless |= implied.singles(),
            }
        }
    }
    failed
}

/// What trials of depth one leave of `board`; `None` if they refute it.
pub async fn at_depth_one(lane: Lane<'_>, board: Candidates) -> Option<Candidates> {
    strike_failures(board, async |it| lane.deduce(it).await).await
}

/// What trials of depth two leave of `board`; `None` if they refute it.
pub async fn at_depth_two(lane: Lane<'_>, board: Candidates) -> Option<Candidates> {
    strike_failures(board, async |it| at_depth_one(lane, it).await).await
}

/// Strikes each candidate as soon as it fails, until none does.
async fn strike_failures(
    board: Candidates,
    follow: impl AsyncFn(Candidates) -> Option<Candidates>,
) -> Option<Candidates> {
    let mut board = follow(board).await?;
    loop {
        let before = board;
        let mut harmless = board.singles();
        for cell in Cell::all() {
            while let Some(digit) = (board.get(cell) - harmless.get(cell)).first() {
                let mut assumed = board;
                assumed.set(cell, DigitSet::of(digit));
                if let Some(implied) = follow(assumed).await {
                    harmless |= implied.singles();
                } else {
                    board.set(cell, board.get(cell) - DigitSet::of(digit));
                    board = follow(board).await?;
                }
            }
        }
        if board == before {
            return Some(board);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::solve::LaneEngine;
    use crate::runtime::Stop;

    #[test]
    fn harder_puzzles_need_deeper_trials() {
        let by_depth = [
            "1........56.8..9...743..6...........9..54.1.....6.14.7..8.3.7.2...7......3...5..9",
            "..2.4....1..3....5.7...6.....4.7.........2...9..1....8.9..6...13......8....9..53.",
            ".43.62..1..5..1..3....5.....2154....4.61.35......26....62...4..........7....3.6.9",
        ];
        let solves = async |lane, clues: &str| {
            let board = Candidates::of(&clues.parse().unwrap());
            let left = [at_depth_one(lane, board).await, at_depth_two(lane, board).await];
            left.map(|it| it.unwrap().total() == 81)
        };
        let solved = LaneEngine::new().map(&Stop::new(), by_depth, solves).unwrap();
        assert_eq!(solved, [[true, true], [false, true], [false, false]]);
    }
}
