//! One id's own walk down to a low clue count.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::Ordering;

use super::swaps::swaps;
use crate::board::{CellSet, Puzzle};
use crate::canon::{KeySet, key};
use crate::carve::{Draft, Made, Recipe, Shop, Verdict, make};
use crate::random::Stream;
use crate::solve::{Engine, Lane};
use crate::stop::Stopped;

pub fn descend(
    engine: &Engine,
    stream: &mut Stream,
    recipe: &Recipe,
    clues: usize,
    shop: Shop<'_>,
) -> Result<Made, Stopped> {
    let start = Recipe { clues: None, minimal: true, goal: None, ..*recipe };
    let seeds: Vec<_> = (0..32).map(|_| Stream::new(&[stream.word()])).collect();
    let fresh = engine.map(shop.stop, seeds, async |lane, mut stream| {
        make(lane, &mut stream, &start, shop).await
    })?;
    let mut finds =
        fresh.into_iter().map(|made| Ok(made?.puzzle)).collect::<Result<Vec<_>, _>>()?;
    let (mut pool, mut all, mut seen) = (BinaryHeap::new(), Vec::new(), KeySet::new());
    loop {
        for puzzle in finds {
            if puzzle.clues().clue_count() == clues {
                match recipe.goal.map(|goal| goal.judge(&puzzle, shop)).transpose()? {
                    None => return Ok(Made { puzzle, grade: None }),
                    Some(Verdict::Fits(grade)) => return Ok(Made { puzzle, grade: Some(grade) }),
                    _ => drop(shop.misses.fetch_add(1, Ordering::Relaxed)),
                }
            }
            pool.push((Reverse(puzzle.clues().clue_count()), all.len()));
            all.push(puzzle);
        }
        let parents: Vec<Puzzle> = (0..2).filter_map(|_| Some(all[pool.pop()?.1])).collect();
        let trials = parents
            .iter()
            .flat_map(|puzzle| puzzle.clues().filled().into_iter().map(move |out| (puzzle, out)));
        let near = engine.map(shop.stop, trials, |lane, (puzzle, out)| swaps(lane, puzzle, out))?;
        let new = near.into_iter().flatten().filter(|puzzle| seen.insert(key(puzzle)));
        finds = engine.map(shop.stop, new, |lane, puzzle| shrink(lane, puzzle, clues))?;
    }
}

async fn shrink(lane: Lane<'_>, puzzle: Puzzle, fewest: usize) -> Puzzle {
    let mut draft = Draft::of(&puzzle);
    for cell in draft.clues() {
        if draft.count() > fewest {
            draft.erase(lane, CellSet::of(cell)).await;
        }
    }
    draft.puzzle()
}
