//! All the rules of one puzzle: its kind, and the parts that are its own.

use super::{Alphabet, BySquare, Coordinates, Kind, RulesPart, Square, Symbol};
use crate::vocabulary::{Cage, Decoration, FaultLine, Pieces, Placing};

/// The rules of one puzzle: its [`Kind`], with its own jigsaw regions, cages, fault or constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    kind: Kind,
    #[doc(hidden)]
    pub pieces: Option<Pieces>,
    /// In the reading order of their first squares.
    #[doc(hidden)]
    pub cages: Vec<Cage>,
    #[doc(hidden)]
    pub fault: Option<FaultLine>,
    /// In rising order.
    items: Vec<Item>,
}

/// One mark of a rule, as the column `constraints` spells it: `even:r1c1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub squares: Vec<Square>,
    pub name: &'static str,
}

/// Why some parts are not those of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("a puzzle of the kind {0} needs its {1}; add a column of that name")]
    Missing(Kind, RulesPart),
    #[error("a puzzle of the kind {0} has no {1}; correct its rules, or empty that column")]
    Spare(Kind, RulesPart),
    #[error("the {0} cannot be read; write the column like {example}", example = .0.example())]
    Unreadable(RulesPart),
    #[error("{1} in the {0} is outside the grid")]
    Outside(RulesPart, Coordinates),
    #[error("the regions have {found} cells where {wanted} are wanted; give each cell a letter")]
    PiecesLength { found: usize, wanted: usize },
    #[error("the region at {at} has {found} cells where {wanted} are wanted")]
    PieceSize { at: Coordinates, found: usize, wanted: usize },
    #[error("the region at {0} is not connected")]
    PieceApart(Coordinates),
    #[error("the cages overlap at {0}")]
    Overlap(Coordinates),
    #[error("{0} is in no cage, and cages must cover the grid")]
    Uncaged(Coordinates),
    #[error("the cage at {at} cannot make its sum of {sum} with {cells} different digits")]
    CageSum { at: Coordinates, sum: usize, cells: usize },
    #[error("the fault passes {0} twice")]
    FaultLoop(Coordinates),
    #[error("the fault has {cells} cells, but its list has {digits} digits")]
    FaultList { cells: usize, digits: usize },
    #[error("the fault has {cells} cells, and the limit is {limit}")]
    FaultLength { cells: usize, limit: usize },
    #[error("a puzzle of the kind {0} has no constraint {1:?}; correct it, or the puzzle's rules")]
    ForeignItem(Kind, String),
    #[error("the constraint {name} at {at} {problem}")]
    BadItem { name: &'static str, at: Coordinates, problem: &'static str },
}

impl Rules {
    /// The rules of a kind, without the parts that a puzzle has of its own.
    #[doc(hidden)]
    pub const fn bare(kind: Kind) -> Self {
        Self { kind, pieces: None, cages: Vec::new(), fault: None, items: Vec::new() }
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    #[doc(hidden)]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { kind: self.kind.with_alphabet(alphabet), ..self }
    }

    /// Replaces its cages, which may come in any order.
    #[doc(hidden)]
    pub fn with_cages(self, mut cages: Vec<Cage>) -> Self {
        cages.iter_mut().for_each(|cage| cage.squares.sort_unstable());
        cages.sort_by_key(|cage| cage.squares.first().copied());
        Self { cages, ..self }
    }

    /// Replaces its items, which may come in any order.
    pub(crate) fn with_items(self, mut items: Vec<Item>) -> Self {
        items.sort();
        items.dedup();
        Self { items, ..self }
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(crate) fn without_cages(&self) -> Self {
        Self { cages: Vec::new(), ..self.clone() }
    }

    pub(crate) fn equals_but_for_cages(&self, other: &Self) -> bool {
        // Naming every field makes a new one an error here.
        let Self { kind, pieces, cages: _, fault, items } = self;
        (kind, pieces, fault, items) == (&other.kind, &other.pieces, &other.fault, &other.items)
    }

    /// What a picture shows of them, beside the lines of the grid. A later shade covers an earlier one.
    #[doc(hidden)]
    pub fn decorations(&self) -> Vec<Decoration> {
        let mut decorations = Vec::new();
        self.kind.rules().rev().for_each(|rule| rule.draw(self, &mut decorations));
        decorations
    }

    /// Whether the full `grid` obeys every rule beyond the rows, the columns and the boxes.
    pub(crate) fn are_obeyed_by(&self, grid: &BySquare<Symbol>) -> bool {
        self.kind.rules().all(|rule| rule.is_obeyed(self, grid))
    }

    /// These rules, if they have just the parts that their kind needs, and those are sound.
    #[doc(hidden)]
    pub fn checked(self) -> Result<Self, RulesError> {
        for part in RulesPart::OWN {
            match (part.is_needed_by(self.kind), self.has(part)) {
                (true, false) => return Err(RulesError::Missing(self.kind, part)),
                (false, true) => return Err(RulesError::Spare(self.kind, part)),
                _ => {}
            }
        }
        for rule in self.kind.rules() {
            match rule.placing() {
                Placing::Fixed => {}
                Placing::Column(_, check) => check(&self)?,
                Placing::Items(rule) => {
                    let sheet = self.kind.sheet();
                    for item in self.items.iter().filter(|it| rule.names().contains(&it.name)) {
                        let (name, at) = (item.name, sheet.coordinates(item.squares[0]));
                        rule.check(item, sheet).map_err(|problem| RulesError::BadItem {
                            name,
                            at,
                            problem,
                        })?;
                    }
                }
            }
        }
        Ok(self)
    }
}
