//! Rules as tables, with what follows from them before any clue is known.

mod board;
mod bonds;
mod group_set;
pub mod laws;
mod lists;
mod spans;
mod sums;
mod ways;

pub use board::Board;
pub use bonds::Bonds;
pub use group_set::GroupSet;
pub use laws::Fitting;
pub use lists::Lists;
pub use spans::{Leftovers, Overhang, Span, SpanSet, Spans};
pub use sums::Sums;
pub use ways::Ways;

use crate::vocabulary::{Bond, Primitive, Rules, Square, SquareSet, Sum};

/// The most squares that a group or a sum has.
pub const MOST_SQUARES: usize = 16;

/// The primitives that are laid over a board.
#[derive(Clone, Default)]
pub struct Overlay {
    pub sums: Vec<Sum>,
    pub bonds: Vec<Bond>,
}

impl Overlay {
    pub const NONE: &Self = &Self { sums: Vec::new(), bonds: Vec::new() };

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty() && self.bonds.is_empty()
    }
}

/// `rules` without the items that give only sums and bonds, and those sums and bonds.
pub fn split(rules: &Rules) -> (Rules, Overlay) {
    let mut others = Vec::new();
    let mut overlay = Overlay::default();
    for rule in rules.kind().rules() {
        let Some(items) = rule.items().map(|it| rules.named(it.names())) else { continue };
        let mut primitives = Vec::new();
        rule.lower(rules, &mut primitives);
        for primitive in primitives {
            match primitive {
                Primitive::Sum(sum) => overlay.sums.push(sum),
                Primitive::Bond(bond) => overlay.bonds.push(bond),
                Primitive::Region(_) | Primitive::Pair(_) | Primitive::Domain(_) => {
                    others.extend(items.cloned());
                    break;
                }
            }
        }
    }
    (Rules::bare(rules.kind()).with_items(others), overlay)
}

/// All the rules of one puzzle. Its board is the costly part, and many puzzles can share that.
pub struct Model<'a> {
    pub board: &'a Board,
    pub sums: Sums<'a>,
    pub bonds: Bonds<'a>,
}

impl<'a> Model<'a> {
    pub fn new(board: &'a Board, overlay: &'a Overlay) -> Self {
        Self {
            board,
            sums: Sums::new(board, &overlay.sums),
            bonds: Bonds::new(board, &overlay.bonds),
        }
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
