//! One step as a search finds it: the evidence, and what it does.

use super::chains::Argument;
use super::patterns::bonds::Look;
use crate::vocabulary::{BySquare, Square, SquareSet, Symbol, SymbolSet, Technique};

/// A symbol in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub square: Square,
    pub symbol: Symbol,
}

pub struct Finding {
    pub effect: Effect,
    pub evidence: Evidence,
    /// Its technique and the tenths that it rates above the least of that, unless its rung says both.
    pub own_rating: Option<(Technique, usize)>,
}

pub enum Effect {
    Place(Candidate),
    Remove(Vec<(Square, SymbolSet)>),
}

/// What a player has to see. Groups, sums, bonds, spans and leftovers are named by their numbers.
pub enum Evidence {
    FullHouse(usize),
    /// The group has just enough spots for the symbol.
    HiddenSingle(usize),
    NakedSingle,
    /// The spots of the digit in `base` all see what goes. That may leave a single in another house.
    Pointing {
        base: usize,
        digit: Symbol,
        leaves: Option<usize>,
    },
    NakedSet(Subset),
    HiddenSet(Subset),
    Fish {
        digit: Symbol,
        bases: Vec<usize>,
        covers: Vec<usize>,
    },
    Wing {
        pivot: Square,
        pincers: [Square; 2],
    },
    Loop {
        squares: SquareSet,
        digits: SymbolSet,
        escape: Escape,
    },
    /// The fault has the digit as often as its list does.
    UsedUp(usize),
    /// `base` must have so many of the symbol where it crosses `cover` that `cover` has no more.
    Crossing {
        base: usize,
        cover: usize,
        symbol: Symbol,
    },
    Neighbour(Square),
    Leftovers(usize),
    LastInSum(usize),
    Combination(usize),
    SumPointing {
        sum: usize,
        digits: SymbolSet,
    },
    /// The `squares` inside the span, or else outside it, add up to `total`.
    RuleOf45 {
        span: usize,
        are_inside: bool,
        squares: Vec<Square>,
        total: usize,
    },
    Bond {
        bond: usize,
        look: Look,
    },
    BondPointing {
        bond: usize,
        digit: Symbol,
    },
    Chains(Argument),
    Trial,
}

/// Some squares of a house that hold just some digits.
#[derive(Clone, Copy)]
pub struct Subset {
    pub house: usize,
    pub places: u16,
    pub digits: SymbolSet,
}

/// How a loop avoids being left with two digits that could be swapped.
#[derive(Clone, Copy)]
pub enum Escape {
    OneCell,
    OneDigit(Symbol),
    NakedSet(Subset),
    Locked(usize, Symbol),
}

impl Effect {
    #[inline(always)]
    pub fn place(square: Square, symbol: Symbol) -> Self {
        Self::Place(Candidate { square, symbol })
    }

    /// Whether it places the symbol that `solution` has, or removes none that `solution` has.
    #[inline(always)]
    pub fn agrees_with(&self, solution: &BySquare<Symbol>) -> bool {
        match self {
            Self::Place(placed) => solution[placed.square] == placed.symbol,
            Self::Remove(all) => all.iter().all(|&(square, lost)| !lost.contains(solution[square])),
        }
    }

    #[inline(always)]
    pub fn because(self, evidence: Evidence) -> Finding {
        Finding { effect: self, evidence, own_rating: None }
    }
}

impl Finding {
    pub fn rated(self, technique: Technique, bonus: usize) -> Self {
        Self { own_rating: Some((technique, bonus)), ..self }
    }
}
