//! Sets of techniques.

use std::collections::BTreeSet;

use derive_more::{BitAnd, BitOr, Debug, Display};

use super::Technique;

/// A set of techniques. It iterates in ladder order, and prints as names joined with `+`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, BitAnd, BitOr, Debug, Display)]
#[debug("{:?}", BTreeSet::from_iter(self.iter()))]
#[display("{}", Vec::from_iter(self.iter().map(Technique::name)).join("+"))]
pub struct TechniqueSet(u64);

const _: () = assert!(Technique::ALL.len() <= u64::BITS as usize);

impl TechniqueSet {
    /// No technique.
    pub const EMPTY: Self = Self(0);

    /// Whether it holds `technique`.
    #[inline(always)]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u8 & 1 == 1
    }

    /// Whether it holds no technique.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds `technique`.
    #[inline(always)]
    pub const fn insert(&mut self, technique: Technique) {
        self.0 |= 1 << technique as u8;
    }

    /// Its first member in ladder order.
    #[inline]
    pub(crate) fn easiest(self) -> Option<Technique> {
        Technique::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    /// Its members, in ladder order.
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | 1 << technique as u8))
    }
}
