//! How the JSON of f-puzzles says a rule.

use super::Constraint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FPuzzles {
    /// That format has no such rule.
    Unknown,
    /// All these keys are true.
    Switches(&'static [&'static str]),
    /// Some keys list its items, and these switches are on. One that is spelled `negative xv` is the word `xv` in
    /// the list `negative`.
    Listed { lists: &'static [Listing], switches: &'static [&'static str] },
    /// Its items are written as those of this other rule, from their last cell to their first.
    Backward(Constraint),
    /// The rule's houses are listed as extra regions.
    ExtraRegions,
    /// Each cell names its region.
    RegionsOfCells,
}

/// The list that holds the items of one name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Listing {
    pub key: &'static str,
    pub name: &'static str,
    pub shape: ListShape,
}

/// What the objects of a list hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListShape {
    /// One `cell`.
    Cell,
    /// Two `cells`, and this `value`. The usual one may be left out.
    Edge { value: &'static str, is_usual: bool },
    /// Some `cells`, and maybe a number as their `value`.
    Numbered,
    /// Some `cells`, and digits as their `values`.
    Digits,
    /// Some `lines`, each of which is an item.
    Lines,
    /// The same. They come from an add-on, so the list `line` has them too, in this colour.
    DrawnLines(&'static str),
    /// Some `lines` from a circle, which is the one of its `cells`.
    Arrows,
    /// A `value`, in the `cell` outside a row or a column.
    BesideLine,
    /// A `value` in a `cell` outside the grid, its `direction`, and the `cells` that it points along.
    Diagonal,
}

impl FPuzzles {
    pub fn lists(self) -> &'static [Listing] {
        if let Self::Listed { lists, .. } = self { lists } else { &[] }
    }

    pub fn switches(self) -> &'static [&'static str] {
        match self {
            Self::Switches(switches) | Self::Listed { switches, .. } => switches,
            _ => &[],
        }
    }
}
