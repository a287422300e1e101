//! The methods that an order can name.

use std::ops::RangeInclusive;

use crate::runtime::named_enum;
use crate::vocabulary::Rating;

named_enum! {
    /// A way to get from a solved grid to a puzzle.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Method {
        /// Erase clues in a random order while the solution stays unique.
        #[default]
        Erase = "erase",
        /// Start from a few clues, and reveal cells in which two solutions differ.
        Reveal = "reveal",
        /// Drop digits on an empty grid, and add clues from one of the solutions.
        Scatter = "scatter",
        /// Erase only clues that logic can put back, with no search.
        Deduce = "deduce",
    }
}

named_enum! {
    /// How much logic [`Method::Deduce`] may use.
    #[derive(Default, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Depth {
        /// Depth 1: a digit has a single position in a house. It stops at 45 clues.
        Positions = "1",
        /// Depth 2: also, a cell's other digits are all excluded. It stops at 38 to 40 clues.
        #[default]
        Exclusion = "2",
        /// Depth 3: also box-line intersections, pairs and triples. It stops at 32 clues.
        Intersections = "3",
    }
}

impl Depth {
    /// Where it stops unless the order says otherwise.
    pub(crate) fn usual_clues(self) -> RangeInclusive<usize> {
        match self {
            Self::Positions => 45..=45,
            Self::Exclusion => 38..=40,
            Self::Intersections => 32..=32,
        }
    }

    /// The rating of the hardest step in its logic.
    pub(crate) fn ceiling(self) -> Rating {
        Rating::from_tenths(match self {
            Self::Positions => 15,
            Self::Exclusion => 23,
            Self::Intersections => 40,
        })
    }
}
