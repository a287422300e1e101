//! The spec of each turn of an order for another size or variant.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::feasible::{self, refuse_if};
use super::trials::Trials;
use super::turns::Turn;
use super::variant_clues::ClueCounts;
use super::{Order, OrderError, OrderField};
use crate::engines::general::make::{
    ClueAim, ClueTarget, NoGrid, Reach, VariantSpec, population_bits,
};
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{
    Band, ClueRule, Column, Goal, Kind, Level, LevelSet, Rating, Symmetry, Technique,
};

/// How many clues singles need in a classic puzzle. A level's usual counts lie as far above the floor of
/// any other kind as they do above this, in proportion to its cells.
const CLASSIC_FLOOR: usize = 25;
/// A level of shares that leaves one end open is made with up to so many more or fewer clues of 81.
const OPEN_END: usize = 9;
/// Puzzles for children rate no higher.
const SINGLES: Rating = Technique::NakedSingle.lowest();
/// Puzzles for beginners rate no higher.
const GENTLE: Rating = Rating::from_tenths(14);
/// Grids this small have so few puzzles that some tries meet all their sorts.
const TINY: usize = 16;

/// The specs of an order.
#[derive(Debug)]
pub struct VariantSpecs {
    pub by_turn: Vec<VariantSpec>,
    /// The logarithm to base 2 of how many puzzles the scarcest has.
    pub population_bits: f64,
}

/// One for each of `turns`.
pub fn specs(order: &Order, turns: &[Turn<'_>], stop: &Stop) -> Result<VariantSpecs, OrderError> {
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
    let reaches = Reach::all(kind, order.symmetries(), stop).map_err(|cause| match cause {
        NoGrid::Impossible => OrderError::NoGrid { kind, is_certain: true },
        NoGrid::Unknown => OrderError::NoGrid { kind, is_certain: false },
        NoGrid::Stopped => Stopped.into(),
    })?;
    let trials = Trials { stop };
    let mut specs = Vec::new();
    for &turn in turns {
        match spec(order, turn, &reaches, trials) {
            Ok(spec) => specs.push(spec),
            Err(refusal) => {
                return Err(with_tested_advice(refusal, order, turn, &reaches, trials)?);
            }
        }
    }
    let counts = |spec: &VariantSpec| Vec::from_iter(spec.targets.iter().map(|it| it.clues));
    refuse_if(
        order.same_clues && !specs.iter().map(counts).all_equal(),
        OrderError::NoSharedClues,
    )?;
    let population_bits =
        specs.iter().map(|it| population_bits(it, &reaches)).fold(f64::INFINITY, f64::min);
    Ok(VariantSpecs { by_turn: specs, population_bits })
}

fn spec(
    order: &Order,
    turn @ Turn { level, rating }: Turn<'_>,
    reaches: &[Reach],
    trials: Trials<'_>,
) -> Result<VariantSpec, OrderError> {
    let kind = order.rules;
    let mut goal = feasible::goal(order, turn)?;
    if goal.is_none() && level.is_some_and(|level| level.clue_rule() == ClueRule::Share) {
        goal = Some(Goal { rating: Band { low: None, high: Some(SINGLES) }, ..Goal::default() });
    }
    let required = required_clues(order, level)?.or_else(|| shared_clues(order, reaches));
    let mut spec = VariantSpec {
        kind,
        targets: Vec::new(),
        clues: if required.is_some() { ClueAim::Exact } else { ClueAim::Usual },
        layout: (kind.needs_no_clues() && order.symmetry.is_none()).then_some(Symmetry::HalfTurn),
        pattern: order.pattern.map(|pattern| pattern.clues),
        minimal: order.minimal,
        balanced: order.balanced,
        goal,
    };
    spec.targets = match &required {
        Some(clues) => {
            let takes = level.and_then(|level| counts_in(level.required_clues(), level, kind));
            let takes = takes.unwrap_or(0..=kind.cells());
            ClueCounts::new(&spec, reaches, trials).targets(clues, &takes)?
        }
        None => reaches.iter().flat_map(|&reach| usual_targets(order, level, reach)).collect(),
    };
    trials.settle_needs(&mut spec)?;
    if kind.cells() <= TINY && !trials.finds(&spec)? {
        return Err(OrderError::TooSmall { kind, level: level.cloned(), rating });
    }
    Ok(spec)
}

/// `refusal`, but with a rating or a level for its advice only if a puzzle was just made with that. A kind
/// has steps that none of its puzzles may need.
fn with_tested_advice(
    refusal: OrderError,
    order: &Order,
    turn: Turn<'_>,
    reaches: &[Reach],
    trials: Trials<'_>,
) -> Result<OrderError, Stopped> {
    let advice = match refusal {
        OrderError::Rating { level, rating, avoid, nearest: nearest_step } => {
            let ratings =
                match spec(order, Turn { level: None, rating: Band::ANY }, reaches, trials) {
                    Ok(unrated) => trials.ratings(&unrated)?,
                    Err(_) => Vec::new(),
                };
            let distance = |rating: &Rating| rating.tenths().abs_diff(nearest_step.tenths());
            let nearest = ratings.into_iter().filter(|&it| it > Rating::ZERO).min_by_key(distance);
            OrderError::RatingOffKind { kind: order.rules, level, rating, avoid, nearest }
        }
        OrderError::NeedsTooHard { needs, level, rating, nearest: Some(name) } => {
            let harder = Turn { level: order.levels.named(&name).ok(), ..turn };
            let is_made = match spec(order, harder, reaches, trials) {
                Ok(harder) => trials.comes_readily(&harder)?,
                Err(_) => false,
            };
            OrderError::NeedsTooHard { needs, level, rating, nearest: is_made.then_some(name) }
        }
        other => other,
    };
    trials.stop.check()?;
    Ok(advice)
}

/// The clue counts that the order insists on.
fn required_clues(
    order: &Order,
    level: Option<&Level>,
) -> Result<Option<RangeInclusive<usize>>, OrderError> {
    let kind = order.rules;
    let asked = order.asked_clues();
    let Some(level) = level.filter(|level| !level.required_clues().is_any()) else {
        return Ok(asked);
    };
    let mut band = level.required_clues();
    if asked.is_none() {
        band.low = band.low.or(band.high.map(|high| high.saturating_sub(OPEN_END)));
        band.high = band.high.or(band.low.map(|low| low + OPEN_END));
    }
    let asked = asked.unwrap_or(0..=kind.cells());
    let clues = Band::between(*asked.start(), *asked.end());
    let Some(takes) = counts_in(band, level, kind) else {
        return Err(OrderError::LevelClues { level: level.clone(), clues, takes: band });
    };
    let both = *takes.start().max(asked.start())..=*takes.end().min(asked.end());
    if both.is_empty() {
        let takes = Band { low: band.low.and(Some(*takes.start())), high: Some(*takes.end()) };
        return Err(OrderError::LevelClues { level: level.clone(), clues, takes });
    }
    Ok(Some(both))
}

/// The counts of clues in a puzzle of `kind` that lie in `band`, as `level` measures them.
fn counts_in(band: Band<usize>, level: &Level, kind: Kind) -> Option<RangeInclusive<usize>> {
    let mut counts = (0..=kind.cells()).filter(|&clues| band.contains(level.measure(clues, kind)));
    let first = counts.next()?;
    Some(first..=counts.next_back().unwrap_or(first))
}

/// The counts for an order that wants the same in every level: a few, from what singles need. A killer
/// has no givens in any.
fn shared_clues(order: &Order, reaches: &[Reach]) -> Option<RangeInclusive<usize>> {
    let floor = reaches.iter().map(|reach| reach.floor).max()?;
    (order.same_clues && !order.rules.needs_no_clues()).then(|| floor..=floor + 3)
}

/// The counts that suit `level`, or else as few as erasing leaves.
fn usual_targets(
    order: &Order,
    level: Option<&Level>,
    Reach { symmetry, floor }: Reach,
) -> impl Iterator<Item = ClueTarget> {
    // Marks take the place of the clues that singles need, and of all others unless the puzzle is for a beginner.
    let has_marks = order.rules.columns().contains(&Column::Constraints);
    let floor = if order.rules.has_bonds() { 0 } else { floor };
    let is_gentle = level.and_then(|it| it.rating().high).is_some_and(|it| it <= GENTLE);
    let is_open = order.minimal || order.rules.needs_no_clues() || (has_marks && !is_gentle);
    let usual = if is_open {
        None
    } else {
        level.map(Level::clues).and_then(|band| band.low.zip(band.high))
    };
    let scaled =
        |clues: usize| floor + clues.saturating_sub(CLASSIC_FLOOR) * order.rules.cells() / 81;
    usual
        .map_or(0..=0, |(low, high)| scaled(low)..=scaled(high))
        .map(move |clues| ClueTarget::new(clues, symmetry))
}
