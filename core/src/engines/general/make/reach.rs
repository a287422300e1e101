//! What can be made of a kind. There are hundreds of kinds, so it is found by a few trials with a fixed
//! seed, which come out the same everywhere.

use super::Draft;
use super::erase::{self, orbits};
use super::lanes::Singles;
use super::setter::{Filled, Setter};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Kind, Setting, Symmetry};

const TRIALS: usize = 12;
/// The dead ends that the search for a first grid may meet, times the cells of a grid: a second or two.
const BUDGET: usize = 20_000_000;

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
        if kind.needs_no_clues() {
            grids(kind, 1, stream, stop)?;
            return Ok(symmetries.map(|symmetry| Self { symmetry, floor: 0 }).collect());
        }
        let grids = grids(kind, TRIALS, stream, stop)?;
        let reach = |symmetry| {
            let orbits = orbits(kind.sheet(), symmetry);
            let left = |mut draft: Draft| {
                let mut pending = Vec::from_iter(&orbits);
                stream.shuffle(&mut pending);
                erase::by_singles(&mut draft, Singles::All, &mut pending, 0);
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
    let whole = (BUDGET / kind.cells().max(81)) as u64;
    let (setter, mut budget, mut grids) = (Setter::new(kind), whole, Vec::new());
    let setting = Setting { kind, symmetry: Symmetry::None, is_easy: false, tries: 0 };
    while grids.is_empty() || (grids.len() < count && budget > whole / 8 * 7) {
        match setter.fill(setting, &mut budget, stream, stop) {
            Ok(Filled::Grid(draft)) => grids.push(draft),
            Ok(Filled::Impossible) => return Err(NoGrid::Impossible),
            Ok(Filled::GaveUp) if grids.is_empty() => return Err(NoGrid::Unknown),
            Ok(Filled::GaveUp) => break,
            Err(Stopped) => return Err(NoGrid::Stopped),
        }
    }
    Ok(grids)
}
