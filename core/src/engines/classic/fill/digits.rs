//! One digit at a time: all the 1s, box by box, then all the 2s. At a dead end the latest digits
//! are lifted and placed another way. That is an exhaustive search, so it always finishes.

use crate::runtime::Stream;
use crate::vocabulary::{CellSet, Digit, Grid, House};

pub fn fill(stream: &mut Stream) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    place(&mut grid, 0, CellSet::ALL, CellSet::ALL, stream).then_some(grid)
}

/// Makes placement number `step`, and all after it. `unseen` is the `empty` cells that the digit's
/// earlier placements do not see.
fn place(
    grid: &mut Grid,
    step: usize,
    empty: CellSet,
    unseen: CellSet,
    stream: &mut Stream,
) -> bool {
    if step == 81 {
        return true;
    }
    let (digit, house) = (Digit::from_index(step / 9), House::of_box(step % 9));
    let unseen = if house.number() == 0 { empty } else { unseen };
    let mut spots = unseen & house.cells();
    while let Some(cell) = spots.random(stream) {
        spots.remove(cell);
        grid.set(cell, Some(digit));
        if place(grid, step + 1, empty - CellSet::of(cell), unseen - cell.peers(), stream) {
            return true;
        }
    }
    false
}
