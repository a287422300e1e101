//! Which of the clue counts that an order insists on are made, for another size or variant.
//!
//! A count is refused only if it is proven impossible, or if trials show it to be out of reach. A count is
//! recommended only if a puzzle of the order was just made with it.

use std::ops::RangeInclusive;

use super::trials::{SMALL, Trials};
use super::{ClueLimit, OrderError, feasible};
use crate::engines::general::make::{ClueTarget, Reach, VariantSpec, can_make};
use crate::runtime::Stopped;
use crate::vocabulary::{Kind, Rating, Technique};

/// Fewer blanks than this are all full houses.
const FEWEST_BLANKS_TO_RATE: usize = 4;
/// How many counts on each side of a refused one are tried for a recommendation. The steps between them
/// grow by one for every so many counts of the distance.
const COUNTS_TRIED: usize = 48;
const COUNTS_A_STRIDE: usize = 16;

/// The counts of clues that a spec could have.
pub struct ClueCounts<'a> {
    /// Its targets are still to be chosen.
    spec: &'a VariantSpec,
    trials: Trials<'a>,
    /// Each symmetry's reach, and for each count whether its orbits can make it.
    symmetries: Vec<(Reach, Vec<bool>)>,
}

/// How far a target is from coming readily. The least is the best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Strain {
    /// The clues or blanks that it lacks for an easy balance.
    balance: usize,
    /// The clues that it has fewer than singles need.
    below_floor: usize,
}

impl<'a> ClueCounts<'a> {
    pub fn new(spec: &'a VariantSpec, reaches: &[Reach], trials: Trials<'a>) -> Self {
        let with_counts = |&reach: &Reach| (reach, can_make(spec.kind.sheet(), reach.symmetry));
        Self { spec, trials, symmetries: reaches.iter().map(with_counts).collect() }
    }

    /// The targets among the counts that are `asked` for. Slow ones come only if no other does. A refusal
    /// recommends only counts that the level `takes`.
    pub fn targets(
        &self,
        asked: &RangeInclusive<usize>,
        takes: &RangeInclusive<usize>,
    ) -> Result<Vec<ClueTarget>, OrderError> {
        let mut choices = Vec::new();
        for (reach, orbit_counts) in &self.symmetries {
            let counts = *asked.start()..=self.spec.kind.cells().min(*asked.end());
            let possible = counts.filter(|&clues| self.limit(reach, orbit_counts, clues).is_none());
            let possible = Vec::from_iter(possible.map(|clues| (self.strain(reach, clues), clues)));
            let least = possible.iter().map(|&(strain, _)| strain).min();
            let best = possible.into_iter().filter(|&(strain, _)| Some(strain) == least);
            choices.extend(best.map(|(strain, clues)| (strain, reach, clues)));
        }
        choices.sort_by_key(|&(strain, ..)| strain);

        let mut limit = None;
        for equals in choices.chunk_by(|a, b| a.0 == b.0) {
            let mut targets = Vec::new();
            for &(strain, reach, clues) in equals {
                let symmetry = reach.symmetry;
                let target = ClueTarget::new(clues, symmetry);
                let is_sure = match self.spec.kind.cells() {
                    0..=SMALL => strain == Strain::default(),
                    _ => clues >= reach.surely_reached(),
                };
                if is_sure || self.trials.reaches(self.spec, target)? {
                    targets.push(target);
                } else {
                    limit.get_or_insert(ClueLimit::OutOfReach { clues, symmetry, method: None });
                }
            }
            if !targets.is_empty() {
                return Ok(targets);
            }
        }
        let (reach, orbit_counts) = &self.symmetries[0];
        let limit = limit.or(self.limit(reach, orbit_counts, *asked.start()));
        Err(self.refusal(limit.expect("no symmetry makes that count"), asked, takes)?)
    }

    /// Why no puzzle is made with so many `clues`, if that is known without a trial.
    fn limit(&self, reach: &Reach, orbit_counts: &[bool], clues: usize) -> Option<ClueLimit> {
        let kind = self.spec.kind;
        let Some(blanks) = kind.cells().checked_sub(clues) else {
            return Some(ClueLimit::Cells { kind });
        };
        if clues < fewest_clues(kind) {
            return Some(ClueLimit::TooFew { fewest: fewest_clues(kind) });
        }
        if !orbit_counts[clues] {
            return Some(ClueLimit::Symmetry { clues, symmetry: reach.symmetry });
        }
        if self.spec.balanced
            && let Some(limit) = feasible::balance_limit(kind, clues)
        {
            return Some(limit);
        }
        if blanks >= FEWEST_BLANKS_TO_RATE {
            return None;
        }
        if kind.has_fault() {
            return Some(ClueLimit::IdleFault { clues });
        }
        let hardest = if blanks == 0 { Rating::ZERO } else { Technique::FullHouse.lowest() };
        let is_too_easy = self.spec.goal.is_some_and(|goal| goal.rating.low > Some(hardest));
        is_too_easy.then_some(ClueLimit::TooEasy { clues, hardest })
    }

    fn strain(&self, reach: &Reach, clues: usize) -> Strain {
        let kind = self.spec.kind;
        let mut balance = 0;
        if self.spec.balanced && clues > 0 {
            balance = feasible::roomy_balance(kind).saturating_sub(clues.min(kind.cells() - clues));
        }
        Strain { balance, below_floor: reach.floor.saturating_sub(clues) }
    }

    fn refusal(
        &self,
        limit: ClueLimit,
        asked: &RangeInclusive<usize>,
        takes: &RangeInclusive<usize>,
    ) -> Result<OrderError, Stopped> {
        let possible = takes.clone().filter(|&clues| !self.possible_targets(clues).is_empty());
        let lower = Vec::from_iter(possible.clone().filter(|it| it < asked.start()).rev());
        let higher = Vec::from_iter(possible.filter(|it| it > asked.end()));
        let is_too_few = matches!(limit, ClueLimit::OutOfReach { clues, .. } if 2 * clues < self.spec.kind.cells());
        let below = if is_too_few { None } else { self.first_ready(&lower)? };
        let above = self.first_ready(&higher)?;
        let skips = |ready: Option<usize>, all: &[usize]| ready.is_some_and(|it| it != all[0]);
        let skips_rare = skips(below, &lower) || skips(above, &higher);
        Ok(OrderError::Clues { limit, below, above, skips_rare })
    }

    /// The first of `counts` with which a puzzle comes readily.
    fn first_ready(&self, counts: &[usize]) -> Result<Option<usize>, Stopped> {
        // A try at a large grid is slow, so none is spent on a count that is sure to be rare.
        let reaches = self.symmetries.iter().map(|(reach, _)| reach.surely_reached());
        let fewest = if self.spec.kind.cells() > 81 { reaches.min().unwrap_or(0) } else { 0 };
        let counts = Vec::from_iter(counts.iter().copied().filter(|&clues| clues >= fewest));
        let places = std::iter::successors(Some(0), |it| Some(it + 1 + it / COUNTS_A_STRIDE));
        for &clues in places.take(COUNTS_TRIED).map_while(|place| counts.get(place)) {
            let targets = self.possible_targets(clues);
            let mut spec = VariantSpec { targets, pattern: None, ..self.spec.clone() };
            spec.targets.iter_mut().for_each(|target| target.needs_rules = false);
            if !self.trials.comes_readily(&spec)? {
                continue;
            }
            spec.targets.iter_mut().for_each(|target| target.needs_rules = true);
            self.trials.settle_needs(&mut spec)?;
            if self.trials.comes_readily(&spec)? {
                return Ok(Some(clues));
            }
        }
        Ok(None)
    }

    fn possible_targets(&self, clues: usize) -> Vec<ClueTarget> {
        let symmetries = self.symmetries.iter();
        let possible =
            symmetries.filter(|(reach, counts)| self.limit(reach, counts, clues).is_none());
        possible.map(|(reach, _)| ClueTarget::new(clues, reach.symmetry)).collect()
    }
}

/// No puzzle of `kind` has fewer clues than this.
fn fewest_clues(kind: Kind) -> usize {
    let is_plain = kind == kind.without_constraints();
    match kind.side() {
        // Exhaustive searches have proven these two.
        4 if is_plain => 4,
        6 if is_plain => 8,
        _ if kind.has_fault() || kind.tells_high_from_low() => 0,
        // Counting the digits from the top would give a second solution.
        _ if kind.has_arithmetic() => 1,
        // Where digits are only labels, two that are not given could be swapped in any solution.
        _ => kind.digits().len() - 1,
    }
}
