//! A puzzle with one rule left out. If that has another solution, the puzzle needs the rule.

use super::{Item, Kind, Rules, Sheet, Square, Sudoku, grid_name};
use crate::vocabulary::Constraint;

/// What is left of a puzzle. It prints as the end of "it has one solution ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Relaxation {
    #[display("without the rule {_0}")]
    Without(Constraint),
    #[display("without the list of its fault")]
    WithoutFault,
    /// One of several grids, by its number from 0.
    #[display("in its {} grid alone", grid_name(*_0))]
    OneGrid(usize),
}

impl Relaxation {
    /// Those of the puzzles of `kind`.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let grids = kind.sheet().corners().len();
        let alone = if grids > 1 { 0..grids } else { 0..0 };
        let without = kind.constraints().map(Self::Without);
        without
            .chain(kind.has_fault().then_some(Self::WithoutFault))
            .chain(alone.map(Self::OneGrid))
    }

    /// What is left of `rules`.
    pub fn rules(self, rules: &Rules) -> Rules {
        let Self::Without(constraint) = self else { return Rules::bare(Kind::CLASSIC) };
        let names = constraint.rule().items().map_or(&[][..], |rule| rule.names());
        let others = rules.items().iter().filter(|item| !names.contains(&item.name)).cloned();
        if constraint != Constraint::Jigsaw {
            return Rules::bare(rules.kind().without(constraint)).with_items(others);
        }
        // A jigsaw's solution need not fill the boxes. Pieces that are the rows say nothing.
        let sheet = rules.kind().sheet();
        let rows = Item::pieces(sheet.squares().map(|square| sheet.coordinates(square).row));
        Rules::bare(rules.kind()).with_items(others.chain(rows))
    }

    /// The squares of `sheet` that are left, in reading order.
    pub fn squares(self, sheet: Sheet) -> Vec<Square> {
        let Self::OneGrid(grid) = self else { return sheet.squares().collect() };
        let (top, left) = sheet.corners()[grid];
        itertools::iproduct!(top..top + 9, left..left + 9)
            .filter_map(|(row, column)| sheet.at(row, column))
            .collect()
    }

    /// What is left of `puzzle`.
    pub fn apply(self, puzzle: &Sudoku) -> Sudoku {
        let cells = self.squares(puzzle.kind().sheet()).into_iter().map(|it| puzzle.get(it));
        Sudoku::new(self.rules(puzzle.rules()).into(), cells)
    }
}
