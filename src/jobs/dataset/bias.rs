//! The part of a card that says how its puzzles differ from puzzles at large.

use std::fmt::{self, Formatter};

use super::card::Card;
use crate::engines::classic::fill::Fill;

/// The mean number of four-cell rectangles whose digits could trade places, over all solved grids.
const RECTANGLES_AT_LARGE: f64 = 11.579;

/// The same mean over the grids of `fill`, unless it is uniform. `docs/datasets.md` has the method.
fn rectangles(fill: Fill) -> Option<f64> {
    match fill {
        Fill::Backtrack => Some(10.995),
        Fill::Digits => Some(10.971),
        Fill::Bands => Some(11.113),
        _ => None,
    }
}

impl Card<'_> {
    pub fn bias(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Known bias\n")?;
        if self.summary.order.is_none() {
            writeln!(f, "These puzzles keep any bias of the files that they came from.")?;
        } else {
            writeln!(f, "These puzzles are not a uniform sample of all puzzles.")?;
        }
        if let Some(fill) = self.fill {
            write!(f, "\nThey started from solved grids of the fill `{fill}`, ")?;
            match rectangles(fill) {
                Some(mean) => writeln!(
                    f,
                    "which is biased. Its grids have a mean of {mean:.2}\n\
                     four-cell rectangles whose digits could trade places, where all grids have {RECTANGLES_AT_LARGE}.\n\
                     `--fill uniform` has no such bias."
                )?,
                None => writeln!(f, "which gives every grid the same chance.")?,
            }
        }
        writeln!(
            f,
            "\nErasing clues from a solved grid, as gridmill does by default, reaches a minimal puzzle with few\n\
             clues more often than one with many. Its classic puzzles have a mean of 24.4 clues, and are 28% expert\n\
             and 3% extreme. All minimal puzzles have 26.6 clues, and are 43% expert and 6% extreme. Asking for\n\
             levels, clue counts or backtracks shapes the sample further, and may change its grids."
        )
    }
}
