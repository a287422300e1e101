//! With no solved grid to start from: drop digits that do not clash, and see what they allow.

use super::{Carver, DraftPuzzle, reveal};
use crate::engines::classic::solve::{Candidates, DigitOrder};
use crate::vocabulary::{CellSet, DigitSet, Grid, House, Transform};

const SCATTERED: usize = 25;

/// `None` if the scattered digits have no solution.
pub async fn scatter(carver: &mut Carver<'_>) -> Option<DraftPuzzle> {
    let mut tour = carver.spec.orbits.tour(CellSet::ALL, carver.stream);
    let (mut grid, mut in_house) = (Grid::EMPTY, [DigitSet::EMPTY; 27]);
    while grid.clue_count() < SCATTERED {
        for cell in tour.next(None)? {
            let houses = cell.houses().map(House::index);
            let seen = houses.iter().fold(DigitSet::EMPTY, |seen, &house| seen | in_house[house]);
            let digit = (!seen).random(carver.stream)?;
            grid.set(cell, Some(digit));
            houses.iter().for_each(|&house| in_house[house].insert(digit));
        }
    }
    // In disguise, so that no corner is always filled first.
    let (disguise, order) = (Transform::random(carver.stream), DigitOrder::random(carver.stream));
    let solution = carver.lane.first(&Candidates::of(&disguise.apply(&grid)), order).await?;
    let mut draft = DraftPuzzle::new(disguise.inverse().apply(&solution), grid.filled());
    reveal::until_unique(carver, &mut draft).await;
    Some(draft)
}
