//! The pencil marks, by square and by group, kept up to date as candidates go.

use std::ops::Range;

use super::patterns::bonds::Look;
use super::{Candidate, Effect};
use crate::engines::general::model::{Board, Fitting, GroupSet, Model, Ways};
use crate::runtime::tuned;
use crate::vocabulary::{BySquare, Square, SquareSet, Sum, Symbol, SymbolSet};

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
    /// The parts of the [`Tally`] of each symbol.
    spots: [u16; Symbol::MOST],
    lacking: [u8; Symbol::MOST],
    spare: [u8; Symbol::MOST],
    /// Its places that are not filled.
    pub open: u16,
    /// The symbols that it lacks, and has no spare spot for.
    pub due: SymbolSet,
    /// The searches that have found nothing here since it last changed.
    pub searched: u64,
}

#[derive(Clone)]
pub struct SumState {
    /// Its places that are not filled, and what they add up to.
    pub open: u16,
    pub total: Option<usize>,
    /// The ways to fill those, unless the marks have changed since they were found.
    pub ways: Option<Ways>,
    searched: u64,
}

#[derive(Clone, Default)]
pub struct BondState {
    /// The digits that fit it whatever the marks are, unless a square was filled since they were found.
    pub plain: Option<Fitting>,
    /// A bit for each look that has found nothing here since it last changed.
    pub searched: u8,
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
    pub bonds: Vec<BondState>,
    /// The groups that have a symbol due, and those that have one blank.
    pub with_due: GroupSet,
    pub nearly_full: GroupSet,
    /// The searches that have found nothing since the last placement.
    idle: u64,
    /// How many candidates the innies and the outies of each span had when they ruled nothing out.
    pub idle_overhangs: Vec<[u16; 2]>,
}

impl<'a> Position<'a> {
    /// The marks that the clues on `givens` allow.
    pub fn new(model: &'a Model<'a>, solution: &'a BySquare<Symbol>, givens: SquareSet) -> Self {
        Self::within(model, solution, givens, model.board.sheet.table(model.board.symbols))
    }

    /// Those of some `marks` that the clues on `givens` allow. They must hold the solution.
    pub fn within(
        model: &'a Model<'a>,
        solution: &'a BySquare<Symbol>,
        givens: SquareSet,
        marks: BySquare<SymbolSet>,
    ) -> Self {
        let board = model.board;
        let sum_state = |(number, sum): (usize, &Sum)| SumState {
            open: model.sums.places(number),
            total: sum.total,
            ways: None,
            searched: 0,
        };
        let mut position = Self {
            model,
            board,
            solution,
            blanks: SquareSet::first(board.sheet.len()) - givens,
            marks,
            holders: Default::default(),
            groups: vec![GroupState::default(); board.groups.len()],
            sums: model.sums.all.iter().enumerate().map(sum_state).collect(),
            bonds: vec![BondState::default(); model.bonds.all.len()],
            idle: 0,
            idle_overhangs: Vec::new(),
            with_due: GroupSet::default(),
            nearly_full: GroupSet::default(),
        };
        tuned!({
            position.take_clues(givens);
            position.count_marks();
        });
        if !model.sums.all.is_empty() {
            givens.iter().for_each(|square| position.tell_sum(square, solution[square]));
        }
        position
    }

    /// Leaves the marks that the houses and the pairs of the clues allow.
    #[inline(always)]
    fn take_clues(&mut self, givens: SquareSet) {
        let board = self.board;
        for (group, state) in board.groups.iter().zip(&mut self.groups) {
            state.lacking = group.counts;
            state.open = (u32::MAX >> (32 - group.squares.len())) as u16;
        }
        board.domains.iter().for_each(|domain| self.marks[domain.square] &= domain.symbols);
        for square in givens.iter() {
            let symbol = self.solution[square];
            self.marks[square] = SymbolSet::EMPTY;
            for seat in &board.seats[square] {
                let state = &mut self.groups[seat.group()];
                state.open &= !seat.bit();
                state.lacking[symbol.index()] -= 1;
            }
            for &(other, relation) in &board.partners[square] {
                self.marks[other] -= relation.forbidden(symbol);
            }
            for (_, other, barred) in self.model.bonds.unmarked(square, symbol) {
                self.marks[other] -= barred;
            }
        }
        // That the fault has used up a digit takes a step to see.
        for (group, state) in board.groups[board.houses()].iter().zip(&self.groups) {
            let used_up = symbols_where(|index| state.lacking[index] == 0);
            group.squares.iter().for_each(|&square| self.marks[square] -= used_up);
        }
    }

    #[inline(always)]
    fn count_marks(&mut self) {
        for symbol in self.board.symbols {
            self.holders[symbol.index()] =
                SquareSet::where_true(&self.marks, |marks| marks.contains(symbol));
        }
        for (number, (group, state)) in self.board.groups.iter().zip(&mut self.groups).enumerate() {
            let mut spots = [0_u16; Symbol::MOST];
            let mut counts = [0_u16; Symbol::MOST];
            for &square in group.squares.iter().rev() {
                let marks = self.marks[square].bits();
                for index in 0..Symbol::MOST {
                    let is_spot = u16::from(marks & 1 << index != 0);
                    spots[index] = spots[index] << 1 | is_spot;
                    counts[index] += is_spot;
                }
            }
            state.spots = spots;
            state.spare = std::array::from_fn(|index| counts[index] as u8 - state.lacking[index]);
            state.due =
                symbols_where(|index| (state.spare[index] == 0) & (state.lacking[index] > 0));
            self.with_due.set(number, !state.due.is_empty());
            self.nearly_full.set(number, state.open.is_power_of_two());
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
        let GroupState { spots, lacking, spare, .. } = &self.groups[group];
        Tally {
            spots: spots[symbol.index()],
            lacking: lacking[symbol.index()],
            spare: spare[symbol.index()],
        }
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

    /// What `square` may hold: its candidates, or its symbol if it is filled.
    #[inline(always)]
    pub fn possible(&self, square: Square) -> SymbolSet {
        if self.blanks.contains(square) {
            self.marks[square]
        } else {
            SymbolSet::of(self.solution[square])
        }
    }

    /// What each square of `bond` may hold, as far as this `look` sees.
    pub fn bond_marks(&self, bond: usize, look: Look) -> Fitting {
        self.model.bonds.gather(bond, |square| match look {
            Look::Plain if self.blanks.contains(square) => self.board.digits,
            _ => self.possible(square),
        })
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
            group.open &= !seat.bit();
            group.searched = 0;
            group.spots[symbol.index()] &= !seat.bit();
            group.lacking[symbol.index()] -= 1;
            self.nearly_full.set(seat.group(), group.open.is_power_of_two());
            if group.lacking[symbol.index()] == 0 {
                group.due.remove(symbol);
                self.with_due.set(seat.group(), !group.due.is_empty());
                if board.houses().contains(&seat.group()) {
                    self.spots(seat.group(), symbol).for_each(|other| self.remove(other, only));
                }
            }
        }
        for &(other, relation) in &board.partners[square] {
            self.remove(other, relation.forbidden(symbol));
        }
        self.tell_sum(square, symbol);
        let bonds = &self.model.bonds;
        bonds.of(square).for_each(|bond| self.bonds[bond] = BondState::default());
        bonds.unmarked(square, symbol).for_each(|(_, other, barred)| self.remove(other, barred));
    }

    /// Tells the sum of `square` that it holds `symbol`.
    #[inline(always)]
    fn tell_sum(&mut self, square: Square, symbol: Symbol) {
        let model = self.model;
        if let Some(seat) = model.sums.seat(square) {
            let SumState { open, total, .. } = self.sums[seat.sum()];
            let (open, total) = (open & !seat.bit, total.map(|total| total - symbol.value()));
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
        if lost.is_empty() {
            return;
        }
        self.marks[square] -= lost;
        for symbol in lost {
            self.holders[symbol.index()].remove(square);
            for seat in &self.board.seats[square] {
                let group = &mut self.groups[seat.group()];
                group.spots[symbol.index()] &= !seat.bit();
                group.spare[symbol.index()] -= 1;
                let is_due =
                    (group.spare[symbol.index()] == 0) & (group.lacking[symbol.index()] > 0);
                group.due |= SymbolSet::from_bits(u16::from(is_due) << symbol.index());
                group.searched = 0;
                self.with_due.set(seat.group(), !group.due.is_empty());
            }
        }
        if let Some(seat) = self.model.sums.seat(square) {
            let sum = &mut self.sums[seat.sum()];
            (sum.ways, sum.searched) = (None, 0);
        }
        self.model.bonds.of(square).for_each(|bond| self.bonds[bond].searched = 0);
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

    /// What `search` finds first in the sums with a total that have changed since it last found nothing there.
    #[inline(always)]
    pub(super) fn in_sums<T>(
        &mut self,
        memo: Memo,
        search: impl Fn(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        for sum in 0..self.sums.len() {
            if self.sums[sum].searched & memo.0 == 0
                && self.sums[sum].open != 0
                && self.sums[sum].total.is_some()
            {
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

/// The symbols whose index passes `test`.
#[inline(always)]
fn symbols_where(test: impl Fn(usize) -> bool) -> SymbolSet {
    SymbolSet::from_bits(
        (0..Symbol::MOST).fold(0, |all, index| all | u16::from(test(index)) << index),
    )
}
