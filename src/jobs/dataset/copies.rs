//! Choosing the disguised copies of the training puzzles.
//!
//! Each puzzle has its own numbered draws of disguises. A draw is passed over if the dataset has that
//! row already, if it shows what a held-out split keeps to itself, or if it has another rating or level
//! than its original. Only puzzles with equivalent solutions can meet in those ways, so one worker
//! takes all of a class. The numbers of the draws that are kept wait on disk, with their grades.

use std::io;
use std::path::Path;

use hashbrown::HashSet;

use super::Split;
use super::keep_apart::{Fingerprint, KeepApart};
use super::splits::Splits;
use super::spool::Spool;
use crate::engines::classic::canon::KeySet;
use crate::engines::{Engine, disguised};
use crate::jobs::stats::level_index;
use crate::jobs::{FileError, Monitor, Result, Stage};
use crate::runtime::{Pipeline, Stop, Stopped, Stream, Workers};
use crate::vocabulary::{Column, Grade, ProvenSudoku, Record, Request, Scale};

/// Keeps the streams of the disguises apart from the deal's and the factory's.
const DISGUISE: u64 = u64::from_be_bytes(*b"disguise");
/// About how many copies one job for a worker holds.
const BATCH: usize = 256;
/// A puzzle has no more disguises once this many draws in a row, for each one that is known, bring no
/// new one. If there is another, the chance of that is below e^-16.
const REPEATS: usize = 16;
/// A puzzle gets no more copies once this many new disguises in a row are passed over.
const REFUSALS: usize = 1000;

/// One disguise of a puzzle.
#[derive(Clone, Copy)]
pub struct Draw {
    number: u32,
    /// Its own grade, if copies are graded.
    pub grade: Option<Grade>,
}

impl Draw {
    /// The copy of `puzzle`, which is in this `row` of the store.
    pub fn apply(self, puzzle: &ProvenSudoku, seed: u64, row: u32) -> ProvenSudoku {
        let stream = &mut Stream::new(&[DISGUISE, seed, row.into(), self.number.into()]);
        disguised(puzzle, stream)
    }
}

/// Keeps the user's columns of a `copy` true. One that holds the solution of its `original` gets the
/// copy's own, and one that is named for something else that a disguise changes is emptied.
pub fn mend_extras(copy: &mut Record, original: &ProvenSudoku) {
    use Column::*;
    let solution = |puzzle: &ProvenSudoku| puzzle.solution().to_string();
    let old = solution(original);
    let new = solution(copy.proven().expect("a copy is proven"));
    for (name, value) in &mut copy.extra {
        let changes = matches!(
            Column::named(name),
            Some(Solution | Link | Technique | Techniques | Pearl | Diamond | Effort)
        );
        if value.chars().filter(char::is_ascii_alphanumeric).eq(old.chars()) {
            value.clone_from(&new);
        } else if changes {
            value.clear();
        }
    }
}

/// The copies of all the training puzzles.
pub struct Copies {
    /// Whether each was graded.
    pub are_graded: bool,
    /// A list for each training puzzle: the number of each draw, and that of its grade.
    spool: Spool,
    grades: KeySet<Option<Grade>>,
    /// For each row of the store.
    lists: Vec<List>,
}

#[derive(Clone, Copy, Default)]
struct List {
    /// Its row in the spool.
    place: u32,
    length: u32,
}

impl Copies {
    /// Draws them. Each is graded on `scale`, if there is a `grading` to do. They wait in `folder`.
    pub fn choose(
        splits: &Splits<'_>,
        (scale, grading): (Scale, Option<Request>),
        folder: &Path,
        pipeline: &Pipeline,
        monitor: &Monitor<'_>,
    ) -> Result<Self> {
        let failed = FileError::writing(folder);
        let mut rows = Vec::new();
        for &split in Split::ALL {
            rows.extend(splits.originals(split, None).map(|row| (row, split)));
        }
        let class = |&(row, _): &(u32, Split)| splits.rows.class_digest(row);
        rows.sort_unstable_by_key(|it| (class(it), it.0));
        let classes = Vec::from_iter(rows.chunk_by(|a, b| class(a) == class(b)));

        let worker = || {
            let engine = Engine::new(scale);
            let mut copier = Copier { splits, engine, grading, stop: &monitor.stop };
            move |classes: &[&[(u32, Split)]]| {
                let mut lists = Vec::new();
                for class in classes {
                    let fetch = |&(row, split): &(u32, Split)| {
                        Ok(Original { row, split, puzzle: splits.rows.puzzle(row)? })
                    };
                    match class.iter().map(fetch).collect::<io::Result<Vec<_>>>() {
                        Ok(class) => lists.extend(copier.copy_class(&class)?),
                        Err(cause) => return Ok(Err(cause)),
                    }
                }
                Ok(Ok(lists))
            }
        };
        let mut copies = Self {
            are_graded: grading.is_some(),
            spool: Spool::new(folder).map_err(failed)?,
            grades: KeySet::new(),
            lists: vec![List::default(); rows.len()],
        };
        let add = |lists: io::Result<Vec<(u32, Vec<Draw>)>>| {
            let lists = lists?;
            monitor.advance(lists.len() as u64, None);
            lists.into_iter().try_for_each(|(row, draws)| copies.add(row, &draws))
        };
        monitor.begin(Stage::Writing, Some(splits.sizes()[Split::Train as usize]));
        let batches = classes.chunks(BATCH.div_ceil(splits.options.copies as usize));
        pipeline.run(&monitor.stop, batches, worker, add).map_err(failed)?;
        monitor.stop.check()?;
        copies.spool.flush().map_err(failed)?;
        Ok(copies)
    }

    fn add(&mut self, row: u32, draws: &[Draw]) -> io::Result<()> {
        self.lists[row as usize] =
            List { place: self.spool.rows() as u32, length: draws.len() as u32 };
        let numbers =
            draws.iter().flat_map(|it| [it.number, self.grades.meet(it.grade).number() as u32]);
        self.spool.push(&Vec::from_iter(numbers.flat_map(u32::to_le_bytes)))
    }

    /// How many copies the puzzle in this row of the store has.
    pub fn count(&self, row: u32) -> u32 {
        self.lists[row as usize].length
    }

    /// One of the copies of the puzzle in `row`. They count from 0.
    pub fn fetch(&self, row: u32, copy: u32) -> io::Result<Draw> {
        let mut numbers = [[0; 4]; 2];
        let offset = u64::from(copy) * size_of_val(&numbers) as u64;
        let place = self.lists[row as usize].place as usize;
        self.spool.fetch_part(place, offset, numbers.as_flattened_mut())?;
        let [number, grade] = numbers.map(u32::from_le_bytes);
        Ok(Draw { number, grade: self.grades[grade as usize] })
    }
}

struct Original {
    row: u32,
    split: Split,
    puzzle: ProvenSudoku,
}

/// What no further copy may be.
#[derive(Default)]
struct Taken {
    puzzles: HashSet<Fingerprint>,
    solutions: HashSet<Fingerprint>,
}

impl Taken {
    fn has_solution_of(&self, puzzle: &ProvenSudoku) -> bool {
        !self.solutions.is_empty() && self.solutions.contains(&Fingerprint::of_solution(puzzle))
    }
}

/// One worker.
struct Copier<'a> {
    splits: &'a Splits<'a>,
    engine: Engine,
    grading: Option<Request>,
    stop: &'a Stop,
}

impl Copier<'_> {
    /// The row and the copies of each training puzzle of `class`.
    fn copy_class(&mut self, class: &[Original]) -> Result<Vec<(u32, Vec<Draw>)>, Stopped> {
        let mut taken = Taken::default();
        for Original { split, puzzle, .. } in class {
            taken.puzzles.insert(Fingerprint::of_puzzle(puzzle));
            if *split != Split::Train && self.splits.options.keep_apart == KeepApart::Solution {
                taken.solutions.insert(Fingerprint::of_solution(puzzle));
            }
        }
        let training = class.iter().filter(|it| it.split == Split::Train);
        training.map(|it| Ok((it.row, self.copy(it, &mut taken)?))).collect()
    }

    fn copy(&mut self, original: &Original, taken: &mut Taken) -> Result<Vec<Draw>, Stopped> {
        let options = &self.splits.options;
        let mut draws = Vec::new();
        let mut known = HashSet::new();
        let mut repeats = 0;
        let mut refusals = 0;
        for number in 1..=u32::MAX {
            let is_spent = repeats > REPEATS * (known.len() + 1) || refusals > REFUSALS;
            if is_spent || draws.len() == options.copies as usize {
                break;
            }
            self.stop.check()?;
            let mut draw = Draw { number, grade: None };
            let copy = draw.apply(&original.puzzle, options.seed, original.row);
            let fingerprint = Fingerprint::of_puzzle(&copy);
            if !known.insert(fingerprint) {
                repeats += 1;
                continue;
            }
            repeats = 0;
            refusals += 1;
            if taken.puzzles.contains(&fingerprint) || taken.has_solution_of(&copy) {
                continue;
            }
            if let Some(request) = &self.grading {
                draw.grade = self.engine.grade(&copy, request, self.stop)?;
                if !self.is_as_hard(original, draw.grade) {
                    continue;
                }
            }
            refusals = 0;
            taken.puzzles.insert(fingerprint);
            draws.push(draw);
        }
        Ok(draws)
    }

    /// Whether `grade` has the rating and the level of `original`. A rater takes the first of several
    /// equally hard steps, so a disguise can change both.
    fn is_as_hard(&self, Original { row, puzzle, .. }: &Original, grade: Option<Grade>) -> bool {
        let store = &self.splits.rows;
        let hardness = |grade: Grade| {
            (grade.rating, level_index(store.levels, &grade, puzzle.clue_count(), puzzle.kind()))
        };
        grade.map(hardness) == store.grade(*row).map(hardness)
    }
}
