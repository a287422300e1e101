//! The primitive of dots, lines and outside clues: a few squares whose digits obey a law together.

use itertools::Itertools;

use super::{Sheet, Square, Symbol, SymbolSet};
use crate::vocabulary::Technique;

/// The highest digit that a bond can hold.
const HIGHEST: usize = 9;

/// Up to ten different squares, whose digits obey a law. They may repeat unless the law or a house forbids it.
#[derive(Clone, Debug)]
pub struct Bond {
    pub sort: &'static BondSort,
    pub law: Law,
    pub squares: Vec<Square>,
}

/// How players speak of some bonds.
#[derive(Debug, PartialEq, Eq)]
pub struct BondSort {
    /// As in "white dot".
    pub name: &'static str,
    /// What follows the title in a sentence that gives its law, as in "joins consecutive digits". `{gap}` stands for
    /// half the side, rounded up.
    pub says: &'static str,
    pub technique: Technique,
    /// It is false for the lack of a mark, where a rule shows all of them.
    pub is_drawn: bool,
}

/// What the digits of a bond do, in the order of its squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Law {
    /// Each digit may follow the one before.
    Steps(Successors),
    /// They add up to this.
    Total(usize),
    /// The first is the sum of the others.
    FirstIsTotal,
    /// They are different and consecutive, in any order.
    Run,
    /// These are among them, each as often as it is listed.
    Contains(Vec<Symbol>),
    /// They are a whole house. Those between its lowest digit and its highest add up to this.
    Between(usize),
}

/// Which digits may follow which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Successors {
    /// For each digit, those that may follow it.
    pub after: [SymbolSet; HIGHEST],
    /// For each digit, those that it may follow.
    pub before: [SymbolSet; HIGHEST],
}

impl Successors {
    /// The pairs of `digits` whose values pass `test`.
    pub fn new(digits: SymbolSet, test: impl Fn(usize, usize) -> bool) -> Self {
        let mut table = Self::default();
        for (first, second) in itertools::iproduct!(digits, digits) {
            if test(first.value(), second.value()) {
                table.after[first.index()].insert(second);
                table.before[second.index()].insert(first);
            }
        }
        table
    }

    /// The digits that may follow any of `digits`.
    #[inline(always)]
    pub fn after_any(&self, digits: SymbolSet) -> SymbolSet {
        union(&self.after, digits)
    }

    /// The digits that any of `digits` may follow.
    #[inline(always)]
    pub fn before_any(&self, digits: SymbolSet) -> SymbolSet {
        union(&self.before, digits)
    }
}

#[inline(always)]
fn union(table: &[SymbolSet; HIGHEST], digits: SymbolSet) -> SymbolSet {
    let entry = |index: usize| table[index].bits() & (digits.bits() >> index & 1).wrapping_neg();
    SymbolSet::from_bits((0..HIGHEST).fold(0, |all, index| all | entry(index)))
}

impl Law {
    /// Whether these `digits`, one for each square, obey it.
    pub fn holds(&self, digits: &[Symbol]) -> bool {
        let sum = |digits: &[Symbol]| digits.iter().map(|digit| digit.value()).sum::<usize>();
        match self {
            Self::Steps(table) => {
                digits.iter().tuple_windows().all(|(a, &b)| table.after[a.index()].contains(b))
            }
            Self::Total(total) => sum(digits) == *total,
            Self::FirstIsTotal => sum(&digits[1..]) == digits[0].value(),
            Self::Run => {
                digits.iter().sorted().tuple_windows().all(|(a, b)| a.value() + 1 == b.value())
            }
            Self::Contains(listed) => listed.iter().counts().into_iter().all(|(digit, count)| {
                digits.iter().filter(|&other| other == digit).count() >= count
            }),
            Self::Between(total) => filling(digits).is_some_and(|inside| sum(inside) == *total),
        }
    }

    /// How `digits` obey it, in figures and signs that need no translation.
    pub fn worked(&self, digits: &[Symbol]) -> String {
        let joined = |digits: &[Symbol], sign| digits.iter().map(|digit| digit.value()).join(sign);
        match self {
            Self::Steps(table) if table.after == table.before => joined(digits, ", "),
            Self::Steps(_) => joined(digits, if digits[0] < digits[1] { " < " } else { " > " }),
            Self::Total(total) => format!("{} = {total}", joined(digits, " + ")),
            Self::FirstIsTotal => {
                format!("{} = {}", joined(&digits[1..], " + "), digits[0].value())
            }
            Self::Run => joined(&digits.iter().copied().sorted().collect_vec(), ", "),
            Self::Contains(listed) => joined(listed, ", "),
            Self::Between(total) => match filling(digits) {
                Some(inside @ [_, _, ..]) => format!("{} = {total}", joined(inside, " + ")),
                _ => total.to_string(),
            },
        }
    }
}

/// Those of the `digits` of a house that lie between its lowest and its highest.
fn filling(digits: &[Symbol]) -> Option<&[Symbol]> {
    let is_crust = |digit: &Symbol| [1, digits.len()].contains(&digit.value());
    let (first, last) = digits.iter().positions(is_crust).collect_tuple()?;
    Some(&digits[first + 1..last])
}

impl Bond {
    /// If it is an edge of `square` that lacks a mark: the square across it, and what `digit` bars from there.
    #[inline(always)]
    pub fn barred_across(&self, square: Square, digit: Symbol) -> Option<(Square, SymbolSet)> {
        match (&self.law, &self.squares[..]) {
            _ if self.sort.is_drawn => None,
            (Law::Steps(table), &[own, other]) if own == square => {
                Some((other, !table.after[digit.index()]))
            }
            (Law::Steps(table), &[other, own]) if own == square => {
                Some((other, !table.before[digit.index()]))
            }
            _ => None,
        }
    }

    /// What players call this one: its name, and its place.
    pub fn title(&self, sheet: Sheet) -> String {
        let name = self.sort.name;
        let ends = [self.squares[0], self.squares[self.squares.len() - 1]];
        let [first, last] = ends.map(|square| sheet.coordinates(square));
        match self.law {
            Law::Between(_) if first.row == last.row => {
                format!("the {name} of row {}", first.row + 1)
            }
            Law::Between(_) => format!("the {name} of column {}", first.column + 1),
            Law::Contains(_) => format!("the {name} between {first} and {last}"),
            _ if self.squares.len() == 2 && self.sort.technique.is_of_edges() => {
                format!("the {name} between {first} and {last}")
            }
            _ => format!("the {name} from {first} to {last}"),
        }
    }
}
