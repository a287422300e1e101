//! The tridagon: twelve cells that cannot all hold the same three digits.
//!
//! ```text
//!   x . . | x . .      Each box and each line holds three different digits. Three of the diagonals run one
//!   . x . | . x .      way and the fourth the other, so no way to fill them with three digits comes out. Yet
//!   . . x | . . x      any two of them can be filled in without a contradiction that singles would show.
//!   ------+------
//!   x . . | . . x      A puzzle's solution has another digit in one of the cells, the *guardian*. If nothing
//!   . x . | . x .      else tells that, a solver has to rule out the tridagon by chains, and they are the
//!   . . x | x . .      longest that any puzzle needs.
//! ```

use super::trials::{at_depth_one, failures};
use crate::engines::classic::carve::DraftPuzzle;
use crate::engines::classic::fill::first_digits;
use crate::engines::classic::solve::{Candidates, DigitOrder, Lane};
use crate::runtime::Stream;
use crate::vocabulary::{Cell, CellSet, DigitSet, Grid, House, Puzzle};

/// The three digits: 7, 8 and 9.
const TRIO: DigitSet = DigitSet::from_bits(0o700);
const BOXES: [usize; 4] = [0, 1, 3, 4];
/// The box that shares no line with those.
const FAR_BOX: usize = 8;
/// How many more cells of the guardian's box start blank, so that no single gives it away.
const BLANKS_BY_THE_GUARDIAN: usize = 2;

/// How long a tridagon holds out against trials of depth two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endurance {
    /// How many of its 36 candidates are left after each round of trials, added up.
    pub standing: u32,
    /// How many of the grid's 729 candidates are gone before the first round.
    pub candidates_gone: u32,
}

impl Endurance {
    /// That of a tridagon which those trials cannot rule out.
    pub const UNBROKEN: Self = Self { standing: 10_000, candidates_gone: 0 };
}

/// The cells of its four boxes.
pub fn boxes() -> CellSet {
    BOXES.into_iter().flat_map(|number| House::of_box(number).cells()).collect()
}

fn cells() -> CellSet {
    let diagonal = |number| {
        let column = move |row| if number == BOXES[3] { 2 - row } else { row };
        (0..3).map(move |row| House::of_box(number).cell(3 * row + column(row)))
    };
    BOXES.into_iter().flat_map(diagonal).collect()
}

/// A minimal puzzle whose clues crowd around the tridagon, and whose solution has one guardian. About one in
/// 500 has any [`endurance`].
pub async fn planted(lane: Lane<'_>, stream: &mut Stream) -> Option<Puzzle> {
    let pattern = cells();
    let guardian = pattern.random(stream)?;
    let beside_it = House::of_box(guardian.box_index()).cells() - pattern;
    // The guardian's box has one of the trio here instead.
    let displaced = beside_it.random(stream)?;
    let room = (!pattern | CellSet::of(guardian)) - CellSet::of(displaced);
    let others = first_digits(6, room, stream)?;
    let solution = lane.first(&Candidates::of(&others), DigitOrder::random(stream)).await?;

    let holds_trio = |cell| solution.get(cell).is_some_and(|digit| TRIO.contains(digit));
    let shows_guardian = |&cell: &Cell| solution.get(cell) == solution.get(guardian);
    let mut telling = pattern | CellSet::of(displaced);
    telling |= guardian.peers().into_iter().filter(shows_guardian).collect();
    for _ in 0..BLANKS_BY_THE_GUARDIAN {
        telling.insert((beside_it - telling).random(stream)?);
    }
    // The clues are tried from the last, and those that are tried first are the likeliest to go.
    let mut order = Vec::from_iter(Cell::all());
    stream.shuffle(&mut order);
    order.sort_by_key(|&cell| match cell.box_index() {
        _ if telling.contains(cell) => 4,
        number if BOXES.contains(&number) => 0,
        _ if !holds_trio(cell) => 1,
        FAR_BOX => 2,
        _ => 3,
    });
    Some(lane.erase(DraftPuzzle::full(solution), order, None).await.puzzle())
}

/// How long the tridagon holds out beside these `clues`, unless trials of depth one rule it out.
///
/// Its cells are left with only the trio, which no solution allows. Each round strikes the candidates that fail at
/// depth two. The rounds end once the tridagon has lost one of its own, since it then soon loses all.
pub async fn endurance(lane: Lane<'_>, clues: &Grid) -> Option<Endurance> {
    let pattern = cells();
    let follow = async |board| at_depth_one(lane, board).await;
    let mut board = Candidates::of(clues);
    pattern.into_iter().for_each(|cell| board.set(cell, board.get(cell) & TRIO));
    board = follow(board).await?;
    let mut endurance = Endurance { standing: 0, candidates_gone: 729 - board.total() as u32 };
    loop {
        let mut outside = board;
        pattern.into_iter().for_each(|cell| outside.set(cell, DigitSet::EMPTY));
        let inside = board - outside;
        let standing = (inside - failures(&board, outside, follow).await).total();
        endurance.standing += standing as u32;
        if standing < 3 * pattern.len() {
            return Some(endurance);
        }
        let failed = failures(&board, inside | board.singles(), follow).await;
        if failed.is_empty() {
            return Some(Endurance::UNBROKEN);
        }
        let Some(left) = follow(board - failed).await else { return Some(endurance) };
        board = left;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::classic::solve::LaneEngine;
    use crate::runtime::Stop;

    #[test]
    fn a_planted_solution_has_one_guardian() {
        let task = async |lane, seed| planted(lane, &mut Stream::new(&[seed])).await;
        let puzzles = LaneEngine::new().map(&Stop::new(), 0..200, task).unwrap();
        assert!(puzzles.iter().flatten().count() > 20);
        for puzzle in puzzles.iter().flatten() {
            let digits = cells().into_iter().filter_map(|cell| puzzle.solution().get(cell));
            assert_eq!(digits.filter(|&digit| !TRIO.contains(digit)).count(), 1);
        }
    }

    #[test]
    fn it_endures_in_the_hardest_puzzles_only() {
        let by_rating = [
            "1........56.8..9...743..6...........9..54.1.....6.14.7..8.3.7.2...7......3...5..9",
            ".56.4....1.35.6...42.13.......26....2..3.1.6..3..541........7.8...42....5......4.",
            ".43.62..1..5..1..3....5.....2154....4.61.35......26....62...4..........7....3.6.9",
        ];
        let task = async |lane, clues: &str| endurance(lane, &clues.parse().unwrap()).await;
        let found = LaneEngine::new().map(&Stop::new(), by_rating, task).unwrap();
        assert_eq!((found[0], found[2]), (None, Some(Endurance::UNBROKEN)));
        assert!(found[1].is_some_and(|it| it.standing < 36), "{found:?}");
    }
}
