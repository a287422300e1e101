//! What the rater asks of the CPU: its best instructions, and one that no loop compiles to.
//!
//! The searches are plain Rust, shaped so that the compiler vectorises them. [`tuned!`] compiles
//! an expression twice, once with AVX2 and the bit instructions, and picks at run time. Whatever
//! the expression calls must be `#[inline(always)]`, or it stays correct and turns slow.
#![allow(unsafe_code)]

/// Evaluates an expression with the instructions of the vector path in use.
macro_rules! tuned {
    ($work:expr) => {
        $crate::grade::cpu::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use tuned;

#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use crate::simd::Simd;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        if matches!(Simd::current(), Simd::Avx2 | Simd::Avx512) {
            // SAFETY: the current path is always supported, and both imply these five features.
            return unsafe { with_avx2(work) };
        }
    }
    plainly(work)
}

#[inline(never)]
fn plainly<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Bit `i` tells whether `lanes[i]` is zero.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn zero_lanes(lanes: &[u16; 32]) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 CPU has SSE2, and any 64 bytes are four valid vectors.
    unsafe {
        let [a, b, c, d] = std::mem::transmute::<[u16; 32], [__m128i; 4]>(*lanes);
        let zero = _mm_setzero_si128();
        let low = _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_packs_epi16(a, b), zero));
        let high = _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_packs_epi16(c, d), zero));
        low as u32 | (high as u32) << 16
    }
}

/// Bit `i` tells whether `lanes[i]` is zero.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn zero_lanes(lanes: &[u16; 32]) -> u32 {
    (0..32).fold(0, |bits, lane| bits | u32::from(lanes[lane] == 0) << lane)
}
