//! Which rule the symbols of a grid break in plain sight.

use itertools::Itertools;

use super::{Bond, Domain, Law, Pair, Primitive, Region, Relation, Square, Sudoku, Sum, Symbol};
use crate::runtime::all_of;

impl Sudoku {
    /// The first rule that its symbols break, in words. A full grid that breaks none is a solution.
    pub(super) fn breach(&self) -> Option<String> {
        let breach = self.rules().primitives().into_iter().find_map(|primitive| match primitive {
            Primitive::Region(region) => self.breach_of_region(&region),
            Primitive::Sum(sum) => self.breach_of_sum(&sum),
            Primitive::Pair(pair) => self.breach_of_pair(pair),
            Primitive::Domain(domain) => self.breach_of_domain(domain),
            Primitive::Bond(bond) => self.breach_of_bond(&bond),
        });
        breach.or_else(|| {
            let grid = self.cells().iter().copied().collect::<Option<_>>()?;
            let is_obeyed = self.rules().are_obeyed_by(&grid);
            (!is_obeyed).then(|| format!("it breaks a rule of {}", self.kind()))
        })
    }

    fn symbols_on(&self, squares: &[Square]) -> Vec<Symbol> {
        squares.iter().filter_map(|&square| self.get(square)).collect()
    }

    fn breach_of_region(&self, Region { name, squares, counts }: &Region) -> Option<String> {
        let symbols = self.symbols_on(squares);
        let count = |symbol| symbols.iter().filter(|&&it| it == symbol).count();
        let &symbol = symbols.iter().find(|&&it| count(it) > counts[it.index()].into())?;
        Some(format!("{name} holds {} too often", self.kind().character(symbol)))
    }

    fn breach_of_sum(&self, sum: &Sum) -> Option<String> {
        let title = || sum.title(self.kind().sheet());
        let symbols = self.symbols_on(&sum.squares);
        if let Some(&symbol) = symbols.iter().duplicates().next() {
            return Some(format!("{} holds {} too often", title(), self.kind().character(symbol)));
        }
        let total = sum.total?;
        let so_far: usize = symbols.iter().map(|symbol| symbol.value()).sum();
        let is_full = symbols.len() == sum.squares.len();
        let misses = if is_full { so_far != total } else { so_far >= total };
        misses.then(|| format!("{} misses its sum of {}", title(), total))
    }

    fn breach_of_pair(&self, Pair { squares: [a, b], relation }: Pair) -> Option<String> {
        let clashes = relation.forbidden(self.get(a)?).contains(self.get(b)?);
        let digits = match relation {
            Relation::Differ => "the same digit",
            Relation::NotConsecutive => "consecutive digits",
        };
        let [a, b] = [a, b].map(|square| self.kind().sheet().coordinates(square));
        clashes.then(|| format!("{a} and {b} hold {digits}"))
    }

    fn breach_of_bond(&self, bond @ Bond { law, squares, .. }: &Bond) -> Option<String> {
        // A law that goes from cell to cell can be broken by any two neighbours.
        let length = if matches!(law, Law::Steps(_)) { 2 } else { squares.len() };
        let parts = squares.windows(length).map(|part| self.symbols_on(part));
        let digits =
            parts.filter(|digits| digits.len() == length).find(|digits| !law.holds(digits))?;
        let digits = all_of(digits.iter().map(|digit| digit.value()));
        Some(format!("{} cannot have {digits}", bond.title(self.kind().sheet())))
    }

    fn breach_of_domain(&self, Domain { square, symbols, name }: Domain) -> Option<String> {
        let is_allowed = symbols.contains(self.get(square)?);
        (!is_allowed).then(|| format!("{} must be {name}", self.kind().sheet().coordinates(square)))
    }
}
