//! What every set of bits has in common.

/// The positions of the set bits, rising.
#[inline(always)]
pub fn ones(bits: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            lowest
        },
    )
}

/// Gives a set `&`, `|` and `-`, the difference, with their assigning forms.
///
/// A newtype of one word also gets `^`. A set of several words has its own `zip`, which applies
/// `$and`, `$or` or `$minus` to each pair.
macro_rules! set_operators {
    ($set:ident) => {
        $crate::vocabulary::set_operators! { @each $set, |a, b|
            BitAnd::bitand, BitAndAssign::bitand_assign => $set(a.0 & b.0);
            BitOr::bitor, BitOrAssign::bitor_assign => $set(a.0 | b.0);
            BitXor::bitxor, BitXorAssign::bitxor_assign => $set(a.0 ^ b.0);
            Sub::sub, SubAssign::sub_assign => $set(a.0 & !b.0);
        }
    };
    ($set:ident, $and:expr, $or:expr, $minus:expr) => {
        $crate::vocabulary::set_operators! { @each $set, |a, b|
            BitAnd::bitand, BitAndAssign::bitand_assign => a.zip(b, $and);
            BitOr::bitor, BitOrAssign::bitor_assign => a.zip(b, $or);
            Sub::sub, SubAssign::sub_assign => a.zip(b, $minus);
        }
    };
    (@each $set:ident, |$a:ident, $b:ident|
     $($op:ident::$method:ident, $assign:ident::$assign_method:ident => $result:expr;)*) => {$(
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }

        impl std::ops::$assign for $set {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    )*};
}
pub(crate) use set_operators;

/// Makes `$set($bits)` a set of `$member`s, which wrap their bit's place. There are `$count` of
/// them, and `$members` iterates over a set from the lowest.
macro_rules! bit_set {
    ($set:ident($bits:ty) of $count:literal $member:ident, $members:ident) => {
        $crate::vocabulary::set_operators!($set);

        impl $set {
            /// No member.
            pub const EMPTY: Self = Self(0);
            /// Every member.
            pub const ALL: Self = Self(<$bits>::MAX >> (<$bits>::BITS - $count));

            /// The set with these bits; those that stand for no member are dropped.
            #[inline(always)]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits & Self::ALL.0)
            }

            /// Its bits.
            #[inline(always)]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The set of one member.
            #[inline(always)]
            pub const fn of(member: $member) -> Self {
                Self(1 << member.0)
            }

            /// Whether it holds `member`.
            #[inline(always)]
            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.0 & 1 == 1
            }

            /// Whether it holds nothing.
            #[inline(always)]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// How many members it has.
            #[inline(always)]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Its lowest member.
            #[inline(always)]
            pub const fn first(self) -> Option<$member> {
                if self.is_empty() { None } else { Some($member(self.0.trailing_zeros() as u8)) }
            }

            /// One of its members, each as likely as any other.
            #[inline]
            pub fn random(self, stream: &mut $crate::runtime::Stream) -> Option<$member> {
                self.into_iter().nth(stream.below(self.len().max(1)))
            }

            /// Adds `member`.
            #[inline(always)]
            pub const fn insert(&mut self, member: $member) {
                self.0 |= 1 << member.0;
            }

            /// Takes `member` out.
            #[inline(always)]
            pub const fn remove(&mut self, member: $member) {
                self.0 &= !(1 << member.0);
            }
        }

        impl std::ops::Not for $set {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }

        /// The members of a set, from the lowest.
        #[derive(Clone)]
        pub struct $members($set);

        impl Iterator for $members {
            type Item = $member;

            #[inline(always)]
            fn next(&mut self) -> Option<$member> {
                let first = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(first)
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = $members;

            #[inline(always)]
            fn into_iter(self) -> $members {
                $members(self)
            }
        }

        impl FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
            }
        }
    };
}
pub(crate) use bit_set;
