//! The vocabulary: cells, digits, houses, sets of them, grids, symmetries and transforms.

mod cell;
mod digit;
mod grid;
mod house;
mod puzzle;
mod symmetry;
mod transform;

pub use cell::{Cell, CellSet};
pub use digit::{Digit, DigitSet};
pub use grid::{Blank, Clash, Grid, ParseGridError};
pub use house::{House, HouseKind};
pub use puzzle::{Flaw, Puzzle};
pub use symmetry::Symmetry;
pub use transform::Transform;

/// Gives a bit-set newtype its operators: `&`, `|`, `^` and `-` (difference).
macro_rules! set_operators {
    ($set:ident) => {
        $crate::board::set_operators!($set, BitAnd, bitand, BitAndAssign, bitand_assign, |a, b| a
            & b);
        $crate::board::set_operators!($set, BitOr, bitor, BitOrAssign, bitor_assign, |a, b| a | b);
        $crate::board::set_operators!($set, BitXor, bitxor, BitXorAssign, bitxor_assign, |a, b| a
            ^ b);
        $crate::board::set_operators!($set, Sub, sub, SubAssign, sub_assign, |a, b| a & !b);
    };
    ($set:ident, $op:ident, $method:ident, $assign:ident, $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(crate) use set_operators;
