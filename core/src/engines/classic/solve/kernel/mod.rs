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
//! All of it is written once, over [`Vector`](vector::Vector); the files named after instruction
//! sets hold no Sudoku logic. Everything is force-inlined into one entry point for each set, so
//! avoid closures here: one that is not inlined stays correct, and runs many times slower.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod band_guess;
mod guess;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod step;
mod sweep;
mod transpose;
mod triples;
mod vector;

use super::search::Search;
use crate::runtime::Simd;

type Step = unsafe fn(&mut [Search], LaneSet) -> LaneSet;

/// The kernel for one vector path. Holding one shows that the CPU has that path.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    lanes: usize,
    quick: Step,
    strict: Step,
}

impl Kernel {
    /// # Panics
    /// If the CPU lacks `path`.
    pub fn of(path: Simd) -> Self {
        assert!(path.is_supported(), "this CPU lacks {path}");
        match path {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::KERNEL,
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::KERNEL,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Simd::Neon => neon::KERNEL,
            _ => portable::kernel::<8>(),
        }
    }

    /// Plain Rust at the width of AVX-512, so that any CPU can test that width.
    #[cfg(test)]
    pub const WIDEST_PORTABLE: Self = portable::kernel::<32>();

    pub fn lanes(self) -> usize {
        self.lanes
    }

    /// Moves every `busy` search on, and returns those that ended.
    #[inline]
    pub fn step(self, searches: &mut [Search], busy: LaneSet) -> LaneSet {
        // SAFETY: a step needs only its path's instructions, which `of` found in this CPU.
        unsafe { (self.quick)(searches, busy) }
    }

    /// The same in the [`Strict`](step::Strict) style.
    #[inline]
    pub fn step_strictly(self, searches: &mut [Search], busy: LaneSet) -> LaneSet {
        // SAFETY: as for `step`.
        unsafe { (self.strict)(searches, busy) }
    }
}

/// A set of lanes, which iterates over their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LaneSet(u32);

crate::vocabulary::set_operators!(LaneSet);

impl LaneSet {
    /// No kernel has more lanes.
    pub const MOST: usize = 32;

    /// The first `count` lanes; at least one.
    pub fn first(count: usize) -> Self {
        Self(u32::MAX >> (Self::MOST - count))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn insert_if(&mut self, lane: usize, condition: bool) {
        self.0 |= u32::from(condition) << lane;
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0 &= !(1 << lane);
    }
}

/// The members of a [`LaneSet`].
pub(super) struct LaneIndices(u32);

impl Iterator for LaneIndices {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = std::num::NonZeroU32::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}

impl IntoIterator for LaneSet {
    type Item = usize;
    type IntoIter = LaneIndices;

    #[inline(always)]
    fn into_iter(self) -> LaneIndices {
        LaneIndices(self.0)
    }
}
