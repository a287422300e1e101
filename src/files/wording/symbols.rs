//! What a grid's cells show.

use crate::runtime::named_enum;
use crate::vocabulary::{Alphabet, Kind};

named_enum! {
    /// What a picture shows in its cells. Killer and non-consecutive puzzles always keep their digits,
    /// and so do those that have more digits than there are shapes.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symbols {
        /// `1` to `9`, and then `A` to `G`, or the alphabet that a 16x16 came in.
        #[default]
        Digits = "digits",
        /// `A` for 1, `B` for 2, and so on.
        Letters = "letters",
        /// Nine simple shapes: a circle, a square, a triangle, a heart and so on.
        Shapes = "shapes",
    }
}

impl Symbols {
    /// These symbols, unless `kind` needs its digits.
    #[cfg(feature = "print")]
    pub(crate) fn for_kind(self, kind: Kind) -> Self {
        let is_short = self == Self::Shapes && kind.digits().len() > 9;
        if kind.has_arithmetic() || is_short { Self::Digits } else { self }
    }

    /// The characters of the digits of `kind`.
    pub(crate) fn alphabet(self, kind: Kind) -> &'static str {
        let alphabet = if self == Self::Letters { Alphabet::Letters } else { kind.alphabet() };
        &alphabet.characters()[..kind.digits().len()]
    }
}
