//! Rules as tables, with what follows from them before any clue is known.

mod board;
mod cages;
mod combinations;
mod lists;
mod spans;

pub use board::{Board, Group};
pub use cages::Cages;
pub use combinations::{Ways, combinations};
pub use lists::Lists;
pub use spans::{Leftovers, Overhang, Span, SpanSet, Spans};

use crate::vocabulary::{Cage, Square, SquareSet};

/// The most squares that a group or a cage has.
pub const MOST_SQUARES: usize = 16;

/// All the rules of one puzzle. Its board is the costly part, and many puzzles can share that.
pub struct Model<'a> {
    pub board: &'a Board,
    pub cages: Cages<'a>,
}

impl<'a> Model<'a> {
    pub fn new(board: &'a Board, cages: &'a [Cage]) -> Self {
        Self { board, cages: Cages::new(board, cages) }
    }

    /// The squares that cannot have the same digit as `square`.
    #[inline(always)]
    pub fn sees(&self, square: Square) -> SquareSet {
        let mut seen = self.board.sees[square];
        if let Some(seat) = self.cages.seat(square) {
            seen |= self.cages.sets[seat.cage()];
            seen.remove(square);
        }
        seen
    }

    /// Those of `among` that see all of `squares`.
    #[inline(always)]
    pub fn seeing_all(
        &self,
        squares: impl IntoIterator<Item = Square>,
        mut among: SquareSet,
    ) -> SquareSet {
        for square in squares {
            among &= self.sees(square);
        }
        among
    }
}
