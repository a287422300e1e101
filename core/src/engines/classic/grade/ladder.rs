//! The ladder of each scale: which searches are tried, in what order.

use super::chains::Logic;
use crate::vocabulary::{Rating, Scale, Technique};

/// One search. A number is the size of the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rung {
    FullHouse,
    HiddenSingle,
    DirectPointing,
    DirectHiddenSet(usize),
    NakedSingle,
    Intersection,
    NakedSet(usize),
    Fish(usize),
    HiddenSet(usize),
    StrongLinks(usize),
    XyWing,
    XyzWing,
    UniqueLoop,
    LargeWing(usize),
    Bug,
    PairExclusion,
    SimpleChains,
    TripletExclusion,
    Forcing(Logic),
}

impl Rung {
    /// Whether its search uses the solution to tell where to look.
    #[inline(always)]
    pub fn needs_truth(self) -> bool {
        !matches!(self, Self::FullHouse | Self::HiddenSingle | Self::DirectPointing)
    }
}

/// The rungs of every scale, each with the easiest technique that it finds. A scale has those whose
/// technique it has. The order decides which step is taken, even where a later rung rates lower.
const RUNGS: &[(Rung, Technique)] = &[
    (Rung::FullHouse, Technique::FullHouse),
    (Rung::HiddenSingle, Technique::HiddenSingle),
    (Rung::DirectPointing, Technique::DirectPointing),
    (Rung::DirectHiddenSet(2), Technique::DirectHiddenPair),
    (Rung::NakedSingle, Technique::NakedSingle),
    (Rung::DirectHiddenSet(3), Technique::DirectHiddenTriple),
    (Rung::Intersection, Technique::Pointing),
    (Rung::NakedSet(2), Technique::NakedPair),
    (Rung::Fish(2), Technique::XWing),
    (Rung::HiddenSet(2), Technique::HiddenPair),
    (Rung::NakedSet(3), Technique::NakedTriple),
    (Rung::Fish(3), Technique::Swordfish),
    (Rung::HiddenSet(3), Technique::HiddenTriple),
    (Rung::StrongLinks(2), Technique::Skyscraper),
    (Rung::XyWing, Technique::XyWing),
    (Rung::XyzWing, Technique::XyzWing),
    (Rung::UniqueLoop, Technique::UniqueRectangle),
    (Rung::NakedSet(4), Technique::NakedQuad),
    (Rung::Fish(4), Technique::Jellyfish),
    (Rung::HiddenSet(4), Technique::HiddenQuad),
    (Rung::StrongLinks(3), Technique::ThreeStrongLinks),
    (Rung::LargeWing(4), Technique::WxyzWing),
    (Rung::Bug, Technique::Bug),
    (Rung::StrongLinks(4), Technique::FourStrongLinks),
    (Rung::LargeWing(5), Technique::VwxyzWing),
    (Rung::PairExclusion, Technique::AlignedPairExclusion),
    (Rung::LargeWing(6), Technique::UvwxyzWing),
    (Rung::SimpleChains, Technique::XCycle),
    (Rung::LargeWing(7), Technique::TuvwxyzWing),
    (Rung::TripletExclusion, Technique::AlignedTripletExclusion),
    (Rung::Forcing(Logic::Nishio), Technique::Nishio),
    (Rung::Forcing(Logic::Multiple), Technique::CellChains),
    (Rung::Forcing(Logic::Dynamic), Technique::DynamicChains),
    (Rung::Forcing(Logic::Plus), Technique::DynamicPlus),
    (Rung::Forcing(Logic::Simple), Technique::NestedChains),
    (Rung::Forcing(Logic::SimpleAndMultiple), Technique::NestedChains),
    (Rung::Forcing(Logic::OverDynamic), Technique::NestedChains),
    (Rung::Forcing(Logic::OverPlus), Technique::NestedChains),
    (Rung::Forcing(Logic::OverSimple), Technique::NestedChains),
    (Rung::Forcing(Logic::OverSimpleAndMultiple), Technique::NestedChains),
];

/// The rungs of `scale` in order, each with the lowest rating that its steps can have.
pub fn of(scale: Scale) -> Vec<(Rung, Rating)> {
    let lowest = |&(rung, technique): &(Rung, Technique)| match rung {
        Rung::Forcing(logic) => (rung, logic.base()),
        _ => (rung, technique.lowest()),
    };
    RUNGS.iter().filter(|(_, technique)| technique.is_on(scale)).map(lowest).collect()
}

/// The rungs that a path which rates at most `ceiling` has to try. Past the last that could fit, any
/// step at all would be too hard.
pub fn up_to(ladder: &[(Rung, Rating)], ceiling: Rating) -> &[(Rung, Rating)] {
    let last = ladder.iter().rposition(|&(_, lowest)| lowest <= ceiling);
    &ladder[..last.map_or(0, |last| last + 1)]
}
