//! Which rule the symbols of a grid break in plain sight.

use derive_more::Display;

use super::{
    Coordinates, Domain, Holds, Kind, Pair, Primitive, Region, RegionName, Relation, Sudoku, Symbol,
};

/// A rule that the symbols of a grid break in plain sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Breach {
    #[display("{_1} holds {_0} too often")]
    TooOften(char, RegionName),
    #[display("{_0} misses its sum of {_1}")]
    Sum(RegionName, usize),
    #[display("{_0} and {_1} hold the same digit")]
    Same(Coordinates, Coordinates),
    #[display("{_0} and {_1} hold consecutive digits")]
    Consecutive(Coordinates, Coordinates),
    #[display("{_0} must be {_1}")]
    Domain(Coordinates, &'static str),
    #[display("it breaks a rule of {_0}")]
    Rule(Kind),
}

impl Sudoku {
    /// Which rule its symbols break in plain sight, in words.
    #[doc(hidden)]
    pub fn clash(&self) -> Option<String> {
        match self.classic() {
            Some(grid) => grid.clash().map(|clash| clash.to_string()),
            None => self.breach().map(|breach| breach.to_string()),
        }
    }

    /// The first rule that its symbols break. A full grid that breaks none is a solution.
    pub(crate) fn breach(&self) -> Option<Breach> {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        let in_region = |Region { name, squares, holds }: Region| {
            let symbols = Vec::from_iter(squares.iter().filter_map(|&square| self.get(square)));
            let allowed = |symbol: Symbol| match holds {
                Holds::Exactly(counts) => usize::from(counts[symbol.index()]),
                Holds::Sum(_) => 1,
            };
            let count = |symbol| symbols.iter().filter(|&&it| it == symbol).count();
            if let Some(&symbol) = symbols.iter().find(|&&it| count(it) > allowed(it)) {
                return Some(Breach::TooOften(kind.character(symbol), name));
            }
            let Holds::Sum(wanted) = holds else { return None };
            let sum: usize = symbols.iter().map(|symbol| symbol.value()).sum();
            let misses = if symbols.len() == squares.len() { sum != wanted } else { sum >= wanted };
            misses.then_some(Breach::Sum(name, wanted))
        };
        let in_pair = |Pair { squares: [a, b], relation }| {
            let breach =
                if relation == Relation::Differ { Breach::Same } else { Breach::Consecutive };
            let clashes = relation.forbidden(self.get(a)?).contains(self.get(b)?);
            clashes.then(|| breach(sheet.coordinates(a), sheet.coordinates(b)))
        };
        let in_domain = |Domain { square, symbols, name }| {
            (!symbols.contains(self.get(square)?))
                .then(|| Breach::Domain(sheet.coordinates(square), name))
        };
        let in_primitive = |primitive| match primitive {
            Primitive::Region(region) => in_region(region),
            Primitive::Pair(pair) => in_pair(pair),
            Primitive::Domain(domain) => in_domain(domain),
        };
        self.rules().primitives().into_iter().find_map(in_primitive).or_else(|| {
            let grid = self.cells().iter().copied().collect::<Option<_>>()?;
            (!self.rules().are_obeyed_by(&grid)).then_some(Breach::Rule(kind))
        })
    }
}
