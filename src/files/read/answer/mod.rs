//! Finding the grid that a reply gives as its answer. `docs/checking.md` has the principles.
//!
//! ```text
//!  reply ─► tags ─► markup ─► rows ─► blocks ─► the last attempt, with the prose around it
//! ```
//!
//! No step knows the solution, so a reply gains nothing by holding more grids. Each takes linear time.

mod blocks;
mod markup;
mod prose;
mod rows;
mod spelling;
mod tags;

use self::blocks::Block;
use self::spelling::Spelling;
use crate::vocabulary::{Grid, Kind, Verdict};

/// The values of the grid that `reply` gives for these `clues`, 0 for a blank. They may be higher than
/// any symbol of `kind`.
pub fn cells(reply: &str, kind: Kind, clues: &[u8]) -> Result<Vec<u8>, Verdict> {
    match bare_line(reply, kind).or_else(|| tidy_rows(reply, kind)) {
        Some(values) => Ok(values),
        None => among_words(reply, kind, clues),
    }
}

/// The fast path for a character for each cell, and nothing else.
fn bare_line(reply: &str, kind: Kind) -> Option<Vec<u8>> {
    if reply.len() != kind.cells() {
        return None;
    }
    if let Some(grid) = reply.as_bytes().try_into().ok().and_then(Grid::from_ascii) {
        return Some(grid.values().into());
    }
    let values = reply.bytes().map(|byte| Spelling(kind).value(byte.into()));
    Some(Spelling(kind).settled(&values.collect::<Option<Vec<_>>>()?))
}

/// The fast path for full rows of digits, with nothing but spaces, commas and brackets.
fn tidy_rows(reply: &str, kind: Kind) -> Option<Vec<u8>> {
    let side = kind.side();
    let mut values = Vec::with_capacity(kind.cells());
    for byte in reply.bytes() {
        match byte {
            b'1'..=b'9' => values.push(byte - b'0'),
            b' ' | b',' | b'[' => {}
            b'\n' | b']' if values.len() % side == 0 => {}
            _ => return None,
        }
    }
    (side <= 9 && values.len() == kind.cells()).then_some(values)
}

/// Whether so many cells are meant for a grid, even if some are lost.
fn is_grid_sized(cells: usize, kind: Kind) -> bool {
    4 * cells >= 3 * kind.cells()
}

/// A block that a reply puts forward as the solution.
struct Attempt {
    block: Block,
    values: Vec<u8>,
    /// Whether it is offered beside a different grid.
    is_hedged: bool,
    is_withdrawn: bool,
}

impl Attempt {
    fn is_full(&self) -> bool {
        self.block.is_whole && !self.values.contains(&0)
    }

    /// Whether it is the puzzle again, perhaps with a slip or with its blanks left out.
    fn restates(&self, clues: &[u8]) -> bool {
        let symbols = |values| <[u8]>::iter(values).filter(|&&value| value != 0);
        let blanks = |values: &[u8]| values.iter().filter(|&&value| value == 0).count();
        symbols(&self.values).eq(symbols(clues)) || 10 * blanks(&self.values) > 9 * blanks(clues)
    }

    /// Whether it is a stage on the way to an `earlier` full grid.
    fn leads_to(&self, earlier: &Self) -> bool {
        let agrees =
            self.values.iter().zip(&earlier.values).all(|(value, its)| *value == 0 || value == its);
        earlier.is_full() && self.block.is_whole && !self.is_full() && agrees
    }

    fn hear(&mut self, words: &str) {
        self.is_withdrawn = prose::withdraws(words).unwrap_or(self.is_withdrawn);
    }
}

fn among_words(reply: &str, kind: Kind, clues: &[u8]) -> Result<Vec<u8>, Verdict> {
    let said = tags::without_thoughts(reply);
    let tagged = tags::final_answer(&said);
    let text = markup::plain(tagged.unwrap_or(&said));
    let has_words = text.contains(char::is_alphabetic);
    let mut last: Option<Attempt> = None;
    let mut without_attempt = Err(Verdict::NoAnswer);
    let mut heard = 0;
    for block in blocks::blocks(&rows::rows(&text, Spelling(kind)), kind) {
        let values = Spelling(kind).settled(&block.rows.concat());
        let mut next = Attempt { block, values, is_hedged: false, is_withdrawn: false };
        if !is_grid_sized(next.values.len(), kind) || next.restates(clues) {
            let symbols = next.values.iter().filter(|&&value| value != 0).count();
            if next.block.is_whole {
                without_attempt = Ok(next.values);
            } else if symbols >= kind.side() || symbols > 0 && !has_words {
                without_attempt = without_attempt.or(Err(Verdict::WrongShape));
            }
            continue;
        }
        let words = text.get(heard..next.block.span.start).unwrap_or_default();
        heard = next.block.span.end;
        if let Some(earlier) = &mut last {
            earlier.hear(words);
            if !earlier.is_withdrawn {
                let is_stage = next.leads_to(earlier) && !prose::announces_the_answer(words);
                if is_stage || next.block.checks(&earlier.block, kind) {
                    continue;
                }
                next.is_hedged = earlier.is_full()
                    && (earlier.is_hedged || earlier.values != next.values)
                    && (tagged.is_some() || prose::offers_both(words));
            }
        }
        last = Some(next);
    }
    let Some(mut last) = last else { return without_attempt };
    last.hear(&text[heard..]);
    if last.is_withdrawn {
        Err(Verdict::NoAnswer)
    } else if last.is_hedged || !last.block.is_whole {
        Err(Verdict::WrongShape)
    } else {
        Ok(last.values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Stream;

    #[test]
    fn the_fast_path_reads_what_the_slow_one_does() {
        let (mut stream, mut tidy) = (Stream::new(&[1]), 0);
        for _ in 0..2000 {
            let mut text = String::new();
            for cell in 1..=80 + stream.below(3) {
                text += &(1 + stream.below(9)).to_string();
                let ends_row = cell % 9 == 0 || stream.below(200) == 0;
                let marks = if ends_row { ["\n", "], [", " "] } else { ["", " ", ", "] };
                text += marks[stream.below(3)];
            }
            if let Some(values) = tidy_rows(&text, Kind::CLASSIC) {
                assert_eq!(among_words(&text, Kind::CLASSIC, &[0; 81]), Ok(values), "{text}");
                tidy += 1;
            }
        }
        assert!(tidy > 300, "a third have 81 cells, and most of those have whole rows");
    }
}
