//! AVX2: 16 lanes.

use std::arch::x86_64::*;

use super::Kernel;
use super::vector::{Block, MAX_BLOCKS, Vector, blocks_of_register, operators};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// Used only under `run`, so only on a CPU that has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi16, _mm256_sub_epi16);

impl Vector for Avx2 {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_set1_epi16(value as i16)) }
    }

    #[inline(always)]
    fn load(slots: &[u16]) -> Self {
        // SAFETY: the CPU has AVX2, and the slice is cut to the length that is read.
        unsafe { Self(_mm256_loadu_si256(slots[..Self::LANES].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, slots: &mut [u16]) {
        // SAFETY: the CPU has AVX2, and the slice is cut to the length that is written.
        unsafe { _mm256_storeu_si256(slots[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn from_blocks([low, high, ..]: [&Block; MAX_BLOCKS]) -> Self {
        // SAFETY: the CPU has AVX2, and each block is the 16 bytes that are read.
        unsafe { Self(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast())) }
    }

    blocks_of_register!();

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_andnot_si256(other.0, self.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_min_epu16(self.0, other.0)) }
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_sign_epi16(self.0, condition.0)) }
    }

    #[inline(always)]
    fn where_none(self, condition: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe {
            Self(_mm256_and_si256(self.0, _mm256_cmpeq_epi16(condition.0, _mm256_setzero_si256())))
        }
    }

    #[inline(always)]
    fn halved(self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_srli_epi16::<1>(self.0)) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: the CPU has AVX2.
        unsafe {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let (low, high) = (_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }
    }

    #[inline(always)]
    fn zip1(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX2.
        unsafe {
            [
                Self(_mm256_unpacklo_epi16(self.0, other.0)),
                Self(_mm256_unpackhi_epi16(self.0, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip2(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX2.
        unsafe {
            [
                Self(_mm256_unpacklo_epi32(self.0, other.0)),
                Self(_mm256_unpackhi_epi32(self.0, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip4(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX2.
        unsafe {
            [
                Self(_mm256_unpacklo_epi64(self.0, other.0)),
                Self(_mm256_unpackhi_epi64(self.0, other.0)),
            ]
        }
    }
}
