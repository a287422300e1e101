//! The kinds of puzzle that take turns in one order: its levels, or else its bands of ratings.

use super::feasible::refuse_if;
use super::options::Counted;
use super::round_robin::RoundRobin;
use super::{Order, OrderError};
use crate::vocabulary::{Band, Level, Rating};

const DEFAULT_COUNT: u64 = 10;
/// Ids must fit a signed 64-bit column.
const MOST_PUZZLES: u64 = i64::MAX as u64;

/// One kind of puzzle in an order.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub level: Option<&'a Level>,
    pub rating: Band<Rating>,
}

/// The turns of `order`, of which there is at least one.
pub fn turns(order: &Order) -> Result<Vec<Turn<'_>>, OrderError> {
    let is_twofold = take_turns(&order.level) && take_turns(&order.rating);
    refuse_if(is_twofold, OrderError::LevelsAndBands)?;
    let named = order.level.iter().map(|Counted(name, _)| order.levels.named(name).map(Some));
    let levels = or_only(named.collect::<Result<_, _>>()?, None);
    let bands = or_only(order.rating.iter().map(|&Counted(band, _)| band).collect(), Band::ANY);
    let of_level = |level| bands.iter().map(move |&rating| Turn { level, rating });
    Ok(levels.into_iter().flat_map(of_level).collect())
}

/// How many puzzles each of those turns gets.
pub fn round_robin(order: &Order) -> Result<RoundRobin, OrderError> {
    let by_band = take_turns(&order.rating);
    let turns = if by_band { counts(&order.rating) } else { counts(&order.level) };
    let counts = Vec::from_iter(turns.iter().flatten().copied());
    let total = counts.iter().fold(0, |total: u64, &count| total.saturating_add(count));
    let most = MOST_PUZZLES;
    refuse_if(order.count.unwrap_or(0).max(total) > most, OrderError::CountTooLarge { most })?;
    if counts.is_empty() {
        return Ok(RoundRobin::even(turns.len().max(1), order.count.unwrap_or(DEFAULT_COUNT)));
    }
    let count = order.count.unwrap_or(total);
    let (missing, mismatch) = if by_band {
        (OrderError::BandCountMissing, OrderError::BandCountMismatch { total, count })
    } else {
        (OrderError::LevelCountMissing, OrderError::CountMismatch { total, count })
    };
    refuse_if(counts.len() < turns.len(), missing)?;
    refuse_if(count != total, mismatch)?;
    Ok(RoundRobin { counts })
}

/// Whether these share out the ids. One alone, without a count, only narrows every puzzle.
fn take_turns<T>(list: &[Counted<T>]) -> bool {
    !matches!(list, [] | [Counted(_, None)])
}

fn counts<T>(list: &[Counted<T>]) -> Vec<Option<u64>> {
    list.iter().map(|&Counted(_, count)| count).collect()
}

fn or_only<T>(list: Vec<T>, stand_in: T) -> Vec<T> {
    if list.is_empty() { vec![stand_in] } else { list }
}
