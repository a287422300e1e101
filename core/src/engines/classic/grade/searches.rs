//! The marks of the puzzle in hand, and the search of each rung on them.

use super::chains::{Forcing, Logic, Multiple, Nishio, Scope, SimpleChains};
use super::ladder::Rung;
use super::patterns::intersections::Intersections;
use super::patterns::loops::Loops;
use super::patterns::singles::Sweep;
use super::patterns::strong_links::StrongLinks;
use super::patterns::triplets::Triplets;
use super::patterns::wings::Wings;
use super::patterns::{bug, exclusion, fish, large_wings, matching, singles, subsets};
use super::{Candidate, Step, explain};
use super::{CandidateSet, Census, Deduction, Evidence, HouseSet, Marks, Truth};
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::{DigitSet, Grid, Puzzle, Rating, Technique};

/// What several rungs ask about the same marks. Each is worked out when it is first needed.
#[derive(Default)]
struct SearchCache {
    subsets: Option<HouseSet>,
    fish: Option<DigitSet>,
    census: Option<Census>,
}

impl SearchCache {
    #[inline(always)]
    fn subsets(&mut self, marks: &Marks, truth: &Truth) -> HouseSet {
        *self.subsets.get_or_insert_with(|| matching::houses_with_subsets(marks, truth))
    }

    #[inline(always)]
    fn fish(&mut self, marks: &Marks, truth: &Truth) -> DigitSet {
        *self.fish.get_or_insert_with(|| matching::digits_with_fish(marks, truth))
    }

    #[inline(always)]
    fn census(&mut self, marks: &Marks) -> &Census {
        self.census.get_or_insert_with(|| marks.census())
    }
}

pub struct Searches {
    marks: Marks,
    solution: Grid,
    truth: Truth,
    /// Whether `truth` is of this puzzle. Most puzzles never need it.
    knows_truth: bool,
    cache: SearchCache,
    step: Option<Deduction>,
    wings: Wings,
    loops: Loops,
    triplets: Triplets,
    intersections: Intersections,
    strong_links: StrongLinks,
    simple: SimpleChains,
    nishio: Nishio,
    multiple: Multiple,
    forcing: Forcing,
}

impl Searches {
    pub fn new() -> Self {
        Self {
            marks: Marks::blank(),
            solution: Grid::EMPTY,
            truth: Truth::BLANK,
            knows_truth: false,
            cache: SearchCache::default(),
            step: None,
            wings: Wings::default(),
            loops: Loops::default(),
            triplets: Triplets::default(),
            intersections: Intersections::default(),
            strong_links: StrongLinks::default(),
            simple: SimpleChains::new(),
            nishio: Nishio::default(),
            multiple: Multiple::new(),
            forcing: Forcing::new(),
        }
    }

    #[inline(always)]
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.marks.empty().is_empty()
    }

    #[inline(always)]
    pub fn begin(&mut self, puzzle: &Puzzle) {
        (self.solution, self.knows_truth) = (*puzzle.solution(), false);
        self.cache = SearchCache::default();
        self.simple.forget();
        self.wings = Wings::default();
        self.marks = Marks::blank();
        self.marks.fill(&self.solution, puzzle.clues().filled(), |_| Default::default());
    }

    /// Rubs out a mark that a player has ruled out.
    pub fn remove(&mut self, candidate: Candidate) {
        self.marks.remove(candidate);
    }

    /// Takes singles, pointing and claiming, in no order, for as long as any rates at most `rating`.
    pub fn sweep(&mut self, rating: Rating) {
        tuned!({
            let singles = Sweep::up_to(rating);
            self.cache = SearchCache::default();
            loop {
                let first = singles.cells(&self.marks);
                self.marks.fill(
                    &self.solution,
                    first,
                    #[inline(always)]
                    |marks| singles.cells(marks),
                );
                let claiming = rating >= Technique::Claiming.lowest();
                if rating < Technique::Pointing.lowest()
                    || self.is_solved()
                    || !self.intersections.sweep(&mut self.marks, claiming)
                {
                    return;
                }
            }
        })
    }

    /// The same, with forcing chains too.
    pub fn sweep_with_chains(&mut self, rating: Rating) {
        self.sweep(rating);
        while !self.is_solved() && self.sweep_simple_chains(rating) {
            self.sweep(rating);
        }
    }

    fn sweep_simple_chains(&mut self, rating: Rating) -> bool {
        self.learn_truth();
        self.simple.sweep(&mut self.marks, &self.truth, rating)
    }

    /// Takes every cell and region chain that rates at most `rating`, all at once. Tells whether
    /// there was any.
    pub fn sweep_multiple_chains(&mut self, rating: Rating) -> bool {
        let largest = Logic::Multiple.largest_size(rating);
        largest > 0 && {
            self.learn_truth();
            let graph = self.forcing.graph_of(&self.marks);
            self.multiple.sweep(graph, &mut self.marks, &self.truth, largest)
        }
    }

    /// The candidates that [`Self::sweep_with_chains`] would leave of marks that have been swept.
    pub fn scout(&mut self, rating: Rating) -> CandidateSet {
        let Some(bookmark) = self.simple.bookmark(&self.marks, &self.truth) else {
            return *self.marks.all();
        };
        let marks = self.marks.clone();
        while !self.is_solved() && self.sweep_simple_chains(rating) {
            self.sweep(rating);
        }
        self.simple.rewind(bookmark);
        *std::mem::replace(&mut self.marks, marks).all()
    }

    #[inline(always)]
    fn learn_truth(&mut self) {
        if !std::mem::replace(&mut self.knows_truth, true) {
            tuned!(self.truth.learn(&self.solution));
        }
    }

    /// Searches `rung`, and tells whether it has a step. One that rates above `ceiling` may be missed.
    #[inline(always)]
    pub fn find(&mut self, rung: Rung, ceiling: Rating, stop: &Stop) -> Result<bool, Stopped> {
        if rung.needs_truth() {
            self.learn_truth();
        }
        let Self { marks, truth, cache, step, .. } = self;
        // A step is large, so it is moved only when there is one.
        macro_rules! keep {
            ($search:expr) => {
                $search.map(|found| *step = Some(found)).is_some()
            };
        }
        Ok(match rung {
            Rung::FullHouse => keep!(singles::full_house(marks)),
            Rung::HiddenSingle => keep!(singles::hidden(marks)),
            Rung::NakedSingle => keep!(singles::naked(marks)),
            Rung::DirectPointing => keep!(self.intersections.direct(marks)),
            Rung::Intersection => keep!(self.intersections.find(marks, |found| found.step(marks))),
            Rung::DirectHiddenSet(_) | Rung::NakedSet(_) | Rung::HiddenSet(_)
                if cache.subsets(marks, truth).is_empty() =>
            {
                false
            }
            Rung::DirectHiddenSet(n) => {
                keep!(subsets::direct(marks, cache.subsets(marks, truth), n))
            }
            Rung::NakedSet(n) => {
                keep!(subsets::naked(marks, cache.subsets(marks, truth), n, Some))
            }
            Rung::HiddenSet(n) => {
                keep!(subsets::hidden(marks, cache.subsets(marks, truth), n, Some))
            }
            Rung::Fish(_) if cache.fish(marks, truth).is_empty() => false,
            Rung::Fish(n) => keep!(fish::first(marks, cache.fish(marks, truth), n)),
            Rung::StrongLinks(n) => keep!(self.strong_links.best(marks, n)),
            Rung::XyWing => keep!(self.wings.xy(marks, cache.census(marks))),
            Rung::XyzWing => keep!(self.wings.xyz(marks, cache.census(marks))),
            Rung::UniqueLoop => keep!(self.loops.best(marks, cache.census(marks))),
            Rung::LargeWing(n) => keep!(large_wings::best(marks, cache.census(marks), n)),
            Rung::Bug => keep!(bug::find(marks, cache.census(marks))),
            Rung::PairExclusion => keep!(exclusion::pair(marks, cache.census(marks))),
            Rung::SimpleChains => keep!(self.simple.best(marks, truth, ceiling)),
            Rung::TripletExclusion => keep!(self.triplets.first(marks, cache.census(marks), truth)),
            Rung::Forcing(logic) => {
                self.step = self.forcing(logic, ceiling, stop)?;
                self.step.is_some()
            }
        })
    }

    /// The step that `find` found last.
    #[inline(always)]
    pub fn step(&self) -> &Deduction {
        self.step.as_ref().expect("a step has been found")
    }

    /// Whether that step agrees with the solution. Every search is argued to be sound. Should one be
    /// wrong, the tests fail here, and a release passes over the step.
    #[inline(always)]
    pub fn is_step_true(&self) -> bool {
        let is_true = self.step().effect.agrees_with(&self.solution);
        debug_assert!(is_true, "{:?} contradicts the solution", self.step());
        is_true
    }

    /// That step, in words.
    pub fn explain(&mut self, stop: &Stop) -> Result<Step, Stopped> {
        let argument = match self.step().evidence {
            Evidence::Simple(chain) => self.simple.argument(&self.marks, chain),
            Evidence::Forcing(finding) => {
                Some(self.forcing.argument(&self.marks, finding, stop)?)
            }
            _ => None,
        };
        Ok(explain::step(self.step(), argument.as_ref()))
    }

    /// Takes that step.
    #[inline(always)]
    pub fn apply(&mut self) {
        if let Some(step) = &self.step {
            step.effect.apply(&mut self.marks);
        }
        self.cache = SearchCache::default();
    }

    fn forcing(
        &mut self,
        logic: Logic,
        ceiling: Rating,
        stop: &Stop,
    ) -> Result<Option<Deduction>, Stopped> {
        let (marks, truth, largest) = (&self.marks, &self.truth, logic.largest_size(ceiling));
        let task = (marks, logic, stop);
        match logic {
            Logic::Nishio => match self.nishio.suspects(marks, truth) {
                suspects if suspects.is_empty() => Ok(None),
                suspects => self.forcing.best(task, largest, |_| Scope::From(suspects)),
            },
            Logic::Multiple => {
                self.forcing.best(task, largest, |graph| self.multiple.scope(graph, truth, largest))
            }
            _ => self.forcing.best(task, largest, |_| Scope::Everywhere),
        }
    }
}
