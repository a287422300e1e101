//! The bonds of one puzzle, by square.

use super::laws::{self, Fitting, Sight};
use super::{Board, Lists};
use crate::vocabulary::{Bond, Law, Square, Symbol, SymbolSet};

/// The handicap of a square that is in no bond.
const UNBONDED: u16 = 4;

pub struct Bonds<'a> {
    pub all: &'a [Bond],
    pub sights: Vec<Sight>,
    /// For each square, how little a guess there tells its bonds. Empty if there are no bonds.
    pub handicaps: Vec<u16>,
    /// The numbers of the bonds that each square is in, unless there are no bonds.
    of_square: Option<Lists<u16>>,
}

impl<'a> Bonds<'a> {
    pub fn new(board: &Board, all: &'a [Bond]) -> Self {
        let mut sights = vec![Sight::default(); all.len()];
        let mut seats = Vec::new();
        for ((number, bond), sight) in (0..).zip(all).zip(&mut sights) {
            for (&square, sight) in bond.squares.iter().zip(sight) {
                seats.push((square, number));
                for (place, &other) in bond.squares.iter().enumerate() {
                    *sight |= u16::from(board.sees[square].contains(other)) << place;
                }
            }
        }
        let of_square = (!all.is_empty()).then(|| Lists::by_square(board.sheet.len(), seats));
        let mut handicaps = vec![UNBONDED; if all.is_empty() { 0 } else { board.sheet.len() }];
        for bond in all {
            // A sum tells little until most of its squares are filled.
            let own = if let Law::Total(_) = bond.law {
                (bond.squares.len() as u16).saturating_sub(3)
            } else {
                0
            };
            for square in &bond.squares {
                handicaps[square.index()] = handicaps[square.index()].min(own);
            }
        }
        Self { all, sights, handicaps, of_square }
    }

    #[inline(always)]
    pub fn of(&self, square: Square) -> impl Iterator<Item = usize> + Clone {
        let numbers = self.of_square.as_ref().map_or(&[][..], |lists| &lists[square]);
        numbers.iter().map(|&number| number.into())
    }

    /// The `marks` of each square of one bond.
    #[inline(always)]
    pub fn gather(&self, bond: usize, marks: impl Fn(Square) -> SymbolSet) -> Fitting {
        let mut all = Fitting::default();
        all.iter_mut().zip(&self.all[bond].squares).for_each(|(own, &square)| *own = marks(square));
        all
    }

    /// Those of `marks` that fit one bond, unless it cannot be obeyed.
    pub fn fitting(&self, bond: usize, marks: &Fitting) -> Option<Fitting> {
        let Bond { law, squares, .. } = &self.all[bond];
        laws::fitting(law, &marks[..squares.len()], &self.sights[bond])
    }

    /// Each edge of `square` that lacks a mark: its bond, the square across it, and what `digit` bars from there.
    #[inline(always)]
    pub fn unmarked(
        &self,
        square: Square,
        digit: Symbol,
    ) -> impl Iterator<Item = (&'a Bond, Square, SymbolSet)> {
        self.of(square).filter_map(move |number| {
            let (other, barred) = self.all[number].barred_across(square, digit)?;
            Some((&self.all[number], other, barred))
        })
    }
}
