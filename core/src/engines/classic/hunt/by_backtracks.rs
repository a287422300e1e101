//! Judging puzzles in a hunt for backtracks.
//!
//! A hunt that climbs one solver's count finds that solver's blind spots: puzzles that any other
//! solves at once. So a puzzle's merit is the lesser of two counts, one from guessing by cells and one
//! from guessing by bands. Each takes one search, and only likely hits get the whole measure.

use super::Best;
use super::expand::{Arrival, Hit, RoundResult};
use crate::engines::classic::backtracks::{backtracks, rough_backtracks};
use crate::engines::classic::carve::WorkerState;
use crate::engines::classic::solve::Guessing;
use crate::runtime::Stopped;
use crate::vocabulary::Band;

/// The `arrivals` that keep half of their parents' merit by the count of guesses in cells, which
/// becomes their own. The rest are not worth trimming.
pub fn sift(
    WorkerState { engine, stop, .. }: &WorkerState<'_>,
    arrivals: Vec<Arrival>,
    result: &mut RoundResult,
) -> Result<Vec<Arrival>, Stopped> {
    let puzzles = arrivals.iter().map(|it| &it.puzzle);
    let counts = rough_backtracks(engine, stop, Guessing::ByCell, puzzles)?;
    let mut worthy = Vec::new();
    for (arrival, count) in arrivals.into_iter().zip(counts) {
        if count >= arrival.merit / 2 {
            worthy.push(Arrival { merit: count, ..arrival });
        } else {
            result.passed.push(arrival.key);
        }
    }
    Ok(worthy)
}

/// Notes the hits among `arrivals`, lowers their merits by the count of guesses in bands, and
/// returns the promise of each.
pub fn appraise(
    WorkerState { engine, stop, .. }: &WorkerState<'_>,
    band: Band<u32>,
    arrivals: &mut [Arrival],
    result: &mut RoundResult,
) -> Result<Vec<u32>, Stopped> {
    let puzzles = arrivals.iter().map(|it| &it.puzzle);
    let mut counts = rough_backtracks(engine, stop, Guessing::ByBand, puzzles)?;
    // The hardest is measured too, to tell how far the hunt has come.
    let hardest = (0..counts.len()).max_by_key(|&place| counts[place]);
    let is_due = |&place: &usize| widened(band).contains(counts[place]) || Some(place) == hardest;
    let due = Vec::from_iter((0..counts.len()).filter(is_due));
    let measured = backtracks(engine, stop, due.iter().map(|&place| &arrivals[place].puzzle))?;
    for (place, count) in due.into_iter().zip(measured) {
        counts[place] = count;
        result.best = result.best.max(Some(Best::Backtracks(count)));
        if band.contains(count) {
            result.hits.push(Hit { backtracks: Some(count), ..arrivals[place].hit() });
        }
    }
    let judge = |(arrival, count): (&mut Arrival, u32)| {
        arrival.merit = arrival.merit.min(merit(band, count));
        (arrival.merit + 1) * fertility(arrival.puzzle.clues().clue_count())
    };
    Ok(arrivals.iter_mut().zip(counts).map(judge).collect())
}

/// The rough counts of nearly all the puzzles in `band`.
fn widened(Band { low, high }: Band<u32>) -> Band<u32> {
    Band { low: low.map(|low| low - low / 8), high: high.map(|high| high.saturating_add(high / 8)) }
}

/// What so many backtracks are worth to a hunt for `band`. Most neighbours are easier than their
/// parent, so the best parents are half as hard again as the band's foot. Harder ones only cost more.
pub fn merit(band: Band<u32>, count: u32) -> u32 {
    let (low, high) = (band.low.unwrap_or(0), band.high.unwrap_or(u32::MAX));
    let aim = (low + low / 2).min(high);
    if count <= high { count.min(aim) } else { aim.saturating_mul(high) / count }
}

/// Each clue from 21 to 24 brings so many more neighbours that it is worth an eighth of the merit.
fn fertility(clues: usize) -> u32 {
    8 + clues.saturating_sub(20).min(4) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merit_rises_to_a_plateau_and_falls_beyond_the_band() {
        let merits =
            |band: &str| [0, 10, 20, 30, 40, 80].map(|it| merit(band.parse().unwrap(), it));
        assert_eq!(merits("20-"), [0, 10, 20, 30, 30, 30]);
        assert_eq!(merits("20-40"), [0, 10, 20, 30, 30, 15]);
        assert_eq!(merits("20"), [0, 10, 20, 13, 10, 5]);
    }
}
