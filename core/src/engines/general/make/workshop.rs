//! What one thread makes the puzzles of a kind with.

use std::rc::Rc;

use super::Draft;
use crate::engines::general::lanes::{Answer, Guesses, Lanes, Logic, Question};
use crate::engines::general::model::{Board, Model, split};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Kind, Relaxation, Rules, SquareSet, SymbolSet};

/// The dead ends that a search may meet in finding the solution that shows a rule to be needed.
const PATIENCE_FOR_NEED: u64 = 1000;
/// Among bonds a dead end costs so much that another try is quicker.
const PATIENCE_AMONG_BONDS: u64 = 100;

pub struct Workshop<'a> {
    /// The board without any items.
    pub plain: Rc<Board>,
    /// The last board of each relaxation.
    relaxed: Vec<Rc<Board>>,
    pub lanes: Lanes,
    pub stop: &'a Stop,
}

impl<'a> Workshop<'a> {
    pub fn new(kind: Kind, stop: &'a Stop) -> Self {
        let plain = Rc::new(Board::new(Rules::bare(kind)));
        let relaxed = Relaxation::all(kind).map(|_| plain.clone()).collect();
        Self { plain, relaxed, lanes: Lanes::default(), stop }
    }

    /// For each of `drafts`, whether `logic` solves it.
    pub fn solves(&mut self, drafts: &[&Draft], logic: Logic) -> Result<Vec<bool>, Stopped> {
        let mut solved = Vec::with_capacity(drafts.len());
        let all = self.plain.sheet.squares().collect();
        for drafts in drafts.chunk_by(|a, b| a.shares_rules_with(b)) {
            let ask = |draft: &&Draft, marks: &mut _, _: &mut _| {
                draft.give_clues(marks);
                Question::Fills(all)
            };
            let answers = self.lanes.ask_each(&drafts[0].model(), logic, drafts, ask, self.stop)?;
            solved.extend(answers.into_iter().map(|(answer, _)| answer.count == 1));
        }
        Ok(solved)
    }

    /// Counts the solutions of each of `drafts` up to two. They all have the same rules.
    pub fn count(&mut self, drafts: &[&Draft], patience: u64) -> Result<Vec<Answer>, Stopped> {
        let ask = |draft: &&Draft, marks: &mut _, favourites: &mut [u16]| {
            draft.give_clues(marks);
            draft
                .solution
                .iter()
                .zip(favourites)
                .for_each(|(&it, to)| *to = SymbolSet::of(it).bits());
            Question::count(2, patience, Guesses::Favourite)
        };
        let found =
            self.lanes.ask_each(&drafts[0].model(), Logic::Search, drafts, ask, self.stop)?;
        Ok(found.into_iter().map(|(answer, _)| answer).collect())
    }

    /// For each of `drafts` that has another solution under every relaxation of its rules, the squares in which
    /// those differ from its own. It needs all its rules as long as these stay blank.
    pub fn witnesses(&mut self, drafts: &[&Draft]) -> Result<Vec<Option<SquareSet>>, Stopped> {
        let mut witnesses = vec![Some(SquareSet::EMPTY); drafts.len()];
        for (relaxation, board) in Relaxation::all(self.plain.kind).zip(&mut self.relaxed) {
            let squares = relaxation.squares(self.plain.sheet);
            let mut open = Vec::new();
            for (place, (draft, witness)) in drafts.iter().zip(&mut witnesses).enumerate() {
                let Some(blanks) = witness else { continue };
                let rules = relaxation.rules(&draft.rules);
                match swappable(draft, rules.kind()) {
                    Some(swapped) => *blanks |= swapped,
                    None => open.push((place, rules)),
                }
            }
            for alike in open.chunk_by(|a, b| a.1 == b.1) {
                let (others, overlay) = split(&alike[0].1);
                *board = Board::shared(others, board);
                let patience =
                    if overlay.bonds.is_empty() { PATIENCE_FOR_NEED } else { PATIENCE_AMONG_BONDS };
                let ask = |&(place, _): &(usize, _), marks: &mut [u16], favourites: &mut [u16]| {
                    let draft = drafts[place];
                    for ((&square, mark), favourite) in squares.iter().zip(marks).zip(favourites) {
                        *favourite = SymbolSet::of(draft.solution[square]).bits();
                        *mark = if draft.givens.contains(square) { *favourite } else { *mark };
                    }
                    Question::count(2, patience, Guesses::Favourite)
                };
                let answers = self.lanes.ask_each(
                    &Model::new(board, &overlay),
                    Logic::Search,
                    alike,
                    ask,
                    self.stop,
                )?;
                // The favourites lead to the draft's own solution first, so the last one is another.
                for (&(place, _), (answer, last)) in alike.iter().zip(answers) {
                    let other = if answer.count == 2 { last } else { None };
                    witnesses[place] = witnesses[place].zip(other).map(|(known, other)| {
                        let changed = squares
                            .iter()
                            .zip(other.iter())
                            .filter(|&(&it, &symbol)| drafts[place].solution[it] != symbol);
                        known | changed.map(|(square, _)| square).collect()
                    });
                }
            }
        }
        Ok(witnesses)
    }
}

/// The squares of two digits that `draft` never gives, if they could be swapped under the rules of `kind`.
fn swappable(draft: &Draft, kind: Kind) -> Option<SquareSet> {
    if kind.has_arithmetic() || kind.has_fault() {
        return None;
    }
    let given = SymbolSet::from_iter(draft.givens.iter().map(|square| draft.solution[square]));
    let two = SymbolSet::from_iter((kind.digits() - given).into_iter().take(2));
    two.has_several().then(|| SquareSet::where_true(&draft.solution, |it| two.contains(it)))
}
