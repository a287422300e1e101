//! Reading puzzles for print: each is proven afresh, and graded unless its row is trusted.

use std::sync::Arc;

use super::{Batch, JobError, Monitor, Pass, Problem, ProblemKind, Proven, Result, Survey};
use crate::files::print::LevelledPuzzle;
use crate::files::read::{Entry, Keep, Place};
use crate::files::wording::{Lettering, Symbols};
use crate::vocabulary::{Column, Id, Level, LevelSet, ProvenSudoku, Rating};

/// A puzzle that is fit to print, and where it came from.
pub struct Printable {
    pub id: Id,
    pub place: Place,
    /// How many records come before it in all the files, the bad ones included.
    pub position: usize,
    pub levelled: LevelledPuzzle,
    /// Its other columns, if they were kept.
    pub fields: Vec<(Arc<str>, String)>,
}

/// Files of puzzles to print.
#[derive(Debug)]
pub struct PrintInput {
    pub survey: Survey,
    /// Whether no row's level and rating are trusted.
    pub regrade: bool,
}

impl PrintInput {
    /// What the cells of its puzzles show.
    pub fn lettering(&self, symbols: Symbols, has_words: bool) -> Result<Lettering> {
        if has_words && symbols == Symbols::Shapes {
            return Err(JobError::WordsInShapes);
        }
        let has_kids_levels = self.survey.levels == Some(LevelSet::Kids.into());
        Ok(Lettering { symbols, has_words, has_kids_levels })
    }

    /// The good puzzles, in order. All are graded if the `effort` is wanted.
    pub fn read(&self, keep: Keep, effort: bool, monitor: &Monitor<'_>) -> Result<Vec<Printable>> {
        let is_trusted = |entry: &Entry, puzzle: &ProvenSudoku| {
            !effort
                && self.trusted_level(entry, puzzle).is_some()
                && claimed_rating(entry).is_some()
        };
        let refusal = |_: &Entry, flaw| {
            format!("left out: the puzzle {flaw}; check its clues against the original")
        };
        let columns: &[_] =
            if effort { &[Column::Level, Column::Effort] } else { &[Column::Level] };
        let pass = Pass::proving(self.survey.labeller(columns).needs.grading);
        let pass = Pass { refusal: Some(refusal), ungraded: Some(&is_trusted), ..pass };
        let printables = |batch: &mut Batch| Ok(self.slots(batch));
        let input = self.survey.open(keep, &monitor.stop)?;
        let mut slots = Vec::new();
        let collect = |more: Vec<_>| {
            slots.extend(more);
            Ok(())
        };
        self.survey.each(input, &pass, monitor, || printables, collect)?;
        monitor.stop.check()?;
        monitor.bad_records()?;
        let placed = |(position, slot): (_, Option<_>)| Some(Printable { position, ..slot? });
        Ok(slots.into_iter().enumerate().filter_map(placed).collect())
    }

    /// A slot for each record of `batch`, which is empty if the record is bad or could not be read.
    fn slots(&self, batch: &mut Batch) -> Vec<Option<Printable>> {
        let entries = batch.entries.clone();
        let mut proven = Vec::from_iter(batch.proven()).into_iter().peekable();
        let mut slots = Vec::from_iter(entries.iter().map(|entry| {
            self.printable(proven.next_if(|it| it.entry == *entry)?, &mut batch.problems)
        }));
        for (entries_before, _) in batch.unread.iter().rev() {
            slots.insert(*entries_before, None);
        }
        slots
    }

    /// The puzzle with its row's level and rating, or with ours where the row's cannot be used.
    fn printable(&self, proven: Proven, problems: &mut Vec<Problem>) -> Option<Printable> {
        let (Proven { entry, puzzle, grade, .. }, levels) = (proven, self.survey.levels());
        let mut report = |kind, message| problems.push(Problem::new(&entry.place, kind, message));
        let (clues, kind) = (puzzle.clue_count(), puzzle.kind());
        if clues == kind.cells() {
            report(ProblemKind::Unprintable, "left out: the puzzle has no cell left to fill");
            return None;
        }
        if entry.has_wrong_solution(&puzzle) {
            let message = "the row's solution is wrong, so the true one is used; \
                           check the clues against the original";
            report(ProblemKind::WrongSolution, message);
        }
        let ours = || levels.level_of(&grade?, clues, kind).map(Level::name);
        let Some(level) = self.trusted_level(&entry, &puzzle).or_else(ours) else {
            let message = "left out: the puzzle belongs to none of the levels; \
                           widen one, or choose no levels so that each row keeps its own";
            report(ProblemKind::Unprintable, message);
            return None;
        };
        let rating = grade.map(|grade| grade.rating).or(claimed_rating(&entry))?;
        let levelled = LevelledPuzzle {
            puzzle,
            level: level.to_owned(),
            rating,
            effort: grade.and_then(|it| it.effort),
        };
        Some(Printable {
            fields: entry.fields().into(),
            id: entry.id,
            place: entry.place,
            position: 0,
            levelled,
        })
    }

    /// The row's level, unless the row is damaged, the level is a score rather than a name, or the
    /// user's own levels lack it.
    fn trusted_level<'a>(&self, entry: &'a Entry, puzzle: &ProvenSudoku) -> Option<&'a str> {
        let level = entry.claims().level.as_deref()?.trim();
        let is_usable = match &self.survey.levels {
            Some(levels) => levels.named(level).is_ok(),
            None => !(level.is_empty() || level.contains('.') && level.parse::<f32>().is_ok()),
        };
        (is_usable && !self.regrade && !entry.has_wrong_solution(puzzle)).then_some(level)
    }
}

fn claimed_rating(entry: &Entry) -> Option<Rating> {
    entry.claims().rating.as_deref()?.parse().ok()
}
