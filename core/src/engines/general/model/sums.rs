//! The sums of one puzzle, by square. They share no square.

use super::Board;
use crate::vocabulary::{BySquare, Square, SquareSet, Sum, ones};

/// Where a square is in its sum.
#[derive(Clone, Copy, Default)]
pub struct SumSeat {
    sum: u16,
    /// Its place, as a set of one.
    pub bit: u16,
}

impl SumSeat {
    #[inline(always)]
    pub fn sum(self) -> usize {
        self.sum.into()
    }
}

pub struct Sums<'a> {
    pub all: &'a [Sum],
    pub sets: Vec<SquareSet>,
    /// Empty if there are no sums.
    seats: BySquare<SumSeat>,
}

impl<'a> Sums<'a> {
    pub fn new(board: &Board, all: &'a [Sum]) -> Self {
        let sets = all.iter().map(|sum| sum.squares.iter().collect()).collect();
        let mut seats = if all.is_empty() {
            BySquare::default()
        } else {
            board.sheet.table(SumSeat::default())
        };
        for (sum, Sum { squares, .. }) in (0..).zip(all) {
            for (place, &square) in squares.iter().enumerate() {
                seats[square] = SumSeat { sum, bit: 1 << place };
            }
        }
        Self { all, sets, seats }
    }

    #[inline(always)]
    pub fn seat(&self, square: Square) -> Option<SumSeat> {
        self.seats.get(square.index()).copied()
    }

    /// The places of one sum.
    pub fn places(&self, sum: usize) -> u16 {
        ((1_u32 << self.all[sum].squares.len()) - 1) as u16
    }

    /// The squares of one sum at `places`.
    #[inline(always)]
    pub fn at(&self, sum: usize, places: u16) -> impl Iterator<Item = Square> + Clone {
        ones(places).map(move |place| self.all[sum].squares[place])
    }
}
