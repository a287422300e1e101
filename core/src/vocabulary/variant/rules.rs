//! All the rules of one puzzle: its kind, and the items that are its own.

use super::{Alphabet, BySquare, Coordinates, Kind, Sheet, Square, Symbol};
use crate::vocabulary::{Column, Decoration};

/// The rules of one puzzle: its [`Kind`], with what the puzzle has of its own, such as a jigsaw's regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    kind: Kind,
    /// In rising order.
    items: Vec<Item>,
}

/// One mark of a rule, which differs from puzzle to puzzle. The rule that has its name knows what it means.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub squares: Vec<Square>,
    pub name: &'static str,
    pub value: ItemValue,
}

/// What is written beside an item.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemValue {
    None,
    Number(usize),
    /// In rising order.
    Symbols(Vec<Symbol>),
}

impl Item {
    pub fn number(&self) -> Option<usize> {
        if let ItemValue::Number(number) = self.value { Some(number) } else { None }
    }

    /// A message that it is not sound, which names its place and then the `cause`.
    pub(crate) fn unsound(&self, sheet: Sheet, cause: &str) -> String {
        let [first, last] =
            [0, self.squares.len() - 1].map(|it| sheet.coordinates(self.squares[it]));
        let place =
            if first == last { format!("at {first}") } else { format!("from {first} to {last}") };
        format!("the constraint {} {place} {cause}", self.name)
    }

    pub fn symbols(&self) -> &[Symbol] {
        if let ItemValue::Symbols(symbols) = &self.value { symbols } else { &[] }
    }
}

/// Why some items are not those of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("a puzzle of the kind {0} needs its {1}; add a column of that name")]
    Missing(Kind, Column),
    #[error("a puzzle of the kind {0} has no {1}; correct its rules, or empty that column")]
    Spare(Kind, Column),
    #[error("the {0} cannot be read; write the column like {example}", example = .0.example())]
    Unreadable(Column),
    #[error("the constraint {0:?} cannot be read; write it like {1}")]
    UnreadableItem(String, String),
    #[error("{1} in the {0} is outside the grid")]
    Outside(Column, Coordinates),
    #[error("a puzzle of the kind {0} has no constraint {1:?}; correct it, or the puzzle's rules")]
    ForeignItem(Kind, String),
    /// What a rule finds wrong with its own items.
    #[error("{0}")]
    Unsound(String),
}

impl Rules {
    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }
}

#[doc(hidden)]
impl Rules {
    /// The rules of a kind, without any items.
    pub const fn bare(kind: Kind) -> Self {
        Self { kind, items: Vec::new() }
    }

    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { kind: self.kind.with_alphabet(alphabet), ..self }
    }

    /// Adds some items, which may come in any order.
    pub fn with_items(mut self, items: impl IntoIterator<Item = Item>) -> Self {
        self.items.extend(items);
        self.items.sort();
        self.items.dedup();
        self
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Those of its items that have one of these `names`.
    pub fn named(&self, names: &[&str]) -> impl Iterator<Item = &Item> + Clone {
        self.items.iter().filter(|item| names.contains(&item.name))
    }

    /// What a picture shows of them, beside the lines of the grid. A later shade covers an earlier one.
    pub fn decorations(&self) -> Vec<Decoration> {
        let mut decorations = Vec::new();
        // Diagonals must cover windows, and a little killer must see where the sandwiches stand.
        let (bonding, others): (Vec<_>, Vec<_>) = self
            .kind
            .rules()
            .partition(|rule| rule.items().is_some_and(|it| it.bonding().is_some()));
        others.into_iter().rev().chain(bonding).for_each(|rule| rule.draw(self, &mut decorations));
        decorations
    }

    /// Whether the full `grid` obeys every rule beyond the rows, the columns and the boxes.
    pub(crate) fn are_obeyed_by(&self, grid: &BySquare<Symbol>) -> bool {
        self.kind.rules().all(|rule| rule.is_obeyed(self, grid))
    }

    /// These rules, if they have the items that their kind needs, and those are sound.
    pub fn checked(self) -> Result<Self, RulesError> {
        if let Some(column) = self.kind.columns().find(|&column| !self.has(column)) {
            return Err(RulesError::Missing(self.kind, column));
        }
        for rule in self.kind.item_rules() {
            rule.check(&self).map_err(RulesError::Unsound)?;
        }
        Ok(self)
    }
}
