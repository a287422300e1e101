//! Running code that is written once over [`Vector`], on the vectors that the CPU has.

use super::{Simd, Vector};

/// Some work on vectors of any width.
///
/// It is force-inlined into one entry point for each instruction set, so avoid closures in it: one that is
/// not inlined stays correct, and runs many times slower.
pub trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, and so must all that it calls with a vector.
    fn run<V: Vector>(self) -> Self::Output;
}

/// The vectors of one path. Holding this shows that the CPU has that path.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    path: Simd,
    lanes: usize,
}

impl Vectors {
    /// Plain Rust at the width of AVX-512, so that any CPU can test that width.
    #[cfg(test)]
    pub const WIDEST_PORTABLE: Self = Self { path: Simd::Portable, lanes: 32 };

    /// # Panics
    /// If the CPU lacks `path`.
    pub fn of(path: Simd) -> Self {
        assert!(path.is_supported(), "this CPU lacks {path}");
        let lanes = match path {
            Simd::Avx512 => 32,
            Simd::Avx2 => 16,
            Simd::Neon | Simd::Portable => 8,
        };
        Self { path, lanes }
    }

    pub fn lanes(self) -> usize {
        self.lanes
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.path {
            // SAFETY: it needs only the instructions of its path, which `of` found in this CPU.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => unsafe { super::avx512::run(kernel) },
            // SAFETY: it needs only the instructions of its path, which `of` found in this CPU.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => unsafe { super::avx2::run(kernel) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Simd::Neon => super::neon::run(kernel),
            #[cfg(test)]
            _ if self.lanes == 32 => super::portable::run::<32, K>(kernel),
            _ => super::portable::run::<8, K>(kernel),
        }
    }
}
