//! Choosing among simple chains and cycles.
//!
//! A *forcing chain* leads from a claim to its opposite, so the opposite is true. A *cycle* leads
//! from an on candidate back to itself.

use std::ops::RangeInclusive;

use super::argument::{Argument, Ground, Inference};
use super::numbering::{Numbering, Survivors};
use super::reach::{Reach, Shortest};
use super::rings::{Rings, YCycle};
use super::walk::{ChainKind, Walker, cycle_removals};
use super::wide::Wide;
use super::{ANY_LINKS, bonus, largest_size};
use crate::engines::classic::grade::{
    Candidate, CandidateSet, Claim, Deduction, Effect, Evidence, Marks, Truth, Unit,
};
use crate::runtime::tuned;
use crate::vocabulary::{Digit, DigitSet, Rating, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChainShape {
    Cycle,
    FromOn,
    FromOff,
}

/// A chain or a cycle. They are ordered as the scale prefers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SimpleChain {
    rating: Rating,
    /// False where Sudoku Explainer's binary sum falls just short of the rating, and so wins ties.
    exact: bool,
    pub size: usize,
    pub(super) kind: ChainKind,
    start: Candidate,
    pub shape: ChainShape,
}

fn technique(kind: ChainKind, shape: ChainShape) -> Technique {
    match (kind, shape) {
        (ChainKind::X, ChainShape::Cycle) => Technique::XCycle,
        (ChainKind::Y, _) => Technique::YCycle,
        (ChainKind::Xy, ChainShape::Cycle) => Technique::MixedCycle,
        (ChainKind::X, _) => Technique::XChain,
        (ChainKind::Xy, _) => Technique::ForcingChain,
    }
}

impl SimpleChain {
    #[inline(always)]
    fn new(kind: ChainKind, shape: ChainShape, start: Candidate, size: usize) -> Self {
        let technique = technique(kind, shape);
        let rating = technique.lowest().plus(bonus(size));
        let exact = technique != Technique::XChain || !matches!(rating.tenths() % 5, 2 | 4);
        Self { rating, exact, size, kind, start, shape }
    }

    fn assumption(self) -> Claim {
        self.start.claim(self.shape != ChainShape::FromOff)
    }

    #[inline(always)]
    pub(super) fn step(self, effect: Effect) -> Deduction {
        let technique = technique(self.kind, self.shape);
        Deduction { technique, rating: self.rating, effect, evidence: Evidence::Simple(self) }
    }

    /// Its argument, given its `path`.
    pub(super) fn argument(self, marks: &Marks, path: &[Claim]) -> Argument {
        let assumed = Inference { claim: path[0], premises: Vec::new(), ground: Ground::Assumed };
        let inferred = links(marks, self, path).map(|(from, claim, unit)| {
            let ground = if claim.holds { Ground::Strong(unit) } else { Ground::Weak(unit) };
            Inference { claim, premises: vec![from], ground }
        });
        Argument(vec![[assumed].into_iter().chain(inferred).collect()])
    }
}

/// Each link of a simple chain: where it starts, where it ends, and the unit that gives it.
pub fn links(
    marks: &Marks,
    chain: SimpleChain,
    path: &[Claim],
) -> impl Iterator<Item = (Claim, Claim, Unit)> {
    let closing = (chain.shape == ChainShape::Cycle).then_some(&path[0]);
    path.iter().zip(path[1..].iter().chain(closing)).filter_map(move |(&from, &to)| {
        let unit = if to.holds {
            strong_unit(marks, chain.kind, from.candidate, to.candidate)
        } else {
            from.candidate.shared_unit(to.candidate)
        };
        Some((from, to, unit?))
    })
}

fn strong_unit(marks: &Marks, kind: ChainKind, off: Candidate, on: Candidate) -> Option<Unit> {
    off.units().into_iter().filter(|unit| unit.contains(on)).find(|&unit| match unit {
        Unit::Cell(_) => kind != ChainKind::X,
        Unit::Region(house, digit) => marks.places(digit)[house].count_ones() == 2,
    })
}

/// Shows `visit` every chain and cycle of `kind` from `start`, with its path and its effect.
#[inline(always)]
pub fn each_from(
    walker: &mut Walker,
    marks: &Marks,
    kind: ChainKind,
    start: Claim,
    mut visit: impl FnMut(SimpleChain, &[Claim], Effect),
) {
    let found = |shape, path: &[Claim]| SimpleChain::new(kind, shape, start.candidate, path.len());
    walker.explore(marks, kind, start, ANY_LINKS, marks.all());
    if start.holds {
        walker.cycles(marks, kind, |path| {
            if let Some(effect) = Effect::removing(cycle_removals(marks, path)) {
                visit(found(ChainShape::Cycle, path), path, effect);
            }
            true
        });
    }
    if kind != ChainKind::Y
        && let Some(path) = walker.chain(kind, start)
    {
        let shape = if start.holds { ChainShape::FromOn } else { ChainShape::FromOff };
        visit(found(shape, path), path, Effect::proving(start.opposite()));
    }
}

/// Shows `visit` every simple chain and cycle, by plain search.
pub fn each(
    walker: &mut Walker,
    marks: &Marks,
    mut visit: impl FnMut(SimpleChain, &[Claim], Effect),
) {
    tuned!({
        walker.links.update(marks);
        let open = marks.all().within(!marks.census().one, DigitSet::ALL);
        for start in open.iter() {
            for kind in [ChainKind::X, ChainKind::Y, ChainKind::Xy] {
                let linked = walker.links.linked(kind, start.digit).contains(start.cell);
                if linked || kind != ChainKind::Y {
                    each_from(walker, marks, kind, start.claim(true), &mut visit);
                }
                if linked && kind != ChainKind::Y {
                    each_from(walker, marks, kind, start.claim(false), &mut visit);
                }
            }
        }
    })
}

/// The search for the best simple chain, with its working memory.
pub struct SimpleChains {
    walker: Walker,
    numbering: Numbering,
    reach: Reach,
    /// For each digit, spots that are known to have no chain on that digit alone.
    barren: CandidateSet,
    /// Marks that are known to have no chain at all.
    chainless: CandidateSet,
    rings: Rings,
    best: Option<(SimpleChain, Effect)>,
    ceiling: Rating,
}

impl SimpleChains {
    pub fn new() -> Self {
        Self {
            walker: Walker::default(),
            numbering: Numbering::new(),
            reach: Reach::new(),
            barren: CandidateSet::EMPTY,
            chainless: CandidateSet::EMPTY,
            rings: Rings::default(),
            best: None,
            ceiling: Rating::MAX,
        }
    }

    /// Prepares for another puzzle.
    pub fn forget(&mut self) {
        self.numbering.forget();
        self.rings.forget();
    }

    /// The best step. If that rates above `ceiling`, it may be missed.
    pub fn best(&mut self, marks: &Marks, truth: &Truth, ceiling: Rating) -> Option<Deduction> {
        if self.chainless == *marks.all() {
            return None;
        }
        if !self.numbering.update(marks, truth) {
            return self.best_by_plain_search(marks);
        }
        self.ceiling = ceiling;
        self.search(marks, truth, ChainKind::X);
        let most = self.most_cycle_links(ChainKind::Y);
        if let Some(YCycle { cells, start, effect }) = self.rings.best(marks, truth, most) {
            self.offer(SimpleChain::new(ChainKind::Y, ChainShape::Cycle, start, 2 * cells), effect);
        }
        if Technique::ForcingChain.lowest() <= self.ceiling {
            self.search(marks, truth, ChainKind::Xy);
        }
        self.best.take().map(|(chain, effect)| chain.step(effect))
    }

    /// Takes every forcing chain that rates at most `rating`, all at once. Tells whether there
    /// was any.
    pub fn sweep(&mut self, marks: &mut Marks, truth: &Truth, rating: Rating) -> bool {
        let links = largest_size(Technique::ForcingChain.lowest(), rating).saturating_sub(2) / 2;
        self.numbering.update(marks, truth)
            && tuned!({
                let (numbering, reach) = (&self.numbering, &mut self.reach);
                reach.start(numbering, ChainKind::Xy, numbering.left.all);
                let sources = reach.all_chains(numbering, links);
                if sources.is_empty() && reach.covers_all_with(links) {
                    self.chainless = *marks.all();
                }
                for number in sources {
                    marks.remove(numbering.get(number).candidate);
                }
                !sources.is_empty()
            })
    }

    /// What [`Self::rewind`] needs to come back to `marks`, if that can be done.
    pub fn bookmark(&mut self, marks: &Marks, truth: &Truth) -> Option<Survivors> {
        self.numbering.update(marks, truth).then(|| self.numbering.left.clone())
    }

    /// Undoes the sweeps since a bookmark.
    pub fn rewind(&mut self, bookmark: Survivors) {
        self.numbering.left = bookmark;
    }

    /// The best step, from every start in turn and without the solution.
    pub fn best_by_plain_search(&mut self, marks: &Marks) -> Option<Deduction> {
        let mut best: Option<(SimpleChain, Effect)> = None;
        each(&mut self.walker, marks, |chain, _, effect| {
            if best.is_none_or(|(best, _)| chain < best) {
                best = Some((chain, effect));
            }
        });
        best.map(|(chain, effect)| chain.step(effect))
    }

    /// The links of a step that was found in `marks`.
    pub fn argument(&mut self, marks: &Marks, chain: SimpleChain) -> Option<Argument> {
        let mut argument = None;
        self.walker.links.update(marks);
        each_from(&mut self.walker, marks, chain.kind, chain.assumption(), |found, path, _| {
            if found == chain && argument.is_none() {
                argument = Some(chain.argument(marks, path));
            }
        });
        argument
    }

    fn search(&mut self, marks: &Marks, truth: &Truth, kind: ChainKind) {
        tuned!({
            let mut among = self.numbering.left.all;
            if kind == ChainKind::X {
                for digit in Digit::all().filter(|&it| self.barren[it] == marks.spots(it)) {
                    among -= self.numbering.of_digit(digit);
                }
            }
            self.reach.start(&self.numbering, kind, among);
            // What a cycle removes has a chain with no more strong links than the cycle.
            match self.reach.shortest_chains(&self.numbering, self.most_cycle_links(kind)) {
                Shortest::Found { links, sources } => {
                    self.offer_chains(marks, truth, kind, links, sources);
                }
                Shortest::None if kind == ChainKind::X => return self.barren = *marks.all(),
                _ => return,
            }
            let most = self.most_cycle_links(kind);
            if let Some(fewest) = self.reach.shortest_cycle(&self.numbering, most) {
                // The bound is mostly met, and then far fewer starts need a look.
                self.offer_cycles(marks, truth, kind, fewest..=fewest);
                self.offer_cycles(marks, truth, kind, fewest + 1..=self.most_cycle_links(kind));
            }
        })
    }

    /// The most strong links that a cycle of `kind` can have and still be taken.
    #[inline(always)]
    fn most_cycle_links(&self, kind: ChainKind) -> usize {
        let base = technique(kind, ChainShape::Cycle).lowest();
        let mut size = largest_size(base, self.ceiling);
        if let Some((best, _)) = &self.best {
            let lower = largest_size(base, best.rating.minus(1));
            size = size.min(if best.exact { best.size.max(lower) } else { lower });
        }
        (size / 2).min(ANY_LINKS)
    }

    #[inline(always)]
    fn offer(&mut self, chain: SimpleChain, effect: Effect) {
        if self.beats_best(chain) {
            self.ceiling = self.ceiling.min(chain.rating);
            self.best = Some((chain, effect));
        }
    }

    #[inline(always)]
    fn beats_best(&self, chain: SimpleChain) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| chain < *best)
    }

    /// Offers the first of the shortest chains from on, and any from off that comes before it.
    #[inline(always)]
    fn offer_chains(
        &mut self,
        marks: &Marks,
        truth: &Truth,
        kind: ChainKind,
        links: usize,
        sources: Wide,
    ) {
        let size = 2 * links + 2;
        let Some(first) = sources.into_iter().next() else { return };
        let first = self.numbering.get(first).candidate;
        let chain = SimpleChain::new(kind, ChainShape::FromOn, first, size);
        self.offer(chain, Effect::proving(first.claim(false)));
        for cell in self.reach.between(&self.numbering, sources) {
            let chain = SimpleChain::new(kind, ChainShape::FromOff, truth.of(cell), size);
            if !self.beats_best(chain) {
                return;
            }
            self.walker.links.update(marks);
            self.walker.explore(marks, kind, chain.assumption(), links + 1, marks.all());
            if self.walker.chain(kind, chain.assumption()).is_some() {
                return self.offer(chain, Effect::Place(chain.start));
            }
        }
    }

    /// Offers the best cycle from each start, for as long as one of so many strong links could win.
    fn offer_cycles(
        &mut self,
        marks: &Marks,
        truth: &Truth,
        kind: ChainKind,
        links: RangeInclusive<usize>,
    ) {
        if links.is_empty() {
            return;
        }
        tuned!(for start in self.reach.cycle_members(&self.numbering, truth, *links.end()).iter() {
            if !self.beats_best(SimpleChain::new(kind, ChainShape::Cycle, start, 2 * links.start()))
            {
                return;
            }
            self.walker.links.update(marks);
            // A true claim never leads back to a false one.
            let among = if truth.cells.contains(start) { marks.all() } else { &truth.cells };
            let most = self.most_cycle_links(kind).min(*links.end());
            self.walker.explore(marks, kind, start.claim(true), most - 1, among);
            let mut found = None;
            self.walker.cycles(marks, kind, |path| {
                found = Effect::removing(cycle_removals(marks, path))
                    .map(|effect| (path.len(), effect));
                found.is_none()
            });
            if let Some((size, effect)) = found {
                self.offer(SimpleChain::new(kind, ChainShape::Cycle, start, size), effect);
            }
        })
    }
}
