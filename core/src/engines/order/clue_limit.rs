//! Why a count of clues cannot be made.

use crate::engines::classic::carve::Method;
use crate::vocabulary::{Band, Kind, Rating, Symmetry};

/// Why an order cannot be made with some count of clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's own text explains its fields")]
pub enum ClueLimit {
    /// No puzzle has fewer than `fewest`.
    #[error("no puzzle has fewer than {fewest} clues")]
    #[non_exhaustive]
    TooFew { fewest: usize },
    /// A balanced puzzle is made with at `least` so many clues, and at least so many `blanks`.
    #[error("a balanced puzzle is made with at least {least} clues and {blanks} blanks")]
    #[non_exhaustive]
    Balance { least: usize, blanks: usize },
    /// The grid has fewer cells.
    #[error("a grid has only 81 cells")]
    #[non_exhaustive]
    TooMany,
    /// A grid of this `kind` has fewer cells.
    #[error("{kind} has only {} cells", kind.cells())]
    #[non_exhaustive]
    Cells { kind: Kind },
    /// With so many `clues`, an earthquake would not need its list.
    #[error("an earthquake with {clues} clues does not need the list of its fault")]
    #[non_exhaustive]
    IdleFault { clues: usize },
    /// No choice of so many cells has the order's `symmetry`.
    #[error("{clues} cells cannot have {symmetry} symmetry")]
    #[non_exhaustive]
    Symmetry { clues: usize, symmetry: Symmetry },
    /// No known minimal puzzle has more than `most`.
    #[error("no minimal puzzle with more than {most} clues is known")]
    #[non_exhaustive]
    Minimal { most: usize },
    /// With this `symmetry`, so few `clues` are beyond this `method`, or else beyond any.
    #[error("{} does not reach {clues} clues{}", searcher(*method), with_symmetry(*symmetry))]
    #[non_exhaustive]
    OutOfReach { clues: usize, symmetry: Symmetry, method: Option<Method> },
    /// A puzzle with so many `clues` rates `hardest` at most.
    #[error("a puzzle with {clues} clues rates {hardest} at most")]
    #[non_exhaustive]
    TooEasy { clues: usize, hardest: Rating },
    /// A puzzle with the order's `rating` has at least `fewest`.
    #[error("a puzzle rated {rating} has at least {fewest} clues")]
    #[non_exhaustive]
    TooHard { rating: Rating, fewest: usize },
    /// The order is so easy that, without hidden singles, it takes at least `fewest`.
    #[error(
        "without hidden-single, so easy a puzzle has only full houses, which take at least {fewest} clues"
    )]
    #[non_exhaustive]
    AvoidsHiddenSingle { fewest: usize },
    /// With so many `clues` and the order's rating, a puzzle has one of these `efforts`, and the
    /// level takes none of them.
    #[error("such a puzzle with {clues} clues has an effort of {efforts}, unlike the level")]
    #[non_exhaustive]
    Effort { clues: usize, efforts: Band<u32> },
}

fn with_symmetry(symmetry: Symmetry) -> String {
    if symmetry == Symmetry::None { String::new() } else { format!(" with {symmetry} symmetry") }
}

fn searcher(method: Option<Method>) -> String {
    method.map_or("the search".into(), |method| format!("the method {method}"))
}
