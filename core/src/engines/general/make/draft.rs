//! A puzzle under way, and what can be found out about it.

use std::rc::Rc;

use crate::engines::general::grade::{self, Position};
use crate::engines::general::model::{Board, Model, split_sums};
use crate::engines::general::solve::{Found, Search};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    BySquare, Grade, ProvenSudoku, Rating, Request, Rules, Square, SquareSet, Sudoku, Sum, Symbol,
    SymbolSet,
};

/// Rules, a grid that meets them, and which of its squares are given. It may have other solutions.
#[derive(Clone)]
pub struct Draft {
    pub rules: Rules,
    /// The rules as tables.
    pub board: Rc<Board>,
    pub sums: Vec<Sum>,
    pub solution: BySquare<Symbol>,
    pub givens: SquareSet,
}

/// How far logic has come.
pub struct Deduced {
    /// The wanted squares that it has not filled.
    pub blanks: SquareSet,
    /// How many candidates are left in all.
    pub candidates: usize,
    /// The rating of its hardest step.
    pub highest: Rating,
}

impl Draft {
    /// The grid with every square given. It shares the `known` board if that serves.
    pub fn full(rules: Rules, solution: BySquare<Symbol>, known: &Rc<Board>) -> Self {
        let (others, sums) = split_sums(&rules);
        let board = Board::shared(others, known);
        Self { rules, givens: board.sheet.squares().collect(), board, sums, solution }
    }

    pub fn model(&self) -> Model<'_> {
        Model::new(&self.board, &self.sums)
    }

    pub fn clues(&self, among: SquareSet) -> impl Iterator<Item = (Square, Symbol)> {
        (self.givens & among).iter().map(|square| (square, self.solution[square]))
    }

    /// Its solution must be the only one.
    pub fn grade(&self, request: &Request, stop: &Stop) -> Result<Option<Grade>, Stopped> {
        grade::grade(&self.model(), &self.solution, self.givens, request, stop)
    }

    /// How far the steps of `logic` get from the clues on `givens`. They end once all of `wanted` is filled.
    pub fn deduce(
        &self,
        givens: SquareSet,
        wanted: SquareSet,
        logic: &Request,
        stop: &Stop,
    ) -> Result<Deduced, Stopped> {
        let model = self.model();
        let mut position = Position::new(&model, &self.solution, givens);
        let highest = grade::deduce(&mut position, logic, wanted, stop)?;
        Ok(Deduced { blanks: position.blanks & wanted, candidates: position.candidates(), highest })
    }

    /// Searches for a solution other than its own, without the clues on `erased`. With those, its own
    /// must be the only one.
    pub fn rival(&self, erased: SquareSet, patience: u64, stop: &Stop) -> Result<Found, Stopped> {
        let (model, mut kept) = (self.model(), self.givens - erased);
        // A rival differs first in one of the erased squares.
        for square in erased.iter() {
            let clues = self.clues(kept).map(|(square, clue)| (square, SymbolSet::of(clue)));
            let differing = clues.chain([(square, !SymbolSet::of(self.solution[square]))]);
            let found = Search::new(&model, stop).within(patience).count_among(differing, 1)?;
            if !found.is_exactly(0) {
                return Ok(found);
            }
            kept.insert(square);
        }
        Ok(Found::default())
    }

    /// Counts its solutions up to two, under the rules of `model`.
    pub fn count(&self, model: &Model<'_>, patience: u64, stop: &Stop) -> Result<Found, Stopped> {
        Search::new(model, stop).within(patience).count(self.clues(self.givens), 2)
    }

    /// The caller has shown that its solution is the only one.
    pub fn into_puzzle(self) -> ProvenSudoku {
        let cells =
            self.solution.entries().map(|(square, &it)| self.givens.contains(square).then_some(it));
        ProvenSudoku::proven(Sudoku::new(self.rules.into(), cells), self.solution.iter().copied())
    }
}
