//! A backtracking search. It guesses where few candidates are left and dead ends have been many, so
//! that a knot is not met again and again at the bottom of the tree.

mod propagate;
mod sums;

use self::propagate::{DeadEnd, Marks, Propagator};
use super::model::Model;
use crate::runtime::{Stop, Stopped, Stream, tuned};
use crate::vocabulary::{BySquare, Square, Symbol, SymbolSet};

/// After so many dead ends with no solution among them, a search is stuck, and gives its helper a turn.
const STUCK: u64 = 1000;

/// Works on the same count by other means for a while, and returns whether it has finished.
pub type Helper<'a> = &'a mut dyn FnMut() -> Result<bool, Stopped>;

/// One search. Its course depends on nothing but its input, so its results are the same everywhere.
pub struct Search<'a> {
    propagator: Propagator<'a>,
    stop: &'a Stop,
    /// Chooses each guess. Without it, the lowest symbol goes first.
    stream: Option<&'a mut Stream>,
    /// How many more dead ends it may meet.
    patience: u64,
    helper: Option<Helper<'a>>,
    /// The dead ends since the last solution, or since the helper's last turn.
    fruitless: u64,
    limit: u64,
    found: Found,
}

/// What a search came to.
#[derive(Default)]
pub struct Found {
    pub count: u64,
    pub first: Option<BySquare<Symbol>>,
    /// Whether it ran out of patience or its helper finished first, so that there may be more solutions.
    pub gave_up: bool,
    pub dead_ends: u64,
}

impl Found {
    /// Whether it is certain that there are just so many solutions, which is below the limit.
    pub fn is_exactly(&self, count: u64) -> bool {
        self.count == count && !self.gave_up
    }
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model<'a>, stop: &'a Stop) -> Self {
        let propagator = Propagator::new(model);
        Self {
            propagator,
            stop,
            stream: None,
            patience: u64::MAX,
            helper: None,
            fruitless: 0,
            limit: 1,
            found: Found::default(),
        }
    }

    /// Gives up after so many dead ends.
    pub fn within(self, dead_ends: u64) -> Self {
        Self { patience: dead_ends, ..self }
    }

    /// Gives `helper` a turn whenever it is stuck, and gives up once that has finished.
    pub fn helped_by(self, helper: Helper<'a>) -> Self {
        Self { helper: Some(helper), ..self }
    }

    /// Guesses at random.
    pub fn shuffled(self, stream: &'a mut Stream) -> Self {
        Self { stream: Some(stream), ..self }
    }

    /// Counts the solutions that have these `clues`, up to `limit`.
    pub fn count(
        self,
        clues: impl IntoIterator<Item = (Square, Symbol)>,
        limit: u64,
    ) -> Result<Found, Stopped> {
        self.count_among(
            clues.into_iter().map(|(square, clue)| (square, SymbolSet::of(clue))),
            limit,
        )
    }

    /// Counts the solutions, up to `limit`, where some squares are only known to hold one of a few symbols.
    pub fn count_among(
        mut self,
        known: impl IntoIterator<Item = (Square, SymbolSet)>,
        limit: u64,
    ) -> Result<Found, Stopped> {
        self.stop.check()?;
        self.limit = limit;
        let mut marks = self.propagator.start();
        let domains = self.propagator.model.board.domains.iter().map(|it| (it.square, it.symbols));
        let mut known = domains.chain(known);
        if known
            .try_for_each(|(square, symbols)| self.propagator.keep(&mut marks, square, symbols))
            .is_ok()
        {
            self.explore(marks)?;
        }
        Ok(self.found)
    }

    fn explore(&mut self, mut marks: Marks) -> Result<(), Stopped> {
        while self.found.count < self.limit && !self.found.gave_up {
            if let Err(DeadEnd) = self.propagator.settle(&mut marks) {
                return self.note_dead_end();
            }
            let Some(square) = self.choose(&marks) else {
                self.found.count += 1;
                self.fruitless = 0;
                self.found.first.get_or_insert_with(|| marks.solution());
                return self.stop.check();
            };
            let symbols = marks.symbols[square];
            let guess =
                self.stream.as_mut().map_or(symbols.first(), |stream| symbols.random(stream));
            let (guess, mut guessed) = (SymbolSet::from_iter(guess), marks.clone());
            self.propagator.narrow(&mut guessed, square, guess);
            self.explore(guessed)?;
            self.propagator.narrow(&mut marks, square, symbols - guess);
        }
        Ok(())
    }

    fn note_dead_end(&mut self) -> Result<(), Stopped> {
        self.found.dead_ends += 1;
        self.found.gave_up = self.found.dead_ends > self.patience;
        self.fruitless += 1;
        if self.fruitless == STUCK
            && let Some(helper) = &mut self.helper
        {
            self.fruitless = 0;
            self.found.gave_up |= helper()?;
        }
        self.stop.check()
    }

    /// The open square that has the most dead ends for each of its candidates.
    fn choose(&self, marks: &Marks) -> Option<Square> {
        const SHARES: [u64; Symbol::MOST + 1] = {
            let (mut shares, mut count) = ([0; Symbol::MOST + 1], 2);
            while count <= Symbol::MOST {
                shares[count] = (1 << 12) / (count * count) as u64;
                count += 1;
            }
            shares
        };
        tuned!({
            let (mut best, mut chosen) = (0, None);
            for ((square, symbols), &weight) in
                marks.symbols.entries().zip(self.propagator.weights.iter())
            {
                let urgency = u64::from(weight) * SHARES[symbols.len()];
                if urgency > best {
                    (best, chosen) = (urgency, Some(square));
                }
            }
            chosen
        })
    }
}
