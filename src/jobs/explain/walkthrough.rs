//! One puzzle's explanation, as text or as JSON.

use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;

use super::ExplainFormat;
use crate::vocabulary::path::{Explanation, Step};
use crate::vocabulary::{Column, Grade, Id, Level, Levels, ProvenSudoku, Rating, Technique};

pub struct Walkthrough<'a> {
    id: &'a Id,
    puzzle: &'a ProvenSudoku,
    levels: &'a Levels,
    format: ExplainFormat,
}

impl<'a> Walkthrough<'a> {
    pub fn new(
        id: &'a Id,
        puzzle: &'a ProvenSudoku,
        levels: &'a Levels,
        format: ExplainFormat,
    ) -> Self {
        Self { id, puzzle, levels, format }
    }

    /// Writes the steps of `explanation` that are `shown`.
    pub fn write(
        &self,
        explanation: &Explanation,
        shown: Range<usize>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let first = shown.start + 1;
        let steps = &explanation.steps[shown];
        let grade = explanation.grade;
        match self.format {
            ExplainFormat::Jsonl => serde_json::to_writer(&mut *out, &self.data(steps, grade))?,
            _ => self.write_text(first, steps, grade, out)?,
        }
        writeln!(out)
    }

    fn level(&self, grade: Grade) -> Option<&str> {
        self.levels
            .level_of(&grade, self.puzzle.clues().clue_count(), self.puzzle.kind())
            .map(Level::name)
    }

    fn write_text(
        &self,
        first: usize,
        steps: &[Step],
        grade: Option<Grade>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        writeln!(out, "Puzzle {}: {}", self.id, self.puzzle.clues().line())?;
        for (number, step) in (first..).zip(steps) {
            writeln!(out, "{number:3}. {step}")?;
        }
        let Some(grade) = grade else {
            return writeln!(out, "Stopped: the next step rates above --up-to.");
        };
        writeln!(out, "Solution: {}", self.puzzle.solution())?;
        write!(out, "Rating {}", grade.rating)?;
        grade.technique.map_or(Ok(()), |technique| write!(out, " ({technique})"))?;
        self.level(grade).map_or(Ok(()), |level| write!(out, ", level {level}"))?;
        writeln!(out, ", effort {}.", grade.effort.unwrap_or_default())
    }

    fn data<'s>(&'s self, steps: &'s [Step], grade: Option<Grade>) -> Data<'s> {
        let rules = self.puzzle.clues().rules();
        let column = |column: Column| (column.name().to_owned(), rules.spelled(column).into());
        let mut puzzle = Vec::from_iter(rules.kind().columns().map(column));
        let cells = ("puzzle".to_owned(), self.puzzle.clues().to_string().into());
        // The cells follow the kind, if that is there.
        puzzle.insert(puzzle.len().min(1), cells);
        Data {
            id: self.id,
            puzzle: puzzle.into_iter().collect(),
            solution: self.puzzle.solution().to_string(),
            level: grade.and_then(|grade| self.level(grade)),
            rating: grade.map(|grade| grade.rating),
            technique: grade.and_then(|grade| grade.technique),
            effort: grade.and_then(|grade| grade.effort),
            steps,
        }
    }
}

#[derive(Serialize)]
struct Data<'a> {
    id: &'a Id,
    #[serde(flatten)]
    puzzle: serde_json::Map<String, serde_json::Value>,
    solution: String,
    level: Option<&'a str>,
    rating: Option<Rating>,
    technique: Option<Technique>,
    effort: Option<u32>,
    steps: &'a [Step],
}
