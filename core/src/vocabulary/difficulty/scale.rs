//! The rating scales.

use std::str::FromStr;

use crate::runtime::named_enum;

named_enum! {
    /// Which techniques the rater knows, and in what order it tries them.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Scale {
        /// The classic ladder of Sudoku Explainer 1.2.1.
        #[default]
        Se = "se",
        /// The ladder of Sukaku Explainer 1.18.1, which adds strong-link patterns and larger wings.
        Sukaku = "sukaku",
    }
}

/// A text names no scale.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no scale {0:?}; choose se or sukaku")]
pub struct UnknownScale(String);

impl FromStr for Scale {
    type Err = UnknownScale;

    fn from_str(text: &str) -> Result<Self, UnknownScale> {
        Self::named(text).ok_or_else(|| UnknownScale(text.into()))
    }
}
