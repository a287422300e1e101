//! The lane kernel: one backtracking search in each 16-bit lane of a vector.
//!
//! A search keeps its boards in plain cell order, where guessing and backtracking are cheap. For
//! deduction the top boards of all lanes are transposed, so that a vector holds one cell of every
//! board:
//!
//! ```text
//!   boards (`Search`)                       vectors (`Sliced`)
//!   lane 0  [r1c1 r1c2 ... r9c9]            r1c1  [lane 0, lane 1, ... lane N]
//!   lane 1  [r1c1 r1c2 ... r9c9]   ◄────►   r1c2  [lane 0, lane 1, ... lane N]
//!    ...                                     ...
//!   lane N  [r1c1 r1c2 ... r9c9]            r9c9  [lane 0, lane 1, ... lane N]
//!
//!   each entry:  0000000 987654321   one bit for each digit that the cell may hold
//! ```
//!
//! There every rule is a few bitwise operations between vectors, with no shift, table or branch.
//! All of it is written once, as a [`simd::Kernel`].

#![allow(unsafe_code)]

mod band_guess;
mod guess;
mod step;
mod sweep;
mod transpose;
mod triples;

use std::marker::PhantomData;

use self::step::{Quick, Strict, Style};
use super::search::Search;
pub(super) use crate::runtime::simd::LaneSet;
use crate::runtime::simd::{self, Simd, Vector, Vectors};

/// The kernel for one vector path.
#[derive(Clone, Copy)]
pub(super) struct Kernel(Vectors);

impl Kernel {
    /// # Panics
    /// If the CPU lacks `path`.
    pub fn of(path: Simd) -> Self {
        Self(Vectors::of(path))
    }

    #[cfg(test)]
    pub const WIDEST_PORTABLE: Self = Self(Vectors::WIDEST_PORTABLE);

    pub fn lanes(self) -> usize {
        self.0.lanes()
    }

    /// Moves every `busy` search on, and returns those that ended.
    #[inline]
    pub fn step(self, searches: &mut [Search], busy: LaneSet) -> LaneSet {
        self.0.run(Step::<Quick>(searches, busy, PhantomData))
    }

    /// Does that in the [`Strict`] style.
    #[inline]
    pub fn step_strictly(self, searches: &mut [Search], busy: LaneSet) -> LaneSet {
        self.0.run(Step::<Strict>(searches, busy, PhantomData))
    }
}

struct Step<'a, S>(&'a mut [Search], LaneSet, PhantomData<S>);

impl<S: Style> simd::Kernel for Step<'_, S> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<V: Vector>(self) -> LaneSet {
        S::step::<V>(self.0, self.1)
    }
}
