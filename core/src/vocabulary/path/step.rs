//! One step, as data and as text.

use std::fmt;

use derive_more::Display;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Part;
use crate::runtime::all_of;
use crate::vocabulary::{Alphabet, Coordinates, Kind, Rating, Symbol, Technique};

/// How much further each level of chains is indented.
const INDENT: usize = 4;

/// One step of a solve. It either places a digit or removes candidates. It prints as one line,
/// followed by a line for each link of its chains, and serialises as `explain` writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its technique.
    pub technique: Technique,
    /// Its rating.
    pub rating: Rating,
    /// The cells of its pattern or chains, in reading order.
    pub cells: Vec<Coordinates>,
    /// Why it is right, in one sentence.
    pub reason: String,
    /// The digit that it places, which also leaves the candidates of the cell's peers.
    #[serde(rename = "places")]
    pub placement: Option<Candidate>,
    /// The candidates that it removes.
    #[serde(rename = "removes")]
    pub removals: Vec<Candidate>,
    /// For a chain technique, one chain for each case, from its assumption to its result. A
    /// contradiction has two, which end in opposite claims.
    pub chains: Vec<Vec<Link>>,
    /// The regions that it is about, such as `row 4`.
    pub houses: Vec<String>,
    /// The digits that it is about.
    pub digits: Vec<Character>,
    /// The parts of its pattern, if they differ in their roles.
    #[serde(skip)]
    pub parts: Vec<Part>,
}

/// A digit in a cell. It prints as `r4c7=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize)]
#[display("{cell}={digit}")]
pub struct Candidate {
    /// The cell.
    pub cell: Coordinates,
    /// The digit.
    pub digit: Character,
}

/// A digit or a star, as its kind writes it. In data a digit is its value, and a star is `"S"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", kind.character(*symbol))]
pub struct Character {
    symbol: Symbol,
    kind: Kind,
}

/// The claim that a candidate is true or false. It prints as `r4c7=5` or `r4c7<>5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize)]
#[display("{}{}{}", candidate.cell, if *holds { "=" } else { "<>" }, candidate.digit)]
pub struct Claim {
    /// The candidate.
    #[serde(flatten)]
    pub candidate: Candidate,
    /// Whether its cell holds its digit.
    pub holds: bool,
}

/// One claim in a chain, and why it follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// The claim.
    #[serde(flatten)]
    pub claim: Claim,
    /// Why it follows from its premises.
    pub reason: String,
    /// The earlier claims of the chain that it follows from. The assumption has none.
    pub premises: Vec<Claim>,
    /// The step that the premises open up, if it takes more than one link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Box<Step>>,
}

impl Candidate {
    /// The candidate in a `cell` such as `r4c7`, if a grid of `kind` has that cell and that `digit`. The digit is
    /// its character or its value.
    pub fn parse(cell: &str, digit: &str, kind: Kind) -> Option<Self> {
        let cell = cell.trim().to_ascii_lowercase();
        let (row, column) = cell.strip_prefix('r')?.split_once('c')?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let square = kind.sheet().at(index(row)?, index(column)?)?;
        let is_meant = |it: &Character| {
            [it.to_string(), it.value().to_string()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(digit.trim()))
        };
        let digit = kind.symbols().into_iter().map(|it| Character::new(it, kind)).find(is_meant)?;
        Some(Self { cell: kind.sheet().coordinates(square), digit })
    }
}

impl Character {
    pub(crate) fn new(symbol: Symbol, kind: Kind) -> Self {
        Self { symbol, kind }
    }

    #[doc(hidden)]
    pub fn symbol(self) -> Symbol {
        self.symbol
    }

    /// The number that it stands for. That counts from 1, unless its alphabet starts with `0`. A star is 10.
    pub fn value(self) -> usize {
        match self.kind.alphabet() {
            Alphabet::Hexadecimal => self.symbol.index(),
            Alphabet::Standard | Alphabet::Letters => self.symbol.value(),
        }
    }
}

impl Serialize for Character {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if Some(self.symbol) == self.kind.star() {
            out.collect_str(self)
        } else {
            self.value().serialize(out)
        }
    }
}

impl Step {
    /// What it does, as an order: `Place 3 in r8c5`.
    pub fn action(&self) -> String {
        if let Some(placed) = self.placement {
            return format!("Place {} in {}", placed.digit, placed.cell);
        }
        let mut removals = self.removals.clone();
        removals.sort_by_key(|it| it.digit);
        let of_digit = |same: &[Candidate]| {
            format!("{} from {}", same[0].digit, all_of(same.iter().map(|it| it.cell)))
        };
        format!("Remove {}", removals.chunk_by(|a, b| a.digit == b.digit).map(of_digit).join("; "))
    }

    /// Its chains as `explain` prints them, with a line for each link. It is empty if the step has none.
    pub fn chain_text(&self) -> String {
        fmt::from_fn(|f| self.write_chains(f, 0)).to_string().trim_start().into()
    }

    fn write_chains(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        let has_cases = self.chains.len() > 1;
        for (number, chain) in (1..).zip(&self.chains) {
            if has_cases {
                write!(f, "\n{:indent$}chain {number}", "")?;
            }
            let mut before = None;
            for link in chain {
                link.write(f, if has_cases { indent + 2 } else { indent }, before)?;
                before = Some(link.claim);
            }
        }
        Ok(())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}. {}.", self.technique, self.rating, self.reason, self.action())?;
        self.write_chains(f, INDENT + 2)
    }
}

impl Link {
    /// Writes its line. The premises go without saying if they are just the claim `before` it.
    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        indent: usize,
        before: Option<Claim>,
    ) -> fmt::Result {
        // In a large grid a row and a column each take one more figure.
        let width = if self.claim.candidate.digit.kind.sheet().side() > 9 { 11 } else { 9 };
        write!(f, "\n{:indent$}{:width$}{}", "", self.claim.to_string(), self.reason)?;
        if before.is_some_and(|before| self.premises != [before]) {
            write!(f, ", given {}", all_of(&self.premises))?;
        }
        if let Some(step) = &self.step {
            write!(f, ": {}", step.reason)?;
            step.write_chains(f, indent + INDENT)?;
        }
        Ok(())
    }
}
