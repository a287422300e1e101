//! Which searches are tried, in what order, and what their steps rate.

use super::chains::{Graph, Spread};
use super::patterns::bonds::{self, Look};
use super::patterns::{
    counting, fish, leftovers, loops, pointing, rule_of_45, singles, subsets, sums, wings,
};
use super::position::Memo;
use super::{Finding, Position, chains};
use crate::engines::general::model::{Board, Model};
use crate::runtime::{Stop, Stopped, tuned};
use crate::vocabulary::{
    Band, BondRule, BySquare, Constraint, Kind, Rating, Request, Rules, SymbolSet, Technique,
    combinations,
};

/// The top of what patterns of a few squares rate. Steps above it are slow to find.
pub const HIGHEST_PATTERN: Rating = Rating::from_tenths(49);

#[derive(Clone, Copy)]
enum Search {
    Pattern(fn(&mut Position<'_>, Memo) -> Option<Finding>),
    Bonds(Look),
    Chains(fn(&Spread<'_>, &Stop) -> Result<Option<Finding>, Stopped>),
}

#[derive(Clone, Copy)]
pub struct Rung {
    pub technique: Technique,
    pub rating: Rating,
    search: Search,
    memo: Memo,
}

const fn rung(
    tenths: u8,
    technique: Technique,
    search: fn(&mut Position<'_>, Memo) -> Option<Finding>,
) -> Rung {
    Rung {
        technique,
        rating: Rating::from_tenths(tenths),
        search: Search::Pattern(search),
        memo: Memo(0),
    }
}

const fn chain(
    technique: Technique,
    search: fn(&Spread<'_>, &Stop) -> Result<Option<Finding>, Stopped>,
) -> Rung {
    Rung { technique, rating: technique.lowest(), search: Search::Chains(search), memo: Memo(0) }
}

/// Every rung but those of bonds. A kind has those whose technique it has.
#[rustfmt::skip]
const RUNGS: &[Rung] = {
    use Technique::*;
    &[
        rung(10, FullHouse, |it, _| singles::full_house(it)),
        rung(11, LastInCage, |it, _| sums::last_in_sum(it)),
        rung(12, HiddenSingle, |it, _| singles::hidden(it, it.board.boxes.clone(), it.board.digits)),
        rung(13, CountingStars, |it, _| singles::hidden(it, it.board.boxes.clone(), !it.board.digits)),
        rung(13, FaultList, |it, _| counting::used_up(it)),
        rung(13, CagePointing, |it, memo| sums::pointing(it, memo, 1)),
        rung(13, CageCombination, sums::only_combination),
        rung(14, FaultList, |it, _| singles::hidden(it, it.board.faults(), it.board.digits)),
        rung(15, HiddenSingle, |it, _| singles::hidden(it, it.board.lines.clone(), it.board.digits)),
        rung(16, CountingStars, |it, _| singles::hidden(it, it.board.lines.clone(), !it.board.digits)),
        rung(16, RuleOf45, |it, memo| rule_of_45::single(it, memo, 1)),
        rung(16, CageCombination, |it, memo| sums::combinations(it, memo, 2)),
        rung(17, DirectPointing, pointing::direct),
        rung(19, RuleOf45, |it, memo| rule_of_45::single(it, memo, usize::MAX)),
        rung(20, DirectHiddenPair, |it, memo| subsets::direct_hidden(it, memo, 2)),
        rung(21, CageCombination, |it, memo| sums::combinations(it, memo, 3)),
        rung(23, NakedSingle, |it, _| singles::naked(it)),
        rung(24, CagePointing, |it, memo| sums::pointing(it, memo, usize::MAX)),
        rung(24, RuleOf45, |it, _| rule_of_45::several(it, 2)),
        rung(25, DirectHiddenTriple, |it, memo| subsets::direct_hidden(it, memo, 3)),
        rung(26, Pointing, |it, memo| pointing::pointing(it, memo, it.board.boxes.clone())),
        rung(27, CageCombination, |it, memo| sums::combinations(it, memo, usize::MAX)),
        rung(27, NonConsecutive, |it, _| pointing::non_consecutive(it)),
        rung(28, Claiming, |it, memo| pointing::pointing(it, memo, it.board.lines.clone())),
        rung(29, CountingStars, |it, _| counting::crossing(it)),
        rung(29, FaultList, |it, _| counting::crossing(it)),
        rung(29, LawOfLeftovers, |it, _| leftovers::find(it, 1..=2)),
        rung(30, NakedPair, |it, memo| subsets::naked(it, memo, 2)),
        rung(32, XWing, |it, _| fish::find(it, 2)),
        rung(34, HiddenPair, |it, memo| subsets::hidden(it, memo, 2)),
        rung(35, LawOfLeftovers, |it, _| leftovers::find(it, 3..=3)),
        rung(35, RuleOf45, |it, _| rule_of_45::several(it, 3)),
        rung(36, NakedTriple, |it, memo| subsets::naked(it, memo, 3)),
        rung(38, Swordfish, |it, _| fish::find(it, 3)),
        rung(39, LawOfLeftovers, |it, _| leftovers::find(it, 4..=5)),
        rung(40, HiddenTriple, |it, memo| subsets::hidden(it, memo, 3)),
        rung(41, RuleOf45, |it, _| rule_of_45::several(it, 4)),
        rung(42, XyWing, |it, _| wings::find(it, 2)),
        rung(44, XyzWing, |it, _| wings::find(it, 3)),
        rung(45, UniqueRectangle, |it, _| loops::find(it)),
        rung(50, NakedQuad, |it, memo| subsets::naked(it, memo, 4)),
        rung(52, Jellyfish, |it, _| fish::find(it, 4)),
        rung(54, HiddenQuad, |it, memo| subsets::hidden(it, memo, 4)),
        chain(XChain, chains::simple),
        chain(Nishio, chains::nishio),
        chain(CellChains, chains::multiple),
        chain(DynamicChains, chains::dynamic),
        chain(TrialAndError, |it, _| Ok(chains::trial(it.graph.position))),
    ]
};

fn has_technique(board: &Board, technique: Technique) -> bool {
    use Technique::*;
    let kind = board.kind;
    match technique {
        LastInCage | CageCombination | CagePointing | RuleOf45 => kind.has(Constraint::Killer),
        LawOfLeftovers => !kind.has_boxes(),
        NonConsecutive => board.has_neighbours,
        FaultList => kind.has_fault(),
        CountingStars => kind.star().is_some(),
        // No square of a loop is in a pair, and a rule of pairs takes in every square.
        UniqueRectangle => !board.has_pairs(),
        // In a smaller house, what is left beside such a set or fish is a smaller one.
        NakedTriple | HiddenTriple | Swordfish => kind.side() >= 6,
        NakedQuad | HiddenQuad | Jellyfish => kind.side() >= 8,
        _ => true,
    }
}

/// Each technique that puzzles of `kind` can take, with the ratings of its steps. One may come several times.
pub fn steps_of(kind: Kind) -> impl Iterator<Item = (Technique, Band<Rating>)> + Clone {
    use Technique::*;
    let rungs = Ladder::new(&Board::new(Rules::bare(kind)), Rating::MAX).rungs;
    rungs.into_iter().flat_map(|Rung { technique, rating, search, .. }| {
        let sibling = match technique {
            UniqueRectangle => Some(UniqueLoop),
            XChain => Some(ForcingChain),
            CellChains => Some(RegionChains),
            _ => None,
        };
        let varies = sibling.is_some() || matches!(search, Search::Chains(_));
        let band = if varies { technique.band() } else { Band::between(rating, rating) };
        [(technique, band)].into_iter().chain(sibling.map(|it| (it, it.band())))
    })
}

/// The rungs of one kind, up to some rating.
pub struct Ladder {
    rungs: Vec<Rung>,
    ceiling: Rating,
}

impl Ladder {
    pub fn new(board: &Board, ceiling: Rating) -> Self {
        let mut rungs = Vec::with_capacity(RUNGS.len());
        for (place, &rung) in RUNGS.iter().enumerate().take_while(|it| it.1.rating <= ceiling) {
            if has_technique(board, rung.technique) {
                rungs.push(Rung { memo: Memo(1 << place), ..rung });
            }
        }
        for technique in board.kind.bond_rules().map(BondRule::technique) {
            for (look, tenths) in Look::ALL {
                let rating = Rating::from_tenths(tenths);
                if rating <= ceiling {
                    let place = rungs.partition_point(|rung| rung.rating <= rating);
                    rungs.insert(
                        place,
                        Rung { technique, rating, search: Search::Bonds(look), memo: Memo(0) },
                    );
                }
            }
        }
        Self { rungs, ceiling }
    }

    /// The rungs that `request` allows, without those that take the solution to be the only one.
    pub fn for_proofs(board: &Board, request: &Request) -> Self {
        use Technique::*;
        // The direct forms are slow to look for, and seldom do what the others cannot.
        let slow = [DirectPointing, DirectHiddenPair, DirectHiddenTriple];
        let unfit =
            request.avoid | [UniqueRectangle, TrialAndError].into_iter().chain(slow).collect();
        let mut ladder = Self::new(board, request.up_to.unwrap_or(Rating::MAX));
        ladder.rungs.retain(|rung| !unfit.contains(rung.technique));
        ladder
    }

    /// The marks of an empty grid once the sums of two or three squares have been looked at, if it has those
    /// steps; and the rating of the hardest. It is quicker to take them all at once.
    pub fn opening(&self, model: &Model<'_>) -> (BySquare<SymbolSet>, Rating) {
        let mut marks = model.board.sheet.table(model.board.symbols);
        let rungs = self.rungs.iter().filter(|rung| rung.technique == Technique::CageCombination);
        // The second of those rungs takes two squares, and the third three.
        let Some((largest, rung)) = (1..=3).zip(rungs).last().filter(|it| it.0 > 1) else {
            return (marks, Rating::ZERO);
        };
        for sum in model.sums.all.iter().filter(|sum| sum.squares.len() <= largest) {
            let Some(total) = sum.total else { continue };
            let ways = combinations(sum.squares.len(), total, model.board.digits);
            let digits = ways.fold(SymbolSet::EMPTY, |all, way| all | way);
            sum.squares.iter().for_each(|&square| marks[square] = digits);
        }
        (marks, rung.rating)
    }

    /// The first step, with its own technique and rating, unless there is none or it rates too high.
    #[inline]
    pub fn step(
        &self,
        position: &mut Position<'_>,
        stop: &Stop,
    ) -> Result<Option<(Rung, Finding)>, Stopped> {
        for (place, &rung) in self.rungs.iter().enumerate() {
            let found = match rung.search {
                Search::Pattern(search) => search(position, rung.memo),
                Search::Bonds(look) => bonds::find(position, rung.technique, look),
                Search::Chains(_) => return self.chain(position, &self.rungs[place..], stop),
            };
            if let Some(finding) = found
                && is_true(position, rung, &finding)
            {
                return Ok(self.rated(rung, finding));
            }
        }
        stop.check().map(|()| None)
    }

    /// The first step of some `rungs` of chains, which all look at one graph.
    fn chain(
        &self,
        position: &Position<'_>,
        rungs: &[Rung],
        stop: &Stop,
    ) -> Result<Option<(Rung, Finding)>, Stopped> {
        let graph = tuned!(Graph::new(position));
        let spread = tuned!(Spread::new(&graph));
        for &rung in rungs {
            stop.check()?;
            if let Search::Chains(search) = rung.search
                && let Some(finding) = search(&spread, stop)?
                && is_true(position, rung, &finding)
            {
                return Ok(self.rated(rung, finding));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn rated(&self, mut rung: Rung, finding: Finding) -> Option<(Rung, Finding)> {
        if let Some((technique, bonus)) = finding.own_rating {
            rung.technique = technique;
            rung.rating = technique.lowest().plus(bonus);
        }
        (rung.rating <= self.ceiling).then_some((rung, finding))
    }
}

/// Every search is argued to be sound. Should one be wrong, the tests fail here, and a release passes over the
/// step.
#[inline(always)]
fn is_true(position: &Position<'_>, rung: Rung, finding: &Finding) -> bool {
    let is_true = finding.effect.agrees_with(position.solution);
    debug_assert!(is_true, "a step of {} contradicts the solution", rung.technique);
    is_true
}
