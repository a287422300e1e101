//! Rules as tables, with what follows from them before any clue is known.

mod board;
mod group_set;
mod lists;
mod spans;
mod sums;
mod ways;

pub use board::Board;
pub use group_set::GroupSet;
pub use lists::Lists;
pub use spans::{Leftovers, Overhang, Span, SpanSet, Spans};
pub use sums::Sums;
pub use ways::Ways;

use crate::vocabulary::{Primitive, Rules, Square, SquareSet, Sum};

/// The most squares that a group or a sum has.
pub const MOST_SQUARES: usize = 16;

/// `rules` without the items that give only sums, and those sums.
pub fn split_sums(rules: &Rules) -> (Rules, Vec<Sum>) {
    let mut others = Vec::new();
    let mut sums = Vec::new();
    for rule in rules.kind().rules() {
        let Some(items) = rule.items().map(|it| rules.named(it.names())) else { continue };
        let mut primitives = Vec::new();
        rule.lower(rules, &mut primitives);
        for primitive in primitives {
            if let Primitive::Sum(sum) = primitive {
                sums.push(sum);
            } else {
                others.extend(items.cloned());
                break;
            }
        }
    }
    (Rules::bare(rules.kind()).with_items(others), sums)
}

/// All the rules of one puzzle. Its board is the costly part, and many puzzles can share that.
pub struct Model<'a> {
    pub board: &'a Board,
    pub sums: Sums<'a>,
}

impl<'a> Model<'a> {
    pub fn new(board: &'a Board, sums: &'a [Sum]) -> Self {
        Self { board, sums: Sums::new(board, sums) }
    }

    /// The squares that cannot have the same digit as `square`.
    #[inline(always)]
    pub fn sees(&self, square: Square) -> SquareSet {
        let mut seen = self.board.sees[square];
        if let Some(seat) = self.sums.seat(square) {
            seen |= self.sums.sets[seat.sum()];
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
            if among.is_empty() {
                break;
            }
        }
        among
    }
}
