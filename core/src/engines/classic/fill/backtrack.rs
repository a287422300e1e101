//! The diagonal boxes share no house, so any three permutations go there. A search does the rest.

use super::shuffled_digits;
use crate::engines::classic::solve::{Candidates, DigitOrder, Lane};
use crate::runtime::Stream;
use crate::vocabulary::{Grid, House};

pub async fn fill(lane: Lane<'_>, stream: &mut Stream) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    for house in [0, 4, 8].map(House::of_box) {
        for (place, digit) in shuffled_digits(stream).into_iter().enumerate() {
            grid.set(house.cell(place), Some(digit));
        }
    }
    lane.first(&Candidates::of(&grid), DigitOrder::random(stream)).await
}
