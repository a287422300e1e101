//! The law of a bond as clauses. An automaton reads the digits in order, and each of its moves is a variable.

use std::collections::{BTreeMap, BTreeSet};

use batsat::Lit;

use super::Formula;
use crate::vocabulary::{Bond, Law, Symbol};

/// All that an automaton remembers of the digits so far.
type State = u32;

/// A sandwich is before its first crust, after its second, or else has the sum so far.
const BEFORE: State = 1000;
const AFTER: State = 1001;

/// The state before the first digit.
fn first_state(law: &Law) -> State {
    if let Law::Between(_) = law { BEFORE } else { 0 }
}

/// The state after `digit` at `place`, unless that breaks the law of `bond`.
fn next_state(
    Bond { law, squares, .. }: &Bond,
    place: usize,
    state: State,
    digit: Symbol,
) -> Option<State> {
    let value = digit.value() as State;
    match law {
        // The digit before.
        Law::Steps(table) => {
            (place == 0 || table.after[state as usize - 1].contains(digit)).then_some(value)
        }
        // The sum so far, or what is left of it.
        Law::Total(_) => Some(state + value),
        Law::FirstIsTotal if place == 0 => Some(value),
        Law::FirstIsTotal => state.checked_sub(value),
        // A bit for each digit so far.
        Law::Run => {
            let used = state | 1 << value;
            let span = used.ilog2() + 1 - used.trailing_zeros();
            (used != state && span as usize <= squares.len()).then_some(used)
        }
        // A bit for each listed digit that has come.
        Law::Contains(listed) => {
            let found = (0..listed.len()).find(|&it| listed[it] == digit && state >> it & 1 == 0);
            Some(state | found.map_or(0, |it| 1 << it))
        }
        Law::Between(total) => match (state, [1, squares.len()].contains(&digit.value())) {
            (BEFORE | AFTER, false) => Some(state),
            (BEFORE, true) => Some(0),
            (sum, true) => (sum as usize == *total).then_some(AFTER),
            (sum, false) => Some(sum + value),
        },
    }
}

fn is_final(law: &Law, state: State) -> bool {
    match law {
        Law::Steps(_) | Law::Run => true,
        Law::Total(total) => state as usize == *total,
        Law::FirstIsTotal => state == 0,
        Law::Contains(listed) => state.count_ones() as usize == listed.len(),
        Law::Between(_) => state == AFTER,
    }
}

/// A move from one state to the next, with the variable of its digit.
struct Move {
    from: State,
    digit: Lit,
    to: State,
}

impl Formula<'_> {
    pub(super) fn require_bond(&mut self, bond: &Bond) {
        // The moves into each state of the layer before.
        let mut arrivals = BTreeMap::<State, Vec<Lit>>::new();
        for (moves, &square) in self.useful_moves(bond).into_iter().zip(&bond.squares) {
            let moves = Vec::from_iter(moves.into_iter().map(|it| (it, self.variable())));
            // Each digit takes one of its moves, and each move needs its digit.
            for (_, digit) in self.choices[square].clone() {
                let own = moves.iter().filter(|(it, _)| it.digit == digit);
                self.require_any(own.map(|&(_, is_taken)| is_taken).chain([!digit]));
            }
            for (Move { digit, .. }, is_taken) in &moves {
                self.require_any([!*is_taken, *digit]);
            }
            // A state is entered just if it is left.
            for (state, entering) in std::mem::take(&mut arrivals) {
                let leaving =
                    moves.iter().filter(|(it, _)| it.from == state).map(|&(_, is_taken)| is_taken);
                let is_reached = self.variable();
                for moves in [entering, leaving.collect()] {
                    moves.iter().for_each(|&is_taken| self.require_any([!is_taken, is_reached]));
                    self.require_any(moves.into_iter().chain([!is_reached]));
                }
            }
            for (Move { to, .. }, is_taken) in moves {
                arrivals.entry(to).or_default().push(is_taken);
            }
        }
    }

    /// For each square, the moves that lie on a way from the first state to a final one.
    fn useful_moves(&self, bond: &Bond) -> Vec<Vec<Move>> {
        let mut states = BTreeSet::from([first_state(&bond.law)]);
        let mut layers = Vec::new();
        for (place, &square) in bond.squares.iter().enumerate() {
            let moves = itertools::iproduct!(&states, &self.choices[square]).filter_map(
                |(&from, &(symbol, digit))| {
                    Some(Move { from, digit, to: next_state(bond, place, from, symbol)? })
                },
            );
            let moves = Vec::from_iter(moves);
            states = moves.iter().map(|it| it.to).collect();
            layers.push(moves);
        }
        states.retain(|&state| is_final(&bond.law, state));
        for moves in layers.iter_mut().rev() {
            moves.retain(|it| states.contains(&it.to));
            states = moves.iter().map(|it| it.from).collect();
        }
        layers
    }
}
