//! The list of rules. Each has a file, in which it is a [`Rule`].

mod anti_chess;
mod arrow;
mod bond_rule;
mod consecutive;
mod diagonals;
mod earthquake;
mod edge_rule;
mod even_odd;
mod fpuzzles;
mod greater_than;
mod item_rule;
mod jigsaw;
mod killer;
mod kropki;
mod line_rule;
mod little_killer;
mod non_consecutive;
mod quadruple;
mod renban;
mod rule;
mod sandwich;
mod thermo;
mod whispers;
mod windoku;
mod xv;

pub use bond_rule::{BondRule, Room};
pub use earthquake::Earthquake;
pub use fpuzzles::{FPuzzles, ListShape, Listing};
pub use item_rule::{Audience, Change, ItemForm, ItemRule, LeadingRule, OwnColumn, Setting, Wish};
pub use rule::{Decoration, EdgeSign, LineStyle, Notes, Relabelling, Rule, Sign};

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
        Kropki = "kropki",
        KropkiPairs = "kropki-pairs",
        Consecutive = "consecutive",
        Xv = "xv",
        XvPairs = "xv-pairs",
        GreaterThan = "greater-than",
        EvenOdd = "even-odd",
        Thermo = "thermo",
        Arrow = "arrow",
        Whispers = "whispers",
        Renban = "renban",
        Quadruple = "quadruple",
        Sandwich = "sandwich",
        LittleKiller = "little-killer",
    }
}

impl Constraint {
    /// Whether some rule has this `key` in the JSON of f-puzzles.
    pub fn has_fpuzzles_key(key: &str) -> bool {
        let mut forms = Self::ALL.iter().map(|constraint| constraint.rule().fpuzzles());
        forms.any(|form| {
            form.switches().contains(&key) || form.lists().iter().any(|it| it.key == key)
        })
    }

    /// Whether no puzzle can have both it and `other`. That is so where their items have one name, and where one
    /// forbids all the marks of the other.
    pub fn excludes(self, other: Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.rule().items().map_or(&[][..], ItemRule::names));
        let contraries = [Self::NonConsecutive, Self::Consecutive];
        self != other
            && (own.iter().any(|name| others.contains(name))
                || (contraries.contains(&self) && contraries.contains(&other)))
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
            Self::Kropki => &kropki::KROPKI,
            Self::KropkiPairs => &kropki::KROPKI_PAIRS,
            Self::Consecutive => &consecutive::CONSECUTIVE,
            Self::Xv => &xv::XV,
            Self::XvPairs => &xv::XV_PAIRS,
            Self::GreaterThan => &greater_than::GREATER_THAN,
            Self::EvenOdd => &even_odd::EvenOdd,
            Self::Thermo => &thermo::THERMO,
            Self::Arrow => &arrow::ARROW,
            Self::Whispers => &whispers::WHISPERS,
            Self::Renban => &renban::RENBAN,
            Self::Quadruple => &quadruple::Quadruple,
            Self::Sandwich => &sandwich::Sandwich,
            Self::LittleKiller => &little_killer::LittleKiller,
        }
    }
}
