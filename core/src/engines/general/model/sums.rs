//! The sums of one puzzle, by square. They share no square.

use super::Board;
use crate::vocabulary::{BySquare, Square, SquareSet, Sum, ones};

/// Where a square is in its sum.
#[derive(Clone, Copy, Default)]
pub struct SumSeat {
    sum: u16,
    /// Its place, as a set of one. A square that is in no sum has none.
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
    /// The squares that are in no sum with a total.
    pub loose: SquareSet,
}

impl<'a> Sums<'a> {
    pub fn new(board: &Board, all: &'a [Sum]) -> Self {
        let sets: Vec<_> = all.iter().map(|sum| sum.squares.iter().collect()).collect();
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
        let mut loose = SquareSet::first(board.sheet.len());
        all.iter()
            .zip(&sets)
            .filter(|(sum, _)| sum.total.is_some())
            .for_each(|(_, &set)| loose -= set);
        Self { all, sets, seats, loose }
    }

    #[inline(always)]
    pub fn seat(&self, square: Square) -> Option<SumSeat> {
        self.seats.get(square.index()).copied().filter(|seat| seat.bit != 0)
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
