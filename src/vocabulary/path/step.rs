//! One step, as data and as text.

use std::fmt;

use derive_more::Display;
use serde::{Serialize, Serializer};

use crate::runtime::all_of;
use crate::vocabulary::{Alphabet, Coordinates, Kind, Rating, Symbol, Technique};

#[derive(Serialize)]
pub struct Step {
    pub technique: Technique,
    pub rating: Rating,
    /// Those of its pattern or chains.
    pub cells: Vec<Coordinates>,
    pub reason: String,
    pub places: Option<Candidate>,
    pub removes: Vec<Candidate>,
    pub chains: Vec<Vec<Link>>,
    /// The regions that it is about, by their names.
    pub houses: Vec<String>,
    pub digits: Vec<Character>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Candidate {
    pub cell: Coordinates,
    pub digit: Character,
}

/// A symbol as its kind writes it. In data a digit is its value, and a star is `"S"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display)]
#[display("{}", kind.character(*symbol))]
pub struct Character {
    symbol: Symbol,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Display, Serialize)]
#[display("{}{}{}", candidate.cell, if *holds { "=" } else { "<>" }, candidate.digit)]
pub struct Claim {
    #[serde(flatten)]
    pub candidate: Candidate,
    pub holds: bool,
}

#[derive(Serialize)]
pub struct Link {
    #[serde(flatten)]
    pub claim: Claim,
    pub reason: String,
    pub premises: Vec<Claim>,
}

impl Character {
    pub fn new(symbol: Symbol, kind: Kind) -> Self {
        Self { symbol, kind }
    }

    pub fn symbol(self) -> Symbol {
        self.symbol
    }

    /// The number that it stands for. That counts from 1, unless its alphabet starts with `0`.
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
    /// What it does, as an order.
    pub fn action(&self) -> String {
        if let Some(placed) = self.places {
            return format!("Place {} in {}", placed.digit, placed.cell);
        }
        let mut removed = self.removes.clone();
        removed.sort_by_key(|it| it.digit);
        let of_digit = |same: &[Candidate]| {
            format!("{} from {}", same[0].digit, all_of(same.iter().map(|it| it.cell)))
        };
        format!(
            "Remove {}",
            Vec::from_iter(removed.chunk_by(|a, b| a.digit == b.digit).map(of_digit)).join("; ")
        )
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}. {}.", self.technique, self.rating, self.reason, self.action())?;
        let has_cases = self.chains.len() > 1;
        let indent = if has_cases { 8 } else { 6 };
        for (number, chain) in (1..).zip(&self.chains) {
            has_cases.then(|| write!(f, "\n      chain {number}")).transpose()?;
            let mut before = None;
            for Link { claim, reason, premises } in chain {
                write!(f, "\n{:indent$}{:11}{reason}", "", claim.to_string())?;
                if before.replace(*claim).is_some_and(|before| *premises != [before]) {
                    write!(f, ", given {}", all_of(premises))?;
                }
            }
        }
        Ok(())
    }
}
