//! From a spec and some streams to puzzles.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::carve::Carver;
use super::grids::{Grids, Start};
use super::grow::Grower;
use super::race::first_hits;
use super::walk::Walk;
use super::{Attempt, ClueTarget, Orbit, VariantSpec, Workshop, orbits};
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::{Fit, Grade, Kind, ProvenSudoku, Request, Symmetry};

/// How many tries of a kind without items keep the lanes full, from the first probe to the last.
const TRIES_AT_ONCE: usize = 128;

/// A puzzle that meets its spec, with its grade if that was worked out.
pub struct NewSudoku {
    pub puzzle: ProvenSudoku,
    pub grade: Option<Grade>,
}

/// Makes the puzzles of one kind, on one thread.
pub struct VariantMaker<'a> {
    workshop: Workshop<'a>,
    orbits: [OnceCell<Vec<Orbit>>; Symmetry::ALL.len()],
    misses: &'a AtomicU64,
}

impl<'a> VariantMaker<'a> {
    #[cfg(test)]
    pub fn on(mut self, lanes: crate::engines::general::lanes::Lanes) -> Self {
        self.workshop.lanes = lanes;
        self
    }

    /// It counts its tries that come to nothing in `misses`.
    pub fn new(kind: Kind, stop: &'a Stop, misses: &'a AtomicU64) -> Self {
        Self { workshop: Workshop::new(kind, stop), orbits: Default::default(), misses }
    }

    /// The puzzle that each of `streams` leads to within so many `tries`, with all that `grading` asks for.
    /// After a stop some are missing.
    pub fn make(
        &mut self,
        spec: &VariantSpec,
        grading: Option<Request>,
        streams: impl IntoIterator<Item = Stream>,
        tries: u64,
    ) -> Vec<Option<NewSudoku>> {
        let draw =
            |mut stream: Stream| (spec.targets[stream.below(spec.targets.len())], stream.word());
        let draws = Vec::from_iter(streams.into_iter().map(draw));
        let mut made = Vec::from_iter(draws.iter().map(|_| None));
        // Tries with layouts of their own share no lanes. They go in small lots, so that a stop loses little.
        let (puzzles, lanes) =
            if spec.kind.has_items() { (32, 1) } else { (4 * TRIES_AT_ONCE, TRIES_AT_ONCE) };
        let lot = |(made, draws): (&mut [Option<NewSudoku>], &[(ClueTarget, u64)])| {
            let mut grids = Grids::new(spec, draws);
            first_hits(made, 0..tries, lanes, |entries| {
                let starts = grids.starts(entries, &mut self.workshop)?;
                self.attempt(spec, grading, starts)
            })
        };
        // A stop leaves the rest missing.
        let _ = made.chunks_mut(puzzles).zip(draws.chunks(puzzles)).try_for_each(lot);
        made
    }

    /// Makes one try from each of `starts`.
    fn attempt(
        &mut self,
        spec: &VariantSpec,
        grading: Option<Request>,
        starts: Vec<Start>,
    ) -> Result<Vec<Option<NewSudoku>>, Stopped> {
        let Self { workshop, orbits: known_orbits, misses } = self;
        let mut attempts = Vec::with_capacity(starts.len());
        for Start { target, number, stream, draft } in starts {
            let all = known_orbits[target.symmetry as usize]
                .get_or_init(|| orbits(spec.kind.sheet(), target.symmetry));
            attempts.push(Attempt::new(spec, target, number, stream, draft, all));
        }
        let is_carved = spec.is_carved();
        if is_carved {
            Carver { spec, workshop }.carve(&mut attempts)?;
        }
        for attempt in attempts.iter_mut().filter(|it| !is_carved || it.is_worth_a_walk()) {
            if spec.kind.has_bonds() && !spec.kind.needs_no_clues() {
                Grower::new(attempt, workshop).run()?;
            } else if Grower::new(attempt, workshop).sow() {
                Walk::new(attempt, workshop).run()?;
            }
        }
        Carver { spec, workshop }.keep_rules_needed(&mut attempts, is_carved)?;
        let finish = |attempt: Attempt<'_>| {
            let Fit::Met(mut grade) = attempt.fit else {
                misses.fetch_add(1, Ordering::Relaxed);
                return Ok(None);
            };
            if let Some(request) = grading
                && grade.is_none_or(|grade| request.path && grade.effort.is_none())
            {
                grade = attempt.draft.grade(&request, workshop.stop)?;
            }
            // Without an order's own goal, a grade is known for some puzzles only.
            let grade = grading.and(grade).or(spec.goal.and(grade));
            Ok(Some(NewSudoku { puzzle: attempt.draft.into_puzzle(), grade }))
        };
        attempts.into_iter().map(finish).collect()
    }
}
