//! The specs that one turn of an order may draw from.

use std::ops::RangeInclusive;

use super::turns::Turn;
use super::{ClueLimit, Order, OrderError, Strategy, feasible};
use crate::engines::classic::carve::{ClueSource, Method, Orbits, Spec};
use crate::runtime::Stream;
use crate::vocabulary::{Band, Level, Rating, Symmetry, Technique};

// Beyond these counts a puzzle takes about a second or more, and each clue multiplies that.
const REACH_IF_MINIMAL: usize = 28;
const REACH_IF_SYMMETRIC: usize = 20;
const REACH_IF_GRADED: usize = 19;
/// The most clues that are recommended for a puzzle that must rate at least so high.
const READY_CLUES: [(Rating, usize); 3] =
    [(Rating::from_tenths(85), 26), (Rating::from_tenths(80), 32), (Rating::from_tenths(15), 40)];

/// The specs of one turn: for each clue count, one for each symmetry, with its strategy.
#[derive(Debug)]
pub struct TurnSpecs {
    pub specs: Vec<Vec<(Spec, Strategy)>>,
    /// Those that an id turns to if its own is too rare: all that are carved.
    fallbacks: Vec<(Spec, Strategy)>,
}

impl TurnSpecs {
    pub fn new(order: &Order, turn @ Turn { level, .. }: Turn<'_>) -> Result<Self, OrderError> {
        let base = Spec {
            fill: order.fill.unwrap_or_default(),
            method: order.method.unwrap_or_default(),
            attempts: order.attempts,
            depth: order.depth.unwrap_or_default(),
            pattern: order.pattern.map(|pattern| pattern.cells()),
            minimal: order.minimal,
            balanced: order.balanced,
            backtracks: order.backtracks,
            goal: feasible::goal(order, turn)?,
            ..Spec::default()
        };
        let with_symmetry = |symmetry| Spec { orbits: Orbits::of(symmetry), ..base };
        let bases = Vec::from_iter(order.symmetries().map(with_symmetry));

        let mut specs = match required_clues(order, level)? {
            Some(clues) => Some(by_count(&bases, clues.clone()))
                .filter(|specs| !specs.is_empty())
                .ok_or_else(|| refusal(&bases, &clues, level))?,
            None => with_clues_left_open(bases, level)?,
        };
        let nearest = specs.iter().map(|specs| beyond_reach(&specs[0])).min();
        specs.retain(|specs| Some(beyond_reach(&specs[0])) == nearest);

        let decide = |spec: Spec| (spec, Strategy::of(&spec));
        let specs: Vec<Vec<_>> =
            specs.into_iter().map(|it| it.into_iter().map(decide).collect()).collect();
        let carved = specs.iter().flatten().filter(|it| !matches!(it.1, Strategy::Hunt(_)));
        let fallbacks = carved.copied().collect();
        Ok(Self { specs, fallbacks })
    }

    /// A clue count drawn evenly, and then a symmetry.
    pub fn draw(&self, stream: &mut Stream) -> &(Spec, Strategy) {
        let symmetries = &self.specs[stream.below(self.specs.len())];
        &symmetries[stream.below(symmetries.len())]
    }

    /// The clue count of this `round`, and a symmetry that is drawn.
    pub fn deal(&self, round: u64, stream: &mut Stream) -> &(Spec, Strategy) {
        let symmetries = &self.specs[(round % self.specs.len() as u64) as usize];
        &symmetries[stream.below(symmetries.len())]
    }

    /// Leaves each of `turns` with the clue counts that all have, none of which may be given up.
    pub fn share_clues(turns: &mut [Self]) -> Result<(), OrderError> {
        let counts = |turn: &Self| Vec::from_iter(turn.specs.iter().map(|it| it[0].0.clues));
        let all = Vec::from_iter(turns.iter().map(counts));
        turns.iter_mut().try_for_each(|turn| {
            turn.specs.retain(|it| all.iter().all(|counts| counts.contains(&it[0].0.clues)));
            turn.fallbacks.clear();
            feasible::refuse_if(turn.specs.is_empty(), OrderError::NoSharedClues)
        })
    }

    /// Whether an id that drew this may give it up for another, since it can be far rarer than the
    /// rest. All other draws stay exactly even.
    pub fn may_give_up(&self, (spec, strategy): &(Spec, Strategy)) -> bool {
        let is_squeezed = matches!(strategy, Strategy::Carve(ClueSource::Squeeze(_), _));
        (spec.is_choosy() || is_squeezed)
            && self.specs.iter().flatten().nth(1).is_some()
            && !self.fallbacks.is_empty()
    }

    /// A spec for one more series of an id that has given up its own.
    pub fn draw_again(&self, stream: &mut Stream) -> &(Spec, Strategy) {
        &self.fallbacks[stream.below(self.fallbacks.len())]
    }

    pub fn fewest_clues(&self) -> Option<usize> {
        self.specs[0][0].0.clues
    }
}

/// The clue counts that the order insists on.
fn required_clues(
    order: &Order,
    level: Option<&Level>,
) -> Result<Option<RangeInclusive<usize>>, OrderError> {
    let asked = order.asked_clues();
    let Some(level) = level.filter(|level| !level.required_clues().is_any()) else {
        return Ok(asked);
    };
    let Some(asked) = asked else { return Ok(Some(closed(level.required_clues()))) };
    let clues = Band::between(*asked.start(), *asked.end());
    let both = level.required_clues().intersection(&clues).map(closed);
    let takes = level.required_clues();
    both.map(Some).ok_or(OrderError::LevelClues { level: level.clone(), clues, takes })
}

/// The specs of an order that insists on no clue count.
fn with_clues_left_open(
    bases: Vec<Spec>,
    level: Option<&Level>,
) -> Result<Vec<Vec<Spec>>, OrderError> {
    if by_count(&bases, 0..=81).is_empty() {
        return Err(refusal(&bases, &(24..=24), level));
    }
    let Some(usual) = usual_clues(&bases[0], level) else { return Ok(vec![bases]) };
    let specs = by_count(&bases, usual.clone());
    if !specs.is_empty() {
        return Ok(specs);
    }
    // The usual counts give way to a rating of 1.0. But nobody who only avoids a technique expects
    // a grid that is all but full.
    match refusal(&bases, &usual, level) {
        error @ OrderError::Clues { limit: ClueLimit::AvoidsHiddenSingle { .. }, .. } => Err(error),
        _ => Ok(vec![bases]),
    }
}

/// By how many clues `spec` lies outside the counts that come in good time. Of a range, only the
/// counts that are nearest by this measure are drawn.
fn beyond_reach(spec: &Spec) -> usize {
    let Some(clues) = spec.clues else { return 0 };
    let fewest = match (spec.orbits.symmetry(), spec.goal) {
        (Symmetry::None, None) => 0,
        (Symmetry::None, Some(_)) => REACH_IF_GRADED,
        _ => REACH_IF_SYMMETRIC,
    };
    let most = if spec.minimal { REACH_IF_MINIMAL } else { 81 };
    clues.abs_diff(clues.clamp(fewest, most))
}

/// The clue counts that suit the level or the method, where the order leaves them open.
fn usual_clues(spec: &Spec, level: Option<&Level>) -> Option<RangeInclusive<usize>> {
    let of_level = level.map(Level::clues).filter(|clues| !clues.is_any()).map(closed);
    // At the counts of `deduce`, hardly a path is without a hidden single.
    let has_singles = spec.goal.is_none_or(|goal| !goal.avoid.contains(Technique::HiddenSingle));
    let of_method =
        (spec.method == Method::Deduce && has_singles).then(|| spec.depth.usual_clues());
    of_level.or(of_method).filter(|_| !spec.minimal && spec.attempts.is_none())
}

/// A level that leaves an end of its clue counts open gets the five that are nearest the other,
/// and none of the costly ones below 23 unless it must.
fn closed(clues: Band<usize>) -> RangeInclusive<usize> {
    let high = clues.high.or(clues.low.map(|low| (low + 4).max(26))).unwrap_or(81);
    clues.low.unwrap_or(high.saturating_sub(4).max(23).min(high))..=high
}

/// For each of the counts that can be made, the specs that make it. A random symmetry passes
/// over those kinds that are far slower at that count than another.
fn by_count(bases: &[Spec], clues: RangeInclusive<usize>) -> Vec<Vec<Spec>> {
    let at = |clues: usize| {
        let possible = bases.iter().filter(|base| feasible::clue_limit(base, clues).is_none());
        let mut specs: Vec<_> = possible.map(|base| Spec { clues: Some(clues), ..*base }).collect();
        let lowest_floor = specs.iter().map(|spec| spec.orbits.erasing_floor()).min()?;
        specs.retain(|spec| spec.orbits.erasing_floor() <= clues.max(lowest_floor) + 1);
        Some(specs)
    };
    (*clues.start()..=81.min(*clues.end())).filter_map(at).collect()
}

/// Whether `spec` has a count of clues that can be recommended.
fn comes_readily(spec: &Spec) -> bool {
    let Some(clues) = spec.clues else { return true };
    let is_plain =
        spec.orbits.symmetry() == Symmetry::None && spec.goal.is_none() && !spec.balanced;
    let lowest_rating = spec.goal.and_then(|goal| goal.rating.low).unwrap_or_default();
    let most = READY_CLUES.iter().find(|(rating, _)| lowest_rating >= *rating);
    beyond_reach(spec) == 0
        && (is_plain || clues >= spec.orbits.erasing_floor())
        && most.is_none_or(|&(_, most)| clues <= most.max(spec.orbits.erasing_floor()))
}

fn refusal(bases: &[Spec], clues: &RangeInclusive<usize>, level: Option<&Level>) -> OrderError {
    let nearest = |counts: &[usize]| {
        let below = counts.iter().copied().rfind(|count| count < clues.start());
        (below, counts.iter().copied().find(|count| count > clues.end()))
    };
    let mut possible = Vec::new();
    let mut ready = Vec::new();
    for specs in by_count(bases, 0..=81) {
        let Some(count) = specs[0].clues else { continue };
        if level.is_none_or(|level| level.required_clues().contains(count)) {
            possible.push(count);
            if specs.iter().any(comes_readily) {
                ready.push(count);
            }
        }
    }
    let (below, above) = nearest(&ready);
    OrderError::Clues {
        limit: feasible::clue_limit(&bases[0], *clues.start()).expect("no spec makes that count"),
        below,
        above,
        skips_rare: (below, above) != nearest(&possible),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_keeps_the_counts_within_reach_or_else_its_nearest() {
        let order = |clues| Order::new(1).clues(clues);
        for (order, drawn) in [
            (order(17..=81), 17..=81),
            (order(22..=40).minimal(), 22..=28),
            (order(30..=40).minimal(), 30..=30),
            (order(17..=30).symmetry(Symmetry::HalfTurn), 20..=30),
            (order(17..=19).symmetry(Symmetry::HalfTurn), 19..=19),
            (order(17..=81).needs(Technique::XWing), 19..=70),
            (order(17..=17).needs(Technique::XWing), 17..=17),
        ] {
            let specs =
                TurnSpecs::new(&order, Turn { level: None, rating: Band::ANY }).unwrap().specs;
            assert!(specs.iter().filter_map(|it| it[0].0.clues).eq(drawn), "{order:?}");
        }
    }
}
