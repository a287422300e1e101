//! Solved grids, each with the items that its kind has.

use super::race::{Entry, first_hits};
use super::{Draft, Workshop};
use crate::engines::general::lanes::{Guesses, Logic, Question};
use crate::engines::general::model::{Board, Model, Overlay};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::{BySquare, Rules, Setting, Symbol};

/// How many dead ends the first search for a grid may meet. Filling has a heavy tail, and some jigsaws
/// have no grid at all, so it is better to start again. Now and then a later search gets more.
const FIRST_PATIENCE: u64 = 32;
/// How many searches fill the lanes well.
const SEARCHES_AT_ONCE: usize = 96;

impl Workshop<'_> {
    /// A random grid for each setting and seed, unless so many `searches` find none.
    pub fn fill(
        &mut self,
        wanted: &[(Setting, u64)],
        searches: u64,
    ) -> Result<Vec<Option<Draft>>, Stopped> {
        let kind = self.plain.kind;
        let mut filled = Vec::from_iter(wanted.iter().map(|_| None));
        let lanes = if kind.has_boxes() { SEARCHES_AT_ONCE } else { 1 };
        first_hits(&mut filled, 0..searches, lanes, |entries| {
            let start = |&Entry { place, number }: &Entry| {
                let (first, seed) = wanted[place];
                let setting = Setting { tries: first.tries + number, ..first };
                let mut stream = Stream::new(&[seed, number]);
                let cut = kind.item_rules().flat_map(|rule| rule.cut(setting, &mut stream));
                let cut = Rules::bare(kind).with_items(cut);
                Start {
                    setting,
                    cut,
                    stream,
                    patience: FIRST_PATIENCE << ((number + 1).trailing_zeros() / 3),
                }
            };
            let mut starts = Vec::from_iter(entries.iter().map(start));
            let mut outcomes = Vec::with_capacity(starts.len());
            for starts in starts.chunk_by_mut(|a, b| a.cut == b.cut) {
                let board = Board::shared(starts[0].cut.clone(), &self.plain);
                let model = Model::new(&board, Overlay::NONE);
                let ask = |start: &mut Start, _: &mut _, _: &mut _| start.question();
                let found =
                    self.lanes.ask_each(&model, Logic::Search, &mut *starts, ask, self.stop)?;
                outcomes.extend(
                    starts.iter_mut().zip(found).map(|(start, (_, grid))| self.lay(start, grid?)),
                );
            }
            Ok(outcomes)
        })?;
        Ok(filled)
    }

    /// Whether a search with so much `patience` shows that no grid meets the rules without their items.
    pub fn has_no_grid(&mut self, patience: u64) -> Result<bool, Stopped> {
        let ask = |(), _: &mut _, _: &mut _| Question::count(1, patience, Guesses::Lowest);
        let found = self.lanes.ask_each(
            &Model::new(&self.plain, Overlay::NONE),
            Logic::Search,
            [()],
            ask,
            self.stop,
        )?;
        Ok(found[0].0.is_exactly(0))
    }

    fn lay(&self, start: &mut Start, solution: BySquare<Symbol>) -> Option<Draft> {
        let Start { setting, cut, stream, .. } = start;
        let mut rules = Rules::bare(setting.kind);
        for rule in setting.kind.item_rules() {
            rules = rules.with_items(rule.lay(cut, &solution, *setting, stream)?);
        }
        Some(Draft::full(rules, solution, &self.plain))
    }
}

/// One search for a grid.
struct Start {
    setting: Setting,
    /// The rules that the grid is filled under.
    cut: Rules,
    stream: Stream,
    patience: u64,
}

impl Start {
    fn question(&mut self) -> Question {
        let guesses = Guesses::Random(Stream::new(&[self.stream.word()]));
        Question::count(1, self.patience, guesses)
    }
}
