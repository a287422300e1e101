//! Making a puzzle of any kind.
//!
//! ```text
//!  setter ──────────────► erase ───────────────────────────────────► grade
//!  a solved grid,         by singles in 64 lanes, by the ladder,       │ too easy, or clues left over
//!  and its items          by search: as far as the goal allows         ▼
//!          └────────────────── a killer, or a pattern ──────────────► walk
//! ```
//!
//! A clue goes only if logic that does not assume it, or a whole search, shows that the solution is still
//! the only one.

mod draft;
mod erase;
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
