//! One step of every search: deduce, then guess, backtrack or take a solution.

use std::mem::MaybeUninit;

use super::LaneSet;
use super::band_guess::guess_by_band;
use super::guess::{guess, guess_by_cell};
use super::sweep::{Sliced, SweepResult};
use super::transpose::Tops;
use crate::engines::classic::solve::candidates::GUESSES_ABOVE;
use crate::engines::classic::solve::search::{Branching, Guessing, Search};
use crate::runtime::simd::Vector;

/// Sweeping goes on until this many sixteenths of the busy lanes wait for attention. Transposing
/// costs nearly as much as a sweep, so it pays to let some lanes idle.
const QUORUM: u32 = 8;

/// A way to search. Each is compiled on its own, so that neither slows the other.
pub trait Style {
    /// Whether locked triples are among the rules, and a board is stuck only once no rule removes
    /// anything. Otherwise it is stuck as soon as the singles stop coming.
    const IS_THOROUGH: bool;

    /// Moves every `busy` search on, and returns those that ended.
    fn step<V: Vector>(searches: &mut [Search], busy: LaneSet) -> LaneSet;
}

/// As fast as can be. Where a search guesses depends on the vector path and on the other lanes.
pub struct Quick;

/// Through the whole tree, with guesses that depend on the board alone. What such a search counts is
/// not solutions, but its guesses, with those on the way to the solution twice.
pub struct Strict;

impl Style for Quick {
    const IS_THOROUGH: bool = false;

    #[inline(always)]
    fn step<V: Vector>(searches: &mut [Search], busy: LaneSet) -> LaneSet {
        let searches = &mut searches[..V::LANES];
        let result = deduce::<V, Self>(searches, busy);
        let mut dead = result.dead & busy;
        let mut solved = (result.solved & busy) - dead;
        let mut ended = LaneSet::default();
        for lane in (result.stuck & busy) - dead - solved {
            match searches[lane].branching {
                Branching::Never => solved.insert_if(lane, true),
                _ => dead.insert_if(lane, guess::<V>(&mut searches[lane])),
            }
        }
        for lane in solved {
            ended.insert_if(lane, searches[lane].accept());
        }
        for lane in dead {
            ended.insert_if(lane, searches[lane].backtrack());
        }
        ended
    }
}

impl Style for Strict {
    const IS_THOROUGH: bool = true;

    #[inline(always)]
    fn step<V: Vector>(searches: &mut [Search], busy: LaneSet) -> LaneSet {
        let searches = &mut searches[..V::LANES];
        let result = deduce::<V, Self>(searches, busy);
        let dead = result.dead & busy;
        let solved = (result.solved & busy) - dead;
        for lane in (result.stuck & busy) - dead - solved {
            let search = &mut searches[lane];
            search.count += 1;
            search.stack[search.depth].0[GUESSES_ABOVE] += 1;
            match search.branching {
                Branching::Strict(Guessing::ByCell) => guess_by_cell::<V>(search),
                _ => guess_by_band::<V>(search),
            }
        }
        for lane in solved {
            let search = &mut searches[lane];
            search.count += u64::from(search.stack[search.depth].0[GUESSES_ABOVE]);
        }
        let mut ended = LaneSet::default();
        for lane in dead | solved {
            ended.insert_if(lane, searches[lane].backtrack());
        }
        ended
    }
}

/// Sweeps the top boards until enough lanes wait for attention to be worth transposing back.
#[inline(always)]
fn deduce<V: Vector, S: Style>(searches: &mut [Search], busy: LaneSet) -> SweepResult {
    let tops = Tops::of::<V>(searches);
    let mut room = [MaybeUninit::<V>::uninit(); _];
    let slots = tops.load(&mut room);
    let mut triads = [MaybeUninit::uninit(); _];
    let mut sliced = Sliced::new(slots, &mut triads);
    let mut dead = LaneSet::default();
    let result = loop {
        let result = sliced.sweep(S::IS_THOROUGH);
        dead |= result.dead;
        if 16 * (busy & (dead | result.solved | result.stuck)).len() >= QUORUM * busy.len() {
            break SweepResult { dead, ..result };
        }
    };
    tops.store(slots);
    result
}
