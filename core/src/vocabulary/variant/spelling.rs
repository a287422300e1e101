//! Rules as the text of their columns.

use std::fmt::{self, Write};

use super::{
    Cage, Constraint, Coordinates, FaultLine, Kind, Pieces, Rules, RulesError, Square, Symbol,
};
use crate::vocabulary::Column;

/// What one column holds of a puzzle's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.column())]
pub enum RulesPart {
    Kind,
    Regions,
    Cages,
    Fault,
}

impl RulesPart {
    /// Those that differ from puzzle to puzzle.
    pub const OWN: [Self; 3] = [Self::Regions, Self::Cages, Self::Fault];
    pub const ALL: [Self; 4] = [Self::Kind, Self::Regions, Self::Cages, Self::Fault];

    pub const fn column(self) -> Column {
        match self {
            Self::Kind => Column::Rules,
            Self::Regions => Column::Regions,
            Self::Cages => Column::Cages,
            Self::Fault => Column::Fault,
        }
    }

    /// Whether a puzzle of `kind` cannot be read without it.
    pub fn is_needed_by(self, kind: Kind) -> bool {
        match self {
            Self::Kind => !kind.is_classic(),
            Self::Regions => kind.has(Constraint::Jigsaw),
            Self::Cages => kind.has(Constraint::Killer),
            Self::Fault => kind.has_fault(),
        }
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
        })
    }

    /// The same rules with the `part` that `text` spells. They are not checked.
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
        }
        Ok(self)
    }
}

/// Each number in `text` with the cells after it. Any punctuation may stand between them.
fn numbered_lists(
    kind: Kind,
    part: RulesPart,
    mut text: &str,
) -> Result<Vec<(&str, Vec<Square>)>, RulesError> {
    let (mut lists, unreadable) = (Vec::new(), || RulesError::Unreadable(part));
    loop {
        text = text.trim_start_matches(|mark: char| !mark.is_alphanumeric());
        if text.is_empty() {
            break;
        } else if text.starts_with(|mark: char| mark.is_ascii_digit()) {
            lists.push((take_digits(&mut text), Vec::new()));
            continue;
        }
        let mut take = |letters: [char; 2]| {
            text = text.strip_prefix(letters)?;
            usize::from(take_digits(&mut text).parse::<u16>().ok()?).checked_sub(1)
        };
        let (row, column) = take(['r', 'R']).zip(take(['c', 'C'])).ok_or_else(unreadable)?;
        let outside = RulesError::Outside(part, Coordinates { row, column });
        let (_, squares) = lists.last_mut().ok_or_else(unreadable)?;
        squares.push(kind.sheet().at(row, column).ok_or(outside)?);
    }
    let is_whole = !lists.is_empty() && lists.iter().all(|(_, squares)| !squares.is_empty());
    is_whole.then_some(lists).ok_or_else(unreadable)
}

fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits
}
