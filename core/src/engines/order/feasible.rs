//! What can be made.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::trials::SMALL;
use super::turns::Turn;
use super::{ClueLimit, Order, OrderError, OrderField, check_target};
use crate::engines::classic::carve::{Depth, Method, Spec};
use crate::engines::classic::hunt::Target;
use crate::engines::general::grade::steps_of;
use crate::vocabulary::{
    Band, CellSet, Goal, House, Kind, Level, Rating, RegionName, Rules, Scale, SquareSet, Symmetry,
    Technique,
};

/// Proven by McGuire, Tugemann and Civario.
const FEWEST_CLUES: usize = 17;
/// The largest minimal puzzles that anyone has found.
const MOST_CLUES_IF_MINIMAL: usize = 40;
/// The highest rating that any known puzzle has.
const HIGHEST_RATING: Rating = Rating::from_tenths(119);
/// Full houses alone fill at most 21 blanks, since only 21 of the 27 houses are independent.
const FEWEST_CLUES_IF_FULL_HOUSES: usize = 60;
/// Hidden singles in boxes fill so many blanks in any puzzle, as `endgames.rs` proves.
pub const MOST_BLANKS_IF_TRIVIAL: usize = 10;
const FULL_HOUSE: Rating = Technique::FullHouse.lowest();
const SINGLE_IN_BOX: Rating = Technique::HiddenSingle.lowest();
/// No step up to this rating only removes candidates.
const LAST_DIRECT: Rating = Technique::DirectHiddenTriple.lowest();

/// The counts at which every standard level comes in good time.
const SHARED_CLUES: RangeInclusive<usize> = 25..=28;

impl Order {
    /// The clue counts that it asks for, itself or by its pattern.
    pub(super) fn asked_clues(&self) -> Option<RangeInclusive<usize>> {
        let of_pattern = self.pattern.map(|pattern| pattern.clues.len()..=pattern.clues.len());
        self.clues
            .clone()
            .or(of_pattern)
            .or((self.same_clues && self.rules.is_classic()).then_some(SHARED_CLUES))
    }
}

/// `error`, if the order `is_wrong`.
pub fn refuse_if(is_wrong: bool, error: OrderError) -> Result<(), OrderError> {
    if is_wrong { Err(error) } else { Ok(()) }
}

/// Refuses options that do not go together.
pub fn check_options(order: &Order) -> Result<(), OrderError> {
    use OrderField as Field;
    let method = order.method.unwrap_or_default();
    let conflict = |field, with| OrderError::Conflict { field, with };
    let wrong_method = |field| OrderError::WrongMethod { field, method };
    if let Some(pattern) = order.pattern {
        refuse_if(order.method.is_some(), conflict(Field::Pattern, Field::Method))?;
        refuse_if(order.symmetry.is_some(), conflict(Field::Pattern, Field::Symmetry))?;
        refuse_if(order.clues.is_some(), conflict(Field::Pattern, Field::Clues))?;
        refuse_if(order.attempts.is_some(), conflict(Field::Pattern, Field::Attempts))?;
        let (marks, kind) = (pattern.sheet.len(), order.rules);
        refuse_if(marks != kind.cells(), OrderError::PatternSize { marks, kind })?;
        kind.is_classic().then(|| check_pattern(pattern.cells())).transpose()?;
        order.balanced.then(|| check_balance(kind, pattern.clues)).transpose()?;
    }
    if let Some(band) = order.backtracks {
        check_backtracks(order, band)?;
    }
    if order.attempts.is_some() {
        refuse_if(method != Method::Erase, wrong_method(Field::Attempts))?;
        refuse_if(order.clues.is_some(), conflict(Field::Attempts, Field::Clues))?;
        refuse_if(order.minimal, conflict(Field::Attempts, Field::Minimal))?;
    }
    refuse_if(order.fill.is_some() && method == Method::Scatter, wrong_method(Field::Fill))?;
    refuse_if(order.depth.is_some() && method != Method::Deduce, wrong_method(Field::Depth))?;
    refuse_if(order.clues.as_ref().is_some_and(|it| it.is_empty()), OrderError::CluesReversed)
}

/// Refuses a `band` of backtracks that no puzzle has, and the options that a walk to it cannot keep.
fn check_backtracks(order: &Order, band: Band<u32>) -> Result<(), OrderError> {
    let kind = order.rules;
    refuse_if(!kind.is_classic(), OrderError::ClassicOnly { field: OrderField::Backtracks, kind })?;
    check_target(Target::Backtracks(band), order.scale, None)?;
    let Goal { needs, avoid, hardest, .. } = order.techniques();
    let others = [
        ("a clue count", order.clues.is_some() || order.same_clues),
        ("a symmetry", order.symmetries().ne([Symmetry::None])),
        ("a pattern", order.pattern.is_some()),
        ("balance", order.balanced),
        ("a level", !order.level.is_empty()),
        ("a rating", !order.rating.is_empty()),
        ("a technique", [needs, avoid, hardest].iter().any(|it| !it.is_empty())),
        (
            "a method",
            order.method.is_some_and(|it| it != Method::Erase) || order.attempts.is_some(),
        ),
    ];
    let other = others.into_iter().find(|&(_, is_given)| is_given);
    other.map_or(Ok(()), |(other, _)| Err(OrderError::BesideBacktracks { other }))
}

/// Refuses a pattern that leaves a house empty or fills it. A jigsaw has other boxes.
fn check_balance(kind: Kind, clues: SquareSet) -> Result<(), OrderError> {
    let houses = Rules::bare(kind).houses().into_iter();
    let mut houses =
        houses.filter(|it| kind.has_boxes() || !matches!(it.name, RegionName::Box(..)));
    let uneven =
        houses.find(|house| house.squares.iter().map(|&it| clues.contains(it)).all_equal());
    uneven.map_or(Ok(()), |house| Err(OrderError::PatternBalance { house: house.name.to_string() }))
}

/// Two lines of one band or stack that hold no clue can be swapped in any solution.
fn check_pattern(cells: CellSet) -> Result<(), OrderError> {
    for (are_rows, line) in [(true, House::of_row as fn(_) -> _), (false, House::of_column)] {
        for first in [0, 3, 6] {
            let mut empty = (first..first + 3).filter(|&n| (line(n).cells() & cells).is_empty());
            if let (Some(a), Some(b)) = (empty.next(), empty.next()) {
                return Err(OrderError::PatternGap { are_rows, lines: [a, b] });
            }
        }
    }
    Ok(())
}

/// What `order` asks of the grade of a puzzle in one turn, if it asks anything.
pub fn goal(order: &Order, Turn { level, rating }: Turn<'_>) -> Result<Option<Goal>, OrderError> {
    let Goal { needs, avoid, hardest, .. } = order.techniques();
    let mut goal = Goal { rating, effort: Band::ANY, needs, avoid, hardest };
    if let Some(level) = level {
        let both = level.rating().intersection(&rating);
        goal.rating = both.ok_or(OrderError::LevelRating { level: level.clone(), rating })?;
        goal.effort = level.effort();
    }
    if goal.rating.is_any()
        && goal.effort.is_any()
        && [needs, avoid, hardest].iter().all(|it| it.is_empty())
    {
        return Ok(None);
    }

    let level = level.cloned();
    refuse_if(avoid.contains(Technique::FullHouse), OrderError::AvoidsFullHouse)?;
    for technique in needs.iter() {
        refuse_if(avoid.contains(technique), OrderError::NeedsAvoided { technique })?;
        check_technique(order, technique)?;
        let lowest = technique.lowest();
        if goal.rating.high.is_some_and(|high| high < lowest) {
            let nearest = order.levels.as_slice().iter().find(|it| it.rating().contains(lowest));
            let nearest = nearest.map(|level| level.name().into());
            return Err(OrderError::NeedsTooHard { needs: technique, level, rating, nearest });
        }
        goal.rating.low = goal.rating.low.max(Some(lowest));
    }

    if !hardest.is_empty() {
        let error = || OrderError::Hardest { hardest, level: level.clone(), rating, needs };
        goal.rating = ratings_of_hardest(order, goal.rating)?.ok_or_else(error)?;
    }

    let possible = (FULL_HOUSE.tenths()..=HIGHEST_RATING.tenths())
        .map(Rating::from_tenths)
        .filter(|&rating| is_possible(order, rating));
    let Some(lowest) = possible.clone().find(|&possible| goal.rating.contains(possible)) else {
        let aim = goal.rating.low.or(goal.rating.high).unwrap_or_default().tenths();
        let nearest = possible.min_by_key(|it| it.tenths().abs_diff(aim)).unwrap_or(FULL_HOUSE);
        return Err(OrderError::Rating { level, rating, avoid, nearest });
    };
    goal.rating.low = goal.rating.low.and(Some(lowest));
    if order.method == Some(Method::Deduce) {
        check_logic(order, level, rating, &goal)?;
    }
    Ok(Some(goal))
}

/// The narrowest part of `band` that holds all its ratings which the order's hardest step can have.
fn ratings_of_hardest(
    order: &Order,
    band: Band<Rating>,
) -> Result<Option<Band<Rating>>, OrderError> {
    let Goal { hardest, avoid, .. } = order.techniques();
    for technique in hardest.iter() {
        refuse_if(avoid.contains(technique), OrderError::HardestAvoided { technique })?;
        check_technique(order, technique)?;
    }
    let parts = hardest.iter().filter_map(|technique| technique.band().intersection(&band));
    Ok(parts.reduce(|a, b| Band { low: a.low.min(b.low), high: a.high.max(b.high) }))
}

/// Refuses a technique that no puzzle of the order takes.
fn check_technique(order: &Order, technique: Technique) -> Result<(), OrderError> {
    let (kind, scale) = (order.rules, order.scale);
    match kind.is_classic() {
        true if technique.is_on(scale) => Ok(()),
        true if technique.is_on(Scale::Sukaku) => {
            Err(OrderError::NeedsOffScale { technique, scale })
        }
        _ => refuse_if(
            kind.is_classic() || steps_of(kind).all(|(known, _)| known != technique),
            OrderError::NeedsOffKind { technique, kind },
        ),
    }
}

/// Whether the order allows a hardest step with exactly this rating.
fn is_possible(order: &Order, rating: Rating) -> bool {
    let Goal { avoid, hardest, .. } = order.techniques();
    let is_allowed = |technique| {
        !avoid.contains(technique) && (hardest.is_empty() || hardest.contains(technique))
    };
    let kind = order.rules;
    if kind.is_classic() {
        let rates =
            |it: Technique| it.ratings(order.scale).is_some_and(|all| all.contains(&rating));
        // A hidden single rates 1.2 or 1.5, and nothing between.
        return !matches!(rating.tenths(), 13 | 14)
            && Technique::ALL.iter().any(|&it| is_allowed(it) && rates(it));
    }
    // Singles cannot start without clues, and need neither the list of a fault nor a bond.
    let needs_more = kind.has_fault()
        || (kind.needs_no_clues() && order.asked_clues().is_none())
        || kind.has_bonds();
    (rating > SINGLE_IN_BOX || !needs_more)
        && steps_of(kind).any(|(it, band)| is_allowed(it) && band.contains(rating))
}

/// Refuses a goal that is beyond the logic of `deduce`.
fn check_logic(
    order: &Order,
    level: Option<Level>,
    rating: Band<Rating>,
    goal: &Goal,
) -> Result<(), OrderError> {
    use Technique::{HiddenPair, HiddenTriple, NakedPair, NakedTriple};
    let (depth, low) = (order.depth.unwrap_or_default(), goal.rating.low);
    let helps = |&deeper: &Depth| depth < deeper && low.is_some_and(|low| low <= deeper.ceiling());
    let deeper = Some(Depth::Intersections).filter(helps);
    for needs in goal.needs.iter().chain(goal.hardest.iter()) {
        let is_set = matches!(needs, NakedPair | HiddenPair | NakedTriple | HiddenTriple);
        let is_known = needs.lowest() <= depth.ceiling() && (is_set || needs < NakedPair);
        refuse_if(!is_known, OrderError::DepthNeeds { depth, needs, deeper })?;
    }
    let error = OrderError::DepthRating { depth, level, rating, deeper };
    refuse_if(low > Some(depth.ceiling()), error)
}

/// Why `spec` cannot be made with exactly this many clues, if it cannot.
pub fn clue_limit(spec: &Spec, clues: usize) -> Option<ClueLimit> {
    let symmetry = spec.orbits.symmetry();
    Some(if clues < FEWEST_CLUES {
        ClueLimit::TooFew { fewest: FEWEST_CLUES }
    } else if clues > 81 {
        ClueLimit::TooMany
    } else if !spec.orbits.can_make(clues) {
        ClueLimit::Symmetry { clues, symmetry }
    } else if spec.minimal && clues > MOST_CLUES_IF_MINIMAL {
        ClueLimit::Minimal { most: MOST_CLUES_IF_MINIMAL }
    } else if let Some(limit) = balance_limit(Kind::CLASSIC, clues).filter(|_| spec.balanced) {
        limit
    } else if clues < spec.orbits.search_floor() {
        ClueLimit::OutOfReach { clues, symmetry, method: None }
    } else if spec.method == Method::Deduce && clues < spec.orbits.erasing_floor() {
        ClueLimit::OutOfReach { clues, symmetry, method: Some(spec.method) }
    } else {
        return grade_limit(spec.goal.as_ref()?, clues);
    })
}

/// How many clues, and how many blanks, a balanced puzzle of `kind` comes readily with. Each grid needs one
/// for every symbol, and with no room to spare those seldom fall right.
pub fn roomy_balance(kind: Kind) -> usize {
    kind.side() * kind.sheet().corners().len() * 3 / 2
}

/// Why no balanced puzzle of `kind` is made with this many clues, if none is. Clues are steered into
/// balance, but blanks fall by chance, which is enough for the fewest only in a small grid.
pub fn balance_limit(kind: Kind, clues: usize) -> Option<ClueLimit> {
    let least = kind.side();
    let blanks = if kind.cells() <= SMALL { least } else { roomy_balance(kind) };
    let is_bare = clues == 0 && kind.needs_no_clues();
    let is_too_tight = clues < least || kind.cells() - clues < blanks;
    (is_too_tight && !is_bare).then_some(ClueLimit::Balance { least, blanks })
}

/// Why no puzzle with this many clues meets `goal`, if none can.
fn grade_limit(goal: &Goal, clues: usize) -> Option<ClueLimit> {
    let hardest = match 81 - clues {
        0 => Rating::ZERO,
        1..=3 => FULL_HOUSE,
        4..=MOST_BLANKS_IF_TRIVIAL => SINGLE_IN_BOX,
        _ => HIGHEST_RATING,
    };
    let top = goal.rating.high.map_or(hardest, |high| high.min(hardest));
    let (fewest, efforts) = (FEWEST_CLUES_IF_FULL_HOUSES, efforts(clues, top));
    let has_only_full_houses =
        goal.avoid.contains(Technique::HiddenSingle) && top < Technique::DirectPointing.lowest();
    Some(if goal.rating.low > Some(hardest) {
        ClueLimit::TooEasy { clues, hardest }
    } else if clues < fewest && top < SINGLE_IN_BOX {
        ClueLimit::TooHard { rating: FULL_HOUSE, fewest }
    } else if clues < fewest && has_only_full_houses {
        ClueLimit::AvoidsHiddenSingle { fewest }
    } else if efforts.intersection(&goal.effort).is_none() {
        ClueLimit::Effort { clues, efforts }
    } else {
        return None;
    })
}

/// Bounds on the effort of a puzzle with this many clues that rates `top` at most.
fn efforts(clues: usize, top: Rating) -> Band<u32> {
    let work = |steps: usize, rating: Rating| steps as u32 * u32::from(rating.tenths()).pow(2);
    let (blanks, beyond_full_houses) =
        (81 - clues, FEWEST_CLUES_IF_FULL_HOUSES.saturating_sub(clues));
    let least =
        work(blanks - beyond_full_houses, FULL_HOUSE) + work(beyond_full_houses, SINGLE_IN_BOX);
    let most = (top <= LAST_DIRECT).then(|| work(blanks, top).div_ceil(100));
    Band { low: Some(least / 100), high: most }
}
