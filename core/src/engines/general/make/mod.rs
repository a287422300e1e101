//! Making a puzzle of any kind.
//!
//! ```text
//!  setter ──────────────► erase ───────────────────────────────────► grade
//!  pieces, a solved       by singles in 64 lanes, by the ladder,       │ too easy, or clues left over
//!  grid, a fault, cages   by search: as far as the goal allows         ▼
//!          └────────────────── a killer, or a pattern ──────────────► walk
//! ```
//!
//! A clue goes only if logic that does not assume it, or a whole search, shows that the solution is still
//! the only one.

mod caging;
mod draft;
mod erase;
mod fault;
mod jigsaw;
mod lanes;
mod maker;
mod population;
mod reach;
mod setter;
mod spec;
mod walk;

use draft::Draft;
pub use erase::can_make;
pub use maker::{NewSudoku, VariantMaker};
pub use population::population_bits;
pub use reach::{NoGrid, Reach};
pub use spec::{ClueTarget, VariantSpec};
