//! NEON: 8 lanes.

use std::arch::aarch64::*;

use super::Kernel;
use super::vector::{Block, MAX_BLOCKS, Vector, blocks_of_register, operators};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

/// Used only under `run`, so only on a CPU that has NEON.
#[derive(Clone, Copy)]
struct Neon(uint16x8_t);

operators!(Neon: vandq_u16, vorrq_u16, veorq_u16, vaddq_u16, vsubq_u16);

impl Vector for Neon {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vdupq_n_u16(value)) }
    }

    #[inline(always)]
    fn load(slots: &[u16]) -> Self {
        // SAFETY: the CPU has NEON, and the slice is cut to the length that is read.
        unsafe { Self(vld1q_u16(slots[..Self::LANES].as_ptr())) }
    }

    #[inline(always)]
    fn store(self, slots: &mut [u16]) {
        // SAFETY: the CPU has NEON, and the slice is cut to the length that is written.
        unsafe { vst1q_u16(slots[..Self::LANES].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn from_blocks([block, ..]: [&Block; MAX_BLOCKS]) -> Self {
        // SAFETY: the CPU has NEON, and each block is the 16 bytes that are read.
        unsafe { Self(vld1q_u16(block.as_ptr())) }
    }

    blocks_of_register!();

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vbicq_u16(self.0, other.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vminq_u16(self.0, other.0)) }
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vandq_u16(self.0, vtstq_u16(condition.0, condition.0))) }
    }

    #[inline(always)]
    fn where_none(self, condition: Self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vandq_u16(self.0, vceqzq_u16(condition.0))) }
    }

    #[inline(always)]
    fn halved(self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe { Self(vshrq_n_u16::<1>(self.0)) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: the CPU has NEON.
        unsafe {
            vaddvq_u16(vandq_u16(vceqzq_u16(self.0), Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]).0))
                .into()
        }
    }

    #[inline(always)]
    fn zip1(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has NEON.
        unsafe { [Self(vzip1q_u16(self.0, other.0)), Self(vzip2q_u16(self.0, other.0))] }
    }

    #[inline(always)]
    fn zip2(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has NEON.
        unsafe {
            let (a, b) = (vreinterpretq_u32_u16(self.0), vreinterpretq_u32_u16(other.0));
            [
                Self(vreinterpretq_u16_u32(vzip1q_u32(a, b))),
                Self(vreinterpretq_u16_u32(vzip2q_u32(a, b))),
            ]
        }
    }

    #[inline(always)]
    fn zip4(self, other: Self) -> [Self; 2] {
        // SAFETY: the CPU has NEON.
        unsafe {
            let (a, b) = (vreinterpretq_u64_u16(self.0), vreinterpretq_u64_u16(other.0));
            [
                Self(vreinterpretq_u16_u64(vzip1q_u64(a, b))),
                Self(vreinterpretq_u16_u64(vzip2q_u64(a, b))),
            ]
        }
    }
}
