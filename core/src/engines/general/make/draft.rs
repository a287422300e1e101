//! A puzzle under way, and what can be found out about it.

use std::rc::Rc;

use crate::engines::general::grade::{self, Deduced};
use crate::engines::general::lanes::Marks;
use crate::engines::general::model::{Board, Model, Overlay, split};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    BySquare, Grade, ProvenSudoku, Request, Rules, SquareSet, Sudoku, Symbol, SymbolSet,
};

/// Rules, a grid that meets them, and which of its squares are given. It may have other solutions.
#[derive(Clone)]
pub struct Draft {
    pub rules: Rules,
    /// The rules as tables.
    pub board: Rc<Board>,
    pub overlay: Overlay,
    pub solution: BySquare<Symbol>,
    pub givens: SquareSet,
    /// Whether a search has given up on telling if some clue is spare.
    pub has_undecided_clues: bool,
}

impl Draft {
    /// The grid with every square given. It shares the `known` board if that serves.
    pub fn full(rules: Rules, solution: BySquare<Symbol>, known: &Rc<Board>) -> Self {
        let (others, overlay) = split(&rules);
        let board = Board::shared(others, known);
        Self {
            rules,
            givens: board.sheet.squares().collect(),
            board,
            overlay,
            solution,
            has_undecided_clues: false,
        }
    }

    /// The same grid and clues under other `rules`.
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self { givens: self.givens, ..Self::full(rules, self.solution.clone(), &self.board) }
    }

    pub fn model(&self) -> Model<'_> {
        Model::new(&self.board, &self.overlay)
    }

    /// Whether the lanes can hold both at once.
    pub fn shares_rules_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.board, &other.board) && self.overlay.is_empty() && other.overlay.is_empty()
    }

    /// Writes its clues into the `marks` of an empty grid.
    pub fn give_clues(&self, marks: &mut Marks) {
        for square in self.givens.iter() {
            marks[square.index()] = SymbolSet::of(self.solution[square]).bits();
        }
    }

    /// Its solution must be the only one.
    pub fn grade(&self, request: &Request, stop: &Stop) -> Result<Option<Grade>, Stopped> {
        grade::grade(&self.model(), &self.solution, self.givens, request, stop)
    }

    /// How far the steps of `logic` get.
    pub fn deduce(&self, logic: &Request, stop: &Stop) -> Result<Deduced, Stopped> {
        grade::deduce(&self.model(), &self.solution, self.givens, logic, stop)
    }

    /// The caller has shown that its solution is the only one.
    pub fn into_puzzle(self) -> ProvenSudoku {
        let cells =
            self.solution.entries().map(|(square, &it)| self.givens.contains(square).then_some(it));
        ProvenSudoku::proven(Sudoku::new(self.rules.into(), cells), self.solution.iter().copied())
    }
}
