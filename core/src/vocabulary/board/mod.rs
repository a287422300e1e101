//! The vocabulary: cells, digits, houses, sets of them, grids, symmetries and transforms.

mod bit_set;
mod cell;
mod digit;
mod grid;
mod house;
mod motion;
mod puzzle;
mod symmetry;
mod transform;

pub use bit_set::ones;
pub use cell::{Cell, CellSet};
pub use digit::{Digit, DigitSet};
pub use grid::{Blank, Grid, ParseGridError};
pub use house::{House, HouseKind};
pub use motion::Motion;
pub use puzzle::{Flaw, Puzzle};
pub use symmetry::Symmetry;
pub use transform::Transform;

pub(crate) use bit_set::{bit_set, set_operators};
