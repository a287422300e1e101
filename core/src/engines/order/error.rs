//! Why an order cannot be met.

use super::ClueLimit;
use crate::engines::classic::carve::{Depth, Method};
use crate::engines::classic::hunt::SEVENTEENS;
use crate::runtime::Stopped;
use crate::vocabulary::{
    Band, Date, Kind, Level, Rating, Scale, Technique, TechniqueSet, UnknownLevel,
};

/// Classic puzzles that rate higher than this have to be hunted.
const HIGHEST_READY_RATING: Rating = Rating::from_tenths(90);
/// Follows a recommendation that passes over what is rare, or may not exist.
const OF_READY_ONES: &str = ", of those that come readily";

/// Why an order or a hunt's target cannot be met, with the nearest thing that can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's own text explains its fields")]
pub enum OrderError {
    /// `field` settles what `with` would, so they cannot both be given.
    #[error("{}; leave one out", conflict(*field, *with))]
    #[non_exhaustive]
    Conflict { field: OrderField, with: OrderField },
    /// `field` does not go with the order's `method`.
    #[error("{}", wrong_method(*field, *method))]
    #[non_exhaustive]
    WrongMethod { field: OrderField, method: Method },
    /// The order is for backtracks, and also asks for this `other` thing.
    #[error("puzzles for backtracks are found by a walk that cannot keep {other}; leave one out")]
    #[non_exhaustive]
    BesideBacktracks { other: &'static str },
    /// The pattern has no clue in two `lines` of one band or stack. They count from 0, and are
    /// rows or else columns.
    #[error("{}", empty_lines(*are_rows, *lines))]
    #[non_exhaustive]
    PatternGap { are_rows: bool, lines: [usize; 2] },

    /// The pattern has so many `marks`, and puzzles of the order's `kind` have another number of cells.
    #[error("the pattern has {marks} marks, and {kind} has {} cells", kind.cells())]
    #[non_exhaustive]
    PatternSize { marks: usize, kind: Kind },

    /// The order is balanced, and its pattern gives all or none of this `house`.
    #[error("the pattern is not balanced: it gives all of {house}, or none of it")]
    #[non_exhaustive]
    PatternBalance { house: String },

    /// No grid meets the rules of `kind`, or else, unless that `is_certain`, none could be found.
    #[error("{}; leave out a constraint, or choose another size", no_grid(*kind, *is_certain))]
    #[non_exhaustive]
    NoGrid { kind: Kind, is_certain: bool },
    /// The stop was raised, or the time limit reached, before the order was checked.
    #[error(transparent)]
    #[non_exhaustive]
    Stopped {
        #[from]
        cause: Stopped,
    },
    /// The order has so few puzzles that the id `first_missing` found none that earlier ids had not.
    #[error(
        "the order ran out of different puzzles at id {first_missing}; ask for fewer, or loosen it"
    )]
    RanOut { first_missing: u64 },
    /// `field` can be set only for classic puzzles, and the order's are of this `kind`.
    #[error("only classic puzzles have a choice of {}, and {kind} has not; leave it out", format!("{field:?}").to_lowercase())]
    #[non_exhaustive]
    ClassicOnly { field: OrderField, kind: Kind },
    /// The levels of a week count the effort of classic puzzles, and the order's are of this `kind`.
    #[error("the level set week is for classic puzzles only; for {kind}, use newspaper")]
    #[non_exhaustive]
    ClassicLevels { kind: Kind },
    /// The order needs a `technique` that puzzles of its `kind` are not graded by.
    #[error("no {kind} puzzle is graded by {technique}")]
    #[non_exhaustive]
    NeedsOffKind { technique: Technique, kind: Kind },
    /// Puzzles of this `kind` are few, and none that was tried meets the order with this `level` and `rating`.
    #[error("{}", too_small(*kind, level, *rating))]
    #[non_exhaustive]
    TooSmall { kind: Kind, level: Option<Level>, rating: Band<Rating> },

    /// The order has weekdays or a last day, and no first day.
    #[error("weekdays and a last day need a first day")]
    NoFirstDay,
    /// The order has a count and a last day.
    #[error("the last day decides the count; leave one out")]
    CountAndLastDay,
    /// None of the order's weekdays lies between its first day and its last.
    #[error("no puzzle falls between the first day and the last")]
    NoDay,
    /// The order's days go beyond the calendar.
    #[error("the days would run past the year 9999")]
    PastLastDay,
    /// A `level` that is named after a weekday would have this `date`, which is another weekday.
    #[error("the level {level} would fall on {} {date}; name no level, and each day gets its own", date.0.strftime("%A"))]
    #[non_exhaustive]
    WrongWeekday { level: String, date: Date },

    /// The range of clue counts is empty.
    #[error("the lower clue count must come first")]
    #[non_exhaustive]
    CluesReversed,
    /// No clue count in the range can be made; `limit` says why its lowest cannot. The nearest
    /// that come readily are `below` and `above` it. It `skips_rare` if nearer ones are not ruled out.
    #[error("{limit}{}", nearest_counts(*below, *above, *skips_rare))]
    #[non_exhaustive]
    Clues { limit: ClueLimit, below: Option<usize>, above: Option<usize>, skips_rare: bool },

    /// The order asks for the same clues in levels that share no count.
    #[error("the levels have no clue count in common, so they cannot have the same clues")]
    #[non_exhaustive]
    NoSharedClues,

    /// No level has one of the names.
    #[error(transparent)]
    #[non_exhaustive]
    UnknownLevel {
        #[from]
        cause: UnknownLevel,
    },
    /// `level` takes none of the order's `clues`. In the order's kind, it `takes` these.
    #[error("level {} has {} clues, not {clues}", level.name(), in_words(*takes))]
    #[non_exhaustive]
    LevelClues { level: Level, clues: Band<usize>, takes: Band<usize> },
    /// `level` takes nothing in the order's `rating`.
    #[error("level {} (rating {}) has no puzzle rated {rating}", level.name(), level.rating())]
    #[non_exhaustive]
    LevelRating { level: Level, rating: Band<Rating> },
    /// No known puzzle has this `level` and `rating` without the techniques in `avoid`. One has
    /// the rating `nearest`.
    #[error("no known puzzle has {}{}; the nearest rating is {nearest}{}", wanted(level, *rating), without(*avoid), if_rare(*nearest))]
    #[non_exhaustive]
    Rating { level: Option<Level>, rating: Band<Rating>, avoid: TechniqueSet, nearest: Rating },
    /// No step of this `kind` has this `level` and `rating` without the techniques in `avoid`. A puzzle with the
    /// rating `nearest` was made.
    #[error("no {kind} puzzle has {}{}{}", wanted(level, *rating), without(*avoid), nearest_rating(*nearest))]
    #[non_exhaustive]
    RatingOffKind {
        kind: Kind,
        level: Option<Level>,
        rating: Band<Rating>,
        avoid: TechniqueSet,
        nearest: Option<Rating>,
    },

    /// The order avoids the full house.
    #[error("every path ends on a full-house, so it cannot be avoided")]
    #[non_exhaustive]
    AvoidsFullHouse,
    /// The order both needs and avoids `technique`.
    #[error("{technique} is both needed and avoided")]
    #[non_exhaustive]
    NeedsAvoided { technique: Technique },
    /// The order needs a `technique` that its `scale` lacks.
    #[error("the scale {scale} has no {technique}; use the scale sukaku")]
    #[non_exhaustive]
    NeedsOffScale { technique: Technique, scale: Scale },
    /// The order `needs` a technique that rates above its `level` and `rating`. The level that is
    /// named `nearest` can need it.
    #[error("{needs} rates {} or more, so {} cannot need it{}", needs.lowest(), wanted(level, *rating), nearest_level(nearest))]
    #[non_exhaustive]
    NeedsTooHard {
        needs: Technique,
        level: Option<Level>,
        rating: Band<Rating>,
        nearest: Option<String>,
    },

    /// No step with one of the techniques in `hardest` can be the hardest of a puzzle that has this
    /// `level` and `rating`, and that `needs` these.
    #[error("{}", never_hardest(*hardest, level, *rating, *needs))]
    #[non_exhaustive]
    Hardest {
        hardest: TechniqueSet,
        level: Option<Level>,
        rating: Band<Rating>,
        needs: TechniqueSet,
    },
    /// The order avoids a `technique` that it names as the hardest.
    #[error("{technique} is both the hardest technique and avoided")]
    #[non_exhaustive]
    HardestAvoided { technique: Technique },

    /// The order `needs` a technique that [`Method::Deduce`] lacks at `depth`. The depth `deeper`
    /// reaches the order's rating.
    #[error("the logic of deduce at depth {depth} has no {needs}; {}", remedy(*deeper))]
    #[non_exhaustive]
    DepthNeeds { depth: Depth, needs: Technique, deeper: Option<Depth> },
    /// [`Method::Deduce`] at `depth` stays below this `level` and `rating`. The depth `deeper`
    /// reaches them.
    #[error("the logic of deduce at depth {depth} rates {} at most, so it cannot give {}; {}", depth.ceiling(), wanted(level, *rating), remedy(*deeper))]
    #[non_exhaustive]
    DepthRating { depth: Depth, level: Option<Level>, rating: Band<Rating>, deeper: Option<Depth> },

    /// The count is above `most`.
    #[error("an order holds at most {most} puzzles")]
    #[non_exhaustive]
    CountTooLarge { most: u64 },
    /// Some levels have a count, and some have none.
    #[error("give a count to every level, or to none")]
    #[non_exhaustive]
    LevelCountMissing,
    /// The levels' counts add up to `total`, which is not the order's `count`.
    #[error("the levels' counts add up to {total}, not to {count}; leave the overall count out")]
    #[non_exhaustive]
    CountMismatch { total: u64, count: u64 },
    /// Some bands of ratings have a count, and some have none.
    #[error("give a count to every band of ratings, or to none")]
    #[non_exhaustive]
    BandCountMissing,
    /// The counts of the bands add up to `total`, which is not the order's `count`.
    #[error("the bands' counts add up to {total}, not to {count}; leave the overall count out")]
    #[non_exhaustive]
    BandCountMismatch { total: u64, count: u64 },
    /// Both the levels and the bands of ratings are several, or have counts.
    #[error(
        "levels and bands of ratings cannot both take turns; give one of them alone, without a count"
    )]
    #[non_exhaustive]
    LevelsAndBands,
    /// The order takes `count` puzzles with 17 clues, which is more than exist.
    #[error(
        "the order takes {count} puzzles with 17 clues, and only {SEVENTEENS} exist; ask for fewer, or for 18 clues"
    )]
    #[non_exhaustive]
    TooManySeventeens { count: u64 },

    /// The hunt is for `count` puzzles with 17 clues, which is more than exist.
    #[error("only {SEVENTEENS} puzzles with 17 clues exist; ask for fewer, or for 18 clues")]
    #[non_exhaustive]
    HuntCount { count: u64 },
    /// The hunt is for a count of `clues` that is not `within` the reach of hunts.
    #[error("a hunt is for {within} clues, not for {clues}")]
    #[non_exhaustive]
    HuntClues { clues: usize, within: Band<usize> },
    /// The hunt is for a `band` of backtracks of which none is `within` the reach of hunts.
    #[error("puzzles can be found with {within} backtracks, and not with {band}")]
    #[non_exhaustive]
    HuntBacktracks { band: Band<u32>, within: Band<u32> },
}

/// A part of an [`Order`](super::Order), named after the method that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the methods of `Order` explain them")]
pub enum OrderField {
    Attempts,
    Backtracks,
    Clues,
    Depth,
    Fill,
    Method,
    Minimal,
    Pattern,
    Symmetry,
    Scale,
}

fn conflict(field: OrderField, with: OrderField) -> String {
    let other = match (field, with) {
        (OrderField::Attempts, _) => {
            return "attempts decide when erasing stops, and so does a clue count or minimal"
                .into();
        }
        (_, OrderField::Method) => "method",
        (_, OrderField::Symmetry) => "symmetry",
        (_, OrderField::Attempts) => "attempts",
        _ => "clue count",
    };
    format!("a pattern settles where the clues stand, so it takes no {other}")
}

fn no_grid(kind: Kind, is_certain: bool) -> String {
    if is_certain {
        format!("no grid meets the rules of {kind}")
    } else {
        format!("a search found no grid that meets the rules of {kind}, and there may be none")
    }
}

fn too_small(kind: Kind, level: &Option<Level>, rating: Band<Rating>) -> String {
    let mut text = format!("{kind} is too small for this order: a search found no puzzle");
    if level.is_some() || !rating.is_any() {
        text += &format!(" with {}", wanted(level, rating));
    }
    text += " that meets it";
    if level.as_ref().is_some_and(|level| !level.rating().is_any()) {
        text += "; the level set kids grades small sizes by their clues";
    }
    text
}

fn wrong_method(field: OrderField, method: Method) -> String {
    match field {
        OrderField::Attempts => format!("attempts belong to the method erase, not to {method}"),
        OrderField::Fill => {
            format!("the method {method} starts from no solved grid, so it takes no fill")
        }
        _ => "a depth belongs to the method deduce; add that method, or leave the depth out".into(),
    }
}

fn empty_lines(are_rows: bool, lines: [usize; 2]) -> String {
    let (line, group) = if are_rows { ("row", "band") } else { ("column", "stack") };
    let [a, b] = lines.map(|number| number + 1);
    format!(
        "the pattern leaves {line} {a} and {line} {b} empty, and they are in one {group}, so they \
         could be swapped in any solution; put a clue in either"
    )
}

fn nearest_counts(below: Option<usize>, above: Option<usize>, skips_rare: bool) -> String {
    let nearest = match (below, above) {
        (Some(below), Some(above)) => format!("; the nearest clue counts are {below} and {above}"),
        (Some(only), None) | (None, Some(only)) => format!("; the nearest clue count is {only}"),
        (None, None) => return String::new(),
    };
    if skips_rare { nearest + OF_READY_ONES } else { nearest }
}

fn in_words(counts: Band<usize>) -> String {
    match (counts.low, counts.high) {
        (None, Some(high)) => format!("{high} or fewer"),
        (Some(low), None) => format!("{low} or more"),
        _ => counts.to_string(),
    }
}

fn nearest_rating(nearest: Option<Rating>) -> String {
    nearest.map_or(String::new(), |it| format!("; the nearest rating is {it}{OF_READY_ONES}"))
}

fn if_rare(nearest: Rating) -> String {
    if nearest <= HIGHEST_READY_RATING {
        return String::new();
    }
    format!(", but the highest that comes readily is {HIGHEST_READY_RATING}")
}

fn nearest_level(name: &Option<String>) -> String {
    name.as_ref().map_or(String::new(), |name| format!("; the nearest level that can is {name}"))
}

fn wanted(level: &Option<Level>, rating: Band<Rating>) -> String {
    match level {
        None => format!("the rating {rating}"),
        Some(it) if rating.is_any() && it.rating().is_any() => format!("level {}", it.name()),
        Some(it) if rating.is_any() => format!("level {} (rating {})", it.name(), it.rating()),
        Some(it) => format!("level {} with the rating {rating}", it.name()),
    }
}

fn never_hardest(
    hardest: TechniqueSet,
    level: &Option<Level>,
    rating: Band<Rating>,
    needs: TechniqueSet,
) -> String {
    let with_ratings = |it: Technique| format!("{it} (rating {})", it.band());
    let hardest = Vec::from_iter(hardest.iter().map(with_ratings)).join(" or ");
    let kind =
        (level.is_some() || !rating.is_any()).then(|| format!(" with {}", wanted(level, rating)));
    let needs = (!needs.is_empty()).then(|| format!(" that needs {needs}"));
    let [kind, needs] = [kind, needs].map(Option::unwrap_or_default);
    format!("{hardest} cannot be the hardest technique of a puzzle{kind}{needs}")
}

fn without(avoid: TechniqueSet) -> String {
    if avoid.is_empty() { String::new() } else { format!(" without {avoid}") }
}

fn remedy(deeper: Option<Depth>) -> String {
    let deeper = deeper.map_or(String::new(), |depth| format!("depth {depth}, or "));
    format!("use {deeper}the method erase")
}
