//! Finding out what a kind can give, by making some of its puzzles.
//!
//! There are hundreds of kinds, and few have known bounds. The trials have a fixed seed and a fixed
//! number of tries, so an order gets the same answer everywhere.

use std::sync::atomic::AtomicU64;

use crate::engines::general::make::{
    ClueAim, ClueTarget, NewSudoku, Reach, VariantMaker, VariantSpec,
};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{
    Band, Goal, Kind, ProvenSudoku, Rating, Relaxation, Request, Symmetry, Technique,
};

/// The most cells of a grid whose tries are so quick that thousands can be made before an order starts.
pub const SMALL: usize = 36;
/// The tries of a search that settles whether a small grid has some puzzle. Each try at a count of clues
/// that erasing misses goes on to a walk of a hundred steps or so.
const THOROUGH: u64 = 2000;
/// The tries that settle whether a larger grid with bonds has some count of clues.
const TRIES_WITH_BONDS: u64 = 300;
/// So many standard deviations below the mean of what erasing leaves, a count comes less than once in a
/// million tries, and a walk gains a clue or two at best.
const DEVIATIONS: f64 = 4.5;

/// Makes puzzles only to see whether they come.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub stop: &'a Stop,
}

impl Trials<'_> {
    /// Whether a thorough search makes a puzzle of `spec`, whose kind is small.
    pub fn finds(self, spec: &VariantSpec) -> Result<bool, Stopped> {
        Ok(self.make(spec, None, 0, THOROUGH)?.is_some())
    }

    /// Whether a puzzle of `spec` comes within a few tries.
    pub fn comes_readily(self, spec: &VariantSpec) -> Result<bool, Stopped> {
        Ok(self.make(spec, None, 0, few_tries(spec))?.is_some())
    }

    /// Whether the count of `target` is within reach for `spec`: erasing leaves so few clues now and then,
    /// or not far above. What is asked of the grade counts only as far as it keeps clues from being erased.
    pub fn reaches(self, spec: &VariantSpec, target: ClueTarget) -> Result<bool, Stopped> {
        let mut bare = VariantSpec {
            targets: vec![ClueTarget { needs_rules: false, ..target }],
            pattern: None,
            minimal: false,
            goal: None,
            ..spec.clone()
        };
        if spec.kind.cells() <= SMALL {
            return self.finds(&bare);
        }
        if let Some(high) = spec.goal.and_then(|goal| goal.rating.high) {
            bare.goal =
                Some(Goal { rating: Band { low: None, high: Some(high) }, ..Goal::default() });
        }
        if spec.kind.has_bonds() {
            // Such a puzzle has so few clues that their spread says little of the least.
            return Ok(self.make(&bare, None, 0, TRIES_WITH_BONDS)?.is_some());
        }
        bare.clues = ClueAim::Nearest;
        bare.targets[0].clues = 0;
        let mut counts = Vec::new();
        for seed in 0..samples(spec) {
            let Some(made) = self.make(&bare, None, seed, few_tries(spec))? else { continue };
            let clues = made.puzzle.clues().clue_count();
            if clues <= target.clues {
                return Ok(true);
            }
            counts.push(clues as f64);
        }
        let size = counts.len() as f64;
        let mean = counts.iter().sum::<f64>() / size;
        let variance =
            counts.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (size - 1.0);
        let mut lowest = (mean - DEVIATIONS * variance.sqrt()).floor();
        if spec.kind.cells() <= 81 {
            // Layouts that differ widen the spread, and a walk still gains no more than this on the best of them.
            lowest = lowest.max(counts.iter().copied().fold(mean, f64::min) - 2.0);
        }
        Ok(counts.len() < 2 || target.clues as f64 >= lowest)
    }

    /// Lets those targets of `spec` do without a rule whose puzzles hardly ever need them all. That is so with
    /// very many clues, and where the other rules imply one. A count that only suits the level is given up first.
    pub fn settle_needs(self, spec: &mut VariantSpec) -> Result<(), Stopped> {
        // An earthquake that does without its list is none.
        if Relaxation::all(spec.kind).next().is_none() || spec.kind.has_fault() {
            return Ok(());
        }
        let ceiling = spec
            .goal
            .map(|goal| Goal { rating: Band { low: None, ..goal.rating }, ..Goal::default() });
        let bare = VariantSpec { goal: ceiling, minimal: false, ..spec.clone() };
        let tries = match spec.kind.cells() {
            // Where several rules each could carry a puzzle, few need them all.
            ..=81 if spec.kind.constraints().count() > 1 && spec.clues == ClueAim::Usual => {
                THOROUGH / 4
            }
            ..=SMALL => THOROUGH / 8,
            _ => 8 * few_tries(spec),
        };
        spec.targets.sort_by_key(|target| (target.symmetry as usize, target.clues));
        for targets in spec.targets.chunk_by_mut(|a, b| a.symmetry == b.symmetry) {
            // With fewer clues a rule is needed no less.
            for target in targets.iter_mut().rev() {
                let needing = VariantSpec { targets: vec![*target], ..bare.clone() };
                let idle = VariantSpec {
                    targets: vec![ClueTarget { needs_rules: false, ..*target }],
                    ..bare.clone()
                };
                // Where no puzzle comes at all, that is no fault of the rules.
                if self.comes_readily(&needing)?
                    || !self.comes_readily(&idle)?
                    || self.make(&needing, None, 0, tries)?.is_some()
                {
                    break;
                }
                target.needs_rules = false;
            }
        }
        if spec.clues == ClueAim::Usual && spec.targets.iter().any(|target| target.needs_rules) {
            spec.targets.retain(|target| target.needs_rules);
        }
        Ok(())
    }

    /// A puzzle of `kind` that singles and their like solve, if one comes within some tries.
    pub fn example(self, kind: Kind) -> Option<ProvenSudoku> {
        Reach::all(kind, std::iter::empty(), self.stop).ok()?;
        let rating = Band { low: None, high: Some(Technique::NakedSingle.lowest()) };
        let spec = VariantSpec {
            kind,
            targets: vec![ClueTarget { needs_rules: false, ..ClueTarget::new(0, Symmetry::None) }],
            clues: ClueAim::Usual,
            layout: None,
            pattern: None,
            minimal: false,
            balanced: false,
            goal: Some(Goal { rating, ..Goal::default() }),
        };
        // No order's stream has this key, so the example gives away no puzzle of a book.
        Some(self.make(&spec, None, u64::MAX, 8 * few_tries(&spec)).ok()??.puzzle)
    }

    /// The ratings of a sample of the puzzles of `spec`.
    pub fn ratings(self, spec: &VariantSpec) -> Result<Vec<Rating>, Stopped> {
        let mut ratings = Vec::new();
        for seed in 0..samples(spec) {
            let made = self.make(spec, Some(Request::default()), seed, 1)?;
            ratings.extend(made.and_then(|it| it.grade).map(|grade| grade.rating));
        }
        Ok(ratings)
    }

    fn make(
        self,
        spec: &VariantSpec,
        grading: Option<Request>,
        seed: u64,
        tries: u64,
    ) -> Result<Option<NewSudoku>, Stopped> {
        let misses = AtomicU64::new(0);
        let mut maker = VariantMaker::new(spec.kind, self.stop, &misses);
        let made = maker.make(spec, grading, [Stream::new(&[seed])], tries).remove(0);
        self.stop.check().map(|()| made)
    }
}

/// As many tries as take a moment. Every try at a killer is a walk.
fn few_tries(spec: &VariantSpec) -> u64 {
    match spec.kind.cells() {
        _ if spec.kind.needs_no_clues() => 2,
        0..=SMALL => 64,
        cells if cells <= 81 => 8,
        _ => 2,
    }
}

fn samples(spec: &VariantSpec) -> u64 {
    if spec.kind.cells() <= 81 { 64 } else { 16 }
}
