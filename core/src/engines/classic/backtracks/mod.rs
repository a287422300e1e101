//! How hard a puzzle is for a search: the mean guesses of the solver that `docs/backtracks.md`
//! defines, over a fixed set of disguises.
//!
//! A coin decides which side of each guess that solver tries first. So it meets every guess on the
//! way to the solution, and each of the others half of the time. The mean over all tosses is thus
//! known exactly from one search of the whole tree, and the disguises only have to even out the ties.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::engines::classic::canon::canonical;
use crate::engines::classic::solve::{Guessing, LaneEngine};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Puzzle, Transform};

/// They are put on the canonical form, so equivalent puzzles get one number. Four times as many
/// follow other solvers no better.
static DISGUISES: LazyLock<[Transform; 8]> = LazyLock::new(|| {
    let mut stream = Stream::new(&[]);
    std::array::from_fn(|_| Transform::random(&mut stream))
});

/// The `backtracks` column of each puzzle.
pub fn backtracks<'p>(
    engine: &LaneEngine,
    stop: &Stop,
    puzzles: impl IntoIterator<Item = &'p Puzzle>,
) -> Result<Vec<u32>, Stopped> {
    let forms = Vec::from_iter(puzzles.into_iter().map(canonical));
    let disguised = forms.iter().flat_map(|form| DISGUISES.iter().map(|it| it.apply(form)));
    let mut totals = vec![0; forms.len()];
    engine.count_guesses(stop, Guessing::ByBand, disguised, |place, count| {
        totals[place / DISGUISES.len()] += count
    })?;
    Ok(totals.into_iter().map(|total| mean_guesses(total, DISGUISES.len())).collect())
}

/// The mean guesses on each puzzle as it stands. By bands, that is nearly its [`backtracks`], for an
/// eighth of the work.
pub fn rough_backtracks<'p>(
    engine: &LaneEngine,
    stop: &Stop,
    guessing: Guessing,
    puzzles: impl IntoIterator<Item = &'p Puzzle>,
) -> Result<Vec<u32>, Stopped> {
    let grids = Vec::from_iter(puzzles.into_iter().map(|puzzle| *puzzle.clues()));
    let mut means = vec![0; grids.len()];
    engine.count_guesses(stop, guessing, grids, |place, count| {
        means[place] = mean_guesses(count, 1)
    })?;
    Ok(means)
}

/// The nearest whole number, from the total of what so many searches counted.
fn mean_guesses(total: u64, searches: usize) -> u32 {
    let searches = searches as u64;
    ((total + searches) / (2 * searches)).try_into().unwrap_or(u32::MAX)
}
