//! The search of one lane: its stack of boards, and its guesses.

use super::{Client, Count, Guesses, Marks, Question, Tables};
use crate::vocabulary::{Square, SymbolSet};

/// A board is a whole number of the widest vectors long.
const WIDEST: usize = 32;

/// Why a lane wants attention.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Turn {
    Solution,
    #[default]
    DeadEnd,
    /// Logic has ended, and has filled the wanted squares or not.
    Filled(bool),
}

#[derive(Default)]
pub struct Lane {
    pub job: usize,
    pub turn: Turn,
    squares: usize,
    /// How long a board is, with its padding.
    stride: usize,
    /// The top board is the one under way. Each below it is a branch to come back to.
    boards: Vec<u16>,
    depth: usize,
    /// The branches below this depth have gone to other lanes.
    bottom: usize,
    /// How it guesses, unless it only deduces.
    guesses: Option<Guesses>,
    /// Whether other lanes may take over its branches.
    is_shared: bool,
    /// The squares that logic is to fill, as far as it has not.
    wanted: Vec<Square>,
    favourites: Vec<u16>,
}

impl Lane {
    /// Makes room for the boards of `tables`.
    pub fn fit(&mut self, tables: &Tables) {
        self.squares = tables.start.len();
        self.stride = self.squares.next_multiple_of(WIDEST);
        self.depth = 0;
        if self.boards.len() < self.stride {
            self.boards.resize(self.stride, 0);
        }
        self.favourites.resize(self.squares, 0);
    }

    #[inline(always)]
    pub fn top(&self) -> &Marks {
        &self.boards[self.depth * self.stride..][..self.squares]
    }

    /// The top board with its padding.
    #[inline(always)]
    pub fn padded_top(&mut self) -> &mut Marks {
        &mut self.boards[self.depth * self.stride..][..self.stride]
    }

    /// Lets `client` set up a question, from the marks of an empty grid.
    #[inline]
    pub fn ask<C: Client>(
        &mut self,
        client: &mut C,
        tables: &Tables,
    ) -> Option<(C::Tag, Question)> {
        self.depth = 0;
        self.bottom = 0;
        let (marks, padding) = self.boards[..self.stride].split_at_mut(self.squares);
        marks.copy_from_slice(&tables.start);
        padding.fill(0);
        client.ask(marks, &mut self.favourites)
    }

    /// Starts on the question that has been set up, and returns its limit and its patience.
    #[inline]
    pub fn begin(&mut self, job: usize, question: Question) -> (u64, u64) {
        self.job = job;
        match question {
            Question::Fills(wanted) => {
                self.wanted.clear();
                wanted.iter().for_each(|square| self.wanted.push(square));
                self.guesses = None;
                (1, u64::MAX)
            }
            Question::Count(Count { limit, patience, guesses, is_shared }) => {
                self.is_shared = is_shared;
                self.guesses = Some(guesses);
                (limit, patience)
            }
        }
    }

    /// Takes over the oldest open branch of `other`, if that has one to share.
    pub fn take_branch_of(&mut self, other: &mut Self) -> bool {
        if other.depth == other.bottom || !other.is_shared {
            return false;
        }
        let stride = self.stride;
        self.boards[..stride].copy_from_slice(&other.boards[other.bottom * stride..][..stride]);
        other.bottom += 1;
        self.job = other.job;
        self.depth = 0;
        self.bottom = 0;
        self.guesses = Some(Guesses::Lowest);
        self.is_shared = true;
        true
    }

    /// Goes back to the last open branch. Returns whether there is one.
    #[inline]
    pub fn backtrack(&mut self) -> bool {
        let has_branch = self.depth > self.bottom;
        self.depth -= usize::from(has_branch);
        has_branch
    }

    /// Whether it guesses, and does not only deduce.
    pub fn is_searching(&self) -> bool {
        self.guesses.is_some()
    }

    /// Whether logic has filled the wanted squares.
    #[inline(always)]
    pub fn has_filled(&mut self) -> bool {
        while let Some(square) = self.wanted.last()
            && self.boards[square.index()].is_power_of_two()
        {
            self.wanted.pop();
        }
        self.wanted.is_empty()
    }

    /// Splits the top board on one candidate of `square`.
    #[inline(always)]
    pub fn guess(&mut self, square: usize) {
        let start = self.depth * self.stride;
        let marks = self.boards[start + square];
        let lowest = marks & marks.wrapping_neg();
        let guess = match &mut self.guesses {
            Some(Guesses::Favourite) if marks & self.favourites[square] != 0 => {
                self.favourites[square]
            }
            Some(Guesses::Random(stream)) => {
                SymbolSet::from_iter(SymbolSet::from_bits(marks).random(stream)).bits()
            }
            _ => lowest,
        };
        let next = start + self.stride;
        if self.boards.len() < next + self.stride {
            self.boards.resize(next + self.stride, 0);
        }
        let (below, above) = self.boards.split_at_mut(next);
        let chunks = below[start..].as_chunks::<WIDEST>().0;
        for (to, from) in above.as_chunks_mut::<WIDEST>().0.iter_mut().zip(chunks) {
            *to = *from;
        }
        below[start + square] = marks & !guess;
        above[square] = guess;
        self.depth += 1;
    }
}
