//! Vectors of 16-bit lanes, built from the 128-bit registers that every CPU has.
//!
//! Plain arrays are not enough on x86-64: the compiler splits long expressions over them into
//! single lanes, and has no loop that it turns into a mask of the zero lanes.

use register::Register;

use crate::vocabulary::set_operators;

#[cfg(target_arch = "x86_64")]
mod register {
    #![allow(unsafe_code)]

    use std::arch::x86_64::*;
    use std::mem::transmute;

    pub type Register = __m128i;

    macro_rules! sse2 {
        ($(fn $name:ident($($argument:ident),*) -> $output:ty = $body:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: Register),*) -> $output {
                // SAFETY: every x86-64 CPU has SSE2.
                unsafe { $body }
            }
        )*};
    }

    sse2! {
        fn and(a, b) -> Register = _mm_and_si128(a, b);
        fn or(a, b) -> Register = _mm_or_si128(a, b);
        fn and_not(a, b) -> Register = _mm_andnot_si128(b, a);
        fn equal(a, b) -> Register = _mm_cmpeq_epi16(a, b);
        fn less_one(a) -> Register = _mm_add_epi16(a, _mm_set1_epi16(-1));
        fn zeros(a, b) -> u32 =
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_packs_epi16(a, b), _mm_setzero_si128())) as u32;
    }

    #[inline(always)]
    pub const fn new(lanes: [u16; 8]) -> Register {
        // SAFETY: both are 16 bytes, and any bytes are valid for both.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    pub fn lanes<const N: usize>(registers: &[Register; N]) -> &[u16] {
        // SAFETY: a register is eight such lanes, and is aligned more strictly than they are.
        unsafe { std::slice::from_raw_parts(registers.as_ptr().cast(), 8 * N) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod register {
    use std::array::from_fn;

    pub type Register = [u16; 8];

    macro_rules! lanewise {
        ($(fn $name:ident($($argument:ident),*) = $body:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: Register),*) -> Register {
                from_fn(|lane| {
                    $(let $argument = $argument[lane];)*
                    $body
                })
            }
        )*};
    }

    lanewise! {
        fn and(a, b) = a & b;
        fn or(a, b) = a | b;
        fn and_not(a, b) = a & !b;
        fn equal(a, b) = if a == b { u16::MAX } else { 0 };
        fn less_one(a) = a.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn zeros(a: Register, b: Register) -> u32 {
        let bit = |lanes: Register, n: usize| if lanes[n] == 0 { 1_u16 << n } else { 0 };
        (0..8).map(|n| bit(a, n) | bit(b, n) << 8).sum::<u16>().into()
    }

    #[inline(always)]
    pub const fn new(lanes: [u16; 8]) -> Register {
        lanes
    }

    #[inline(always)]
    pub fn lanes<const N: usize>(registers: &[Register; N]) -> &[u16] {
        registers.as_flattened()
    }
}

/// 32 lanes, each a small set.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct SetVector([Register; 4]);

impl SetVector {
    pub const EMPTY: Self = Self::new([0; 32]);

    #[inline(always)]
    pub const fn new(lanes: [u16; 32]) -> Self {
        let ([a, b, c, d], _) = lanes.as_chunks::<8>() else { unreachable!() };
        Self([register::new(*a), register::new(*b), register::new(*c), register::new(*d)])
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        register::lanes(&self.0)
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u16; 32] {
        self.as_slice().first_chunk().expect("there are 32")
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(Register, Register) -> Register) -> Self {
        let (a, b) = (self.0, other.0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }

    /// Each lane without its lowest member.
    #[inline(always)]
    pub fn without_lowest(self) -> Self {
        self.zip(self, |lanes, _| register::and(lanes, register::less_one(lanes)))
    }

    /// Only the lanes that equal those of `other`.
    #[inline(always)]
    pub fn where_equal(self, other: Self) -> Self {
        self & self.zip(other, register::equal)
    }

    /// Only the lanes where `test` is empty.
    #[inline(always)]
    pub fn where_empty(self, test: Self) -> Self {
        self & test.zip(Self::EMPTY, register::equal)
    }

    /// Only the lanes where `test` is not empty.
    #[inline(always)]
    pub fn where_occupied(self, test: Self) -> Self {
        self - test.zip(Self::EMPTY, register::equal)
    }

    /// Only the lanes with one member.
    #[inline(always)]
    pub fn only_singles(self) -> Self {
        self.where_empty(self.without_lowest())
    }

    /// Only the lanes with two members.
    #[inline(always)]
    pub fn only_pairs(self) -> Self {
        self.where_occupied(self.without_lowest().only_singles())
    }

    /// Bit `i` tells whether lane `i` has a member.
    #[inline(always)]
    pub fn occupied_bits(self) -> u32 {
        let [a, b, c, d] = self.0;
        !(register::zeros(a, b) | register::zeros(c, d) << 16)
    }
}

set_operators!(SetVector, register::and, register::or, register::and_not);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_are_kept_by_their_count_of_members() {
        for first in (0..512).step_by(32) {
            let values: [u16; 32] = std::array::from_fn(|n| first + n as u16);
            let keep = |count| values.map(|set| if set.count_ones() == count { set } else { 0 });
            assert_eq!(SetVector::new(values).only_singles().as_slice(), keep(1));
            assert_eq!(SetVector::new(values).only_pairs().as_slice(), keep(2));
            assert_eq!(SetVector::new(values).occupied_bits(), u32::MAX - u32::from(first == 0));
        }
    }
}
