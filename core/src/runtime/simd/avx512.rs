//! AVX-512: 32 lanes.

use std::arch::x86_64::*;

use super::Kernel;
use super::vector::{Block, MAX_BLOCKS, Vector, blocks_of_register, operators};

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

/// Used only under `run`, so only on a CPU that has AVX-512.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_add_epi16, _mm512_sub_epi16);

impl Vector for Avx512 {
    const LANES: usize = 32;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_set1_epi16(value as i16)) }
    }

    #[inline(always)]
    fn load(slots: &[u16]) -> Self {
        // SAFETY: the CPU has AVX-512, and the slice is cut to the length that is read.
        unsafe { Self(_mm512_loadu_si512(slots[..Self::LANES].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, slots: &mut [u16]) {
        // SAFETY: the CPU has AVX-512, and the slice is cut to the length that is written.
        unsafe { _mm512_storeu_si512(slots[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn from_blocks([a, b, c, d]: [&Block; MAX_BLOCKS]) -> Self {
        // SAFETY: the CPU has AVX-512, and each block is the 16 bytes that are read.
        unsafe {
            let all = _mm512_castsi128_si512(_mm_loadu_si128(a.as_ptr().cast()));
            let all = _mm512_inserti32x4::<1>(all, _mm_loadu_si128(b.as_ptr().cast()));
            let all = _mm512_inserti32x4::<2>(all, _mm_loadu_si128(c.as_ptr().cast()));
            Self(_mm512_inserti32x4::<3>(all, _mm_loadu_si128(d.as_ptr().cast())))
        }
    }

    blocks_of_register!();

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_andnot_si512(other.0, self.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_min_epu16(self.0, other.0)) }
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            Self(_mm512_maskz_mov_epi16(_mm512_test_epi16_mask(condition.0, condition.0), self.0))
        }
    }

    #[inline(always)]
    fn where_single(self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_maskz_mov_epi16(self.without_lowest().zero_lanes(), self.0)) }
    }

    #[inline(always)]
    fn without_unless_all(self, other: Self) -> Self {
        let rest = self.without(other);
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_mask_mov_epi16(rest.0, rest.zero_lanes(), self.0)) }
    }

    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_ternarylogic_epi32::<0b1110_1000>(a.0, b.0, c.0)) }
    }

    #[inline(always)]
    fn where_none(self, condition: Self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_maskz_mov_epi16(condition.zero_lanes(), self.0)) }
    }

    #[inline(always)]
    fn halved(self) -> Self {
        // SAFETY: the CPU has AVX-512.
        unsafe { Self(_mm512_srli_epi16::<1>(self.0)) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: the CPU has AVX-512.
        unsafe { _mm512_testn_epi16_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn zip1(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            [
                Self(_mm512_unpacklo_epi16(self.0, other.0)),
                Self(_mm512_unpackhi_epi16(self.0, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip2(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            [
                Self(_mm512_unpacklo_epi32(self.0, other.0)),
                Self(_mm512_unpackhi_epi32(self.0, other.0)),
            ]
        }
    }

    #[inline(always)]
    fn zip4(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has AVX-512.
        unsafe {
            [
                Self(_mm512_unpacklo_epi64(self.0, other.0)),
                Self(_mm512_unpackhi_epi64(self.0, other.0)),
            ]
        }
    }
}
