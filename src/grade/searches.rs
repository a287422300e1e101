//! The marks of the puzzle in hand, and the search of each rung on them.

use super::Rating;
use super::Technique;
use super::chains::{Argument, Depth, Forcing, Multiple, Nishio, SimpleChains};
use super::cpu::tuned;
use super::deduction::{Deduction, Effect, Pattern};
use super::ladder::Rung;
use super::patterns::intersections::Intersections;
use super::patterns::singles::Sweep;
use super::patterns::strong_links::StrongLinks;
use super::patterns::{
    bug, exclusion, fish, large_wings, loops, matching, singles, subsets, wings,
};
use super::position::{Census, HouseSet, Marks, Truth};
use crate::board::{DigitSet, Grid, Puzzle};
use crate::stop::{Stop, Stopped};

/// What several rungs ask about the same marks. Each is worked out when it is first needed.
#[derive(Default)]
struct Survey {
    subsets: Option<HouseSet>,
    fish: Option<DigitSet>,
    census: Option<Census>,
}

pub struct Searches {
    marks: Marks,
    solution: Grid,
    truth: Truth,
    /// Whether `truth` is of this puzzle. Most puzzles never need it.
    knows_truth: bool,
    survey: Survey,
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
            survey: Survey::default(),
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
    pub fn begin(&mut self, puzzle: &Puzzle) {
        (self.solution, self.knows_truth) = (*puzzle.solution(), false);
        self.survey = Survey::default();
        self.simple.forget();
        self.marks = Marks::blank();
        self.marks.fill(&self.solution, puzzle.clues().filled(), |_| Default::default());
    }

    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect) {
        effect.apply(&mut self.marks);
        self.survey = Survey::default();
    }

    /// Takes singles, pointing and claiming, in no order, for as long as any rates at most `rating`.
    #[inline(always)]
    pub fn sweep(&mut self, rating: Rating) {
        let singles = Sweep::up_to(rating);
        self.survey = Survey::default();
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
                || self.marks.empty().is_empty()
                || !self.intersections.sweep(&mut self.marks, claiming)
            {
                return;
            }
        }
    }

    /// The step of `rung`. One that rates above `ceiling` may be missed.
    #[inline(always)]
    pub fn find(
        &mut self,
        rung: Rung,
        ceiling: Rating,
        stop: &Stop,
    ) -> Result<Option<Deduction>, Stopped> {
        Ok(match rung {
            Rung::FullHouse => singles::full_house(&self.marks),
            Rung::HiddenSingle => singles::hidden(&self.marks),
            Rung::NakedSingle => singles::naked(&self.marks),
            Rung::DirectPointing => tuned!(self.intersections.direct(&self.marks)),
            Rung::Intersection => {
                tuned!(self.intersections.find(&self.marks, |found| found.step(&self.marks)))
            }
            Rung::DirectHiddenSet(n) => {
                self.in_houses(|marks, houses| tuned!(subsets::direct(marks, houses, n)))
            }
            Rung::NakedSet(n) => {
                self.in_houses(|marks, houses| tuned!(subsets::naked(marks, houses, n, Some)))
            }
            Rung::HiddenSet(n) => {
                self.in_houses(|marks, houses| tuned!(subsets::hidden(marks, houses, n, Some)))
            }
            Rung::Fish(n) => self.fish(n),
            Rung::StrongLinks(n) => self.strong_links.best(&self.marks, n),
            Rung::XyWing => tuned!(self.counted(wings::xy)),
            Rung::XyzWing => tuned!(self.counted(wings::xyz)),
            Rung::UniqueLoop => tuned!(self.counted(loops::best)),
            Rung::Bug => tuned!(self.counted(bug::find)),
            Rung::PairExclusion => tuned!(self.counted(exclusion::pair)),
            Rung::TripletExclusion => tuned!(self.counted(exclusion::triplet)),
            Rung::LargeWing(n) => tuned!(large_wings::best(&self.marks, &self.marks.census(), n)),
            Rung::SimpleChains => {
                self.learn_truth();
                tuned!(self.simple.best(&self.marks, &self.truth, ceiling))
            }
            Rung::Forcing(depth) => self.forcing(depth, ceiling, stop)?,
        })
    }

    /// The links of `step`, if it is a chain that was found in the marks as they stand.
    pub fn argument(&mut self, step: &Deduction, stop: &Stop) -> Result<Option<Argument>, Stopped> {
        Ok(match step.pattern {
            Pattern::Simple(chain) => self.simple.argument(&self.marks, chain),
            Pattern::Forcing(finding) => Some(self.forcing.argument(&self.marks, finding, stop)?),
            _ => None,
        })
    }

    #[inline(always)]
    fn learn_truth(&mut self) {
        if !std::mem::replace(&mut self.knows_truth, true) {
            tuned!(self.truth.learn(&self.solution));
        }
    }

    #[inline(always)]
    fn counted(
        &mut self,
        search: impl FnOnce(&Marks, &Census) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let census = match &mut self.survey.census {
            Some(census) => census,
            unknown => unknown.insert(self.marks.census()),
        };
        search(&self.marks, census)
    }

    #[inline(always)]
    fn in_houses(
        &mut self,
        search: impl FnOnce(&Marks, HouseSet) -> Option<Deduction>,
    ) -> Option<Deduction> {
        self.learn_truth();
        let find = || tuned!(matching::houses_with_subsets(&self.marks, &self.truth));
        let houses = *self.survey.subsets.get_or_insert_with(find);
        if houses.is_empty() { None } else { search(&self.marks, houses) }
    }

    #[inline(always)]
    fn fish(&mut self, n: usize) -> Option<Deduction> {
        self.learn_truth();
        let find = || tuned!(matching::digits_with_fish(&self.marks, &self.truth));
        let digits = *self.survey.fish.get_or_insert_with(find);
        if digits.is_empty() { None } else { tuned!(fish::first(&self.marks, digits, n)) }
    }

    fn forcing(
        &mut self,
        depth: Depth,
        ceiling: Rating,
        stop: &Stop,
    ) -> Result<Option<Deduction>, Stopped> {
        self.learn_truth();
        let (marks, truth, largest) = (&self.marks, &self.truth, depth.largest_size(ceiling));
        let starts = match depth {
            Depth::Nishio => tuned!(*self.nishio.suspects(marks, truth)),
            _ => *marks.all(),
        };
        if starts.is_empty() {
            return Ok(None);
        }
        self.forcing.best((marks, depth, stop), largest, |graph| match depth {
            Depth::Multiple => tuned!(self.multiple.starts(graph, truth, largest)),
            _ => starts,
        })
    }
}
