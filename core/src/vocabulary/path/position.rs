//! The board and its pencil marks, from one step to the next.

use super::{Candidate, Character, Step};
use crate::vocabulary::{
    Bond, BySquare, Coordinates, Pair, Primitive, Square, Sudoku, Symbol, SymbolSet,
};

/// A puzzle under way: its board, and the pencil marks of each blank.
#[derive(Clone, Debug)]
pub struct Position {
    clues: Sudoku,
    /// The squares of each house and each sum, with how often they can hold each symbol.
    limits: Vec<(Vec<Square>, [u8; Symbol::MOST])>,
    pairs: Vec<Pair>,
    /// The edges that lack a mark, where a rule shows all of them.
    unmarked: Vec<Bond>,
    cells: BySquare<Option<Symbol>>,
    marks: BySquare<SymbolSet>,
}

impl Position {
    /// The start of a puzzle, with all the marks that its `clues` allow.
    pub fn new(clues: &Sudoku) -> Self {
        let sheet = clues.kind().sheet();
        let mut limits = Vec::new();
        let mut pairs = Vec::new();
        let mut unmarked = Vec::new();
        let mut marks = sheet.table(clues.kind().symbols());
        for primitive in clues.rules().primitives() {
            match primitive {
                Primitive::Region(it) if it.name.is_house() => limits.push((it.squares, it.counts)),
                // That any other region has used up a digit takes a step to see.
                Primitive::Region(_) => {}
                Primitive::Sum(sum) => limits.push((sum.squares, [1; Symbol::MOST])),
                Primitive::Pair(pair) => pairs.push(pair),
                Primitive::Bond(bond) if !bond.sort.is_drawn => unmarked.push(bond),
                // What a mark rules out takes a step to see.
                Primitive::Bond(_) => {}
                Primitive::Domain(domain) => marks[domain.square] &= domain.symbols,
            }
        }
        let mut position =
            Self { clues: clues.clone(), limits, pairs, unmarked, cells: sheet.table(None), marks };
        clues.clues().for_each(|(square, clue)| position.fill(square, clue));
        position
    }

    /// The clues, and all that has been placed.
    pub fn board(&self) -> Sudoku {
        self.clues.with_cells(self.cells.iter().copied())
    }

    #[doc(hidden)]
    pub fn marks(&self) -> &BySquare<SymbolSet> {
        &self.marks
    }

    /// The pencil marks of all the blanks, in reading order.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let kind = self.clues.kind();
        self.marks.entries().flat_map(move |(square, &symbols)| {
            let cell = kind.sheet().coordinates(square);
            symbols.into_iter().map(move |it| Candidate { cell, digit: Character::new(it, kind) })
        })
    }

    /// Rubs out a pencil mark. Returns whether it was there.
    pub fn remove(&mut self, candidate: Candidate) -> bool {
        let square = self.square_of(candidate);
        if let Some(square) = square {
            self.marks[square].remove(candidate.digit.symbol());
        }
        square.is_some()
    }

    /// Writes a pencil mark into its cell, and rubs out those that it rules out. Returns whether it was
    /// there.
    pub fn place(&mut self, candidate: Candidate) -> bool {
        let square = self.square_of(candidate);
        if let Some(square) = square {
            self.fill(square, candidate.digit.symbol());
        }
        square.is_some()
    }

    /// Writes a digit into a blank cell of the grid, whatever its marks are.
    pub(super) fn write(&mut self, Candidate { cell, digit }: Candidate) {
        self.fill(self.clues.kind().sheet().square_at(cell), digit.symbol());
    }

    pub(super) fn symbol(&self, square: Square) -> Option<Symbol> {
        self.cells[square]
    }

    /// Does what `step` says.
    pub fn take(&mut self, step: &Step) {
        for &removed in &step.removals {
            self.remove(removed);
        }
        if let Some(placed) = step.placement {
            self.place(placed);
        }
    }

    /// The first cell that holds another symbol than `solution` has there, or has lost that one's mark.
    pub fn mistake(&self, solution: &Sudoku) -> Option<Coordinates> {
        let is_wrong = |&(square, symbol): &(Square, Symbol)| {
            self.cells
                .get(square.index())
                .is_none_or(|&cell| cell != Some(symbol) && !self.marks[square].contains(symbol))
        };
        let (square, _) = solution.clues().find(is_wrong)?;
        Some(solution.kind().sheet().coordinates(square))
    }

    /// Whether it began with these `clues`.
    pub(crate) fn is_of(&self, clues: &Sudoku) -> bool {
        self.clues == *clues
    }

    /// The square of `candidate`, if that is among the marks.
    fn square_of(&self, Candidate { cell, digit }: Candidate) -> Option<Square> {
        let square = self.clues.kind().sheet().at(cell.row, cell.column)?;
        self.marks[square].contains(digit.symbol()).then_some(square)
    }

    fn fill(&mut self, square: Square, symbol: Symbol) {
        self.cells[square] = Some(symbol);
        self.marks[square] = SymbolSet::EMPTY;
        for (squares, counts) in self.limits.iter().filter(|it| it.0.contains(&square)) {
            let placed = squares.iter().filter(|&&it| self.cells[it] == Some(symbol)).count();
            if placed >= counts[symbol.index()].into() {
                squares.iter().for_each(|&other| self.marks[other].remove(symbol));
            }
        }
        for (other, barred) in
            self.unmarked.iter().filter_map(|bond| bond.barred_across(square, symbol))
        {
            self.marks[other] -= barred;
        }
        for &Pair { squares, relation } in
            self.pairs.iter().filter(|it| it.squares.contains(&square))
        {
            squares.iter().for_each(|&other| self.marks[other] -= relation.forbidden(symbol));
        }
    }
}
