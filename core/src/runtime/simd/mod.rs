//! Which vector instructions the kernels use.
//!
//! [`Simd::current`] is the only choice that is made at run time, and only the lane engines and
//! `tuned!` read it. New code uses `tuned!`. Each of the other two ways does what that cannot:
//!
//! | Way | Is for | Why `tuned!` will not do |
//! |---|---|---|
//! | `tuned!` | Plain Rust, compiled once for any CPU and once for AVX2 and the bit instructions | |
//! | A [`Kernel`] | One search in each lane of the widest vector | The path sets the number of lanes, and so the layout of the data; and transposing takes each path's own shuffles |
//! | The rater's `SetVector` | 32 small sets, in the 128-bit registers that every x86-64 CPU has | The compiler splits long expressions over arrays into single lanes. It chooses no path: inside `tuned!` the same code is compiled for AVX2 |

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
mod lane_set;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod tuned;
mod vector;

use std::sync::OnceLock;

pub use kernel::{Kernel, Vectors};
pub use lane_set::LaneSet;
pub use tuned::{has_avx2, once};
pub use vector::{Block, MAX_BLOCKS, Vector, transposed};

use crate::runtime::named_enum;

named_enum! {
    /// A vector path; they are listed fastest first. Every path gives the same results; only the speed differs.
    #[non_exhaustive]
    pub enum Simd {
        /// x86-64 with AVX-512 F, BW, DQ and VL, and all that `Avx2` needs: 32 lanes.
        Avx512 = "avx512",
        /// x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT: 16 lanes.
        Avx2 = "avx2",
        /// 64-bit Arm: 8 lanes.
        Neon = "neon",
        /// Plain Rust, for any CPU.
        Portable = "portable",
    }
}

/// Why a vector path cannot be forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimdError {
    /// The CPU lacks it.
    #[error("this CPU lacks {0}; the best path that it has is {best}", best = Simd::best())]
    Unsupported(Simd),
    /// Work has already started on this other path.
    #[error("the {0} path is already in use")]
    TooLate(Simd),
}

static CURRENT: OnceLock<Simd> = OnceLock::new();

impl Simd {
    /// The path in use: the forced one, or else the best that the CPU has. It is always supported.
    #[inline]
    pub fn current() -> Self {
        *CURRENT.get_or_init(Self::best)
    }

    /// Makes the whole process use this path. Call it before any work.
    pub fn force(self) -> Result<(), SimdError> {
        if !self.is_supported() {
            return Err(SimdError::Unsupported(self));
        }
        match *CURRENT.get_or_init(|| self) {
            current if current == self => Ok(()),
            current => Err(SimdError::TooLate(current)),
        }
    }

    /// The paths that this CPU has, fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|path| path.is_supported())
    }

    fn best() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    /// Whether this CPU has every instruction that the path uses.
    pub fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported()
                    && has!("avx512f")
                    && has!("avx512bw")
                    && has!("avx512dq")
                    && has!("avx512vl")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
            }
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            other => other == Self::Portable,
        }
    }
}
