//! Earthquake: the digits on a line are listed, but not their places.

use itertools::Itertools;

use super::{Decoration, Placing, Relabelling, Rule};
use crate::vocabulary::{
    BySquare, Holds, Primitive, Region, RegionName, Rules, RulesError, RulesPart, Square, Symbol,
};

/// The solvers keep a region's squares in 16 bits.
const LONGEST: usize = 16;

/// An earthquake's line, and the digits that lie somewhere on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FaultLine {
    /// From one end to the other.
    pub squares: Vec<Square>,
    /// In rising order.
    pub digits: Vec<Symbol>,
}

impl FaultLine {
    /// The fault that `squares` make in `solution`.
    pub fn along(squares: Vec<Square>, solution: &BySquare<Symbol>) -> Self {
        let mut digits = Vec::from_iter(squares.iter().map(|&square| solution[square]));
        digits.sort_unstable();
        Self { squares, digits }
    }
}

pub struct Earthquake;

impl Rule for Earthquake {
    fn placing(&self) -> Placing {
        Placing::Column(RulesPart::Fault, check)
    }

    fn lower(&self, rules: &Rules, primitives: &mut Vec<Primitive>) {
        let Some(FaultLine { squares, digits }) = &rules.fault else { return };
        let mut counts = [0; Symbol::MOST];
        digits.iter().for_each(|digit| counts[digit.index()] += 1);
        let (squares, holds) = (squares.clone(), Holds::Exactly(counts));
        primitives.push(Primitive::Region(Region { name: RegionName::Fault, squares, holds }));
    }

    fn draw(&self, rules: &Rules, decorations: &mut Vec<Decoration>) {
        if let Some(FaultLine { squares, digits }) = &rules.fault {
            decorations.push(Decoration::Shade(squares.iter().collect()));
            decorations.push(Decoration::List(digits.clone()));
        }
    }

    fn relabelling(&self) -> Relabelling {
        Relabelling::Any
    }

    fn is_obeyed(&self, rules: &Rules, grid: &BySquare<Symbol>) -> bool {
        rules.fault.iter().all(|fault| *fault == FaultLine::along(fault.squares.clone(), grid))
    }
}

fn check(rules: &Rules) -> Result<(), RulesError> {
    let Some(FaultLine { squares, digits }) = &rules.fault else { return Ok(()) };
    if let Some(&square) = squares.iter().duplicates().next() {
        Err(RulesError::FaultLoop(rules.kind().sheet().coordinates(square)))
    } else if squares.len() > LONGEST {
        Err(RulesError::FaultLength { cells: squares.len(), limit: LONGEST })
    } else if squares.len() != digits.len() {
        Err(RulesError::FaultList { cells: squares.len(), digits: digits.len() })
    } else {
        Ok(())
    }
}
