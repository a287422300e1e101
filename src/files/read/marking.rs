//! One puzzle from a text or a row, and marking answers to it.

use super::recogniser::Records;
use super::{Entry, Keep, Options, ReadError, Refusal, Role, Sink, answer};
use crate::engines::Engine;
use crate::runtime::{Stop, Stopped};
use crate::vocabulary::{Flaw, Grid, Kind, ProvenSudoku, Scale, Verdict};

/// What marks any number of answers to one puzzle, which was proven once. [`Entry::answer_keys`] makes it.
#[derive(Clone, Debug)]
pub struct AnswerKey(pub(crate) Result<ProvenSudoku, Flaw>);

impl AnswerKey {
    /// What `answer` is worth, as [`Entry::mark`] says.
    pub fn mark(&self, answer: &str) -> Verdict {
        let puzzle = match &self.0 {
            Ok(puzzle) => puzzle,
            Err(Flaw::NoSolution) => return Verdict::NoSolution,
            Err(Flaw::ManySolutions) => return Verdict::ManySolutions,
        };
        let clues = puzzle.clues().values();
        // This has no branch, so it vectorises.
        let changes_a_clue = |values: &[u8]| {
            let changed = |(&clue, &value)| (clue != 0) & (value != 0) & (clue != value);
            clues.iter().zip(values).map(changed).fold(false, |any, it| any | it)
        };
        match answer::cells(answer, puzzle.kind(), clues) {
            Err(verdict) => verdict,
            Ok(values) if values == puzzle.solution().values() => Verdict::Ok,
            Ok(values) if changes_a_clue(&values) => Verdict::ChangedClue,
            Ok(values) if values.contains(&0) => Verdict::Incomplete,
            Ok(_) => Verdict::BrokenRule,
        }
    }

    /// The share of the puzzle's blanks that `answer` has right. It is 0 if the answer has no grid, or if the puzzle
    /// has not exactly one solution.
    pub fn score(&self, answer: &str) -> f64 {
        let Ok(puzzle) = &self.0 else { return 0.0 };
        let (clues, solution) = (puzzle.clues().values(), puzzle.solution().values());
        let Ok(values) = answer::cells(answer, puzzle.kind(), clues) else { return 0.0 };
        let blanks = (0..clues.len()).filter(|&cell| clues[cell] == 0);
        let right =
            blanks.clone().filter(|&cell| values.get(cell) == Some(&solution[cell])).count();
        match blanks.count() {
            0 => f64::from(values == solution),
            blanks => right as f64 / blanks as f64,
        }
    }
}

impl Entry {
    /// The one puzzle in `text`, which errors call `name`. It is of the kind `rules` unless it says otherwise,
    /// as `6x6+jigsaw CELLS REGIONS` does.
    pub fn parse(text: &str, name: &str, rules: Kind) -> Result<Self, ReadError> {
        let mut sink = Sink::new(name, Options { rules, ..Options::default() }, 0);
        match text.as_bytes().try_into().ok().and_then(Grid::from_ascii) {
            Some(grid) if sink.takes_plain_lines() => sink.plain(0, [grid].into_iter()),
            _ => sink.one_record(0, |sink| Records::default().read(&["puzzle"], &[text], 0, sink)),
        }
        only_entry(sink)
    }

    /// The puzzle of a row with these `columns`, each a name and a value, read as a row of a file is.
    /// It is `None` if no column has the name of a puzzle, such as `puzzle` or `question`.
    pub fn from_columns(
        columns: &[(impl AsRef<str>, impl AsRef<str>)],
        name: &str,
        rules: Kind,
    ) -> Result<Option<Self>, ReadError> {
        let (names, values): (Vec<_>, Vec<_>) =
            columns.iter().map(|(name, value)| (name.as_ref(), value.as_ref())).unzip();
        if !names.iter().any(|name| Role::of(name).is_puzzle()) {
            return Ok(None);
        }
        // If `puzzle` is empty, a reply in another column must not stand in for it.
        let puzzle_column = names.iter().find(|name| Role::of(name) == Role::Puzzle);
        let puzzle_column = puzzle_column.map(ToString::to_string);
        let keep = Keep { text: false, ..Keep::ALL };
        let options = Options { rules, puzzle_column, keep, ..Options::default() };
        let mut sink = Sink::new(name, options, 0);
        sink.one_record(0, |sink| Records::default().read(&names, &values, 0, sink));
        only_entry(sink).map(Some)
    }

    /// What `answer` is worth. It may be one line, rows with spaces, labels or frames, a table or nested
    /// lists, with any words around it. Its last `<answer>` or `\boxed{}` counts, and never its `<think>`.
    ///
    /// No answer is right unless the puzzle has exactly one solution, so each call proves that. For many
    /// answers, [`Entry::answer_keys`] is faster, and can be stopped.
    ///
    /// ```
    /// use gridmill::{Entry, Verdict};
    ///
    /// let answer = "So it is [[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,1]]";
    /// let puzzle = Entry::parse("12.4 .41. 2..3 .32.", "puzzle", "4x4".parse()?)?;
    /// assert_eq!((puzzle.mark(answer), puzzle.mark("dunno")), (Verdict::Ok, Verdict::NoAnswer));
    /// let unsound = Entry::parse("12.. .... .... ..2.", "puzzle", "4x4".parse()?)?;
    /// assert_eq!(unsound.mark(answer), Verdict::ManySolutions);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mark(&self, answer: &str) -> Verdict {
        let keys = Self::answer_keys(std::slice::from_ref(self), &Stop::new());
        keys.expect("nobody else holds the flag")[0].mark(answer)
    }

    /// Proves `entries` together, and gives the key of each.
    pub fn answer_keys(entries: &[Self], stop: &Stop) -> Result<Vec<AnswerKey>, Stopped> {
        let solutions = Engine::new(Scale::Se).solve_all(entries, 2, stop)?;
        Ok(solutions.into_iter().map(|it| AnswerKey(it.puzzle)).collect())
    }
}

fn only_entry(mut sink: Sink) -> Result<Entry, ReadError> {
    match (sink.entries.pop_front(), sink.errors.pop_front()) {
        (Some(entry), _) => Ok(entry),
        (_, error) => Err(error.map_or_else(|| sink.error(0, Refusal::Missing), |it| it.1)),
    }
}
