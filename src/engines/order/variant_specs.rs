//! The spec of each turn of an order for another size or variant.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;

use itertools::Itertools;

use super::feasible::{self, refuse_if};
use super::turns::Turn;
use super::{ClueLimit, Order, OrderError, OrderField};
use crate::engines::general::make::{
    ClueTarget, NoGrid, Reach, VariantMaker, VariantSpec, can_make,
};
use crate::runtime::{Stop, Stream};
use crate::vocabulary::{Band, ClueRule, Constraint, Goal, Level, LevelSet, Rating, Technique};

/// How many clues singles need in a classic puzzle. A level's usual counts lie as far above the floor of
/// any other kind as they do above this, in proportion to its cells.
const CLASSIC_FLOOR: usize = 25;
/// A level of shares that leaves one end open is made with up to so many more or fewer clues of 81.
const OPEN_END: usize = 9;
/// Puzzles for children rate no higher.
const SINGLES: Rating = Technique::NakedSingle.lowest();
/// Fewer blanks than this are all full houses.
const FEWEST_BLANKS_TO_RATE: usize = 4;
/// Grids this small have so few puzzles that some tries meet all their sorts.
const TINY: usize = 16;
const TRIES_IF_TINY: u64 = 2000;

/// One for each of `turns`.
pub fn specs(order: &Order, turns: &[Turn<'_>]) -> Result<Vec<VariantSpec>, OrderError> {
    let kind = order.rules;
    let choices = [
        (OrderField::Fill, order.fill.unwrap_or_default() != Default::default()),
        (OrderField::Method, order.method.unwrap_or_default() != Default::default()),
        (OrderField::Attempts, order.attempts.is_some()),
        (OrderField::Scale, order.scale != Default::default()),
    ];
    for (field, is_chosen) in choices {
        refuse_if(is_chosen, OrderError::ClassicOnly { field, kind })?;
    }
    refuse_if(order.levels == LevelSet::Week.into(), OrderError::ClassicLevels { kind })?;
    let reaches = Reach::all(kind, order.symmetries())
        .map_err(|cause| OrderError::NoGrid { kind, is_certain: cause == NoGrid::Impossible })?;
    let specs =
        turns.iter().map(|&turn| spec(order, turn, &reaches)).collect::<Result<Vec<_>, _>>()?;
    let counts = |spec: &VariantSpec| Vec::from_iter(spec.targets.iter().map(|it| it.clues));
    refuse_if(
        order.same_clues && !specs.iter().map(counts).all_equal(),
        OrderError::NoSharedClues,
    )?;
    Ok(specs)
}

fn spec(
    order: &Order,
    turn @ Turn { level, rating }: Turn<'_>,
    reaches: &[Reach],
) -> Result<VariantSpec, OrderError> {
    let (kind, mut goal) = (order.rules, feasible::goal(order, turn)?);
    if goal.is_none() && level.is_some_and(|level| level.clue_rule() == ClueRule::Share) {
        goal = Some(Goal { rating: Band { low: None, high: Some(SINGLES) }, ..Goal::default() });
    }
    let required = required_clues(order, level)?.or_else(|| shared_clues(order, reaches));
    let targets = match &required {
        Some(clues) => exact_targets(order, goal, reaches, clues)?,
        None => reaches.iter().flat_map(|&reach| usual_targets(order, level, reach)).collect(),
    };
    let pattern = order.pattern.map(|pattern| pattern.clues);
    let spec = VariantSpec {
        kind,
        targets,
        is_exact: required.is_some(),
        pattern,
        minimal: order.minimal,
        balanced: order.balanced,
        goal,
    };
    if kind.cells() <= TINY {
        let (stop, misses) = (Stop::new(), AtomicU64::new(0));
        let found = VariantMaker::new(kind, &stop, &misses).make(
            &spec,
            None,
            &mut Stream::new(&[]),
            TRIES_IF_TINY,
        );
        refuse_if(
            !matches!(found, Ok(Some(_))),
            OrderError::TooSmall { kind, level: level.cloned(), rating },
        )?;
    }
    Ok(spec)
}

/// The clue counts that the order insists on.
fn required_clues(
    order: &Order,
    level: Option<&Level>,
) -> Result<Option<RangeInclusive<usize>>, OrderError> {
    let (kind, asked) = (order.rules, order.asked_clues());
    let Some(level) = level.filter(|level| !level.required_clues().is_any()) else {
        return Ok(asked);
    };
    let mut band = level.required_clues();
    if asked.is_none() {
        band.low = band.low.or(band.high.map(|high| high.saturating_sub(OPEN_END)));
        band.high = band.high.or(band.low.map(|low| low + OPEN_END));
    }
    let asked = asked.unwrap_or(0..=kind.cells());
    let counts = *asked.start()..=kind.cells().min(*asked.end());
    let mut counts = counts.filter(|&clues| band.contains(level.measure(clues, kind)));
    let clues = Band::between(*asked.start(), *asked.end());
    let first = counts.next().ok_or(OrderError::LevelClues { level: level.clone(), clues })?;
    Ok(Some(first..=counts.next_back().unwrap_or(first)))
}

/// The counts for an order that wants the same in every level: a few, from what singles need. A killer
/// has no givens in any.
fn shared_clues(order: &Order, reaches: &[Reach]) -> Option<RangeInclusive<usize>> {
    let floor = reaches.iter().map(|reach| reach.floor).max()?;
    (order.same_clues && !order.rules.has(Constraint::Killer)).then(|| floor..=floor + 3)
}

/// The counts that suit `level`, or else as few as erasing leaves.
fn usual_targets(
    order: &Order,
    level: Option<&Level>,
    Reach { symmetry, floor }: Reach,
) -> impl Iterator<Item = ClueTarget> {
    let is_open = order.minimal || order.rules.has(Constraint::Killer);
    let usual =
        level.map(Level::clues).filter(|_| !is_open).and_then(|band| band.low.zip(band.high));
    let scaled =
        |clues: usize| floor + clues.saturating_sub(CLASSIC_FLOOR) * order.rules.cells() / 81;
    usual
        .map_or(0..=0, |(low, high)| scaled(low)..=scaled(high))
        .map(move |clues| ClueTarget { clues, symmetry })
}

/// Those of `clues` that can be made. Counts below the floor are slow, so they come only if no other does.
fn exact_targets(
    order: &Order,
    goal: Option<Goal>,
    reaches: &[Reach],
    clues: &RangeInclusive<usize>,
) -> Result<Vec<ClueTarget>, OrderError> {
    let (kind, mut possible, mut limit) = (order.rules, Vec::new(), None);
    for &reach @ Reach { symmetry, .. } in reaches {
        let can_make = can_make(kind.sheet(), symmetry);
        let limit_at = |clues: usize| {
            let Some(blanks) = kind.cells().checked_sub(clues) else {
                return Some(ClueLimit::Cells { kind });
            };
            if !can_make[clues] {
                Some(ClueLimit::Symmetry { clues, symmetry })
            } else if order.balanced
                && let Some(limit) = feasible::balance_limit(kind, clues)
            {
                Some(limit)
            } else if clues < reach.fewest() {
                Some(ClueLimit::OutOfReach { clues, symmetry, method: None })
            } else if blanks >= FEWEST_BLANKS_TO_RATE {
                None
            } else if kind.has_fault() {
                Some(ClueLimit::IdleFault { clues })
            } else {
                let hardest =
                    if blanks == 0 { Rating::ZERO } else { Technique::FullHouse.lowest() };
                goal.filter(|goal| goal.rating.low > Some(hardest))
                    .map(|_| ClueLimit::TooEasy { clues, hardest })
            }
        };
        limit = limit.or(limit_at(*clues.start()));
        let counts = (0..=kind.cells()).filter(|&clues| limit_at(clues).is_none());
        possible.extend(
            counts.map(|clues| (reach.floor.saturating_sub(clues), ClueTarget { clues, symmetry })),
        );
    }
    let asked = possible.iter().filter(|(_, target)| clues.contains(&target.clues));
    let Some(&(least, _)) = asked.clone().min_by_key(|(shortfall, _)| shortfall) else {
        let counts = possible.iter().map(|(_, target)| target.clues);
        return Err(OrderError::Clues {
            limit: limit.expect("no symmetry makes that count"),
            below: counts.clone().filter(|count| count < clues.start()).max(),
            above: counts.filter(|count| count > clues.end()).min(),
        });
    };
    Ok(asked.filter(|(shortfall, _)| *shortfall == least).map(|&(_, target)| target).collect())
}
