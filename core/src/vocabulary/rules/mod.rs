//! The list of rules. Each has a file, in which it is a [`Rule`].

mod anti_chess;
mod diagonals;
mod earthquake;
mod even_odd;
mod item_rule;
mod jigsaw;
mod killer;
mod non_consecutive;
mod rule;
mod windoku;

pub use earthquake::Earthquake;
pub use item_rule::{Audience, Change, ItemRule, LeadingRule, OwnColumn, Setting, Wish};
pub use rule::{Decoration, FPuzzles, Relabelling, Rule, Sign};

use crate::runtime::named_enum;

named_enum! {
    /// A rule that can be added to a grid. A kind spells its rules in this order.
    pub enum Constraint {
        Diagonals = "x",
        Windoku = "windoku",
        Jigsaw = "jigsaw",
        Killer = "killer",
        AntiKnight = "anti-knight",
        AntiKing = "anti-king",
        NonConsecutive = "non-consecutive",
        EvenOdd = "even-odd",
    }
}

impl Constraint {
    /// The one that has this `key` in the JSON of f-puzzles.
    pub fn of_fpuzzles(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|constraint| match constraint.rule().fpuzzles() {
            FPuzzles::Switches(keys) => keys.contains(&key),
            FPuzzles::Numbered(own) => own == key,
            FPuzzles::Unknown | FPuzzles::ExtraRegions | FPuzzles::RegionsOfCells => false,
        })
    }

    pub fn rule(self) -> &'static dyn Rule {
        match self {
            Self::Diagonals => &diagonals::Diagonals,
            Self::Windoku => &windoku::Windoku,
            Self::Jigsaw => &jigsaw::Jigsaw,
            Self::Killer => &killer::Killer,
            Self::AntiKnight => &anti_chess::ANTI_KNIGHT,
            Self::AntiKing => &anti_chess::ANTI_KING,
            Self::NonConsecutive => &non_consecutive::NonConsecutive,
            Self::EvenOdd => &even_odd::EvenOdd,
        }
    }
}
