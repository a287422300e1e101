//! Well-shaped clues: no house is empty or full, and every symbol is given, but none in all its places.

use derive_more::Display;

use super::{BySquare, RegionName, Rules, SquareSet, Symbol};
use crate::vocabulary::{Digit, Grid, House};

/// Some cells, of which a balanced puzzle gives some but not all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    House(RegionName),
    /// The places of the symbol that is written so.
    Symbol(char),
}

/// A share that is given whole, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Imbalance {
    #[display("{_0} has no clue")]
    Empty(RegionName),
    #[display("{_0} has no blank")]
    Full(RegionName),
    #[display("{_0} is never given")]
    Missing(char),
    #[display("{_0} is given in all its places")]
    Complete(char),
}

impl Rules {
    /// Every house, and the places of every symbol in `solution`.
    pub(crate) fn shares(
        &self,
        solution: &BySquare<Symbol>,
    ) -> impl Iterator<Item = (Share, SquareSet)> {
        let kind = self.kind();
        let houses = self
            .houses()
            .into_iter()
            .map(|it| (Share::House(it.name), SquareSet::from_iter(it.squares)));
        let places = move |symbol| {
            solution.entries().filter(|(_, it)| **it == symbol).map(|(square, _)| square).collect()
        };
        houses.chain(
            kind.symbols()
                .into_iter()
                .map(move |symbol| (Share::Symbol(kind.character(symbol)), places(symbol))),
        )
    }

    /// What keeps the clues on `givens` from being balanced. A killer that has none is.
    #[doc(hidden)]
    pub fn imbalances(&self, solution: &BySquare<Symbol>, givens: SquareSet) -> Vec<Imbalance> {
        if givens.is_empty() && self.kind().needs_no_clues() {
            return Vec::new();
        }
        let imbalance = |(share, squares): (_, SquareSet)| {
            let given = squares & givens;
            match share {
                Share::House(house) if given.is_empty() => Some(Imbalance::Empty(house)),
                Share::House(house) if given == squares => Some(Imbalance::Full(house)),
                Share::Symbol(symbol) if given.is_empty() => Some(Imbalance::Missing(symbol)),
                Share::Symbol(symbol) if given == squares => Some(Imbalance::Complete(symbol)),
                _ => None,
            }
        };
        self.shares(solution).filter_map(imbalance).collect()
    }
}

impl Grid {
    /// How many of its houses and digits are given whole, or not at all.
    pub(crate) fn imbalance(&self) -> usize {
        let (filled, mut counts) = (self.filled(), [0; 10]);
        self.values().iter().for_each(|&value| counts[usize::from(value)] += 1);
        let houses = House::all().map(|house| (house.cells() & filled).len());
        houses
            .chain(Digit::all().map(|digit| counts[digit.index() + 1]))
            .filter(|given| given % 9 == 0)
            .count()
    }
}
