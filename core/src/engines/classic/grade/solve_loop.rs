//! The solve loop that both grading and explaining run.
//!
//! The *exact path* takes one step at a time, as Sudoku Explainer does. Where only the ratings are
//! asked for, the loop also *sweeps*: it takes all singles and intersections that rate no higher
//! than the puzzle is already known to, at once. Those steps stay available, or become easier,
//! whatever else is done first. So every order of them ends in the same marks, and each harder
//! step is the one of the exact path.
//!
//! A forcing chain lasts in the same way: if a candidate that it passes is removed, singles finish
//! its work. So once forcing chains up to the rating so far are known to solve the puzzle, the path
//! always has one of them to take, and the rating is final. A *scout* finds that out by sweeping with
//! them. If it gets stuck it is undone, since unique rectangles do not last, and so the order matters.

use super::Step;
use super::ladder::{self, Rung};
use super::searches::Searches;
use super::{CandidateSet, Effect};
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::{Grade, GradeSoFar, Puzzle, Rating, Request, Technique};

/// Where the last scout got stuck.
#[derive(Default)]
struct Scout {
    rating: Rating,
    left: CandidateSet,
}

impl Scout {
    /// Below this, too few chains are allowed for a scout to pay.
    const FROM: Rating = Technique::ForcingChain.lowest().plus(1);

    /// Whether the rest of the path is sure to rate no higher than `rating`. It looks again only
    /// if it may get further than before.
    #[inline(always)]
    fn finishes(&mut self, searches: &mut Searches, rating: Rating) -> bool {
        if rating < Self::FROM || rating == self.rating && searches.marks().all().holds(&self.left)
        {
            return false;
        }
        *self = Self { rating, left: searches.scout(rating) };
        self.left.is_empty()
    }
}

/// Grades `puzzle`, and adds each step to `steps` if that is given.
pub fn solve(
    ladder: &[(Rung, Rating)],
    searches: &mut Searches,
    puzzle: &Puzzle,
    request: &Request,
    stop: &Stop,
    mut steps: Option<&mut Vec<Step>>,
) -> Result<Option<Grade>, Stopped> {
    stop.check()?;
    let ceiling = request.up_to.unwrap_or(Rating::MAX);
    let ladder = ladder::up_to(ladder, ceiling);
    let exact = request.path || request.avoid.easiest().is_some_and(depends_on_order);
    let may_scout = !exact && request.avoid.is_empty();
    let (mut so_far, mut scout) = (GradeSoFar::default(), Scout::default());
    tuned!({
        searches.begin(puzzle);
        loop {
            let mut swept = Rating::ZERO;
            if !exact
                && so_far.has_placed
                && so_far.grade.rating >= Technique::HiddenSingle.lowest()
            {
                swept = so_far.grade.rating;
                searches.sweep(swept);
            }
            if searches.is_solved() || may_scout && scout.finishes(searches, swept) {
                return Ok(Some(so_far.finish(request.path)));
            }
            if !find_step(searches, ladder, swept, ceiling, stop)? {
                so_far.give_up();
                return Ok((ceiling >= Rating::MAX).then(|| so_far.finish(request.path)));
            }
            let step = searches.step();
            if step.rating > ceiling || request.avoid.contains(step.technique) {
                return Ok(None);
            }
            so_far.add(step.technique, step.rating, matches!(step.effect, Effect::Place(_)));
            if let Some(steps) = &mut steps {
                steps.push(searches.explain(stop)?);
            }
            searches.apply();
        }
    })
}

/// Whether sweeping can change if the path takes `technique`.
fn depends_on_order(technique: Technique) -> bool {
    technique <= Technique::HiddenTriple
}

/// Whether a sweep at `rating` leaves `rung` nothing to find, or nothing that a later rung and
/// another sweep do not find at no higher rating.
#[inline(always)]
fn is_covered(rung: Rung, rating: Rating) -> bool {
    let covering = match rung {
        Rung::FullHouse => Technique::HiddenSingle,
        Rung::HiddenSingle => Technique::DirectPointing,
        Rung::NakedSingle => Technique::NakedSingle,
        Rung::DirectPointing => Technique::Pointing,
        Rung::Intersection => Technique::Claiming,
        Rung::DirectHiddenSet(2) => Technique::HiddenPair,
        Rung::DirectHiddenSet(_) => Technique::HiddenTriple,
        _ => return false,
    };
    rating >= covering.lowest()
}

/// Goes down the ladder, and tells whether any rung has a step.
#[inline(always)]
pub fn find_step(
    searches: &mut Searches,
    ladder: &[(Rung, Rating)],
    swept: Rating,
    ceiling: Rating,
    stop: &Stop,
) -> Result<bool, Stopped> {
    for (n, &(rung, _)) in ladder.iter().enumerate() {
        // A step that is too hard still decides the path, unless no later rung could be taken.
        let ceiling = if n + 1 == ladder.len() { ceiling } else { Rating::MAX };
        if !is_covered(rung, swept)
            && searches.find(rung, ceiling, stop)?
            && searches.is_step_true()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
