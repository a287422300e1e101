//! A second opinion. The rules are written out as clauses for a SAT solver, so it shares no search,
//! no deduction and no table with the solver that makes puzzles.
//!
//! It also helps to count the solutions of a puzzle that is read, where that solver is stuck. No puzzle
//! that is made ever rests on it.

mod bonds;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    BySquare, Pair, Primitive, Region, Square, Sudoku, Sum, Symbol, SymbolSet,
};

/// The solutions of `grid`, up to `limit`.
pub fn solutions(grid: &Sudoku, limit: usize, stop: &Stop) -> Result<Vec<Sudoku>, Stopped> {
    let mut formula = Formula::new(grid, stop);
    let mut found = Vec::new();
    while found.len() < limit
        && let Next::Solution(symbols) = formula.next_solution()?
    {
        found.push(grid.with_cells(symbols.iter().copied().map(Some)));
    }
    Ok(found)
}

/// A count of solutions that goes on for a while at a time, and keeps what it has learnt in between.
pub(super) struct Count<'a> {
    formula: Formula<'a>,
    limit: u64,
    pub solutions: u64,
    pub first: Option<BySquare<Symbol>>,
}

impl<'a> Count<'a> {
    pub fn new(grid: &Sudoku, limit: u64, stop: &'a Stop) -> Self {
        Self { formula: Formula::new(grid, stop), limit, solutions: 0, first: None }
    }

    /// Goes on for so many `conflicts`, and returns whether the count is complete. A solution costs one.
    pub fn advance(&mut self, conflicts: u64) -> Result<bool, Stopped> {
        self.formula.solver.cb_mut().conflicts_left = conflicts;
        while self.solutions < self.limit {
            match self.formula.next_solution()? {
                Next::Solution(symbols) => {
                    self.solutions += 1;
                    self.first.get_or_insert(symbols);
                    self.formula.solver.cb_mut().spend();
                }
                Next::NoMore => break,
                Next::Undecided => return Ok(false),
            }
        }
        Ok(true)
    }
}

/// What the search for one more solution came to.
enum Next {
    Solution(BySquare<Symbol>),
    NoMore,
    /// Its conflicts were used up.
    Undecided,
}

/// Ends the solver's search at a stop, or when its conflicts are used up.
struct Interrupt<'a> {
    stop: &'a Stop,
    conflicts_left: u64,
}

impl Interrupt<'_> {
    fn spend(&mut self) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }
}

impl Callbacks for Interrupt<'_> {
    /// Each conflict teaches the solver one clause.
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.spend();
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.stop.is_raised()
    }
}

struct Formula<'a> {
    solver: Solver<Interrupt<'a>>,
    /// The symbols that each square may hold, each with the variable that says it does.
    choices: BySquare<Vec<(Symbol, Lit)>>,
}

impl<'a> Formula<'a> {
    fn new(grid: &Sudoku, stop: &'a Stop) -> Self {
        let primitives = grid.rules().primitives();
        let interrupt = Interrupt { stop, conflicts_left: u64::MAX };
        let solver = Solver::new(SolverOpts::default(), interrupt);
        let mut formula = Self { solver, choices: BySquare::default() };
        formula.choices = (open_symbols(grid, &primitives).iter())
            .map(|symbols| symbols.into_iter().map(|it| (it, formula.variable())).collect())
            .collect();
        for square in grid.kind().sheet().squares() {
            formula
                .require_exactly(1, &Vec::from_iter(formula.choices[square].iter().map(|it| it.1)));
        }
        for primitive in &primitives {
            match *primitive {
                Primitive::Region(Region { ref squares, counts, .. }) => {
                    for symbol in grid.kind().symbols() {
                        let spots = formula.spots(squares, symbol);
                        formula.require_exactly(counts[symbol.index()].into(), &spots);
                    }
                }
                Primitive::Sum(Sum { ref squares, total, .. }) => {
                    formula.require_sum(squares, total, grid.kind().digits());
                }
                Primitive::Bond(ref bond) => formula.require_bond(bond),
                Primitive::Pair(pair) => formula.require_pair(pair),
                Primitive::Domain(domain) => {
                    let spots = domain
                        .symbols
                        .into_iter()
                        .flat_map(|it| formula.spots(&[domain.square], it));
                    formula.require_any(Vec::from_iter(spots));
                }
            }
        }
        formula
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Looks for a solution, and rules it out for the next search.
    fn next_solution(&mut self) -> Result<Next, Stopped> {
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            self.solver.cb_mut().stop.check()?;
            return Ok(Next::Undecided);
        }
        if answer == lbool::FALSE {
            return Ok(Next::NoMore);
        }
        let chosen = Vec::from_iter(self.choices.iter().filter_map(|choices| {
            choices.iter().copied().find(|&(_, it)| self.solver.value_lit(it) == lbool::TRUE)
        }));
        self.require_any(chosen.iter().map(|&(_, it)| !it));
        Ok(Next::Solution(chosen.iter().map(|&(symbol, _)| symbol).collect()))
    }

    /// The variables that put `symbol` into one of `squares`.
    fn spots(&self, squares: &[Square], symbol: Symbol) -> Vec<Lit> {
        let choices = squares.iter().flat_map(|&square| &self.choices[square]);
        choices.filter(|choice| choice.0 == symbol).map(|choice| choice.1).collect()
    }

    fn require_any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    fn require_exactly(&mut self, count: usize, literals: &[Lit]) {
        self.require_at_most(count, literals);
        match literals.len().checked_sub(count) {
            Some(others) => {
                self.require_at_most(others, &Vec::from_iter(literals.iter().map(|&it| !it)))
            }
            None => self.require_any([]),
        }
    }

    /// Of any `count + 1` of them, one is false.
    fn require_at_most(&mut self, count: usize, literals: &[Lit]) {
        for chosen in literals.iter().combinations(count + 1) {
            self.require_any(chosen.into_iter().map(|&it| !it));
        }
    }

    fn require_pair(&mut self, Pair { squares: [a, b], relation }: Pair) {
        for (symbol, here) in self.choices[a].clone() {
            for forbidden in relation.forbidden(symbol) {
                for there in self.spots(&[b], forbidden) {
                    self.require_any([!here, !there]);
                }
            }
        }
    }

    /// The digits of `squares` differ, and are those of some set that has the `sum`, if there is one.
    fn require_sum(&mut self, squares: &[Square], sum: Option<usize>, digits: SymbolSet) {
        let Some(sum) = sum else {
            return digits
                .into_iter()
                .for_each(|it| self.require_at_most(1, &self.spots(squares, it)));
        };
        let sets = digits.into_iter().combinations(squares.len()).map(SymbolSet::from_iter);
        let sets =
            Vec::from_iter(sets.filter(|set| set.sum() == sum).map(|set| (set, self.variable())));
        self.require_any(sets.iter().map(|&(_, is_chosen)| is_chosen));
        for digit in digits {
            let (spots, is_used) = (self.spots(squares, digit), self.variable());
            self.require_exactly(1, &[&spots[..], &[!is_used]].concat());
            let with = sets.iter().filter(|(set, _)| set.contains(digit));
            self.require_any(with.map(|&(_, is_chosen)| is_chosen).chain([!is_used]));
            for &(set, is_chosen) in &sets {
                self.require_any([
                    !is_chosen,
                    if set.contains(digit) { is_used } else { !is_used },
                ]);
            }
        }
    }
}

/// What each square may hold, once the clues have used up their symbols. It keeps the formula small.
fn open_symbols(grid: &Sudoku, primitives: &[Primitive]) -> BySquare<SymbolSet> {
    let all = grid.kind().symbols();
    let mut open =
        BySquare::from_iter(grid.cells().iter().map(|clue| clue.map_or(all, SymbolSet::of)));
    for primitive in primitives {
        let Primitive::Region(Region { squares, counts, .. }) = primitive else { continue };
        let mut lacking = *counts;
        for clue in squares.iter().filter_map(|&square| grid.get(square)) {
            lacking[clue.index()] = lacking[clue.index()].saturating_sub(1);
        }
        let wanted = SymbolSet::from_iter(all.into_iter().filter(|it| lacking[it.index()] > 0));
        squares.iter().filter(|&&it| grid.get(it).is_none()).for_each(|&it| open[it] &= wanted);
    }
    open
}
