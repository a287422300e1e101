//! Erasing many tries side by side, each toward its spec.
//!
//! The lanes do what they can for all at once. The rater, which takes one puzzle at a time, sees only those
//! that they cannot judge.

use super::by_singles::{beyond_boxes, by_singles};
use super::erase::Proof;
use super::singles_solver::Singles;
use super::{Attempt, ClueAim, VariantSpec, Workshop};
use crate::engines::general::grade::HIGHEST_PATTERN;
use crate::engines::general::lanes::Logic;
use crate::runtime::Stopped;
use crate::vocabulary::{Fit, Rating, SquareSet, Symmetry, Technique};

/// The dead ends that a search may meet in showing that a clue is spare.
pub const DEAD_ENDS: u64 = 200;
/// A clue that takes a search with pairs more than a few dead ends to spare leaves a puzzle that takes long
/// chains. These are the most for each ceiling.
const DEAD_ENDS_UP_TO: [(Rating, u64); 2] = [(HIGHEST_PATTERN, 2), (Rating::from_tenths(79), 3)];
/// One in so many puzzles that the lanes' logic has made hard enough tries to lose a clue more. So the
/// patterns beyond pairs come too.
const ONE_TRIES_MORE_IN: usize = 2;

pub struct Carver<'a, 'w> {
    pub spec: &'a VariantSpec,
    pub workshop: &'a mut Workshop<'w>,
}

type Chosen<'a, 'b> = Vec<&'a mut Attempt<'b>>;

fn those<'a, 'b>(
    attempts: &'a mut [Attempt<'b>],
    are: impl Fn(&Attempt<'b>) -> bool,
) -> Chosen<'a, 'b> {
    attempts.iter_mut().filter(|attempt| are(attempt)).collect()
}

impl Carver<'_, '_> {
    /// Erases down to the target. If that is too easy, it erases more, and puts back what leaves the puzzle
    /// hard enough.
    pub fn carve(&mut self, attempts: &mut [Attempt<'_>]) -> Result<(), Stopped> {
        attempts.iter_mut().for_each(Attempt::start_over);
        if self.spec.minimal {
            return self.carve_minimal(attempts);
        }
        self.erase(those(attempts, |_| true), |attempt| attempt.target.clues)?;
        self.screen(those(attempts, |_| true))?;
        if self.spec.floor() == Technique::HiddenSingle.band().high.unwrap_or_default() {
            for attempt in those(attempts, Attempt::is_too_easy) {
                self.leave_boxes(attempt)?;
            }
        }
        let mut easy = those(attempts, |it| it.is_too_easy() && !it.pending.is_empty());
        self.erase(easy.iter_mut().map(|it| &mut **it).collect(), |_| 0)?;
        self.screen(easy)?;
        self.harden(attempts)?;
        for attempt in attempts {
            if attempt.is_hit() && self.spec.clues == ClueAim::Exact {
                self.pad(attempt, SquareSet::EMPTY)?;
            }
            attempt.fit = attempt.wrong_clues(&attempt.draft).unwrap_or(attempt.fit);
        }
        Ok(())
    }

    fn carve_minimal(&mut self, attempts: &mut [Attempt<'_>]) -> Result<(), Stopped> {
        if self.spec.kind.has_items() || self.spec.kind.cells() > 81 {
            self.erase(those(attempts, |_| true), |_| 0)?;
            attempts.iter_mut().for_each(Attempt::start_over);
        }
        let erasures = attempts.iter_mut().map(|attempt| attempt.erasure(0, usize::MAX));
        self.workshop.erase(erasures.collect(), Proof::EXACT)?;
        for attempt in attempts {
            // Under a symmetry, a single clue may be spare where its orbit is not.
            attempt.fit = match attempt.wrong_clues(&attempt.draft) {
                None if attempt.target.symmetry == Symmetry::None => {
                    attempt.weigh(&attempt.draft, self.workshop.stop)?
                }
                _ => attempt.judge(&attempt.draft, self.workshop)?,
            };
        }
        Ok(())
    }

    /// Erases what the quickest logic that the spec allows can put back, down to some `clues`.
    fn erase(
        &mut self,
        mut attempts: Chosen<'_, '_>,
        clues: fn(&Attempt<'_>) -> usize,
    ) -> Result<(), Stopped> {
        let logic = self.spec.logic();
        if let Some(singles) = self.spec.singles()
            && (logic.is_none() || self.spec.kind.has_items())
        {
            for attempt in &mut attempts {
                let clues = clues(attempt);
                by_singles(&mut attempt.draft, singles, &mut attempt.pending, clues);
                if logic > Some(Logic::Singles) {
                    attempt.start_over();
                }
            }
        }
        let Some(logic) = logic else { return Ok(()) };
        if logic == Logic::Singles && self.spec.kind.has_items() {
            return Ok(());
        }
        let erasures =
            attempts.into_iter().map(|attempt| attempt.erasure(clues(attempt), usize::MAX));
        self.workshop.erase(erasures.collect(), Proof::Logic(logic))
    }

    /// Finds how attempts that logic has erased stand to the goal. The lanes tell for most.
    fn screen(&mut self, mut attempts: Chosen<'_, '_>) -> Result<(), Stopped> {
        let floor = self.spec.floor();
        if self.spec.goal.is_none() {
            attempts.iter_mut().for_each(|attempt| attempt.fit = Fit::Met(None));
            return Ok(());
        }
        if floor > Technique::HiddenPair.lowest() {
            return Ok(());
        }
        if floor > Technique::NakedSingle.lowest() {
            let drafts = Vec::from_iter(attempts.iter().map(|attempt| &attempt.draft));
            let mut are_singles = self.workshop.solves(&drafts, Logic::Singles)?.into_iter();
            attempts.retain(|_| are_singles.next() == Some(false));
        }
        for attempt in attempts {
            attempt.fit = attempt.weigh(&attempt.draft, self.workshop.stop)?;
        }
        Ok(())
    }

    /// Trades clues until singles in boxes are not enough.
    fn leave_boxes(&mut self, attempt: &mut Attempt<'_>) -> Result<(), Stopped> {
        if let Some(singles @ (Singles::Hidden | Singles::All)) = self.spec.singles() {
            beyond_boxes(&mut attempt.draft, singles, &attempt.orbits, &mut attempt.stream);
            attempt.start_over();
            attempt.fit = attempt.weigh(&attempt.draft, self.workshop.stop)?;
        }
        Ok(())
    }

    /// Erases what only a search shows to be spare, an orbit at a time, while a puzzle is too easy or has too
    /// many clues. One that would make it too hard stays.
    fn harden(&mut self, attempts: &mut [Attempt<'_>]) -> Result<(), Stopped> {
        let spec = self.spec;
        let limit = DEAD_ENDS_UP_TO.into_iter().find(|&(rating, _)| spec.ceiling() <= rating);
        let proof = match limit {
            Some((_, dead_ends)) => Proof::Search(Logic::Pairs, dead_ends),
            None => Proof::Search(Logic::Search, DEAD_ENDS),
        };
        let wants_more = |attempt: &Attempt<'_>| {
            attempt.is_too_easy() || (attempt.is_hit() && attempt.has_too_many_clues())
        };
        let has_room = spec.ceiling() > Technique::HiddenPair.lowest();
        let mut open = Vec::new();
        for attempt in attempts {
            let may_try = has_room && attempt.is_hit() && attempt.target.clues == 0;
            if wants_more(attempt) || (may_try && attempt.stream.below(ONE_TRIES_MORE_IN) == 0) {
                attempt.start_over();
                open.push(attempt);
            }
        }
        while !open.is_empty() {
            let before = Vec::from_iter(open.iter().map(|attempt| attempt.draft.givens));
            let erasures = open.iter_mut().map(|attempt| {
                let fewest = if attempt.is_too_easy() { 0 } else { attempt.target.clues };
                attempt.erasure(fewest, 1)
            });
            self.workshop.erase(erasures.collect(), proof)?;
            let mut still_open = Vec::with_capacity(open.len());
            for (attempt, before) in
                open.into_iter().zip(before).filter(|(it, before)| it.draft.givens != *before)
            {
                match attempt.weigh(&attempt.draft, self.workshop.stop)? {
                    Fit::TooHard(_) => attempt.draft.givens = before,
                    Fit::TooEasy(_) if attempt.is_hit() => attempt.draft.givens = before,
                    fit => attempt.fit = fit,
                }
                if wants_more(attempt) {
                    still_open.push(attempt);
                }
            }
            open = still_open;
        }
        Ok(())
    }

    /// Makes a miss of each hit that could do without one of its rules, unless other clues mend that. Those are
    /// looked for if it `was_carved`, and if a fresh try is not likely to do better.
    pub fn keep_rules_needed(
        &mut self,
        attempts: &mut [Attempt<'_>],
        was_carved: bool,
    ) -> Result<(), Stopped> {
        let has_several_grids = self.spec.kind.sheet().corners().len() > 1;
        let hits = those(attempts, |attempt| attempt.is_hit() && attempt.target.needs_rules);
        let mut idle = Vec::new();
        for (attempt, witness) in self.with_witnesses(hits)? {
            if witness.is_none() {
                attempt.fit = Fit::TooEasy(1);
                if was_carved && !self.spec.minimal && (attempt.number > 0 || has_several_grids) {
                    attempt.start_over();
                    idle.push(attempt);
                }
            }
        }
        self.erase(idle.iter_mut().map(|it| &mut **it).collect(), |_| 0)?;
        for (attempt, witness) in self.with_witnesses(idle)? {
            let Some(blanks) = witness else { continue };
            attempt.fit = attempt.weigh(&attempt.draft, self.workshop.stop)?;
            if attempt.is_hit() {
                self.pad(attempt, blanks)?;
                attempt.fit = attempt.wrong_clues(&attempt.draft).unwrap_or(attempt.fit);
            }
        }
        Ok(())
    }

    fn with_witnesses<'a, 'b>(
        &mut self,
        attempts: Chosen<'a, 'b>,
    ) -> Result<Vec<(&'a mut Attempt<'b>, Option<SquareSet>)>, Stopped> {
        let witnesses =
            self.workshop.witnesses(&Vec::from_iter(attempts.iter().map(|it| &it.draft)))?;
        Ok(attempts.into_iter().zip(witnesses).collect())
    }

    /// Gives back clues that leave the goal met, up to the target, but none of the `blanks`. It tries all that
    /// are lacking at once, and fewer each time that misses.
    fn pad(&mut self, attempt: &mut Attempt<'_>, blanks: SquareSet) -> Result<(), Stopped> {
        let orbits = attempt.orbits.iter().map(|&orbit| SquareSet::from_iter(orbit));
        let orbits =
            Vec::from_iter(orbits.filter(|&it| (it & (blanks | attempt.draft.givens)).is_empty()));
        let mut rest = &orbits[..];
        let mut run = attempt.target.clues.saturating_sub(attempt.draft.givens.len());
        while run > 0 && !rest.is_empty() && attempt.draft.givens.len() < attempt.target.clues {
            let before = attempt.draft.givens;
            let (tried, later) = rest.split_at(run.min(rest.len()));
            for &orbit in tried {
                if attempt.draft.givens.len() + orbit.len() <= attempt.target.clues {
                    attempt.draft.givens |= orbit;
                }
            }
            let fit = if attempt.draft.givens == before {
                attempt.fit
            } else {
                attempt.weigh(&attempt.draft, self.workshop.stop)?
            };
            if let Fit::Met(_) = fit {
                attempt.fit = fit;
            } else {
                attempt.draft.givens = before;
                if run > 1 {
                    run /= 2;
                    continue;
                }
            }
            rest = later;
        }
        Ok(())
    }
}
