//! What can be wrong with a puzzle or its row, and how that is put to the user.

use crate::jobs::ProblemKind;
use crate::vocabulary::{
    Blank, Coordinates, Imbalance, Rating, Relaxation, Scale, Sudoku, Symmetry, Verdict,
};

/// How many cells a message names before it counts the rest.
const NAMED_CELLS: usize = 12;

/// Something wrong with a puzzle, or with what its file says of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    /// Two clues contradict each other in plain sight.
    #[error("the puzzle has no solution: {0}; correct that clue")]
    Clash(String),
    /// The clues contradict each other less plainly.
    #[error("the puzzle has no solution; look for a mistyped clue")]
    NoSolution,
    /// The clues leave a choice.
    #[error("the puzzle has more than one solution; two differ at {}; look for a dropped clue", differences(.0))]
    ManySolutions(Box<[Sudoku; 2]>),
    /// The claimed solution has another digit than this clue.
    #[error("the solution does not fit its puzzle: it changes the clue at {0}; solve it again")]
    ForeignSolution(Coordinates),
    /// The claimed solution keeps the clues, but breaks the rules.
    #[error("the solution does not fit its puzzle: in it, {0}; solve it again")]
    InvalidSolution(String),
    /// The answer is worth no more than this.
    #[error("the answer is wrong: {0}")]
    Answer(Verdict),
    /// The claimed number of clues, and the true one.
    #[error("the clues column says {0:?}, but the puzzle has {1}")]
    ClueCount(String, usize),
    /// Each of these clues could be removed.
    #[error("the puzzle is not minimal: it needs no clue at {}", listed(.0))]
    SpareClues(Vec<Coordinates>),
    /// These houses and symbols are given whole, or not at all.
    #[error("the clues are not balanced: {}", listed(.0))]
    Unbalanced(Vec<Imbalance>),
    /// It has only one solution even with its rules relaxed so.
    #[error("the puzzle does not need all its rules: it has one solution {0}; take out a clue")]
    IdleRule(Relaxation),
    /// The clue in the cell has no partner in these cells.
    #[error("the clues lack {0} symmetry: {1} has a clue, but there is none at {cells}", cells = listed(.2))]
    Asymmetry(Symmetry, Coordinates, Vec<Coordinates>),
    /// The clues have none of the symmetries.
    #[error("the clues have no symmetry")]
    NoSymmetry,
    /// The claimed rating, and the true one on the scale.
    #[error("the rating column says {0:?}, but the puzzle rates {1} on the {2} scale")]
    Rating(String, Rating, Scale),
    /// The claimed level, and the true one.
    #[error("the level column says {0:?}, but the puzzle is {level}", level = .1.as_deref().unwrap_or("in no level"))]
    Level(String, Option<String>),
}

impl Defect {
    pub fn kind(&self) -> ProblemKind {
        match self {
            Self::Clash(_) | Self::NoSolution => ProblemKind::NoSolution,
            Self::ManySolutions(_) => ProblemKind::ManySolutions,
            Self::ForeignSolution(_) | Self::InvalidSolution(_) => ProblemKind::WrongSolution,
            Self::Answer(_) => ProblemKind::WrongAnswer,
            Self::ClueCount(..) => ProblemKind::WrongClueCount,
            Self::SpareClues(_) | Self::IdleRule(Relaxation::WithoutFault) => {
                ProblemKind::NotMinimal
            }
            Self::IdleRule(_) => ProblemKind::IdleRule,
            Self::Asymmetry(..) | Self::NoSymmetry => ProblemKind::NotSymmetric,
            Self::Unbalanced(_) => ProblemKind::NotBalanced,
            Self::Rating(..) => ProblemKind::WrongRating,
            Self::Level(..) => ProblemKind::WrongLevel,
        }
    }

    /// Its name in a file of verdicts.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Clash(_) | Self::NoSolution => Verdict::NoSolution.name(),
            Self::ManySolutions(_) => Verdict::ManySolutions.name(),
            Self::ForeignSolution(_) | Self::InvalidSolution(_) => "wrong-solution",
            Self::Answer(verdict) => verdict.name(),
            Self::ClueCount(..) => "wrong-clue-count",
            Self::SpareClues(_) | Self::IdleRule(Relaxation::WithoutFault) => "not-minimal",
            Self::IdleRule(_) => "idle-rule",
            Self::Asymmetry(..) | Self::NoSymmetry => "not-symmetric",
            Self::Unbalanced(_) => "not-balanced",
            Self::Rating(..) => "wrong-rating",
            Self::Level(..) => "wrong-level",
        }
    }
}

/// The cells where two solutions differ, with the digit of each.
fn differences([one, other]: &[Sudoku; 2]) -> String {
    let sheet = one.kind().sheet();
    listed(sheet.squares().filter(|&square| one.get(square) != other.get(square)).map(|square| {
        let [one, other] = [one, other].map(|grid| grid.character(square, Blank::Dot));
        format!("{} ({one} or {other})", sheet.coordinates(square))
    }))
}

/// The first few of `cells`, and how many more there are.
fn listed(cells: impl IntoIterator<Item: ToString>) -> String {
    let names = Vec::from_iter(cells.into_iter().map(|cell| cell.to_string()));
    match names.split_at_checked(NAMED_CELLS) {
        Some((named, rest @ [_, ..])) => format!("{} and {} more", named.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
