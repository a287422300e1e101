//! What a kernel needs from an instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// Eight lanes: the 128 bits inside which every instruction set shuffles cheaply.
pub type Block = [u16; 8];

/// The most blocks that any vector has.
pub const MAX_BLOCKS: usize = 4;

/// A vector of 16-bit lanes. Sums and differences wrap.
///
/// Each implementation is private to its file, and used only under that file's entry point, which
/// runs only on a CPU that has the instructions. That is what makes these methods safe.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const LANES: usize;
    const BLOCKS: usize = Self::LANES / 8;

    fn splat(value: u16) -> Self;
    /// The first `LANES` of `slots`.
    fn load(slots: &[u16]) -> Self;
    fn store(self, slots: &mut [u16]);
    /// The vector made of the first `BLOCKS` of `blocks`.
    fn from_blocks(blocks: [&Block; MAX_BLOCKS]) -> Self;
    /// Its lanes, where they lie in memory.
    fn blocks(&self) -> &[Block];

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// `self` in the lanes where `condition`, which is below 2^15, is not zero; zero elsewhere.
    fn where_any(self, condition: Self) -> Self;
    /// `self` in the lanes where `condition` is zero; zero elsewhere.
    fn where_none(self, condition: Self) -> Self;
    /// Each lane shifted down by one bit.
    fn halved(self) -> Self;
    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u32;

    /// Inside each block, interleaves the low halves of the two vectors, and the high halves, one
    /// lane at a time.
    fn zip1(self, other: Self) -> [Self; 2];
    /// The same, two lanes at a time.
    fn zip2(self, other: Self) -> [Self; 2];
    /// The same, four lanes at a time.
    fn zip4(self, other: Self) -> [Self; 2];

    /// Each lane without its lowest bit: zero where it had at most one.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// `self` in the lanes that have one bit; zero elsewhere.
    #[inline(always)]
    fn where_single(self) -> Self {
        self ^ self.where_any(self.without_lowest())
    }

    /// `self & !other` in the lanes where that leaves anything; `self` elsewhere.
    #[inline(always)]
    fn without_unless_all(self, other: Self) -> Self {
        self.without(other.where_any(self.without(other)))
    }

    /// The bits that are in at least two of three.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        a & b | c & (a | b)
    }
}

/// Transposes the 8x8 matrix that eight vectors form in each of their blocks.
#[inline(always)]
pub fn transposed<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let ([ab0, ab4], [cd0, cd4], [ef0, ef4], [gh0, gh4]) =
        (a.zip1(b), c.zip1(d), e.zip1(f), g.zip1(h));
    let ([ad0, ad2], [ad4, ad6]) = (ab0.zip2(cd0), ab4.zip2(cd4));
    let ([eh0, eh2], [eh4, eh6]) = (ef0.zip2(gh0), ef4.zip2(gh4));
    let ([t0, t1], [t2, t3], [t4, t5], [t6, t7]) =
        (ad0.zip4(eh0), ad2.zip4(eh2), ad4.zip4(eh4), ad6.zip4(eh6));
    [t0, t1, t2, t3, t4, t5, t6, t7]
}

/// Writes [`Vector::blocks`] for a one-field wrapper of a register.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! blocks_of_register {
    () => {
        #[inline(always)]
        fn blocks(&self) -> &[Block] {
            // SAFETY: a register is `BLOCKS` blocks of plain integers, and is aligned more strictly.
            unsafe { std::slice::from_raw_parts((&raw const self.0).cast(), Self::BLOCKS) }
        }
    };
}

/// Gives a one-field wrapper the five operators of [`Vector`], from these intrinsics.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident, $add:ident, $sub:ident) => {
        operators!($vector, BitAnd, bitand, $and);
        operators!($vector, BitOr, bitor, $or);
        operators!($vector, BitXor, bitxor, $xor);
        operators!($vector, Add, add, $add);
        operators!($vector, Sub, sub, $sub);
    };
    ($vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the vector is used only on a CPU that has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
pub(super) use {blocks_of_register, operators};
