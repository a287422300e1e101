//! Singles for 64 sets of clues at once.
//!
//! All the sets come from one solved grid, so the only thing to know about a square is whether its symbol
//! has been found. That is one bit, and a word holds it for every set:
//!
//! ```text
//!  known[square]            bit n: set n has found the square
//!  barred[symbol][square]   bit n: set n has no candidate for the symbol there
//! ```
//!
//! Every square that truly holds a symbol counts as barred from it, so that "no other square of the
//! house has the candidate" is an AND over the whole house.

use super::Draft;
use crate::engines::general::model::Board;
use crate::vocabulary::{BySquare, Rating, Relation, Square, SquareSet, Symbol, Technique};

/// A bit for each set of clues.
pub type Lanes = u64;

pub const LANES: usize = Lanes::BITS as usize;

/// Which singles are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Singles {
    /// Hidden singles in boxes, and full houses.
    InBoxes,
    Hidden,
    All,
}

impl Singles {
    /// The most that rate no higher than `ceiling`, if any do.
    pub fn up_to(ceiling: Rating) -> Option<Self> {
        let lowest = [
            (Self::All, Technique::NakedSingle.lowest()),
            (Self::Hidden, Technique::HiddenSingle.band().high?),
            (Self::InBoxes, Technique::HiddenSingle.lowest()),
        ];
        lowest.into_iter().find(|&(_, rating)| rating <= ceiling).map(|(singles, _)| singles)
    }
}

pub struct LaneSolver<'a> {
    board: &'a Board,
    solution: &'a BySquare<Symbol>,
    known: BySquare<Lanes>,
    /// For one symbol after another, each square. There are as many as a house has squares.
    barred: Vec<Lanes>,
    /// The squares that some set has not found.
    open: Vec<Square>,
    /// The sets that were solved last.
    pub slowest: Lanes,
}

impl<'a> LaneSolver<'a> {
    pub fn new(Draft { board, solution, .. }: &'a Draft) -> Self {
        let barred = vec![Lanes::MAX; board.kind.side() * board.sheet.len()];
        Self {
            board,
            solution,
            known: board.sheet.table(0),
            barred,
            open: Vec::with_capacity(solution.len()),
            slowest: 0,
        }
    }

    /// Each set gets the clues on `givens`, but that each of `changes` erases or gives its squares in its lanes.
    pub fn start<'o>(
        &mut self,
        givens: SquareSet,
        changes: impl Iterator<Item = (&'o [Square], Lanes)>,
    ) {
        self.known.fill(0);
        givens.iter().for_each(|square| self.known[square] = Lanes::MAX);
        for (squares, lanes) in changes {
            for &square in squares {
                let known = &mut self.known[square];
                *known = if givens.contains(square) { *known & !lanes } else { *known | lanes };
            }
        }
        self.barred
            .chunks_mut(self.known.len())
            .take(self.board.symbols.len())
            .for_each(|barred| barred.copy_from_slice(&self.known));
        for domain in &self.board.domains {
            for symbol in self.board.symbols - domain.symbols {
                self.barred_mut(symbol)[domain.square.index()] = Lanes::MAX;
            }
        }
        self.open.clear();
        for square in self.board.sheet.squares() {
            self.barred_mut(self.solution[square])[square.index()] = Lanes::MAX;
            match self.known[square] {
                0 => {}
                lanes => self.bar_others(square, lanes),
            }
            self.open.extend((self.known[square] != Lanes::MAX).then_some(square));
        }
    }

    /// Goes on with `singles` as far as they lead, and returns the sets that are solved.
    pub fn solve(&mut self, singles: Singles) -> Lanes {
        // Loops of a known length are unrolled.
        let sweep = match self.board.kind.side() {
            4 => Self::sweep::<4>,
            6 => Self::sweep::<6>,
            8 => Self::sweep::<8>,
            9 => Self::sweep::<9>,
            12 => Self::sweep::<12>,
            _ => Self::sweep::<16>,
        };
        let (mut solved, mut moving) = (0, Lanes::MAX);
        while moving != 0 {
            moving = sweep(self, singles, moving);
            let more = self.open.iter().fold(!solved, |more, &square| more & self.known[square]);
            (solved, self.slowest) = (solved | more, if more == 0 { self.slowest } else { more });
            moving &= !solved;
        }
        solved
    }

    /// Returns those of the `moving` sets that got further; the others are stuck for good. A house has `SIDE`
    /// squares.
    fn sweep<const SIDE: usize>(&mut self, singles: Singles, moving: Lanes) -> Lanes {
        self.bar_used_up();
        let (squares, mut kept, mut moved) = (self.known.len(), 0, 0);
        for place in 0..self.open.len() {
            let square = self.open[place];
            let wanted = moving & !self.known[square];
            let found =
                if wanted == 0 { 0 } else { self.singles_at::<SIDE>(square, singles) & wanted };
            if found != 0 {
                self.known[square] |= found;
                (0..SIDE)
                    .for_each(|symbol| self.barred[symbol * squares + square.index()] |= found);
                self.bar_others(square, found);
                moved |= found;
            }
            self.open[kept] = square;
            kept += usize::from(self.known[square] != Lanes::MAX);
        }
        self.open.truncate(kept);
        moved
    }

    #[inline(always)]
    fn singles_at<const SIDE: usize>(&mut self, square: Square, singles: Singles) -> Lanes {
        let (board, squares, mut found) = (self.board, self.known.len(), 0);
        // It counts as known for a moment, so that a line that lacks only it is all known.
        let own = std::mem::replace(&mut self.known[square], Lanes::MAX);
        let barred = &self.barred[self.solution[square].index() * squares..][..squares];
        for seat in &board.seats[square] {
            let is_too_hard = singles == Singles::InBoxes && board.lines.contains(&seat.group());
            let (table, group) = (
                if is_too_hard { &self.known } else { barred },
                &board.groups[seat.group()].squares[..],
            );
            let in_all =
                |group: &[Square]| group.iter().fold(Lanes::MAX, |all, it| all & table[it.index()]);
            found |=
                <&[_; SIDE]>::try_from(group).map_or_else(|_| in_all(group), |house| in_all(house));
        }
        self.known[square] = own;
        if singles == Singles::All {
            found |= (0..SIDE).fold(Lanes::MAX, |all, symbol| {
                all & self.barred[symbol * squares + square.index()]
            });
        }
        found
    }

    #[inline(always)]
    fn barred_mut(&mut self, symbol: Symbol) -> &mut [Lanes] {
        &mut self.barred[symbol.index() * self.known.len()..][..self.known.len()]
    }

    /// Tells the peers and the partners of `square` that these `lanes` have found it.
    #[inline(always)]
    fn bar_others(&mut self, square: Square, lanes: Lanes) {
        let (board, symbol) = (self.board, self.solution[square]);
        if board.digits.contains(symbol) {
            let barred = self.barred_mut(symbol);
            board.peers[square].iter().for_each(|&peer| barred[peer.index()] |= lanes);
        }
        for &(other, relation) in
            board.partners[square].iter().filter(|it| it.1 != Relation::Differ)
        {
            for forbidden in relation.forbidden(symbol) & board.digits {
                self.barred_mut(forbidden)[other.index()] |= lanes;
            }
        }
    }

    /// Stars, and the digits of a fault, are barred from a group once all of them are found there.
    fn bar_used_up(&mut self) {
        for &(group, symbol) in &self.board.counted {
            let squares = &self.board.groups[group].squares;
            let holders = squares.iter().filter(|&&square| self.solution[square] == symbol);
            let used_up = holders.fold(Lanes::MAX, |all, &square| all & self.known[square]);
            squares.iter().for_each(|&square| self.barred_mut(symbol)[square.index()] |= used_up);
        }
    }
}
