//! Rules as the text of their columns.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::{Coordinates, Item, Kind, Rules, RulesError, Square, Symbol};
use crate::vocabulary::{Cage, Column, Constraint, FaultLine, Pieces, Placing};

/// What one column holds of a puzzle's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.column())]
pub enum RulesPart {
    Kind,
    Regions,
    Cages,
    Fault,
    Constraints,
}

impl RulesPart {
    /// Those that differ from puzzle to puzzle.
    pub const OWN: [Self; 4] = [Self::Regions, Self::Cages, Self::Fault, Self::Constraints];
    pub const ALL: [Self; 5] =
        [Self::Kind, Self::Regions, Self::Cages, Self::Fault, Self::Constraints];

    pub const fn column(self) -> Column {
        match self {
            Self::Kind => Column::Rules,
            Self::Regions => Column::Regions,
            Self::Cages => Column::Cages,
            Self::Fault => Column::Fault,
            Self::Constraints => Column::Constraints,
        }
    }

    /// Whether a puzzle of `kind` cannot be read without it.
    pub fn is_needed_by(self, kind: Kind) -> bool {
        if kind.is_classic() {
            return false;
        }
        let is_placed_here = |placing| match placing {
            Placing::Fixed => false,
            Placing::Column(part, _) => self == part,
            Placing::Items(_) => self == Self::Constraints,
        };
        self == Self::Kind || kind.rules().any(|rule| is_placed_here(rule.placing()))
    }

    /// The columns that a puzzle of `kind` needs.
    pub fn columns(kind: Kind) -> impl Iterator<Item = Column> {
        Self::ALL.into_iter().filter(move |part| part.is_needed_by(kind)).map(Self::column)
    }

    pub(super) const fn example(self) -> &'static str {
        match self {
            Self::Kind => "6x6+x",
            Self::Regions => "aabbaabbccddccdd",
            Self::Cages => "12:r1c1r1c2/7:r1c3r2c3",
            Self::Fault => "3446689:r1c4r2c4r2c5...",
            Self::Constraints => "even:r1c1/odd:r4c4",
        }
    }
}

impl Rules {
    /// The text of its `regions` column, if it is a jigsaw.
    pub fn regions(&self) -> Option<String> {
        self.text(RulesPart::Regions)
    }

    /// The text of its `cages` column, if it is a killer.
    pub fn cages(&self) -> Option<String> {
        self.text(RulesPart::Cages)
    }

    /// The text of its `fault` column, if it is an earthquake.
    pub fn fault(&self) -> Option<String> {
        self.text(RulesPart::Fault)
    }

    /// The text of its `constraints` column, if it has any.
    pub fn constraints(&self) -> Option<String> {
        self.text(RulesPart::Constraints)
    }

    fn text(&self, part: RulesPart) -> Option<String> {
        self.has(part).then(|| self.spelled(part).to_string())
    }

    #[doc(hidden)]
    pub fn has(&self, part: RulesPart) -> bool {
        match part {
            RulesPart::Kind => true,
            RulesPart::Regions => self.pieces.is_some(),
            RulesPart::Cages => !self.cages.is_empty(),
            RulesPart::Fault => self.fault.is_some(),
            RulesPart::Constraints => !self.items().is_empty(),
        }
    }

    #[doc(hidden)]
    pub fn spelled(&self, part: RulesPart) -> impl fmt::Display {
        let (kind, sheet) = (self.kind(), self.kind().sheet());
        let cells = move |f: &mut fmt::Formatter<'_>, squares: &[Square]| {
            f.write_char(':')?;
            squares.iter().try_for_each(|&square| write!(f, "{}", sheet.coordinates(square)))
        };
        fmt::from_fn(move |f| match part {
            RulesPart::Kind => write!(f, "{kind}"),
            RulesPart::Regions => (self.pieces.iter().flat_map(|pieces| pieces.iter()))
                .try_for_each(|piece| f.write_char((b'a' + piece).into())),
            RulesPart::Cages => self.cages.iter().enumerate().try_for_each(|(place, cage)| {
                write!(f, "{}{}", if place == 0 { "" } else { "/" }, cage.sum)?;
                cells(f, &cage.squares)
            }),
            RulesPart::Fault => self.fault.iter().try_for_each(|fault| {
                fault.digits.iter().try_for_each(|&digit| f.write_char(kind.character(digit)))?;
                cells(f, &fault.squares)
            }),
            RulesPart::Constraints => {
                self.items().iter().enumerate().try_for_each(|(place, item)| {
                    write!(f, "{}{}", if place == 0 { "" } else { "/" }, item.name)?;
                    cells(f, &item.squares)
                })
            }
        })
    }

    /// Adds the `part` that `text` spells. The result is not checked.
    #[doc(hidden)]
    pub fn with_part(mut self, part: RulesPart, text: &str) -> Result<Self, RulesError> {
        let (kind, unreadable) = (self.kind(), || RulesError::Unreadable(part));
        if !part.is_needed_by(kind) {
            return Err(RulesError::Spare(kind, part));
        }
        match part {
            RulesPart::Kind => {}
            RulesPart::Regions => {
                self.pieces = Some(Pieces::new(text.chars().filter(|it| it.is_alphanumeric())));
            }
            RulesPart::Cages => {
                let cage = |(sum, squares): (&str, _)| {
                    Ok(Cage { sum: sum.parse().map_err(|_| unreadable())?, squares })
                };
                let cages = numbered_lists(kind, part, text)?.into_iter().map(cage);
                return Ok(self.with_cages(cages.collect::<Result<_, _>>()?));
            }
            RulesPart::Fault => {
                let lists = <[_; 1]>::try_from(numbered_lists(kind, part, text)?);
                let [(digits, squares)] = lists.map_err(|_| unreadable())?;
                let digits = digits.bytes().map(|digit| Symbol::new(digit - b'0'));
                let mut digits = digits.collect::<Option<Vec<_>>>().ok_or_else(unreadable)?;
                digits.sort_unstable();
                self.fault = Some(FaultLine { squares, digits });
            }
            RulesPart::Constraints => {
                let items = item_texts(text).map(|text| item(kind, text)).try_collect()?;
                return Ok(self.with_items(items));
            }
        }
        Ok(self)
    }
}

impl Kind {
    /// This kind, with the rule of each item that `text` spells. The error is the name of an item that no rule
    /// has.
    #[doc(hidden)]
    pub fn with_rules_of_items(self, text: &str) -> Result<Self, &str> {
        item_texts(text).map(item_name).try_fold(self, |kind, name| {
            let wider = Constraint::ALL.iter().filter_map(|&it| kind.with(it).ok());
            [kind].into_iter().chain(wider).find(|it| it.known_item(name).is_some()).ok_or(name)
        })
    }

    /// The name of one of its items, in capitals or not.
    fn known_item(self, name: &str) -> Option<&'static str> {
        let mut known = self.item_rules().flat_map(|rule| rule.names());
        known.find(|it| it.eq_ignore_ascii_case(name)).copied()
    }
}

fn item_texts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', ';']).map(str::trim).filter(|it| !it.is_empty())
}

fn item_name(text: &str) -> &str {
    text.split([':', '=']).next().unwrap_or(text).trim()
}

/// The item that `text` spells, such as `even:r1c1`.
fn item(kind: Kind, text: &str) -> Result<Item, RulesError> {
    let (part, name) = (RulesPart::Constraints, item_name(text));
    let foreign = || RulesError::ForeignItem(kind, name.chars().take(40).collect());
    let known = kind.known_item(name).ok_or_else(foreign)?;
    let mut cells = text[name.len()..].trim_start().strip_prefix(':').unwrap_or_default();
    let squares = take_squares(kind, part, &mut cells)?;
    if squares.is_empty() || !cells.is_empty() {
        return Err(RulesError::Unreadable(part));
    }
    Ok(Item { name: known, squares })
}

/// Each number in `text` with the cells after it. Any punctuation may stand between them.
fn numbered_lists(
    kind: Kind,
    part: RulesPart,
    mut text: &str,
) -> Result<Vec<(&str, Vec<Square>)>, RulesError> {
    let mut lists = Vec::new();
    skip_punctuation(&mut text);
    while !text.is_empty() || lists.is_empty() {
        let number = take_digits(&mut text);
        let squares = take_squares(kind, part, &mut text)?;
        if number.is_empty() || squares.is_empty() {
            return Err(RulesError::Unreadable(part));
        }
        lists.push((number, squares));
    }
    Ok(lists)
}

/// Takes the cells at the start of `text`, and the punctuation around them.
fn take_squares(kind: Kind, part: RulesPart, text: &mut &str) -> Result<Vec<Square>, RulesError> {
    let mut squares = Vec::new();
    skip_punctuation(text);
    while text.starts_with(['r', 'R']) {
        let mut take = |letters: [char; 2]| {
            *text = text.strip_prefix(letters)?;
            usize::from(take_digits(text).parse::<u16>().ok()?).checked_sub(1)
        };
        let place = take(['r', 'R']).zip(take(['c', 'C']));
        let (row, column) = place.ok_or(RulesError::Unreadable(part))?;
        let outside = RulesError::Outside(part, Coordinates { row, column });
        squares.push(kind.sheet().at(row, column).ok_or(outside)?);
        skip_punctuation(text);
    }
    Ok(squares)
}

fn skip_punctuation(text: &mut &str) {
    *text = text.trim_start_matches(|mark: char| !mark.is_alphanumeric());
}

fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits
}
