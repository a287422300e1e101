//! A size with its constraints, and how that is spelled.

use std::fmt;
use std::str::FromStr;

use super::{Alphabet, Sheet, Square, Symbol, SymbolSet};
use crate::runtime::named_enum;
use crate::vocabulary::{
    BondRule, Column, Constraint, Earthquake, ItemRule, LeadingRule, Motion, Notes, Relabelling,
    Rule,
};

named_enum! {
    /// The grid that constraints are added to. The last three take none.
    #[derive(PartialOrd, Ord)]
    pub enum Base {
        Four = "4x4",
        Six = "6x6",
        Eight = "8x8",
        Nine = "9x9",
        Twelve = "12x12",
        Sixteen = "16x16",
        Samurai = "samurai",
        StarsAndStripes = "stars-and-stripes",
        Earthquake = "earthquake",
    }
}

/// A kind of Sudoku: a size with any constraints, or one of the variants that stand alone. It is
/// written as in the `rules` column. In parsing, the order is free and `9x9` may be left out.
///
/// ```
/// use gridmill::Kind;
///
/// let kind: Kind = "killer+x".parse()?;
/// assert_eq!((kind.to_string().as_str(), kind.cells()), ("9x9+x+killer", 81));
/// assert_eq!("classic".parse(), Ok(Kind::CLASSIC));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Kind {
    base: Base,
    /// A bit for each [`Constraint`].
    constraints: u32,
    /// Its spelling leaves this out, since the cells show it.
    alphabet: Alphabet,
}

/// Why a text is not a kind of Sudoku.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseKindError {
    /// This word is neither a size nor a constraint.
    #[error(
        "there is no size or variant {0:?}; join a size ({sizes}) and any of {constraints} with +, \
         or name one of {others}",
        sizes = names(&Base::ALL[..SIZES]),
        constraints = names(Constraint::ALL),
        others = names(&Base::ALL[SIZES..])
    )]
    Unknown(String),
    /// These two words do not go together.
    #[error("{0} cannot be combined with {1}; leave one out")]
    Conflict(&'static str, &'static str),
    /// Windoku was asked for at this other size.
    #[error("windoku is 9x9 only, since its four windows do not fit {0}")]
    WindokuSize(&'static str),
    /// This constraint was asked for at a size above 9x9.
    #[error("{0} goes up to 9x9; choose a smaller size")]
    TooLarge(&'static str),
}

/// How many of the bases are plain sizes.
const SIZES: usize = 6;

fn names(all: &[impl ToString]) -> String {
    Vec::from_iter(all.iter().map(ToString::to_string)).join(", ")
}

impl Kind {
    /// Plain 9x9 Sudoku.
    pub const CLASSIC: Self = Self::plain(Base::Nine);

    /// Whether it is plain 9x9 Sudoku.
    #[inline]
    pub fn is_classic(self) -> bool {
        self == Self::CLASSIC
    }

    /// How many cells a puzzle has.
    pub fn cells(self) -> usize {
        self.sheet().len()
    }

    /// The columns that a row needs beside `puzzle`, to hold a whole puzzle of this kind.
    #[inline]
    pub fn columns(self) -> impl Iterator<Item = Column> {
        let possible = if self.is_classic() { &[][..] } else { &Column::OF_RULES };
        possible.iter().copied().filter(move |&column| {
            column == Column::Rules || self.item_rules().any(|rule| rule.column() == column)
        })
    }

    /// Whether its puzzles have a value for `column`. Some are worked out for classic puzzles only.
    pub fn fills(self, column: Column) -> bool {
        self.is_classic() || !Column::CLASSIC_ONLY.contains(&column)
    }
}

#[doc(hidden)]
impl Kind {
    pub const SAMURAI: Self = Self::plain(Base::Samurai);
    pub const STARS_AND_STRIPES: Self = Self::plain(Base::StarsAndStripes);
    pub const EARTHQUAKE: Self = Self::plain(Base::Earthquake);

    const fn plain(base: Base) -> Self {
        Self { base, constraints: 0, alphabet: Alphabet::Standard }
    }

    /// Every kind that has no constraint.
    pub fn all_plain() -> impl Iterator<Item = Self> + Clone {
        Base::ALL.iter().copied().map(Self::plain)
    }

    /// The plain grid with so many cells in a row.
    pub fn of_side(side: usize) -> Option<Self> {
        Self::all_plain().take(SIZES).find(|kind| kind.side() == side)
    }

    /// This kind with one more constraint.
    pub fn with(self, constraint: Constraint) -> Result<Self, ParseKindError> {
        if !self.is_plain_size() {
            return Err(ParseKindError::Conflict(self.base_name(), constraint.name()));
        }
        constraint.rule().check_size(self.without_constraints())?;
        let items = constraint.rule().items();
        if self.side() > 9 && items.is_some_and(|rule| rule.column() == Column::Constraints) {
            return Err(ParseKindError::TooLarge(constraint.name()));
        }
        if let Some(other) = self.constraints().find(|other| other.excludes(constraint)) {
            return Err(ParseKindError::Conflict(other.name(), constraint.name()));
        }
        Ok(Self { constraints: self.constraints | 1 << constraint as u32, ..self })
    }

    pub fn without(self, constraint: Constraint) -> Self {
        Self { constraints: self.constraints & !(1 << constraint as u32), ..self }
    }

    /// Itself, and then each kind that has one rule more.
    pub(super) fn wider(self) -> impl Iterator<Item = Self> {
        let with_constraint = Constraint::ALL.iter().filter_map(move |&it| self.with(it).ok());
        let with_fault = self.is_classic().then_some(Self::EARTHQUAKE);
        [self].into_iter().chain(with_constraint).chain(with_fault)
    }

    pub(crate) fn base_name(self) -> &'static str {
        self.base.name()
    }

    pub fn without_constraints(self) -> Self {
        Self::plain(self.base)
    }

    pub fn alphabet(self) -> Alphabet {
        self.alphabet
    }

    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// The kind as its spelling gives it, in the standard alphabet.
    pub fn standard(self) -> Self {
        self.with_alphabet(Alphabet::Standard)
    }

    #[inline]
    pub fn has(self, constraint: Constraint) -> bool {
        self.constraints >> constraint as u32 & 1 == 1
    }

    pub fn constraints(self) -> impl DoubleEndedIterator<Item = Constraint> + Clone {
        let up_to_last = (u32::BITS - self.constraints.leading_zeros()) as usize;
        Constraint::ALL[..up_to_last].iter().copied().filter(move |&it| self.has(it))
    }

    /// All its rules beyond the rows, the columns and the boxes.
    pub(crate) fn rules(self) -> impl DoubleEndedIterator<Item = &'static dyn Rule> {
        let earthquake: Option<&dyn Rule> = self.has_fault().then_some(&Earthquake);
        self.constraints().map(Constraint::rule).chain(earthquake)
    }

    /// Those of its rules that have items.
    pub(crate) fn item_rules(self) -> impl Iterator<Item = &'static dyn ItemRule> {
        self.rules().filter_map(Rule::items)
    }

    /// Whether its puzzles have items of their own.
    #[inline]
    pub fn has_items(self) -> bool {
        !self.is_classic() && self.item_rules().next().is_some()
    }

    /// Its rule whose items can take the place of every clue, if it has one.
    pub(crate) fn leading_rule(self) -> Option<&'static dyn LeadingRule> {
        self.item_rules().find_map(ItemRule::leading)
    }

    /// Those of its rules whose items are bonds.
    pub(crate) fn bond_rules(self) -> impl Iterator<Item = &'static dyn BondRule> {
        self.item_rules().filter_map(ItemRule::bonding)
    }

    pub fn has_bonds(self) -> bool {
        self.bond_rules().next().is_some()
    }

    /// Whether counting the digits from the top can turn a solution into none, so that no clue need tell them apart.
    pub(crate) fn tells_high_from_low(self) -> bool {
        self.item_rules().any(|rule| match rule.bonding() {
            Some(bonding) => bonding.tells_high_from_low(),
            None => rule.column() != Column::Regions,
        })
    }

    /// Where its pictures have numbers beside the digits.
    pub fn notes(self) -> impl Iterator<Item = Notes> {
        self.rules().filter_map(Rule::notes)
    }

    /// Whether a puzzle can do without any clue.
    pub fn needs_no_clues(self) -> bool {
        self.leading_rule().is_some()
    }

    /// The exchanges of digits that all its rules allow.
    pub(crate) fn relabelling(self) -> Relabelling {
        self.rules().map(Rule::relabelling).min().unwrap_or(Relabelling::Any)
    }

    /// Whether it is one of the square sizes, with or without constraints.
    pub fn is_plain_size(self) -> bool {
        (self.base as usize) < SIZES
    }

    pub fn has_fault(self) -> bool {
        self == Self::EARTHQUAKE
    }

    /// Whether the boxes are among its houses.
    pub fn has_boxes(self) -> bool {
        !self.has(Constraint::Jigsaw)
    }

    /// Whether its digits are numbers, and not just labels.
    pub fn has_arithmetic(self) -> bool {
        self.relabelling() != Relabelling::Any
    }

    /// The rows and the columns of a box.
    pub fn box_shape(self) -> (usize, usize) {
        match self.base {
            Base::Four => (2, 2),
            Base::Six => (2, 3),
            Base::Eight => (2, 4),
            Base::Nine | Base::Samurai | Base::Earthquake => (3, 3),
            Base::Twelve | Base::StarsAndStripes => (3, 4),
            Base::Sixteen => (4, 4),
        }
    }

    /// The number of the box of `square`, in a kind that has one grid.
    pub fn box_of(self, square: Square) -> usize {
        let at = self.sheet().coordinates(square);
        let (tall, wide) = self.box_shape();
        at.row / tall * tall + at.column / wide
    }

    /// The squares of the box whose first row and column are given.
    pub(crate) fn box_at(self, (top, left): (usize, usize)) -> Vec<Square> {
        let (tall, wide) = self.box_shape();
        let places = itertools::iproduct!(top..top + tall, left..left + wide);
        places.filter_map(|(row, column)| self.sheet().at(row, column)).collect()
    }

    /// How many cells a house has.
    pub fn side(self) -> usize {
        let (rows, columns) = self.box_shape();
        rows * columns
    }

    pub fn sheet(self) -> Sheet {
        if self.base == Base::Samurai { Sheet::SAMURAI } else { Sheet::square(self.side()) }
    }

    /// The symbols that every house holds once.
    pub fn digits(self) -> SymbolSet {
        SymbolSet::lowest(self.star().map_or(self.side(), Symbol::index))
    }

    /// The symbol that fills the rest of each house, if the digits do not fill it.
    pub fn star(self) -> Option<Symbol> {
        (self == Self::STARS_AND_STRIPES).then_some(Symbol::from_index(9))
    }

    pub fn symbols(self) -> SymbolSet {
        self.digits() | self.star().into_iter().collect()
    }

    /// How `symbol` is written.
    pub fn character(self, symbol: Symbol) -> char {
        if Some(symbol) == self.star() {
            'S'
        } else {
            self.alphabet.characters().as_bytes()[symbol.index()].into()
        }
    }

    /// Whether `motion` turns every box into a box.
    pub(crate) fn keeps_boxes(self, motion: Motion) -> bool {
        let (rows, columns) = self.box_shape();
        rows == columns || !motion.swaps_axes()
    }

    /// The turns and mirrors that make a puzzle of this kind into another.
    pub(crate) fn motions(self) -> impl Iterator<Item = Motion> + Clone {
        Motion::ALL.into_iter().filter(move |&it| !self.has_boxes() || self.keeps_boxes(it))
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.base.name())?;
        self.constraints().try_for_each(|constraint| write!(f, "+{constraint}"))
    }
}

impl FromStr for Kind {
    type Err = ParseKindError;

    /// Case does not matter, and a space may stand for a hyphen.
    fn from_str(text: &str) -> Result<Self, ParseKindError> {
        let (mut base, mut constraints) = (None, Vec::new());
        for word in text.split('+').map(str::trim) {
            let name = word.to_lowercase().replace(['_', ' '], "-").replace('×', "x");
            if let Some(found) = Base::named(&name).or((name == "classic").then_some(Base::Nine)) {
                if let Some(other) = base.replace(found).filter(|&other| other != found) {
                    return Err(ParseKindError::Conflict(other.name(), found.name()));
                }
            } else {
                constraints.push(
                    Constraint::named(&name).ok_or_else(|| ParseKindError::Unknown(word.into()))?,
                );
            }
        }
        constraints.into_iter().try_fold(Self::plain(base.unwrap_or(Base::Nine)), Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_order_and_case_gives_the_one_spelling() {
        for (text, spelled) in [
            ("killer", "9x9+killer"),
            ("Anti-King + X+6x6", "6x6+x+anti-king"),
            ("classic", "9x9"),
            ("Stars and Stripes", "stars-and-stripes"),
        ] {
            assert_eq!(text.parse::<Kind>().unwrap().to_string(), spelled);
        }
    }

    #[test]
    fn a_refusal_gives_its_reason() {
        for (text, reason) in [
            ("6x6+windoku", "9x9 only"),
            ("samurai+x", "samurai cannot be combined with x"),
            ("6x6+8x8", "6x6 cannot be combined with 8x8"),
            ("5x5", "no size or variant \"5x5\""),
            ("", "no size or variant"),
        ] {
            assert!(text.parse::<Kind>().unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
