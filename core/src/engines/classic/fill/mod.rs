//! Solved grids, one file for each way to make them.

mod backtrack;
mod bands;
mod digits;
mod uniform;

pub(crate) use digits::first_digits;

use crate::engines::classic::solve::Lane;
use crate::runtime::{Stream, named_enum};
use crate::vocabulary::{Digit, Grid, Transform};

named_enum! {
    /// A way to make a solved grid.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Fill {
        /// Three random diagonal boxes, completed by a search.
        #[default]
        Backtrack = "backtrack",
        /// All the 1s, box by box, then all the 2s, and so on.
        Digits = "digits",
        /// The top band and the left stack from triples, completed by a search.
        Bands = "bands",
        /// Every solved grid is equally likely. The others favour grids with few unavoidable rectangles.
        Uniform = "uniform",
    }
}

impl Fill {
    /// A solved grid. Each way favours some cells and digits, which a last transform evens out.
    pub(crate) async fn grid(self, lane: Lane<'_>, stream: &mut Stream) -> Grid {
        loop {
            let grid = match self {
                Self::Backtrack => backtrack::fill(lane, stream).await,
                Self::Digits => digits::fill(stream),
                Self::Bands => bands::fill(lane, stream).await,
                Self::Uniform => Some(uniform::fill(stream)),
            };
            if let Some(grid) = grid {
                return Transform::random(stream).apply(&grid);
            }
        }
    }
}

fn shuffled_digits(stream: &mut Stream) -> [Digit; 9] {
    let mut digits = std::array::from_fn(Digit::from_index);
    stream.shuffle(&mut digits);
    digits
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engines::classic::solve::LaneEngine;
    use crate::runtime::Stop;

    #[test]
    fn every_fill_gives_solved_grids_that_differ() {
        let engine = LaneEngine::new();
        for &fill in Fill::ALL {
            let task = async |lane, seed| fill.grid(lane, &mut Stream::new(&[seed])).await;
            let grids = engine.map(&Stop::new(), 0..500, task).unwrap();
            assert!(grids.iter().all(|grid| grid.clue_count() == 81 && grid.clash().is_none()));
            assert_eq!(HashSet::<Grid>::from_iter(grids).len(), 500);
        }
    }
}
