//! Where the recogniser puts what it finds, and what it is asked for. It numbers the records.

use std::collections::VecDeque;
use std::sync::Arc;

use super::entry::{Details, Part};
use super::{
    Cells, Doubt, Encoding, Entry, FREE_TEXT, Halt, InputFormat, Place, ReadError, Refusal, Size,
    TEXT_PER_PUZZLE, solution,
};
use crate::vocabulary::{Alphabet, Column, Constraint, Grid, Id, Kind, Rules, Sudoku};

/// What it costs to look at a piece of a file, however short, in bytes of text.
const OVERHEAD: u64 = 32;
const NOT_UTF8: &str = "some letters are lost, as it is not UTF-8; Excel's plain CSV is read \
                        whole with --encoding windows-1252";

/// What to keep of each record besides its id and its cells. The less, the faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keep {
    /// [`Entry::claims`].
    pub claims: bool,
    /// [`Entry::fields`].
    pub fields: bool,
    /// [`Entry::text`].
    pub text: bool,
}

impl Keep {
    /// The id and the cells alone.
    pub const NOTHING: Self = Self { claims: false, fields: false, text: false };
    /// What the file says about each puzzle.
    pub const CLAIMS: Self = Self { claims: true, ..Self::NOTHING };
    /// All there is.
    pub const ALL: Self = Self { claims: true, fields: true, text: true };
}

/// How to read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The kind of file, if it is not to be detected.
    pub format: Option<InputFormat>,
    /// The encoding of its text, if that is not UTF-8.
    pub encoding: Option<Encoding>,
    /// The name of the column that holds the puzzles, or its number from 1.
    pub puzzle_column: Option<String>,
    /// The same for a column of answers, which are kept as text to be marked.
    pub answer_column: Option<String>,
    /// Whether each line is one record, which its sender may wait to have answered.
    pub is_dialogue: bool,
    /// The kind of the puzzles that declare none.
    pub rules: Kind,
    /// What to keep of each record.
    pub keep: Keep,
    /// Whether only the columns of tables are kept as fields, and not the words beside a puzzle on a plain
    /// line, nor the members of an ipuz file.
    pub tables_only: bool,
}

impl Options {
    /// What to keep of a record that is not in a table.
    pub(super) fn keep_outside_tables(&self) -> Keep {
        Keep { fields: self.keep.fields && !self.tables_only, ..self.keep }
    }
}

/// A puzzle that has no number yet.
pub struct Found {
    pub line: u64,
    pub cells: Cells,
    pub solution: Option<Cells>,
    /// Its rules, if it declares any.
    pub rules: Option<Arc<Rules>>,
    pub id: Option<Id>,
    pub details: Details,
    /// Whether it has no line of its own to keep as its text.
    pub is_drawn: bool,
}

impl Found {
    pub fn new(line: u64, cells: Cells) -> Self {
        Self {
            line,
            cells,
            solution: None,
            rules: None,
            id: None,
            details: Details::default(),
            is_drawn: false,
        }
    }
}

pub struct Sink {
    pub options: Options,
    /// The size that is looked for.
    pub size: Size,
    /// The columns that the rules so far need.
    pub rules_columns: Vec<Column>,
    /// The doubt that a document casts on the puzzles in the part that is being read.
    pub doubt: Option<Doubt>,
    pub part: Arc<Part>,
    pub entries: VecDeque<Entry>,
    /// Each error, with how many entries came before it.
    pub errors: VecDeque<(u64, ReadError)>,
    pub notes: Vec<(Place, String)>,
    /// The layout that was found, and its header as it was written.
    pub format: Option<InputFormat>,
    pub header: Option<String>,
    /// Whether the header of a dialogue is still to be answered.
    pub owes_header: bool,
    /// The number of the last record, good or bad.
    pub number: u64,
    /// How many entries have left the queue.
    pub taken: u64,
    /// How many errors it was given.
    pub refusals: u64,
    /// How much text has been looked at.
    pub spent: u64,
    /// The notes that it has had, since each is made once.
    told: Vec<&'static str>,
}

impl Sink {
    pub fn new(name: &str, options: Options, number: u64) -> Self {
        Self {
            size: Size::of(options.rules),
            options,
            rules_columns: Vec::new(),
            doubt: None,
            part: Arc::new(Part { name: name.into(), unit: "line" }),
            entries: VecDeque::new(),
            errors: VecDeque::new(),
            notes: Vec::new(),
            format: None,
            header: None,
            owes_header: false,
            number,
            taken: 0,
            refusals: 0,
            spent: 0,
            told: Vec::new(),
        }
    }

    /// A sink for the next `count` records, which this one takes as given.
    pub fn branch(&mut self, count: usize) -> Self {
        let part = Arc::new((*self.part).clone());
        let branch = Self {
            part,
            taken: self.taken,
            told: self.told.clone(),
            ..Self::new("", self.options.clone(), self.number)
        };
        self.number += count as u64;
        self.taken += count as u64;
        branch
    }

    /// The kind of the puzzles that declare none.
    #[inline]
    pub fn usual_kind(&self) -> Kind {
        self.options.rules
    }

    /// Notes that some puzzles need this `column`.
    pub fn expect(&mut self, column: Column) {
        self.rules_columns.extend((!self.rules_columns.contains(&column)).then_some(column));
    }

    /// From here on, places are the rows of `name`.
    pub fn enter_rows(&mut self, name: String) {
        self.part = Arc::new(Part { name, unit: "row" });
    }

    #[inline]
    fn place(&self, line: u64) -> Place {
        Place { part: self.part.clone(), line }
    }

    /// Puzzles that have nothing but their cells, one on each line from `first_line`.
    #[inline(always)]
    pub fn plain(&mut self, first_line: u64, grids: impl ExactSizeIterator<Item = Grid>) {
        let (before, part) = (self.number, &self.part);
        self.number += grids.len() as u64;
        self.entries.extend(grids.enumerate().map(
            #[inline(always)]
            |(n, grid)| {
                let place = Place { part: part.clone(), line: first_line + n as u64 };
                Entry {
                    id: (before + 1 + n as u64).into(),
                    place,
                    grid: grid.into(),
                    details: None,
                }
            },
        ));
    }

    pub fn puzzle(&mut self, mut found: Found) {
        let grid = match self.settle(&mut found) {
            Ok(grid) => grid,
            Err(refusal) => return self.bad_with_id(found.line, found.id, refusal),
        };
        let Found { line, id, mut details, is_drawn, .. } = found;
        if !self.options.keep.fields {
            details.fields.clear();
        }
        details.is_damaged =
            self.errors.back().is_some_and(|(_, it)| it.id.is_none() && it.place.line == line);
        self.number += 1;
        let mut kept = details.fields.iter().map(|(_, text)| text).chain(&details.text);
        if kept.any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            self.note_once(line, NOT_UTF8);
        }
        let details = (self.options.keep != Keep::NOTHING || details.doubt.is_some())
            .then(|| Box::new(details));
        let mut entry =
            Entry { id: id.unwrap_or(self.number.into()), place: self.place(line), grid, details };
        if is_drawn && self.options.keep.text {
            let line = entry.grid.line() + "\n";
            entry.details.get_or_insert_default().text.get_or_insert_default().insert_str(0, &line);
        }
        self.entries.push_back(entry);
    }

    /// Whether a line of 81 cells is a whole puzzle.
    pub fn takes_plain_lines(&self) -> bool {
        self.size == Size::CLASSIC && self.usual_kind().is_classic()
    }

    /// The clues of `found` under its rules. Its solution goes into its claims.
    #[inline]
    fn settle(&mut self, found: &mut Found) -> Result<Sudoku, Refusal> {
        let kind = found.rules.as_ref().map_or(self.usual_kind(), |rules| rules.kind());
        let wrong_size = || Refusal::Length(found.cells.values().len(), Size::of(kind));
        if self.doubt.is_some() && !matches!(found.details.doubt, Some(Doubt::Sign(_))) {
            found.details.doubt.clone_from(&self.doubt);
        }
        if kind.is_classic() {
            found.details.claims.solution =
                found.solution.as_ref().and_then(Cells::nine).map(Sudoku::from);
            let clues = found.cells.nine().ok_or_else(wrong_size)?;
            return match &found.details.doubt {
                Some(Doubt::Sign(sign)) if solution(&clues).is_none() => {
                    Err(Refusal::Doubtful(sign.clone()))
                }
                _ => Ok(clues.into()),
            };
        }
        let mut rules =
            found.rules.clone().map_or_else(|| Rules::bare(kind).checked().map(Arc::new), Ok)?;
        let mut cells = found.cells.clone();
        if let Some(solution) = &found.solution {
            cells.follow_alphabet_of(solution);
        }
        if cells.alphabet() != Alphabet::Standard {
            if kind.has(Constraint::Killer) {
                return Err(Refusal::KillerAlphabet);
            }
            rules = Arc::unwrap_or_clone(rules).with_alphabet(cells.alphabet()).into();
        }
        let clues = cells.under(&rules).ok_or_else(wrong_size)?;
        found.details.claims.solution = found.solution.as_ref().and_then(|it| it.under(&rules));
        kind.columns().for_each(|column| self.expect(column));
        Ok(clues)
    }

    /// A record that cannot be read. It takes a number, so that the good ones keep theirs.
    pub fn bad(&mut self, line: u64, refusal: Refusal) {
        self.bad_with_id(line, None, refusal);
    }

    /// The same, with the id that it has in its file.
    pub fn bad_with_id(&mut self, line: u64, id: Option<Id>, refusal: Refusal) {
        self.number += 1;
        self.push_error(ReadError {
            id: id.or(Some(self.number.into())),
            ..self.error(line, refusal)
        });
    }

    /// Has `read` give exactly one record, good or bad, whatever it finds.
    pub fn one_record(&mut self, line: u64, read: impl FnOnce(&mut Self) -> Result<(), Halt>) {
        let (number, entries, errors) = (self.number, self.entries.len(), self.errors.len());
        let refusal = match (read(self), self.number - number) {
            (Ok(()), 1) => return,
            (Ok(()), 0) => Refusal::Missing,
            (Ok(()), records) => Refusal::SeveralGrids(records as usize),
            (Err(halt), _) => halt.refusal,
        };
        self.number = number;
        self.entries.truncate(entries);
        self.errors.truncate(errors);
        self.bad(line, refusal);
    }

    /// A refusal that is not a record of its own.
    pub fn refuse(&mut self, line: u64, refusal: Refusal) {
        self.push_error(self.error(line, refusal));
    }

    pub fn error(&self, line: u64, refusal: Refusal) -> ReadError {
        ReadError { place: self.place(line), refusal, id: None }
    }

    fn push_error(&mut self, error: ReadError) {
        self.refusals += 1;
        self.errors.push_back((self.given(), error));
    }

    /// Tells the user of a choice that was made for them.
    pub fn note(&mut self, line: u64, message: impl std::fmt::Display) {
        self.notes.push((self.place(line), message.to_string()));
    }

    /// The same, for a choice that holds for the rest of the file.
    pub fn note_once(&mut self, line: u64, message: &'static str) {
        if !self.told.contains(&message) {
            self.told.push(message);
            self.note(line, message);
        }
    }

    /// Counts `bytes` of text against what the file may hold.
    pub fn spend(&mut self, line: u64, bytes: usize) -> Result<(), Halt> {
        self.spent += bytes as u64 + OVERHEAD;
        let is_within = self.spent <= FREE_TEXT + TEXT_PER_PUZZLE * self.given();
        if is_within { Ok(()) } else { Err(Refusal::Bulky.at(line)) }
    }

    /// How many entries it was given.
    pub fn given(&self) -> u64 {
        self.taken + self.entries.len() as u64
    }
}
