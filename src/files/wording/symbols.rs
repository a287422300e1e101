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

/// What the cells of one book or one folder of pictures show, and for whom. The default is digits, for adults.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lettering {
    pub symbols: Symbols,
    /// Whether each puzzle takes the letters of a word, if its kind allows that.
    pub has_words: bool,
    /// Whether the levels are those for children. Shapes are for children in any case.
    pub has_kids_levels: bool,
}

impl Lettering {
    /// Whether a puzzle of `kind` takes a word. It must be one grid, with no sums and no stars.
    pub fn has_word(self, kind: Kind) -> bool {
        let is_one_grid = kind.sheet().side() == kind.side();
        self.has_words && is_one_grid && !kind.has_arithmetic() && kind.star().is_none()
    }

    pub fn symbols(self, kind: Kind) -> Symbols {
        if self.has_word(kind) { Symbols::Letters } else { self.symbols.for_kind(kind) }
    }

    pub fn is_for_children(self) -> bool {
        self.has_kids_levels || self.symbols == Symbols::Shapes
    }

    /// Whether the symbols of a puzzle of `kind` are listed below its grid.
    #[cfg(feature = "print")]
    pub fn has_key(self, kind: Kind) -> bool {
        self.has_word(kind) || self.has_kids_levels || self.symbols(kind) == Symbols::Shapes
    }
}
