//! One try at a puzzle, and how it stands to its spec.

use itertools::Itertools;

use super::erase::{Erasure, Proof};
use super::{ClueAim, ClueTarget, Draft, Orbit, VariantSpec, Workshop};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Fit, SquareSet, Symmetry};

/// So many tries erase alone, before those that keep too many clues go on to a walk.
const TRIES_BEFORE_WALKS: u64 = 8;

/// One try, from a fresh grid.
pub struct Attempt<'a> {
    pub spec: &'a VariantSpec,
    pub target: ClueTarget,
    /// How many tries came before it.
    pub number: u64,
    pub stream: Stream,
    pub draft: Draft,
    /// In the order in which they are erased.
    pub orbits: Vec<&'a Orbit>,
    /// Those of them that the proof in use has not come to.
    pub pending: Vec<&'a Orbit>,
    pub fit: Fit,
}

impl<'a> Attempt<'a> {
    pub fn new(
        spec: &'a VariantSpec,
        target: ClueTarget,
        number: u64,
        mut stream: Stream,
        draft: Draft,
        orbits: &'a [Orbit],
    ) -> Self {
        let mut orbits = Vec::from_iter(orbits);
        stream.shuffle(&mut orbits);
        let mut attempt = Self {
            spec,
            target,
            number,
            stream,
            draft,
            orbits,
            pending: Vec::new(),
            fit: Fit::TooEasy(1),
        };
        let is_bare = spec.kind.needs_no_clues() && target.clues == 0;
        if spec.balanced && !spec.minimal && !is_bare {
            attempt.keep_a_clue_of_each_share();
        }
        attempt
    }

    /// Takes a few orbits off the list to be erased, so that every house and every symbol keeps a clue.
    fn keep_a_clue_of_each_share(&mut self) {
        let shares = self.draft.board.rules().shares(&self.draft.solution);
        let mut bare = Vec::from_iter(shares.map(|(_, squares)| squares));
        let meets = |orbit: &Orbit, share: &SquareSet| orbit.iter().any(|&it| share.contains(it));
        while !bare.is_empty() {
            let gain = |orbit: &&&Orbit| {
                16 * bare.iter().filter(|it| meets(orbit, it)).count() / orbit.len()
            };
            let Some(place) = self.orbits.iter().position_max_by_key(gain) else { return };
            let kept = self.orbits.remove(place);
            bare.retain(|share| !meets(kept, share));
        }
    }

    /// Makes every orbit that is given pending, for a new proof.
    pub fn start_over(&mut self) {
        self.pending.clear();
        self.pending
            .extend(self.orbits.iter().filter(|orbit| self.draft.givens.contains(orbit[0])));
    }

    pub fn erasure(&mut self, fewest_clues: usize, most_orbits: usize) -> Erasure<'_, 'a> {
        Erasure { draft: &mut self.draft, pending: &mut self.pending, fewest_clues, most_orbits }
    }

    pub fn is_hit(&self) -> bool {
        matches!(self.fit, Fit::Met(_))
    }

    pub fn is_too_easy(&self) -> bool {
        matches!(self.fit, Fit::TooEasy(_))
    }

    /// Whether it has more clues than it may keep.
    pub fn has_too_many_clues(&self) -> bool {
        self.spec.clues != ClueAim::Usual && self.draft.givens.len() > self.target.clues
    }

    pub fn is_worth_a_walk(&self) -> bool {
        self.spec.clues == ClueAim::Exact
            && self.has_too_many_clues()
            && self.number >= TRIES_BEFORE_WALKS
    }

    /// How far the clues of `draft` are from the count and the balance that are wanted, if they miss them.
    pub fn wrong_clues(&self, draft: &Draft) -> Option<Fit> {
        let mut errors = 0;
        if self.spec.clues == ClueAim::Exact {
            errors += draft.givens.len().abs_diff(self.target.clues);
        }
        if self.spec.balanced {
            errors += draft.board.rules().imbalances(&draft.solution, draft.givens).len();
        }
        (errors > 0).then_some(Fit::WrongClues(errors as u32))
    }

    /// How `draft`, which has one solution, stands to the spec.
    pub fn judge(&self, draft: &Draft, workshop: &mut Workshop<'_>) -> Result<Fit, Stopped> {
        if let Some(wrong) = self.wrong_clues(draft) {
            return Ok(wrong);
        }
        if self.spec.minimal {
            let squares = super::orbits(draft.board.sheet, Symmetry::None);
            let mut pending =
                Vec::from_iter(squares.iter().filter(|it| draft.givens.contains(it[0])));
            let mut bare = draft.clone();
            let erasure = Erasure {
                draft: &mut bare,
                pending: &mut pending,
                fewest_clues: 0,
                most_orbits: usize::MAX,
            };
            workshop.erase(vec![erasure], Proof::EXACT)?;
            if let spare @ 1.. = (draft.givens - bare.givens).len() {
                return Ok(Fit::WrongClues(spare as u32));
            }
        }
        self.weigh(draft, workshop.stop)
    }

    /// How the grade of `draft`, which has one solution, stands to the spec.
    pub fn weigh(&self, draft: &Draft, stop: &Stop) -> Result<Fit, Stopped> {
        let Some(goal) = self.spec.working_goal() else { return Ok(Fit::Met(None)) };
        Ok(goal.weigh(draft.grade(&goal.request(), stop)?))
    }
}
