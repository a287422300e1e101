//! The levels that are built in.

use super::{Band, ClueRule, Level, Levels, Rating};
use crate::runtime::named_enum;

named_enum! {
    /// Levels that are built in.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum LevelSet {
        /// `easy`, `medium`, `hard`, `expert` and `extreme`, by rating.
        #[default]
        Standard = "standard",
        /// `easy`, `mild`, `medium`, `tricky`, `hard` and `fiendish`: even steps, of which none needs wings,
        /// uniqueness or chains.
        Newspaper = "newspaper",
        /// `monday` to `sunday`, each with a higher rating and more effort than the day before.
        Week = "week",
        /// `easy`, `medium` and `hard`, by the share of the cells that are given.
        Kids = "kids",
    }
}

impl Default for Levels {
    fn default() -> Self {
        LevelSet::Standard.into()
    }
}

impl From<LevelSet> for Levels {
    fn from(set: LevelSet) -> Self {
        let level = |name: &str, rating, clues, clue_rule| Level {
            name: name.into(),
            title: None,
            rating,
            effort: Band::ANY,
            clues,
            clue_rule,
        };
        let by_rating = |name, low: Option<u8>, high: Option<u8>, clues| {
            let rating =
                Band { low: low.map(Rating::from_tenths), high: high.map(Rating::from_tenths) };
            level(name, rating, clues, ClueRule::Usual)
        };
        let day = |name, low, high, effort, clues| Level {
            effort,
            clue_rule: ClueRule::Required,
            ..by_rating(name, low, Some(high), clues)
        };
        let by_share =
            |name, low, high| level(name, Band::ANY, Band { low, high }, ClueRule::Share);
        match set {
            LevelSet::Standard => Self(vec![
                by_rating("easy", None, Some(14), Band::between(36, 40)),
                by_rating("medium", Some(15), Some(24), Band::between(26, 32)),
                by_rating("hard", Some(25), Some(49), Band::ANY),
                by_rating("expert", Some(50), Some(79), Band::ANY),
                by_rating("extreme", Some(80), None, Band::ANY),
            ]),
            LevelSet::Newspaper => Self(vec![
                by_rating("easy", None, Some(14), Band::between(36, 40)),
                by_rating("mild", Some(15), Some(16), Band::between(30, 34)),
                by_rating("medium", Some(17), Some(22), Band::between(26, 30)),
                by_rating("tricky", Some(23), Some(25), Band::ANY),
                by_rating("hard", Some(26), Some(28), Band::ANY),
                by_rating("fiendish", Some(29), Some(41), Band::ANY),
            ]),
            LevelSet::Week => Self(vec![
                day("monday", None, 12, Band { low: None, high: Some(56) }, Band::between(36, 40)),
                day("tuesday", Some(15), 15, Band::between(57, 66), Band::between(30, 34)),
                day("wednesday", Some(17), 20, Band::between(67, 76), Band::between(26, 30)),
                day("thursday", Some(23), 26, Band::between(77, 90), Band::ANY),
                day("friday", Some(28), 34, Band::between(91, 115), Band::ANY),
                day("saturday", Some(36), 54, Band::between(116, 160), Band::ANY),
                day("sunday", Some(56), 72, Band::between(161, 400), Band::ANY),
            ]),
            LevelSet::Kids => Self(vec![
                by_share("easy", Some(45), None),
                by_share("medium", Some(35), Some(44)),
                by_share("hard", None, Some(34)),
            ]),
        }
    }
}
