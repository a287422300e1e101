//! Plain Rust, which the compiler vectorises as far as the baseline CPU allows.

use std::array::from_fn;

use super::Kernel;
use super::vector::{Block, MAX_BLOCKS, Vector};

#[inline(never)]
pub fn run<const N: usize, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable<N>>()
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable<const N: usize>([u16; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn each(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn zip<const RUN: usize>(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        for (half, zipped) in halves.iter_mut().enumerate() {
            for lane in 0..N {
                let (block, run) = (lane / 8 * 8, lane % 8 / RUN);
                let source = if run % 2 == 0 { &self } else { &other };
                zipped.0[lane] = source.0[block + 4 * half + run / 2 * RUN + lane % RUN];
            }
        }
        halves
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $operation:expr) => {
        impl<const N: usize> std::ops::$operator for Portable<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.each(other, $operation)
            }
        }
    };
}

operator!(BitAnd, bitand, u16::bitand);
operator!(BitOr, bitor, u16::bitor);
operator!(BitXor, bitxor, u16::bitxor);
operator!(Add, add, u16::wrapping_add);
operator!(Sub, sub, u16::wrapping_sub);

impl<const N: usize> Vector for Portable<N> {
    const LANES: usize = N;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    fn load(slots: &[u16]) -> Self {
        Self(*slots.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, slots: &mut [u16]) {
        slots[..N].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn from_blocks(blocks: [&Block; MAX_BLOCKS]) -> Self {
        Self(from_fn(|lane| blocks[lane / 8][lane % 8]))
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.each(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.each(other, u16::min)
    }

    #[inline(always)]
    fn where_any(self, condition: Self) -> Self {
        self.each(condition, |a, b| if b == 0 { 0 } else { a })
    }

    #[inline(always)]
    fn where_none(self, condition: Self) -> Self {
        self.each(condition, |a, b| if b == 0 { a } else { 0 })
    }

    #[inline(always)]
    fn halved(self) -> Self {
        self.each(self, |a, _| a >> 1)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..N).map(|lane| u32::from(self.0[lane] == 0) << lane).sum()
    }

    #[inline(always)]
    fn zip1(self, other: Self) -> [Self; 2] {
        self.zip::<1>(other)
    }

    #[inline(always)]
    fn zip2(self, other: Self) -> [Self; 2] {
        self.zip::<2>(other)
    }

    #[inline(always)]
    fn zip4(self, other: Self) -> [Self; 2] {
        self.zip::<4>(other)
    }
}
