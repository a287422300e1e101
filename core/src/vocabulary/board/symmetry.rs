//! Symmetries of the clue pattern.

use super::{Cell, CellSet, Grid, Motion};
use crate::runtime::named_enum;

named_enum! {
    /// A symmetry of the cells that hold clues. It says nothing about their digits.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symmetry {
        /// Clues stand anywhere.
        #[default]
        None = "none",
        /// The pattern is the same upside down.
        HalfTurn = "half-turn",
        /// The pattern is the same after any quarter turn.
        QuarterTurn = "quarter-turn",
        /// The right half mirrors the left.
        LeftRight = "left-right",
        /// The bottom half mirrors the top.
        TopBottom = "top-bottom",
        /// Both `LeftRight` and `TopBottom`.
        BothMirrors = "both-mirrors",
        /// Mirrored in the diagonal from r1c1 to r9c9.
        Diagonal = "diagonal",
        /// Mirrored in the diagonal from r1c9 to r9c1.
        AntiDiagonal = "anti-diagonal",
        /// Mirrored in both diagonals.
        BothDiagonals = "both-diagonals",
        /// Every symmetry of the square.
        Full = "full",
    }
}

impl Symmetry {
    /// Whether the clues of `grid` have this symmetry.
    pub fn holds_for(self, grid: &Grid) -> bool {
        self.unmatched(grid.filled()).is_none()
    }

    /// The first of `cells` whose orbit is not all among them.
    pub(crate) fn unmatched(self, cells: CellSet) -> Option<Cell> {
        cells.into_iter().find(|&cell| !(self.orbit(cell) - cells).is_empty())
    }

    /// The cells that must hold a clue if `cell` does, itself included.
    pub(crate) fn orbit(self, cell: Cell) -> CellSet {
        let places = self.motions().iter().map(|motion| motion.apply(9, cell.row(), cell.column()));
        places.map(|(row, column)| Cell::at(row, column)).collect()
    }

    /// The turns and mirrors that leave the pattern as it is. The first leaves everything so.
    pub(crate) fn motions(self) -> &'static [Motion] {
        use Motion as M;
        match self {
            Self::None => &[M::STAY],
            Self::HalfTurn => &[M::STAY, M::HALF_TURN],
            Self::QuarterTurn => &[M::STAY, M::HALF_TURN, M::LEFT_TURN, M::RIGHT_TURN],
            Self::LeftRight => &[M::STAY, M::LEFT_RIGHT],
            Self::TopBottom => &[M::STAY, M::TOP_BOTTOM],
            Self::BothMirrors => &[M::STAY, M::HALF_TURN, M::LEFT_RIGHT, M::TOP_BOTTOM],
            Self::Diagonal => &[M::STAY, M::DIAGONAL],
            Self::AntiDiagonal => &[M::STAY, M::ANTI_DIAGONAL],
            Self::BothDiagonals => &[M::STAY, M::HALF_TURN, M::DIAGONAL, M::ANTI_DIAGONAL],
            Self::Full => &M::ALL,
        }
    }

    /// Every orbit once, in the reading order of their first cells.
    pub(crate) fn orbits(self) -> impl Iterator<Item = CellSet> {
        Cell::all().filter_map(move |cell| {
            Some(self.orbit(cell)).filter(|orbit| orbit.first() == Some(cell))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_partition_the_grid() {
        let counts = [81, 41, 21, 45, 45, 25, 45, 45, 25, 15];
        for (&symmetry, count) in Symmetry::ALL.iter().zip(counts) {
            assert_eq!(symmetry.orbits().count(), count, "{symmetry}");
            assert_eq!(symmetry.orbits().map(CellSet::len).sum::<usize>(), 81);
            for orbit in symmetry.orbits() {
                assert!(orbit.into_iter().all(|cell| symmetry.orbit(cell) == orbit));
            }
        }
    }
}
