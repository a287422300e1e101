//! The pencil marks, by square and by group, kept up to date as candidates go.

use std::ops::Range;

use super::{Candidate, Effect};
use crate::engines::general::model::{Board, Model, Ways};
use crate::vocabulary::{BySquare, Square, SquareSet, Symbol, SymbolSet};

/// A bit that stands for one search, by which a position remembers where that found nothing.
#[derive(Clone, Copy)]
pub struct Memo(pub u64);

/// How one symbol stands in one group.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The places that have it as a candidate.
    pub spots: u16,
    /// How many more times it must be placed.
    pub lacking: u8,
    /// How many of its spots it will not take.
    pub spare: u8,
}

#[derive(Clone, Default)]
pub struct GroupState {
    pub tallies: [Tally; Symbol::MOST],
    /// Its places that are not filled.
    pub open: u16,
    /// The symbols that it lacks, and has no spare spot for.
    pub due: SymbolSet,
    searched: u64,
}

#[derive(Clone)]
pub struct SumState {
    /// Its places that are not filled, and what they add up to.
    pub open: u16,
    pub total: usize,
    /// The ways to fill those, unless the marks have changed since they were found.
    pub ways: Option<Ways>,
    searched: u64,
}

pub struct Position<'a> {
    pub model: &'a Model<'a>,
    pub board: &'a Board,
    /// A solution. Searches use it to tell where to look, and never as a reason.
    pub solution: &'a BySquare<Symbol>,
    pub blanks: SquareSet,
    /// The candidates of each blank.
    pub marks: BySquare<SymbolSet>,
    /// The blanks that have each symbol as a candidate.
    pub holders: [SquareSet; Symbol::MOST],
    pub groups: Vec<GroupState>,
    pub sums: Vec<SumState>,
    /// The searches that have found nothing since the last placement.
    idle: u64,
    /// How many candidates the innies and the outies of each span had when they ruled nothing out.
    pub idle_overhangs: Vec<[u16; 2]>,
}

impl<'a> Position<'a> {
    /// The marks that the clues on `givens` allow.
    pub fn new(model: &'a Model<'a>, solution: &'a BySquare<Symbol>, givens: SquareSet) -> Self {
        let board = model.board;
        let (mut marks, mut groups) =
            (board.sheet.table(board.symbols), vec![GroupState::default(); board.groups.len()]);
        board.domains.iter().for_each(|domain| marks[domain.square] &= domain.symbols);
        for (number, (group, state)) in board.groups.iter().zip(&mut groups).enumerate() {
            let (mut lacking, mut used_up) = (group.counts, SymbolSet::EMPTY);
            for (place, &square) in group.squares.iter().enumerate() {
                let (symbol, is_given) = (solution[square], givens.contains(square));
                lacking[symbol.index()] -= u8::from(is_given);
                used_up |=
                    SymbolSet::from_bits(u16::from(lacking[symbol.index()] == 0) << symbol.index());
                state.open |= u16::from(!is_given) << place;
            }
            state
                .tallies
                .iter_mut()
                .zip(lacking)
                .for_each(|(tally, lacking)| tally.lacking = lacking);
            // That the fault has used up a digit takes a step to see.
            if board.houses().contains(&number) {
                group.squares.iter().for_each(|&square| marks[square] -= used_up);
            }
        }
        let sum_state = |sum| {
            let (open, total) = (model.sums.places(sum), model.sums.all[sum].total);
            SumState { open, total, ways: None, searched: 0 }
        };
        let mut position = Self {
            model,
            board,
            solution,
            blanks: board.sheet.squares().collect::<SquareSet>() - givens,
            marks,
            holders: Default::default(),
            groups,
            sums: (0..model.sums.all.len()).map(sum_state).collect(),
            idle: 0,
            idle_overhangs: Vec::new(),
        };
        givens.iter().for_each(|square| position.marks[square] = SymbolSet::EMPTY);
        position.count_marks();
        givens.iter().for_each(|square| position.tell_partners(square, solution[square]));
        position
    }

    fn count_marks(&mut self) {
        for square in self.blanks.iter() {
            self.marks[square]
                .into_iter()
                .for_each(|symbol| self.holders[symbol.index()].insert(square));
        }
        for (group, state) in self.board.groups.iter().zip(&mut self.groups) {
            let (mut spots, mut counts) = ([0_u16; Symbol::MOST], [0_u16; Symbol::MOST]);
            for (place, &square) in group.squares.iter().enumerate() {
                let marks = self.marks[square].bits();
                for index in 0..Symbol::MOST {
                    let is_spot = u16::from(marks & 1 << index != 0);
                    (spots[index], counts[index]) =
                        (spots[index] | is_spot << place, counts[index] + is_spot);
                }
            }
            for (index, tally) in state.tallies.iter_mut().enumerate() {
                (tally.spots, tally.spare) = (spots[index], counts[index] as u8 - tally.lacking);
                state.due |= SymbolSet::from_bits(
                    u16::from((tally.spare == 0) & (tally.lacking > 0)) << index,
                );
            }
        }
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.blanks.is_empty()
    }

    /// How many candidates are left.
    pub fn candidates(&self) -> usize {
        self.holders.iter().map(SquareSet::len).sum()
    }

    #[inline(always)]
    pub fn tally(&self, group: usize, symbol: Symbol) -> Tally {
        self.groups[group].tallies[symbol.index()]
    }

    /// The squares of `group` that have `symbol` as a candidate.
    #[inline(always)]
    pub fn spots(
        &self,
        group: usize,
        symbol: Symbol,
    ) -> impl Iterator<Item = Square> + Clone + use<'a> {
        self.board.groups[group].at(self.tally(group, symbol).spots)
    }

    #[inline(always)]
    pub fn holders(&self, symbol: Symbol) -> SquareSet {
        self.holders[symbol.index()]
    }

    /// The removal of those of these symbols that are candidates, if any is.
    #[inline]
    pub fn removal(
        &self,
        symbols: impl IntoIterator<Item = (Square, SymbolSet)>,
    ) -> Option<Effect> {
        let held =
            symbols.into_iter().map(|(square, symbols)| (square, symbols & self.marks[square]));
        let held = Vec::from_iter(held.filter(|(_, symbols)| !symbols.is_empty()));
        (!held.is_empty()).then_some(Effect::Remove(held))
    }

    /// The removal of `digit` from the squares that see all of `squares`, if any has it.
    #[inline]
    pub fn removal_around(
        &self,
        digit: Symbol,
        squares: impl IntoIterator<Item = Square>,
    ) -> Option<Effect> {
        let victims = self.model.seeing_all(squares, self.holders(digit));
        if victims.is_empty() {
            return None;
        }
        self.removal(victims.iter().map(|square| (square, SymbolSet::of(digit))))
    }

    pub(super) fn apply(&mut self, effect: &Effect) {
        match *effect {
            Effect::Place(candidate) => self.place(candidate),
            Effect::Remove(ref all) => {
                all.iter().for_each(|&(square, symbols)| self.remove(square, symbols))
            }
        }
    }

    fn place(&mut self, Candidate { square, symbol }: Candidate) {
        let (board, only) = (self.board, SymbolSet::of(symbol));
        self.remove(square, !only);
        self.marks[square] = SymbolSet::EMPTY;
        self.holders[symbol.index()].remove(square);
        self.blanks.remove(square);
        self.idle = 0;
        for seat in &board.seats[square] {
            let group = &mut self.groups[seat.group()];
            (group.open, group.searched) = (group.open & !seat.bit(), 0);
            let tally = &mut group.tallies[symbol.index()];
            (tally.spots, tally.lacking) = (tally.spots & !seat.bit(), tally.lacking - 1);
            if tally.lacking == 0 {
                group.due.remove(symbol);
                if board.houses().contains(&seat.group()) {
                    self.spots(seat.group(), symbol).for_each(|other| self.remove(other, only));
                }
            }
        }
        self.tell_partners(square, symbol);
    }

    /// Tells the sum and the pairs of `square` that it holds `symbol`.
    #[inline(always)]
    fn tell_partners(&mut self, square: Square, symbol: Symbol) {
        let model = self.model;
        for &(other, relation) in &model.board.partners[square] {
            self.remove(other, relation.forbidden(symbol));
        }
        if let Some(seat) = model.sums.seat(square) {
            let SumState { open, total, .. } = self.sums[seat.sum()];
            let (open, total) = (open & !seat.bit, total - symbol.value());
            self.sums[seat.sum()] = SumState { open, total, ways: None, searched: 0 };
            model
                .sums
                .at(seat.sum(), open)
                .for_each(|other| self.remove(other, SymbolSet::of(symbol)));
        }
    }

    #[inline(always)]
    fn remove(&mut self, square: Square, symbols: SymbolSet) {
        let lost = self.marks[square] & symbols;
        debug_assert!(!lost.contains(self.solution[square]));
        self.marks[square] -= lost;
        for symbol in lost {
            self.holders[symbol.index()].remove(square);
            for seat in &self.board.seats[square] {
                let group = &mut self.groups[seat.group()];
                let tally = &mut group.tallies[symbol.index()];
                (tally.spots, tally.spare) = (tally.spots & !seat.bit(), tally.spare - 1);
                let is_due = (tally.spare == 0) & (tally.lacking > 0);
                group.due |= SymbolSet::from_bits(u16::from(is_due) << symbol.index());
                group.searched = 0;
            }
        }
        if !lost.is_empty()
            && let Some(seat) = self.model.sums.seat(square)
        {
            let sum = &mut self.sums[seat.sum()];
            (sum.ways, sum.searched) = (None, 0);
        }
    }

    /// What `search` finds first in those of `groups` that have changed since it last found nothing there.
    #[inline(always)]
    pub(super) fn in_groups<T>(
        &mut self,
        groups: Range<usize>,
        memo: Memo,
        search: impl Fn(&Self, usize) -> Option<T>,
    ) -> Option<T> {
        for group in groups {
            if self.groups[group].searched & memo.0 == 0 {
                if let Some(found) = search(self, group) {
                    return Some(found);
                }
                self.groups[group].searched |= memo.0;
            }
        }
        None
    }

    /// What `search` finds first in the sums that have changed since it last found nothing there.
    #[inline(always)]
    pub(super) fn in_sums<T>(
        &mut self,
        memo: Memo,
        search: impl Fn(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        for sum in 0..self.sums.len() {
            if self.sums[sum].searched & memo.0 == 0 && self.sums[sum].open != 0 {
                if let Some(found) = search(self, sum) {
                    return Some(found);
                }
                self.sums[sum].searched |= memo.0;
            }
        }
        None
    }

    /// What `search` finds, unless it has found nothing since the last placement.
    #[inline(always)]
    pub(super) fn after_placement<T>(
        &mut self,
        memo: Memo,
        search: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let found = (self.idle & memo.0 == 0).then(|| search(self)).flatten();
        self.idle |= if found.is_none() { memo.0 } else { 0 };
        found
    }
}
