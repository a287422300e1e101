//! How much a forcing search may use, from Nishio to nested chains.

use super::largest_size;
use crate::engines::classic::grade::Marks;
use crate::runtime::Stop;
use crate::vocabulary::{Rating, Technique};

/// What a net may use: one value for each rung.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Logic {
    /// Dynamic links on one digit.
    Nishio,
    /// The links of the grid as it stands.
    Multiple,
    Dynamic,
    /// Also pointing, claiming, pairs and X-wings.
    Plus,
    /// Also inner simple chains.
    Simple,
    /// Also inner simple and multiple chains.
    SimpleAndMultiple,
    /// The patterns of `Plus`, and inner chains of the logic that the name gives.
    OverDynamic,
    OverPlus,
    OverSimple,
    OverSimpleAndMultiple,
}

impl Logic {
    /// The rating of its smallest steps.
    pub const fn base(self) -> Rating {
        match self {
            Self::Nishio => Technique::Nishio.lowest(),
            Self::Multiple => Technique::CellChains.lowest(),
            Self::Dynamic => Technique::DynamicChains.lowest(),
            Self::Plus => Technique::DynamicPlus.lowest(),
            Self::Simple => Technique::NestedChains.lowest(),
            Self::SimpleAndMultiple => Technique::NestedChains.lowest().plus(5),
            _ => Technique::NestedChains.lowest().plus(10),
        }
    }

    /// The largest size of a step that rates at most `ceiling`.
    pub fn largest_size(self, ceiling: Rating) -> usize {
        largest_size(self.base(), ceiling)
    }

    /// The logic of the inner steps that are made from nets.
    pub(super) fn inner(self) -> Option<Self> {
        match self {
            Self::SimpleAndMultiple => Some(Self::Multiple),
            Self::OverDynamic => Some(Self::Dynamic),
            Self::OverPlus => Some(Self::Plus),
            Self::OverSimple => Some(Self::Simple),
            Self::OverSimpleAndMultiple => Some(Self::SimpleAndMultiple),
            _ => None,
        }
    }
}

/// What one search works on.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub marks: &'a Marks,
    pub logic: Logic,
    pub stop: &'a Stop,
    /// Whether inner steps keep what an explanation needs.
    pub detail: bool,
}
