//! What an answer to a puzzle is worth.

use crate::runtime::named_enum;

named_enum! {
    /// What an answer is worth. An unsound puzzle comes before any fault of the answer, and of
    /// several such faults it is the first in this list.
    #[non_exhaustive]
    pub enum Verdict {
        /// It solves the puzzle.
        Ok = "ok",
        /// It puts nothing like a grid forward, or withdraws it.
        NoAnswer = "no-answer",
        /// It has too few cells or too many, rows that differ in length, or several grids to choose from.
        WrongShape = "wrong-shape",
        /// It has another symbol in the cell of a clue.
        ChangedClue = "changed-clue",
        /// Some cells are blank.
        Incomplete = "incomplete",
        /// It is full, and breaks a rule.
        BrokenRule = "broken-rule",
        /// The puzzle has no solution, so no answer is right.
        NoSolution = "no-solution",
        /// The puzzle has several solutions, so no answer is right. It may have lost its rules.
        ManySolutions = "many-solutions",
    }
}
