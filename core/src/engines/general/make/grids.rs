//! The solved grid that each try starts from.
//!
//! Most tries at a hard puzzle miss for the order in which they erase, and not for their grid. So some tries in
//! a row, a *round*, share one grid and its items.

use itertools::Itertools;

use super::race::Entry;
use super::{ClueTarget, Draft, VariantSpec, Workshop};
use crate::runtime::{Stopped, Stream};
use crate::vocabulary::Technique;

/// How many tries a puzzle spends on its first target, before each round draws its own.
const PATIENCE: u64 = 64;
/// How many tries at a hard puzzle make a round.
const LONG_ROUND: u64 = 8;

/// What one try begins with.
pub struct Start {
    pub target: ClueTarget,
    /// How many tries came before it.
    pub number: u64,
    pub stream: Stream,
    pub draft: Draft,
}

pub struct Grids<'a> {
    spec: &'a VariantSpec,
    /// The first target and the seed of each puzzle.
    draws: &'a [(ClueTarget, u64)],
    tries_a_round: u64,
    /// The rounds that each puzzle is in.
    rounds: Vec<Vec<Round>>,
}

struct Round {
    first_try: u64,
    target: ClueTarget,
    draft: Draft,
}

impl<'a> Grids<'a> {
    pub fn new(spec: &'a VariantSpec, draws: &'a [(ClueTarget, u64)]) -> Self {
        let is_hard = spec.is_carved() && spec.floor() > Technique::NakedSingle.lowest();
        let tries_a_round = if is_hard { LONG_ROUND } else { 1 };
        Self { spec, draws, tries_a_round, rounds: draws.iter().map(|_| Vec::new()).collect() }
    }

    /// The start of each of `entries`, whose numbers never fall.
    pub fn starts(
        &mut self,
        entries: &[Entry],
        workshop: &mut Workshop<'_>,
    ) -> Result<Vec<Start>, Stopped> {
        let firsts = entries.iter().filter(|entry| entry.number.is_multiple_of(self.tries_a_round));
        let (targets, wanted): (Vec<_>, Vec<_>) = firsts
            .clone()
            .map(|&Entry { place, number }| {
                let (first, seed) = self.draws[place];
                let mut stream = Stream::new(&[seed, number, 0]);
                let drawn = self.spec.targets[stream.below(self.spec.targets.len())];
                let target = if number < PATIENCE { first } else { drawn };
                (target, (self.spec.setting(target, number), stream.word()))
            })
            .unzip();
        let filled = workshop.fill(&wanted, u64::MAX)?;
        for (entry, (target, draft)) in firsts.zip_eq(targets.into_iter().zip(filled)) {
            let draft = draft.expect("the searches never end");
            self.rounds[entry.place].push(Round { first_try: entry.number, target, draft });
        }
        Ok(entries.iter().map(|&entry| self.start(entry)).collect())
    }

    fn start(&mut self, Entry { place, number }: Entry) -> Start {
        let rounds = &mut self.rounds[place];
        let is_last = number + 1 == rounds[0].first_try + self.tries_a_round;
        let target = rounds[0].target;
        let draft = if is_last { rounds.remove(0).draft } else { rounds[0].draft.clone() };
        Start { target, number, stream: Stream::new(&[self.draws[place].1, number]), draft }
    }
}
