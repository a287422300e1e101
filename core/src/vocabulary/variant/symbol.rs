//! What a cell of any kind of grid can hold, and sets of those.

use std::collections::BTreeSet;

use derive_more::Debug;

use crate::vocabulary::bit_set;

/// A digit from 1 to 16, or a star. Its [`Kind`](super::Kind) says how it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[debug("{}", self.value())]
pub struct Symbol(u8);

impl Symbol {
    /// The most symbols that a kind has.
    pub const MOST: usize = 16;

    /// The symbol with this value, if it is from 1 to 16.
    pub fn new(value: u8) -> Option<Self> {
        value.checked_sub(1).filter(|&index| usize::from(index) < Self::MOST).map(Self)
    }

    /// The symbol one above `index`.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::MOST);
        Self(index as u8)
    }

    /// Its value less one, for tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::MOST
    }

    /// What it adds to a sum.
    #[inline(always)]
    pub const fn value(self) -> usize {
        self.index() + 1
    }
}

/// A set of symbols: bit `i` is the symbol `i + 1`. It iterates upward.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
#[debug("{:?}", BTreeSet::from_iter(*self))]
pub struct SymbolSet(u16);

bit_set!(SymbolSet(u16) of 16 Symbol, Symbols);

impl SymbolSet {
    /// The symbols from 1 to `count`.
    #[inline(always)]
    pub const fn lowest(count: usize) -> Self {
        Self(((1_u32 << count) - 1) as u16)
    }

    /// Whether it has two members or more.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Its member, if it has just one.
    #[inline(always)]
    pub const fn single(self) -> Option<Symbol> {
        if self.has_several() { None } else { self.first() }
    }

    /// Its highest member.
    #[inline(always)]
    pub const fn last(self) -> Option<Symbol> {
        if self.is_empty() { None } else { Some(Symbol(self.0.ilog2() as u8)) }
    }

    /// Whether it shares a member with `other`.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The symbols that are one above or one below a member.
    #[inline(always)]
    pub const fn consecutive(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }

    /// The symbols that are equal or next to every member.
    #[inline(always)]
    pub fn near_all(self) -> Self {
        let near = |end: Option<Symbol>| {
            end.map_or(Self::EMPTY, |it| Self::of(it) | Self::of(it).consecutive())
        };
        near(self.first()) & near(self.last())
    }

    /// The sum of its members.
    pub fn sum(self) -> usize {
        self.into_iter().map(Symbol::value).sum()
    }
}
