//! The techniques by name.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Rating, Scale};
use crate::runtime::named_enum;
use crate::vocabulary::Band;

/// One line for each technique: variant, name, the scales that have it, and its ratings in tenths.
/// Those after `@variants` are on no scale of classic Sudoku.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $scales:pat, $tenths:expr;)*
     @variants $($(#[$extra_doc:meta])* $extra:ident $extra_name:literal $extra_tenths:expr;)*) => {
        named_enum! {
            /// A way to make progress. Techniques are ordered as the rater tries them, and those of
            /// variants come last.
            #[derive(PartialOrd, Ord)]
            #[non_exhaustive]
            pub enum Technique {
                $($(#[$doc])* $variant = $name,)*
                $($(#[$extra_doc])* $extra = $extra_name,)*
            }
        }

        impl Technique {
            /// Whether `scale` has it for classic puzzles.
            pub const fn is_on(self, scale: Scale) -> bool {
                match self {
                    $(Self::$variant => matches!(scale, $scales),)*
                    $(Self::$extra => false,)*
                }
            }

            #[inline(always)]
            const fn tenths(self) -> RangeInclusive<u8> {
                match self {
                    $(Self::$variant => $tenths,)*
                    $(Self::$extra => $extra_tenths,)*
                }
            }
        }
    };
}

techniques! {
    /// The last empty cell of a house.
    FullHouse "full-house" _, 10..=10;
    /// A digit with one spot in a box (1.2) or in a line (1.5).
    HiddenSingle "hidden-single" _, 12..=15;
    /// Pointing that leaves a hidden single in a neighbouring box.
    DirectPointing "direct-pointing" _, 17..=17;
    /// A hidden pair that leaves a hidden single in its house.
    DirectHiddenPair "direct-hidden-pair" _, 20..=20;
    /// A cell with one candidate.
    NakedSingle "naked-single" _, 23..=23;
    /// A hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple "direct-hidden-triple" _, 25..=25;
    /// A digit's spots in a box all lie in one line.
    Pointing "pointing" _, 26..=26;
    /// A digit's spots in a line all lie in one box.
    Claiming "claiming" _, 28..=28;
    /// Two cells of a house with two digits between them.
    NakedPair "naked-pair" _, 30..=30;
    /// A digit's spots in two lines lie in two crossing lines.
    XWing "x-wing" _, 32..=32;
    /// Two digits of a house with two cells between them.
    HiddenPair "hidden-pair" _, 34..=34;
    /// Three cells of a house with three digits between them.
    NakedTriple "naked-triple" _, 36..=36;
    /// A digit's spots in three lines lie in three crossing lines.
    Swordfish "swordfish" _, 38..=38;
    /// Three digits of a house with three cells between them.
    HiddenTriple "hidden-triple" _, 40..=40;
    /// Two strong links in parallel lines.
    Skyscraper "skyscraper" Scale::Sukaku, 40..=43;
    /// A strong link in a row and one in a column.
    TwoStringKite "two-string-kite" Scale::Sukaku, 41..=43;
    /// Two strong links, one of them between two cells of a box.
    TurbotFish "turbot-fish" Scale::Sukaku, 41..=43;
    /// Two strong links, one of them between two groups of cells in a box.
    EmptyRectangle "empty-rectangle" Scale::Sukaku, 43..=43;
    /// A pivot xy that sees pincers xz and yz.
    XyWing "xy-wing" _, 42..=42;
    /// A pivot xyz that sees pincers xz and yz.
    XyzWing "xyz-wing" _, 44..=44;
    /// Four cells that must not be left with the same two digits.
    UniqueRectangle "unique-rectangle" _, 45..=48;
    /// Six or more cells that must not be left with the same two digits.
    UniqueLoop "unique-loop" _, 46..=53;
    /// Four cells of a house with four digits between them.
    NakedQuad "naked-quad" _, 50..=50;
    /// A digit's spots in four lines lie in four crossing lines.
    Jellyfish "jellyfish" _, 52..=52;
    /// Four digits of a house with four cells between them.
    HiddenQuad "hidden-quad" _, 54..=54;
    /// A chain of three strong links on one digit.
    ThreeStrongLinks "three-strong-links" Scale::Sukaku, 54..=57;
    /// A wing of four cells and four digits.
    WxyzWing "wxyz-wing" Scale::Sukaku, 55..=56;
    /// The bivalue universal grave: a grid that must not be left with pairs alone.
    Bug "bug" _, 56..=62;
    /// A chain of four strong links on one digit.
    FourStrongLinks "four-strong-links" Scale::Sukaku, 58..=61;
    /// A wing of five cells and five digits.
    VwxyzWing "vwxyz-wing" Scale::Sukaku, 62..=64;
    /// Every way to fill two cells with some candidate empties a cell that sees both.
    AlignedPairExclusion "aligned-pair-exclusion" _, 62..=62;
    /// A wing of six cells and six digits.
    UvwxyzWing "uvwxyz-wing" Scale::Sukaku, 66..=66;
    /// A closed chain on one digit.
    XCycle "x-cycle" _, 65..=70;
    /// A closed chain through cells with two candidates.
    YCycle "y-cycle" _, 65..=75;
    /// A chain on one digit from a candidate to its opposite.
    XChain "x-chain" _, 66..=71;
    /// A closed chain with links of every kind.
    MixedCycle "mixed-cycle" _, 70..=80;
    /// A chain with links of every kind from a candidate to its opposite.
    ForcingChain "forcing-chain" _, 70..=80;
    /// A wing of seven cells and seven digits.
    TuvwxyzWing "tuvwxyz-wing" Scale::Sukaku, 75..=75;
    /// Every way to fill three cells with some candidate empties a cell that sees all three.
    AlignedTripletExclusion "aligned-triplet-exclusion" _, 75..=75;
    /// An assumption that leads to a contradiction on one digit.
    Nishio "nishio" _, 75..=85;
    /// Every candidate of a cell leads to the same conclusion.
    CellChains "cell-chains" _, 80..=95;
    /// Every spot of a digit in a house leads to the same conclusion.
    RegionChains "region-chains" _, 80..=95;
    /// Chains that use the eliminations that they have made along the way.
    DynamicChains "dynamic-chains" _, 85..=100;
    /// Dynamic chains that also use pointing, pairs and X-wings.
    DynamicPlus "dynamic-plus" _, 90..=105;
    /// Dynamic chains that also use other chains.
    NestedChains "nested-chains" _, 95..=199;
    @variants
    /// The last empty cell of a cage.
    LastInCage "last-in-cage" 11..=11;
    /// Only some digits can make a cage's sum.
    CageCombination "cage-combination" 13..=27;
    /// Every way to make a cage's sum takes some digit, so no cell that sees all its spots there can.
    CagePointing "cage-pointing" 13..=24;
    /// The cages of some houses leave a few cells whose sum is known: innies or outies.
    RuleOf45 "rule-of-45" 16..=41;
    /// What some lines have beyond their jigsaw regions is what those have beyond the lines.
    LawOfLeftovers "law-of-leftovers" 29..=39;
    /// A fault holds the digits of its list, and no others.
    FaultList "fault-list" 13..=29;
    /// A house has just enough spots for its stars.
    CountingStars "counting-stars" 13..=29;
    /// Every candidate of a cell is equal or next to some digit, so no neighbour holds that.
    NonConsecutive "non-consecutive" 27..=27;
    /// Every way to go on from a candidate fails, and nothing shorter shows it.
    TrialAndError "trial-and-error" 95..=95;
    /// Only some pairs of digits fit a dot or a bar, or the lack of one.
    DotPairs "dot-pairs" 13..=29;
    /// Only some pairs of digits fit an X or a V, or the lack of one.
    XvSums "xv-sums" 13..=29;
    /// A sign bounds each of its two cells by the other.
    Inequality "inequality" 13..=29;
    /// Each cell of a thermometer lies above the least of the one before, and below the most of the next.
    ThermoBounds "thermo-bounds" 13..=29;
    /// An arrow's circle bounds its cells, and they bound the circle.
    ArrowSum "arrow-sum" 13..=29;
    /// A digit on a whisper needs neighbours that are far enough from it.
    WhisperGap "whisper-gap" 13..=29;
    /// Only some runs of digits fit a renban.
    RenbanRun "renban-run" 13..=29;
    /// The digits of a circle must find their places around it.
    QuadrupleDigits "quadruple-digits" 13..=29;
    /// Only some places of the crusts, and some digits between them, make a sandwich's sum.
    SandwichCombination "sandwich-combination" 13..=29;
    /// Only some digits can make the sum of a little killer's diagonal.
    DiagonalSum "diagonal-sum" 13..=29;
}

/// A text names no technique.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no technique {text:?}; did you mean {nearest}?")]
pub struct UnknownTechnique {
    text: String,
    nearest: Technique,
}

impl Technique {
    /// Bounds on the rating of a step that uses it, or `None` if `scale` lacks it.
    pub fn ratings(self, scale: Scale) -> Option<RangeInclusive<Rating>> {
        self.is_on(scale).then(|| self.lowest()..=Rating::from_tenths(*self.tenths().end()))
    }

    /// The same on any scale that has it.
    pub(crate) const fn band(self) -> Band<Rating> {
        Band::between(self.lowest(), Rating::from_tenths(*self.tenths().end()))
    }

    /// Whether its steps look at the edge between two cells.
    pub(crate) fn is_of_edges(self) -> bool {
        matches!(self, Self::DotPairs | Self::XvSums | Self::Inequality)
    }

    /// The least that a step which uses it can rate.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn lowest(self) -> Rating {
        Rating::from_tenths(*self.tenths().start())
    }
}

impl FromStr for Technique {
    type Err = UnknownTechnique;

    /// Case does not matter, and a space or an underscore stands for a hyphen.
    fn from_str(text: &str) -> Result<Self, UnknownTechnique> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let mut all = Self::ALL.iter().copied();
        if let Some(technique) = Self::named(&name) {
            return Ok(technique);
        }
        let distance = |technique: &Self| strsim::damerau_levenshtein(technique.name(), &name);
        let closest = all.clone().min_by_key(distance).unwrap_or(Self::FullHouse);
        let longer = all.find(|technique| technique.name().contains(&name));
        let nearest = longer.filter(|_| distance(&closest) > 2).unwrap_or(closest);
        Err(UnknownTechnique { text: text.into(), nearest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::TechniqueSet;

    #[test]
    fn every_name_round_trips() {
        for &technique in Technique::ALL {
            assert_eq!(technique.name().parse(), Ok(technique));
        }
        assert_eq!("Hidden Pair".parse(), Ok(Technique::HiddenPair));
    }

    #[test]
    fn a_wrong_name_suggests_the_right_one() {
        let wrong = [("xwing", "x-wing"), ("swordfsh", "swordfish"), ("kite", "two-string-kite")];
        for (text, meant) in wrong {
            assert_eq!(text.parse::<Technique>().unwrap_err().nearest.name(), meant);
        }
    }

    #[test]
    fn a_set_prints_in_ladder_order() {
        let set = TechniqueSet::from_iter([Technique::NestedChains, Technique::Pointing]);
        assert_eq!(set.to_string(), "pointing+nested-chains");
    }
}
