//! Killer: cages cover the grid. Each has a sum, and no digit repeats in it.

use itertools::Itertools;

use super::{Decoration, Placing, Relabelling, Rule};
use crate::vocabulary::{
    BySquare, Holds, Primitive, Region, RegionName, Rules, RulesError, RulesPart, Square,
    SquareSet, Symbol,
};

/// Squares with different digits that add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    /// In reading order.
    pub squares: Vec<Square>,
    pub sum: usize,
}

impl Cage {
    /// The cage that `squares` make in `solution`.
    pub fn around(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Self {
        Self { sum: squares.iter().map(|&square| solution[square].value()).sum(), squares }
    }
}

pub struct Killer;

impl Rule for Killer {
    fn placing(&self) -> Placing {
        Placing::Column(RulesPart::Cages, check)
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        for Cage { squares, sum } in &rules.cages {
            let name = RegionName::Cage(rules.kind().sheet().coordinates(squares[0]));
            primitives.push(Primitive::Region(Region {
                name,
                squares: squares.clone(),
                holds: Holds::Sum(*sum),
            }));
        }
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        decorations.extend(rules.cages.iter().cloned().map(Decoration::Cage));
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Reversal
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.cages.iter().all(|cage| {
            let mut digits = cage.squares.iter().map(|&square| grid[square].value());
            digits.clone().sum::<usize>() == cage.sum && digits.all_unique()
        })
    }
}

fn check(rules: &Rules) -> Result<(), RulesError> {
    let (sheet, side) = (rules.kind().sheet(), rules.kind().side());
    let squares = rules.cages.iter().flat_map(|cage| &cage.squares);
    if let Some(square) = squares.clone().copied().duplicates().next() {
        return Err(RulesError::Overlap(sheet.coordinates(square)));
    }
    for &Cage { ref squares, sum } in &rules.cages {
        let cells = squares.len();
        let least = cells * (cells + 1) / 2;
        if cells > side || !(least..=least + cells * (side - cells)).contains(&sum) {
            return Err(RulesError::CageSum { at: sheet.coordinates(squares[0]), sum, cells });
        }
    }
    let caged = SquareSet::from_iter(squares);
    let uncaged = sheet.squares().find(|&square| !caged.contains(square));
    uncaged.map_or(Ok(()), |square| Err(RulesError::Uncaged(sheet.coordinates(square))))
}
