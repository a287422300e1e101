//! One digit at a time: all the 1s, box by box, then all the 2s. At a dead end the latest digits
//! are lifted and placed another way. That is an exhaustive search, so it always finishes.

use crate::runtime::Stream;
use crate::vocabulary::{CellSet, Digit, Grid, House};

/// How many placements [`first_digits`] tries. Where room is short, a fresh start is quicker than more of them.
const TRIES_IN_LITTLE_ROOM: u64 = 1000;

struct Placer<'a> {
    grid: Grid,
    /// How many placements there are to make.
    steps: usize,
    tries_left: u64,
    stream: &'a mut Stream,
}

pub fn fill(stream: &mut Stream) -> Option<Grid> {
    Placer { grid: Grid::EMPTY, steps: 81, tries_left: u64::MAX, stream }.run(CellSet::ALL)
}

/// A grid that has each of the first `count` digits nine times, all within `room`, if one is soon found.
pub fn first_digits(count: usize, room: CellSet, stream: &mut Stream) -> Option<Grid> {
    Placer { grid: Grid::EMPTY, steps: 9 * count, tries_left: TRIES_IN_LITTLE_ROOM, stream }
        .run(room)
}

impl Placer<'_> {
    fn run(mut self, room: CellSet) -> Option<Grid> {
        self.place(0, room, room).then_some(self.grid)
    }

    /// Makes placement number `step`, and all after it. `unseen` is the `empty` cells that the digit's
    /// earlier placements do not see.
    fn place(&mut self, step: usize, empty: CellSet, unseen: CellSet) -> bool {
        if step == self.steps {
            return true;
        }
        let (digit, house) = (Digit::from_index(step / 9), House::of_box(step % 9));
        let unseen = if house.number() == 0 { empty } else { unseen };
        let mut spots = unseen & house.cells();
        while self.tries_left > 0
            && let Some(cell) = spots.random(self.stream)
        {
            self.tries_left -= 1;
            spots.remove(cell);
            if self.place(step + 1, empty - CellSet::of(cell), unseen - cell.peers()) {
                self.grid.set(cell, Some(digit));
                return true;
            }
        }
        false
    }
}
