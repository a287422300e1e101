//! A killer's cages, by square.

use super::Board;
use crate::vocabulary::{BySquare, Cage, Square, SquareSet, ones};

/// Where a square is in its cage.
#[derive(Clone, Copy, Default)]
pub struct CageSeat {
    cage: u16,
    /// Its place, as a set of one.
    pub bit: u16,
}

impl CageSeat {
    #[inline(always)]
    pub fn cage(self) -> usize {
        self.cage.into()
    }
}

pub struct Cages<'a> {
    pub all: &'a [Cage],
    pub sets: Vec<SquareSet>,
    /// Empty if there are no cages.
    seats: BySquare<CageSeat>,
}

impl<'a> Cages<'a> {
    pub fn new(board: &Board, all: &'a [Cage]) -> Self {
        let sets = all.iter().map(|cage| cage.squares.iter().collect()).collect();
        let mut seats = if all.is_empty() {
            BySquare::default()
        } else {
            board.sheet.table(CageSeat::default())
        };
        for (cage, Cage { squares, .. }) in (0..).zip(all) {
            for (place, &square) in squares.iter().enumerate() {
                seats[square] = CageSeat { cage, bit: 1 << place };
            }
        }
        Self { all, sets, seats }
    }

    #[inline(always)]
    pub fn seat(&self, square: Square) -> Option<CageSeat> {
        self.seats.get(square.index()).copied()
    }

    /// The places of one cage.
    pub fn places(&self, cage: usize) -> u16 {
        ((1_u32 << self.all[cage].squares.len()) - 1) as u16
    }

    /// The squares of one cage at `places`.
    #[inline(always)]
    pub fn at(&self, cage: usize, places: u16) -> impl Iterator<Item = Square> + Clone {
        ones(places).map(move |place| self.all[cage].squares[place])
    }
}
