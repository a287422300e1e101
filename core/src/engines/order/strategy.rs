//! How an order is met. This is the only place that decides it.
//!
//! A change here gives some order other puzzles, so it takes a new search version.

use crate::engines::classic::carve::{ClueSource, FRESH_TRIES, Method, Move, Spec, Steering};
use crate::engines::classic::grade::Screen;
use crate::engines::classic::hunt::Target;
use crate::vocabulary::{Band, Goal, Rating, Symmetry, Technique, TechniqueSet};

/// About one random puzzle in 7,000 rates this high.
const HUNTED_FROM: Rating = Rating::from_tenths(91);
/// One in twelve has this rating. Screening for a band that holds it only does the work twice.
const COMMONEST_CHAIN: Rating = Rating::from_tenths(71);
/// With a symmetry that stops erasing above this many clues, a rating of 9.0 is too rare to wait for.
const FLOOR_IF_LOOSE: usize = 24;
/// With more clues than this above what erasing reaches, too few tries are hard.
const CLUES_TO_SCREEN: usize = 4;
const NEEDS_TO_SCREEN: usize = 3;
/// With fewer clues than this above what erasing reaches, `deduce` does better by fresh tries.
const ROOM_TO_HARDEN: usize = 7;
/// How many series an id spends on a spec that it may give up.
const PATIENCE: u64 = 4;

/// The way to one puzzle that meets a spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Series of fresh tries, each series in a lane of its own.
    Carve(ClueSource, Steering),
    /// Single fresh tries, of which few pass the screen and are graded. An id has them in many lanes.
    Screen(Screen),
    /// A hunt of its own, in all the lanes.
    Hunt(Target),
    /// A walk of its own to this many backtracks, in step with those of the other ids.
    Backtracks(Band<u32>),
}

impl Strategy {
    pub fn of(spec: &Spec) -> Self {
        if let Some(band) = spec.backtracks {
            return Self::Backtracks(band);
        }
        let source = source(spec);
        // A hunt moves single clues, so they must be free to stand anywhere.
        let is_free = spec.orbits.symmetry() == Symmetry::None;
        let ends_minimal =
            spec.attempts.is_none() && (spec.method == Method::Erase || spec.minimal);
        let carve = || Self::Carve(source, steering(spec, source));
        match (source, spec.clues, spec.goal) {
            (ClueSource::Squeeze(clues), ..) if is_free => Self::Hunt(Target::Clues(clues)),
            (ClueSource::Method, None, Some(goal))
                if is_free && ends_minimal && is_hunted(goal) =>
            {
                Self::Hunt(Target::Rating(goal.rating))
            }
            (ClueSource::Method, _, Some(goal)) if ends_minimal => {
                screen(spec, goal).map_or_else(carve, Self::Screen)
            }
            _ => carve(),
        }
    }

    /// How many series an id spends on a spec that it may give up.
    pub fn patience(self) -> u64 {
        if let Self::Screen(_) = self { PATIENCE * FRESH_TRIES as u64 } else { PATIENCE }
    }
}

fn source(spec: &Spec) -> ClueSource {
    match (spec.pattern, spec.clues) {
        (Some(cells), _) => ClueSource::Pattern(cells),
        (None, Some(clues)) if clues < spec.orbits.erasing_floor() => ClueSource::Squeeze(clues),
        _ => ClueSource::Method,
    }
}

fn is_hunted(goal: Goal) -> bool {
    // That starts at 9.0, but a path hardly ever takes it below 9.3.
    let plus = TechniqueSet::from_iter([Technique::DynamicPlus]);
    goal.rating.low >= Some(HUNTED_FROM)
        || goal.hardest == plus
        || goal.needs.contains(Technique::DynamicPlus)
}

/// The screen for `goal`, if screened tries meet it sooner than steering does.
fn screen(spec: &Spec, goal: Goal) -> Option<Screen> {
    let floor = spec.orbits.erasing_floor();
    let hardest_by_chance =
        if floor <= FLOOR_IF_LOOSE { HUNTED_FROM } else { HUNTED_FROM.minus(1) };
    // A walk gains where it can close in step by step, and putting clues back where a path must be
    // without something.
    let is_steered = is_hunted(goal)
        || goal.rating.low >= Some(hardest_by_chance)
        || spec.clues.is_some_and(|clues| clues > floor + CLUES_TO_SCREEN)
        || goal.needs.iter().count() > NEEDS_TO_SCREEN
        || !goal.effort.is_any()
        || !goal.avoid.is_empty();
    let is_common =
        goal.rating.contains(COMMONEST_CHAIN) && goal.needs.is_empty() && spec.clues.is_none();
    Screen::new(goal.rating, goal.needs).filter(|_| !is_steered && !is_common)
}

fn steering(spec: &Spec, source: ClueSource) -> Steering {
    // The orders that are not choosy are promised never to change. Steering would also undo what
    // `attempts` stands for.
    if spec.attempts.is_some() || !spec.is_choosy() {
        return Steering::None;
    }
    match (source, spec.method, spec.minimal, spec.clues) {
        // Only its logic may take a clue away.
        (_, Method::Deduce, false, None) => Steering::Pad,
        (_, Method::Deduce, false, Some(clues))
            if clues >= spec.orbits.erasing_floor() + ROOM_TO_HARDEN =>
        {
            Steering::Harden
        }
        (_, Method::Deduce, ..) => Steering::None,
        // Neither a pattern nor a minimal puzzle can take a clue back.
        (ClueSource::Pattern(_), ..) | (ClueSource::Squeeze(_), _, true, _) => {
            Steering::Walk(Move::Change)
        }
        (ClueSource::Method, _, true, _) => Steering::Walk(Move::ChangeAndErase),
        (.., Some(_)) => Steering::HardenOrWalk,
        (_, Method::Erase, _, None) => Steering::PadOrWalk(Move::ChangeAndErase),
        (.., None) => Steering::PadOrWalk(Move::Change),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::order::{Order, Plan};

    #[test]
    fn each_kind_of_order_gets_its_strategy() {
        let order = || Order::new(1);
        let rated = |band: &str| order().rating_band(band.parse().unwrap());
        let by_method = |steering| Strategy::Carve(ClueSource::Method, steering);
        let screened = |band: &str| {
            Strategy::Screen(Screen::new(band.parse().unwrap(), TechniqueSet::default()).unwrap())
        };
        let expected = [
            (order().clues(22..=22), by_method(Steering::None)),
            (order().clues(21..=21), Strategy::Hunt(Target::Clues(21))),
            (
                order().clues(21..=21).symmetry(Symmetry::HalfTurn),
                Strategy::Carve(ClueSource::Squeeze(21), Steering::None),
            ),
            (order().clues(28..=28).minimal(), by_method(Steering::Walk(Move::ChangeAndErase))),
            (rated("9.0-"), screened("9.0-")),
            (rated("3.0").clues(26..=26), screened("3.0")),
            (order().hardest(Technique::Swordfish), screened("3.8")),
            (rated("6.0-"), by_method(Steering::PadOrWalk(Move::ChangeAndErase))),
            (
                rated("9.0-").symmetry(Symmetry::Full),
                by_method(Steering::PadOrWalk(Move::ChangeAndErase)),
            ),
            (rated("9.1-"), Strategy::Hunt(Target::Rating("9.1-".parse().unwrap()))),
            (rated("9.1-").method(Method::Reveal), by_method(Steering::PadOrWalk(Move::Change))),
            (rated("3.0").clues(30..=30), by_method(Steering::HardenOrWalk)),
            (rated("1.0").method(Method::Deduce), by_method(Steering::Pad)),
            (rated("2.3").method(Method::Deduce), by_method(Steering::Harden)),
        ];
        for (order, strategy) in expected {
            assert_eq!(
                Plan::new(order.clone()).unwrap().draw(1, 0, 0).strategy,
                strategy,
                "{order:?}"
            );
        }
    }
}
