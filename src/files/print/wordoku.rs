//! Wordoku: a puzzle in the letters of a word, which one row or column of its solution spells.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;

use super::{BookError, Fonts};
use crate::files::wording::Lettering;
use crate::vocabulary::{ProvenSudoku, Square, SquareSet};

/// The words of wordoku puzzles. It is parsed from a text with one word to a line, in which no letter repeats. Blank
/// lines are passed over, and so are those that start with `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(Vec<Vec<char>>);

/// A line of a list of words cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {word:.40?} has {character:?}{}", if *is_repeat { " twice, and a word's letters must all differ" } else { ", which is no letter; give one word to a line" })]
pub struct ParseWordsError {
    line: usize,
    word: String,
    character: char,
    is_repeat: bool,
}

impl FromStr for Words {
    type Err = ParseWordsError;

    fn from_str(text: &str) -> Result<Self, ParseWordsError> {
        let letters = |(line, word): (usize, &str)| {
            let refusal = |character, is_repeat| ParseWordsError {
                line,
                word: word.into(),
                character,
                is_repeat,
            };
            // A letter such as ß has no capital of its own.
            let capital = |letter: char| letter.to_uppercase().exactly_one().unwrap_or(letter);
            let letters = Vec::from_iter(word.chars().map(capital));
            if let Some(&other) = letters.iter().find(|it| !it.is_alphabetic()) {
                return Err(refusal(other, false));
            }
            match letters.iter().duplicates().next() {
                Some(&letter) => Err(refusal(letter, true)),
                None => Ok(letters),
            }
        };
        let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
        let words = lines.filter(|(_, word)| !word.is_empty() && !word.starts_with('#'));
        words.map(letters).collect::<Result<_, _>>().map(Self)
    }
}

/// How one puzzle spells its word.
#[derive(Clone, Debug)]
pub struct Wordoku {
    pub word: String,
    /// The letter of each digit, from 1.
    pub letters: String,
    /// The row or the column that spells it.
    pub line: SquareSet,
}

impl Words {
    /// Fills the slot of each of `puzzles` that can have a word. They take those of their own length in turn.
    pub(crate) fn deal<'a>(
        &self,
        puzzles: impl Iterator<Item = (&'a ProvenSudoku, &'a mut Option<Wordoku>)>,
        lettering: Lettering,
        fonts: &Fonts<'_>,
    ) -> Result<(), BookError> {
        let takers = puzzles.filter(|(puzzle, _)| lettering.has_word(puzzle.kind()));
        let by_side =
            BTreeMap::from_iter(takers.into_group_map_by(|(puzzle, _)| puzzle.kind().side()));
        if by_side.is_empty() {
            return Err(BookError::NoWordoku);
        }
        for (letters, puzzles) in by_side {
            let words = Vec::from_iter(self.0.iter().filter(|word| word.len() == letters));
            if words.len() < puzzles.len() {
                return Err(BookError::TooFewWords {
                    letters,
                    words: words.len(),
                    puzzles: puzzles.len(),
                });
            }
            for ((puzzle, slot), word) in puzzles.into_iter().zip(words) {
                fonts.check_letters(&slot.insert(Wordoku::new(puzzle, word)).word)?;
            }
        }
        Ok(())
    }
}

impl Wordoku {
    /// The word goes into the line with the fewest clues, which gives the least of it away.
    fn new(puzzle: &ProvenSudoku, word: &[char]) -> Self {
        let sheet = puzzle.kind().sheet();
        let rows = sheet.squares().into_group_map_by(|&it| (false, sheet.coordinates(it).row));
        let columns = sheet.squares().into_group_map_by(|&it| (true, sheet.coordinates(it).column));
        let clues = |line: &[Square]| line.iter().filter_map(|&it| puzzle.clues().get(it)).count();
        let lines = rows.into_iter().chain(columns);
        let (_, line) =
            lines.min_by_key(|(name, line)| (clues(line), *name)).expect("a grid has rows");
        let digits = line.iter().map(|&square| puzzle.solution().get(square));
        let letters = digits.zip(word).sorted().map(|(_, letter)| letter).collect();
        Self { word: word.iter().collect(), letters, line: line.iter().collect() }
    }
}
