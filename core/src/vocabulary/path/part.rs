//! The parts of a pattern, which a picture marks differently.

use crate::runtime::named_enum;
use crate::vocabulary::Coordinates;

named_enum! {
    /// What some cells do in a pattern.
    #[non_exhaustive]
    pub enum Role {
        /// The cells of a wing or an exclusion whose digits are tried.
        Pivot = "pivot",
        /// The cells that follow from the pivot.
        Pincer = "pincer",
        /// The cells of a unique loop that have just its two digits.
        Floor = "floor",
        /// Its other cells.
        Roof = "roof",
        /// A house that must hold the digit of a fish or an intersection.
        Base = "base",
        /// A house that loses that digit outside the base.
        Cover = "cover",
        /// The cell where a chain starts.
        Start = "start",
    }
}

/// Some cells of a pattern that have one role. A fish has a part for each of its houses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What they do.
    pub role: Role,
    /// The cells.
    pub cells: Vec<Coordinates>,
}
