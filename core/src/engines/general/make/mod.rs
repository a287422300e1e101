//! Making a puzzle of any kind.
//!
//! ```text
//!  setter ──────────► carve ─────────────────────────────────► its rules are needed?
//!  a solved grid,     erase by logic in the lanes; grade;        ▲
//!  and its items      if too easy, erase by search               │
//!        └─────────── a killer, a pattern, clues left over ──► walk
//!        └─────────── dots, lines and outside clues ────────► grow
//! ```
//!
//! A clue goes only if logic that does not assume it, or a whole search, shows that the solution is still
//! the only one.

mod attempt;
mod by_singles;
mod carve;
mod draft;
mod erase;
mod grids;
mod grow;
mod maker;
mod orbits;
mod population;
mod race;
mod reach;
mod setter;
mod singles_solver;
mod spec;
mod walk;
mod workshop;

use attempt::Attempt;
use draft::Draft;
pub use maker::{NewSudoku, VariantMaker};
pub use orbits::can_make;
use orbits::{Orbit, orbits};
pub use population::population_bits;
pub use reach::{NoGrid, Reach};
pub use spec::{ClueAim, ClueTarget, VariantSpec};
use workshop::Workshop;
