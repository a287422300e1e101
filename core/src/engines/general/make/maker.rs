//! From a spec and a stream to a puzzle.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::erase::{self, Orbit, Proof};
use super::lanes::Singles;
use super::setter::{Filled, Setter};
use super::walk::Walk;
use super::{ClueTarget, Draft, VariantSpec};
use crate::engines::general::model::Model;
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{
    Fit, Grade, Kind, ProvenSudoku, Rating, Request, Setting, SquareSet, Symmetry, Technique,
};

/// How many tries a puzzle spends on its first target, before each try draws its own.
const PATIENCE: u64 = 64;
/// The dead ends that a search may meet in showing that a clue is spare.
pub(super) const DEAD_ENDS: u64 = 200;
/// A larger puzzle that is erased as far as it goes is too hard to be fun.
const MOST_CELLS_TO_SEARCH: usize = 81;

/// A puzzle that meets its spec, with its grade if that was worked out.
pub struct NewSudoku {
    pub puzzle: ProvenSudoku,
    pub grade: Option<Grade>,
}

/// Makes the puzzles of one kind, on one thread.
pub struct VariantMaker<'a> {
    setter: Setter,
    orbits: HashMap<Symmetry, Vec<Orbit>>,
    stop: &'a Stop,
    misses: &'a AtomicU64,
}

impl<'a> VariantMaker<'a> {
    /// It counts its tries that come to nothing in `misses`.
    pub fn new(kind: Kind, stop: &'a Stop, misses: &'a AtomicU64) -> Self {
        Self { setter: Setter::new(kind), orbits: HashMap::new(), stop, misses }
    }

    /// The puzzle that `stream` leads to within so many `tries`, with all that `grading` asks for.
    pub fn make(
        &mut self,
        spec: &VariantSpec,
        grading: Option<Request>,
        stream: &mut Stream,
        tries: u64,
    ) -> Result<Option<NewSudoku>, Stopped> {
        let (stop, mut target) = (self.stop, spec.targets[stream.below(spec.targets.len())]);
        for number in 0..tries {
            if number >= PATIENCE {
                target = spec.targets[stream.below(spec.targets.len())];
            }
            let orbits = self
                .orbits
                .entry(target.symmetry)
                .or_insert_with(|| erase::orbits(spec.kind.sheet(), target.symmetry));
            let mut orbits = Vec::from_iter(&*orbits);
            stream.shuffle(&mut orbits);
            let attempt = Attempt { spec, target, number, orbits, setter: &self.setter, stop };
            let Some((draft, grade)) = attempt.run(stream)? else {
                self.misses.fetch_add(1, Ordering::Relaxed);
                continue;
            };
            let lacks = |it: &Request| grade.is_none_or(|grade| it.path && grade.effort.is_none());
            let grade =
                grading.filter(lacks).map_or(Ok(grade), |request| draft.grade(&request, stop))?;
            return Ok(Some(NewSudoku { puzzle: draft.into_puzzle(), grade }));
        }
        Ok(None)
    }
}

/// A draft that meets the spec, with its grade if the spec asks about that.
pub(super) type Hit = Option<(Draft, Option<Grade>)>;

/// One try, from a fresh grid.
pub(super) struct Attempt<'a> {
    pub spec: &'a VariantSpec,
    pub target: ClueTarget,
    /// How many tries came before it.
    pub number: u64,
    /// In the order in which they are erased.
    orbits: Vec<&'a Orbit>,
    setter: &'a Setter,
    pub stop: &'a Stop,
}

impl Attempt<'_> {
    pub fn setting(&self) -> Setting {
        let kind = self.spec.kind;
        let is_easy = self.spec.ceiling() < Technique::DirectPointing.lowest();
        // Only a walk can fail for its layout, and one walk takes as long as several fills.
        let tries = if kind.needs_no_clues() { 4 * self.number } else { 0 };
        Setting { kind, symmetry: self.target.symmetry, is_easy, tries }
    }

    fn run(mut self, stream: &mut Stream) -> Result<Hit, Stopped> {
        let spec = self.spec;
        let mut budget = u64::MAX;
        let Filled::Grid(mut draft) =
            self.setter.fill(self.setting(), &mut budget, stream, self.stop)?
        else {
            return Ok(None);
        };
        let is_bare = spec.kind.needs_no_clues() && self.target.clues == 0;
        if spec.balanced && !spec.minimal && !is_bare {
            self.keep_a_clue_of_each_share(&draft);
        }
        if spec.pattern.is_none() && !spec.kind.needs_no_clues() {
            let fit = self.carve(&mut draft, stream)?;
            if let Fit::Met(grade) = fit {
                return Ok(Some((draft, grade)));
            } else if !spec.is_exact
                || draft.givens.len() <= self.target.clues
                || self.number < PATIENCE / 8
            {
                return Ok(None);
            }
        }
        // The clues that are still too many go, whatever that does to the solution.
        for orbit in &self.orbits {
            if draft.givens.len() >= self.target.clues + orbit.len() {
                draft.givens -= orbit.iter().collect();
            }
        }
        draft.givens = spec.pattern.unwrap_or(draft.givens);
        if draft.givens.len() == self.target.clues {
            Walk::new(&self).run(draft, stream)
        } else {
            Ok(None)
        }
    }

    /// Takes a few orbits off the list to be erased, so that every house and every symbol keeps a clue.
    fn keep_a_clue_of_each_share(&mut self, draft: &Draft) {
        let mut bare =
            Vec::from_iter(draft.board.rules().shares(&draft.solution).map(|(_, squares)| squares));
        while !bare.is_empty() {
            let meets =
                |orbit: &Orbit, share: &SquareSet| orbit.iter().any(|&it| share.contains(it));
            let gain = |orbit: &&&Orbit| {
                16 * bare.iter().filter(|it| meets(orbit, it)).count() / orbit.len()
            };
            let Some(place) = self.orbits.iter().position_max_by_key(gain) else { return };
            let kept = self.orbits.remove(place);
            bare.retain(|share| !meets(kept, share));
        }
    }

    /// Erases down to the target. If that is too easy, it erases all that can go, and puts back what leaves
    /// the puzzle hard enough.
    fn carve(&self, draft: &mut Draft, stream: &mut Stream) -> Result<Fit, Stopped> {
        let (spec, mut pending) = (self.spec, self.orbits.clone());
        let clues = if spec.minimal { 0 } else { self.target.clues };
        self.erase(draft, &mut pending, clues)?;
        if let Some(singles @ (Singles::Hidden | Singles::All)) = self.singles()
            && spec.goal.is_some_and(|goal| goal.rating.low == Technique::HiddenSingle.band().high)
            && !spec.minimal
        {
            erase::beyond_boxes(draft, singles, &self.orbits, stream);
            pending.retain(|orbit| draft.givens.contains(orbit[0]));
        }
        let mut fit = self.judge(draft)?;
        if matches!(fit, Fit::TooEasy(_)) && !spec.minimal {
            if clues > 0 && draft.givens.len() <= clues + 1 {
                self.erase(draft, &mut pending, 0)?;
                fit = self.weigh(draft)?;
            }
            if spec.is_beyond_patterns() {
                fit = self.harden(draft, fit)?;
            }
            if matches!(fit, Fit::Met(_)) && (spec.is_exact || spec.kind.has_fault()) {
                fit = self.pad(draft, fit)?;
            }
        }
        Ok(self.wrong_clues(draft).unwrap_or(fit))
    }

    /// The singles that the spec allows.
    fn singles(&self) -> Option<Singles> {
        let (naked, ceiling) = (Technique::NakedSingle, self.spec.ceiling());
        let avoids_naked = self.spec.logic().avoid.contains(naked);
        Singles::up_to(if avoids_naked { ceiling.min(naked.lowest().minus(1)) } else { ceiling })
    }

    fn erase(
        &self,
        draft: &mut Draft,
        pending: &mut Vec<&Orbit>,
        clues: usize,
    ) -> Result<(), Stopped> {
        let (spec, ceiling, singles) = (self.spec, self.spec.ceiling(), self.singles());
        singles.inspect(|&singles| erase::by_singles(draft, singles, pending, clues));
        let is_open = ceiling == Rating::MAX && !spec.is_beyond_patterns();
        let proof = match singles {
            _ if spec.minimal => Proof::Search(u64::MAX),
            _ if is_open && spec.kind.cells() <= MOST_CELLS_TO_SEARCH => Proof::Search(DEAD_ENDS),
            Some(_) if ceiling < Technique::DirectHiddenTriple.lowest() && !spec.is_exact => {
                return Ok(());
            }
            _ => Proof::Logic(spec.logic()),
        };
        proof.erase(draft, &self.orbits, clues, self.stop)
    }

    /// Erases what only a search shows to be spare, until the puzzle is hard enough.
    fn harden(&self, draft: &mut Draft, mut fit: Fit) -> Result<Fit, Stopped> {
        for orbit in self.orbits.iter().map(|&orbit| SquareSet::from_iter(orbit)) {
            let is_due = matches!(fit, Fit::TooEasy(_)) && (orbit - draft.givens).is_empty();
            if is_due && Proof::Search(DEAD_ENDS).spares(draft, orbit, self.stop)? {
                draft.givens -= orbit;
                match self.weigh(draft)? {
                    Fit::TooHard(_) => draft.givens |= orbit,
                    nearer => fit = nearer,
                }
            }
        }
        Ok(fit)
    }

    /// Gives back clues that leave the goal met, up to the target.
    fn pad(&self, draft: &mut Draft, mut fit: Fit) -> Result<Fit, Stopped> {
        for orbit in self.orbits.iter().map(|&orbit| SquareSet::from_iter(orbit)) {
            if (orbit & draft.givens).is_empty()
                && draft.givens.len() + orbit.len() <= self.target.clues
            {
                draft.givens |= orbit;
                match self.weigh(draft)? {
                    met @ Fit::Met(_) => fit = met,
                    _ => draft.givens -= orbit,
                }
            }
        }
        Ok(fit)
    }

    fn wrong_clues(&self, draft: &Draft) -> Option<Fit> {
        let excess =
            if self.spec.is_exact { draft.givens.len().abs_diff(self.target.clues) } else { 0 };
        let imbalances = self
            .spec
            .balanced
            .then(|| draft.board.rules().imbalances(&draft.solution, draft.givens));
        let errors = excess + imbalances.map_or(0, |all| all.len());
        (errors > 0).then_some(Fit::WrongClues(errors as u32))
    }

    /// How `draft`, which has one solution, stands to the spec.
    pub fn judge(&self, draft: &Draft) -> Result<Fit, Stopped> {
        if let Some(wrong) = self.wrong_clues(draft) {
            return Ok(wrong);
        }
        let mut spare = 0;
        if self.spec.minimal {
            for square in draft.givens.iter() {
                let clue = SquareSet::from_iter([square]);
                spare += u32::from(Proof::Search(u64::MAX).spares(draft, clue, self.stop)?);
            }
        }
        if spare > 0 { Ok(Fit::WrongClues(spare)) } else { self.weigh(draft) }
    }

    /// How the grade of `draft` stands to the spec. An earthquake that does without its list is too easy.
    fn weigh(&self, draft: &Draft) -> Result<Fit, Stopped> {
        let without_fault = Model::new(&self.setter.plain, &[]);
        if self.spec.kind.has_fault()
            && draft.count(&without_fault, u64::MAX, self.stop)?.count == 1
        {
            return Ok(Fit::TooEasy(1));
        }
        let Some(goal) = &self.spec.goal else { return Ok(Fit::Met(None)) };
        Ok(goal.weigh(draft.grade(&goal.request(), self.stop)?))
    }
}
