//! A quick look that discards most of the puzzles which miss an order, so that few need grading.
//!
//! It need not keep to the exact path, since whatever it lets through is graded. So from the start it
//! sweeps with everything that rates below the order, chains included. A puzzle that this solves is
//! too easy.

use super::Deduction;
use super::chains::Logic;
use super::ladder::{self, Rung};
use super::searches::Searches;
use super::solve_loop::find_step;
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::{Band, Puzzle, Rating, Technique, TechniqueSet};

/// Up to here, every step is a pattern.
const BELOW_CHAINS: Rating = Technique::XCycle.lowest().minus(1);

/// What a puzzle must show to be worth grading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// Steps up to this rating show nothing.
    floor: Rating,
    ceiling: Rating,
    /// Without one, any step above the floor will do.
    technique: Option<Technique>,
}

impl Screen {
    /// The screen for a path that `needs` these techniques and has a rating in `band`, whose foot is
    /// no lower than any of them. `None` if singles could meet that.
    pub fn new(band: Band<Rating>, needs: TechniqueSet) -> Option<Self> {
        let low = band.low.filter(|&low| low > Technique::NakedSingle.lowest())?;
        let ceiling = band.high.unwrap_or(Rating::MAX);
        let pattern = needs.iter().max().filter(|&it| it > Technique::NakedSingle);
        let technique = pattern.filter(|_| low <= BELOW_CHAINS);
        Some(Self { floor: technique.map_or(low, Technique::lowest).minus(1), ceiling, technique })
    }

    /// Whether it stops every puzzle that singles, pointing and claiming solve.
    pub fn is_above_intersections(self) -> bool {
        self.floor >= Technique::Claiming.lowest()
    }

    /// Whether `puzzle` is worth grading.
    pub(super) fn passes(
        self,
        ladder: &[(Rung, Rating)],
        searches: &mut Searches,
        puzzle: &Puzzle,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        tuned!(searches.begin(puzzle));
        if self.floor < Technique::ForcingChain.lowest() {
            self.follow_path(ladder::up_to(ladder, self.ceiling), searches, stop)
        } else {
            self.outlasts_chains(ladder::up_to(ladder, self.floor), searches, stop)
        }
    }

    /// Takes the harder steps of the path, one at a time.
    fn follow_path(
        self,
        ladder: &[(Rung, Rating)],
        searches: &mut Searches,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        // Patterns are cheap enough to follow to the end, which shows what is too hard as well.
        let goes_on = self.technique.is_none() && self.ceiling <= BELOW_CHAINS;
        let mut is_shown = false;
        loop {
            searches.sweep(self.floor);
            if searches.is_solved() {
                return Ok(is_shown);
            }
            if !find_step(searches, ladder, self.floor, self.ceiling, stop)?
                || searches.step().rating > self.ceiling
            {
                return Ok(false);
            }
            is_shown |= self.is_shown_by(searches.step());
            if is_shown && !goes_on {
                return Ok(true);
            }
            searches.apply();
        }
    }

    fn is_shown_by(self, step: &Deduction) -> bool {
        self.technique.map_or(step.rating > self.floor, |technique| step.technique == technique)
    }

    /// Whether the puzzle is still unsolved after every step up to the floor, short of dynamic
    /// chains. Those cost as much here as in grading.
    fn outlasts_chains(
        self,
        ladder: &[(Rung, Rating)],
        searches: &mut Searches,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        let multiple = ladder.iter().position(|&(rung, _)| rung == Rung::Forcing(Logic::Multiple));
        let ladder = &ladder[..multiple.unwrap_or(ladder.len())];
        loop {
            searches.sweep_with_chains(self.floor);
            if searches.is_solved() {
                return Ok(false);
            }
            if searches.sweep_multiple_chains(self.floor) {
                continue;
            }
            if !find_step(searches, ladder, self.floor, self.floor, stop)?
                || self.is_shown_by(searches.step())
            {
                return Ok(true);
            }
            searches.apply();
        }
    }
}
