//! The list of rules. Each has a file, in which it is a [`Rule`].

mod anti_king;
mod anti_knight;
mod diagonals;
mod earthquake;
mod even_odd;
mod jigsaw;
mod killer;
mod non_consecutive;
mod rule;
mod windoku;

pub use earthquake::{Earthquake, FaultLine};
pub use jigsaw::Pieces;
pub use killer::Cage;
pub use rule::{Decoration, ItemRule, Placing, Relabelling, Rule, Sign};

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
    pub fn rule(self) -> &'static dyn Rule {
        match self {
            Self::Diagonals => &diagonals::Diagonals,
            Self::Windoku => &windoku::Windoku,
            Self::Jigsaw => &jigsaw::Jigsaw,
            Self::Killer => &killer::Killer,
            Self::AntiKnight => &anti_knight::AntiKnight,
            Self::AntiKing => &anti_king::AntiKing,
            Self::NonConsecutive => &non_consecutive::NonConsecutive,
            Self::EvenOdd => &even_odd::EvenOdd,
        }
    }
}
