//! One step of every lane: deduce on vectors, and then guess.

#![allow(unsafe_code)]

mod bonds;
mod choice;
mod patterns;
mod singles;
mod sliced;
mod sums;

use self::bonds::Outcome;
pub use self::sliced::Room;
use self::sliced::Sliced;
use super::search::{Lane, Turn};
use super::{Logic, SumTable, Tables};
use crate::engines::general::model::Bonds;
use crate::runtime::simd::{Kernel, LaneSet, Vector};

/// Sweeping goes on until this many sixteenths of the busy lanes wait for attention. Transposing costs
/// nearly as much as a sweep, so it pays to let some lanes idle.
const QUORUM: u32 = 9;
/// After so many sweeps the lanes are looked at anyway, since some may have filled what they want.
const MOST_SWEEPS: usize = 3;

pub struct Step<'a> {
    pub lanes: &'a mut [Lane],
    pub busy: LaneSet,
    /// Those of them that guess once they are stuck.
    pub searching: LaneSet,
    pub tables: &'a Tables,
    pub sums: &'a [SumTable],
    pub bonds: &'a Bonds<'a>,
    pub logic: Logic,
    pub room: &'a mut Room,
}

impl Kernel for Step<'_> {
    /// The lanes that want attention.
    type Output = LaneSet;

    #[inline(always)]
    fn run<V: Vector>(self) -> LaneSet {
        let Self { lanes, busy, searching, tables, sums, bonds, logic, room } = self;
        let mut sliced = Sliced::<V>::load(lanes, tables, room);
        let mut stuck = LaneSet::default();
        for _ in 0..MOST_SWEEPS {
            sliced.singles(logic, bonds);
            stuck = sliced.take_unchanged() - sliced.dead();
            if 16 * (busy & (stuck | sliced.dead())).len() >= QUORUM * busy.len() {
                break;
            }
        }
        // The costly deductions wait until singles are stuck.
        if logic > Logic::Singles && !((stuck & busy) - sliced.solved()).is_empty() {
            sliced.patterns(logic);
            for sum in sums {
                sliced.sum(sum);
            }
            stuck &= sliced.take_unchanged();
        }
        // A full board has met no sum yet, if it was filled by singles.
        if !sums.is_empty() && !(stuck & busy & sliced.solved()).is_empty() {
            for sum in sums {
                sliced.check_sum(sum);
            }
        }
        let mut dead = sliced.dead();
        let solved = sliced.solved();
        let mut choices = [0; LaneSet::MOST];
        let guessing = (stuck & searching & busy) - dead - solved;
        if !guessing.is_empty() {
            sliced.choose(&bonds.handicaps).store(&mut choices);
        }
        sliced.store(lanes);
        if !bonds.all.is_empty() {
            for lane in (stuck & busy) - dead {
                let outcome = bonds::narrow(bonds, lanes[lane].padded_top());
                dead.insert_if(lane, outcome == Outcome::Broken);
                if outcome != Outcome::Unchanged {
                    stuck.remove(lane);
                }
            }
        }
        for lane in guessing & stuck {
            lanes[lane].guess(choices[lane].into());
        }
        let mut wanting = LaneSet::default();
        for lane in searching & busy & (dead | (stuck & solved)) {
            lanes[lane].turn = if dead.contains(lane) { Turn::DeadEnd } else { Turn::Solution };
            wanting.insert_if(lane, true);
        }
        for lane in busy - searching {
            let is_filled = lanes[lane].has_filled() && !dead.contains(lane);
            lanes[lane].turn = Turn::Filled(is_filled);
            wanting.insert_if(lane, is_filled || (stuck | dead).contains(lane));
        }
        wanting
    }
}
