//! Filling in the columns of a proven puzzle.

use crate::engines::Engine;
use crate::engines::canonical_form;
use crate::engines::general::make::NewSudoku;
use crate::files::write::link;
use crate::runtime::Stop;
use crate::vocabulary::{Calendar, Column, Grade, Levels, Needs, ProvenSudoku, Record, Scale};

/// Knows what some columns need, and gives records what follows from a puzzle and its grade.
#[derive(Clone, Copy)]
pub struct Labeller<'a> {
    pub levels: &'a Levels,
    pub needs: Needs,
}

impl<'a> Labeller<'a> {
    pub fn new(columns: &[Column], levels: &'a Levels) -> Self {
        Self { levels, needs: Needs::of(columns, levels) }
    }

    /// Fills in `record`, whose clues are those of `puzzle`.
    #[inline(always)]
    pub fn label(self, record: &mut Record, puzzle: &ProvenSudoku, grade: Option<Grade>) {
        if self.needs.canonical {
            record.canonical = canonical_form(puzzle);
        }
        if self.needs.link {
            record.link = link(puzzle);
        }
        record.set_solution(puzzle);
        if let Some(grade) = grade {
            record.set_grade(grade, self.levels);
        }
    }

    /// The records of new puzzles, with ids from `first`. The id 1 has the first day of the `calendar`.
    pub fn records(
        self,
        first: u64,
        puzzles: Vec<NewSudoku>,
        calendar: Option<Calendar>,
    ) -> Vec<Record> {
        let mut backtracks = Vec::new();
        if self.needs.backtracks {
            // This is quick, and a puzzle that is finished when a stop comes keeps its row.
            let puzzles = puzzles.iter().map(|it| &it.puzzle);
            let counts = Engine::new(Scale::Se).backtracks(puzzles, &Stop::new());
            backtracks = counts.expect("nobody else holds the flag");
        }
        let record = |(place, new): (usize, NewSudoku)| {
            let id = first + place as u64;
            let mut record = Record::new(id, new.puzzle.clues().clone());
            record.date = calendar.and_then(|it| it.day(id - 1)).map(|date| date.to_string());
            record.backtracks = backtracks.get(place).copied().flatten();
            self.label(&mut record, &new.puzzle, new.grade);
            record.set_proof(new.puzzle);
            record
        };
        puzzles.into_iter().enumerate().map(record).collect()
    }
}
