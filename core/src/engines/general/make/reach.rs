//! What can be made of a kind. There are hundreds of kinds, so it is found by a few trials with a fixed
//! seed, which come out the same everywhere.

use super::by_singles::by_singles;
use super::singles_solver::Singles;
use super::{Draft, Workshop, orbits};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Audience, Kind, Setting, Symmetry};

const TRIALS: usize = 12;
/// Dots, lines and outside clues readily do with a clue in one of so many cells.
const CELLS_A_CLUE_BESIDE_BONDS: usize = 6;
/// The searches for a first grid, times the cells of a grid: a second or two.
const BUDGET: usize = 8_000_000;
/// How many searches come before the one that may show that there is no grid, and its dead ends.
const QUICK_SEARCHES: u64 = 8;
const PATIENCE_FOR_NONE: u64 = 10_000;

/// Why a kind has no puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoGrid {
    /// No grid meets its rules.
    Impossible,
    /// None was found.
    Unknown,
    /// The search for one was stopped.
    Stopped,
}

impl From<Stopped> for NoGrid {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The clue counts that come in good time with one symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub symmetry: Symmetry,
    /// How many are left, on average, when all that singles can put back are erased. A killer needs none.
    pub floor: usize,
}

impl Reach {
    /// One for each of `symmetries`.
    pub fn all(
        kind: Kind,
        symmetries: impl Iterator<Item = Symmetry>,
        stop: &Stop,
    ) -> Result<Vec<Self>, NoGrid> {
        let stream = &mut Stream::new(&[]);
        if kind.needs_no_clues() || kind.has_bonds() {
            grids(kind, 1, stream, stop)?;
            let floor =
                if kind.needs_no_clues() { 0 } else { kind.cells() / CELLS_A_CLUE_BESIDE_BONDS };
            return Ok(symmetries.map(|symmetry| Self { symmetry, floor }).collect());
        }
        let grids = grids(kind, TRIALS, stream, stop)?;
        let reach = |symmetry| {
            let orbits = orbits(kind.sheet(), symmetry);
            let left = |mut draft: Draft| {
                let mut pending = Vec::from_iter(&orbits);
                stream.shuffle(&mut pending);
                by_singles(&mut draft, Singles::All, &mut pending, 0);
                draft.givens.len()
            };
            let sum: usize = grids.iter().cloned().map(left).sum();
            Self { symmetry, floor: (sum + grids.len() / 2) / grids.len() }
        };
        Ok(symmetries.map(reach).collect())
    }

    /// So many are within reach of any kind that is larger than 6x6. Fewer may be.
    pub fn surely_reached(self) -> usize {
        self.floor - self.floor.isqrt()
    }
}

/// Up to `count` solved grids, and at least one.
fn grids(kind: Kind, count: usize, stream: &mut Stream, stop: &Stop) -> Result<Vec<Draft>, NoGrid> {
    let searches = (BUDGET / kind.cells().max(81) / if kind.has_boxes() { 1 } else { 32 }) as u64;
    let setting = Setting { kind, symmetry: Symmetry::None, audience: Audience::Anyone, tries: 0 };
    let wanted = Vec::from_iter((0..count).map(|_| (setting, stream.word())));
    let mut workshop = Workshop::new(kind, stop);
    let mut first = workshop.fill(&wanted[..1], QUICK_SEARCHES)?.remove(0);
    if first.is_none() {
        if kind.has_boxes() && workshop.has_no_grid(PATIENCE_FOR_NONE)? {
            return Err(NoGrid::Impossible);
        }
        first = workshop.fill(&wanted[..1], searches)?.remove(0);
    }
    let first = first.ok_or(NoGrid::Unknown)?;
    let others = workshop.fill(&wanted[1..], searches / 128)?;
    Ok([first].into_iter().chain(others.into_iter().flatten()).collect())
}
