//! The cells of a grid, before its rules are known.

use std::fmt;
use std::sync::Arc;

use crate::vocabulary::{Alphabet, Grid, Kind, Rules, Sudoku};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cells {
    Nine(Grid),
    /// The values of a grid of any other size, 0 for a blank, and the plain kind that has that size
    /// and their alphabet.
    Other(Kind, Box<[u8]>),
}

impl Cells {
    /// `values` must be the cells of `kind`.
    pub fn new(kind: Kind, values: Vec<u8>) -> Self {
        let grid = values[..].try_into().ok().and_then(Grid::from_values);
        let plain = kind.without_constraints().with_alphabet(kind.alphabet());
        grid.map_or_else(|| Self::Other(plain, values.into()), Self::Nine)
    }

    #[inline]
    pub fn values(&self) -> &[u8] {
        match self {
            Self::Nine(grid) => grid.values(),
            Self::Other(_, values) => values,
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }

    pub fn clue_count(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    pub fn nine(&self) -> Option<Grid> {
        if let Self::Nine(grid) = self { Some(*grid) } else { None }
    }

    pub fn alphabet(&self) -> Alphabet {
        match self {
            Self::Nine(_) => Alphabet::Standard,
            Self::Other(kind, _) => kind.alphabet(),
        }
    }

    /// Clues that have neither `0` nor `G` fit two alphabets. They are in that of their `solution`.
    pub fn follow_alphabet_of(&mut self, solution: &Self) {
        if let Self::Other(kind, values) = self
            && kind.alphabet() == Alphabet::Standard
            && solution.alphabet() == Alphabet::Hexadecimal
            && !values.contains(&16)
        {
            let shifted = |&value: &u8| if value == 0 { 0 } else { value + 1 };
            let fits = |(clue, &solved): (u8, &u8)| clue == 0 || clue == solved;
            if values.iter().map(shifted).zip(solution.values()).all(fits) {
                *values = values.iter().map(shifted).collect();
                *kind = kind.with_alphabet(Alphabet::Hexadecimal);
            }
        }
    }

    /// The grid that they make under `rules`, if they have its size.
    pub fn under(&self, rules: &Arc<Rules>) -> Option<Sudoku> {
        (self.values().len() == rules.kind().cells())
            .then(|| Sudoku::from_values(rules.clone(), self.values()))
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nine(grid) => grid.fmt(f),
            Self::Other(kind, values) => {
                Sudoku::from_values(Rules::bare(*kind).into(), values).fmt(f)
            }
        }
    }
}

/// Where `word`, which is a slice of `line`, starts in it.
pub fn offset(line: &str, word: &str) -> usize {
    word.as_ptr().addr() - line.as_ptr().addr()
}
