//! Everything that can be wrong with a file, each with its remedy.

use std::io;

use super::{Place, Size};
use crate::files::panics::catch_panic;
use crate::vocabulary::{self, Id, Kind, ParseKindError, RulesError};

/// The cells in the longest rows of a samurai.
const SAMURAI_ROW: usize = 21;

/// A record, or the rest of a file, could not be read. It prints its place, cause and remedy.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {refusal}")]
pub struct ReadError {
    pub(super) place: Place,
    pub(super) refusal: Refusal,
    /// The id of the record, unless the refusal is no record of its own.
    pub(crate) id: Option<Id>,
}

impl ReadError {
    /// Where it is.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Whether the file as a whole is unreadable, ambiguous or beyond a limit, rather than
    /// holding a bad record.
    pub fn is_fatal(&self) -> bool {
        use Refusal::*;
        self.id.is_none()
            && (matches!(self.refusal, Io(_) | Unsupported(_) | NotThisFormat(_) | Ambiguous(_))
                || matches!(
                    self.refusal,
                    NoSuchColumn { .. } | LongLine | LongDocument | Deep | Wide
                )
                || matches!(self.refusal, Bulky | Packed | NoAnswerColumn(_)))
    }

    /// Whether the file ends before it should.
    pub(crate) fn is_cut_short(&self) -> bool {
        matches!(self.refusal, Refusal::EndsEarly)
    }

    /// The setting in which to make the choice that the message ends on, if it ends on one.
    pub fn setting(&self) -> Option<ReadSetting> {
        use Refusal::*;
        match self.refusal {
            SeveralGrids(_) | Ambiguous(_) | NoSuchColumn { .. } => Some(ReadSetting::PuzzleColumn),
            Length(found, wanted) => {
                kinds_with(found, wanted).next().map(|it| ReadSetting::Rules(it.0))
            }
            RowLength(SAMURAI_ROW, _) => Some(ReadSetting::Rules(vocabulary::Kind::SAMURAI)),
            Syntax { .. } | NotThisFormat(_) => Some(ReadSetting::Format),
            _ => None,
        }
    }

    /// Its cause and remedy, without its place.
    pub(crate) fn message(&self) -> String {
        self.refusal.to_string()
    }
}

/// Something that a reader can be told, where a file leaves it unclear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadSetting {
    /// The column that holds the puzzles.
    PuzzleColumn,
    /// The kind of file.
    Format,
    /// The rules of its puzzles, which look like those of this kind.
    Rules(Kind),
}

/// A refusal after which nothing more of the file can be read.
pub struct Halt {
    pub line: u64,
    pub refusal: Refusal,
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Refusal::EndsEarly.at(0),
            _ => Refusal::Io(error).at(0),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("found {} cells where {} are wanted; {}", .0, .1.cells(), recount(*.0, *.1))]
    Length(usize, Size),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Kind(#[from] ParseKindError),
    #[error("this Solo game ID {0}; copy it again from Solo's menu Game, Specific")]
    Solo(&'static str),
    #[error("the samurai has {0} rows where {1} are wanted; restore its rows")]
    SamuraiRows(usize, usize),
    #[error(
        "the clues do not lie as a samurai's do, in five grids that share four boxes; check their order"
    )]
    Corners,
    #[error(
        "column {column} holds {found:?}, which is neither a digit nor a blank; {}",
        retype(*found, *size)
    )]
    Character { column: usize, found: char, size: Size },
    #[error(
        "the sums of a killer count its digits from 1 to 16; write them as 1 to G, or as numbers"
    )]
    KillerAlphabet,
    #[error("a cell of the grid holds neither a digit nor a blank; retype it")]
    Stray,
    #[error("the {0} cells are split unevenly; take out the spaces and separators")]
    Uneven(usize),
    #[error(
        "found {0} cells where {1} are wanted; leading zeros were probably dropped by a program \
         that read a number, so export it again as text"
    )]
    LeadingZeros(usize, usize),
    #[error(
        "a spreadsheet made a number of the puzzle ({0}) and its digits are gone; import the \
         original file again with the column as text"
    )]
    Numeric(String),
    #[error(
        "a spreadsheet made a number of the solution ({0}), so the solution is lost; the puzzle \
         is intact and can be solved again"
    )]
    SolutionLost(String),
    #[error("the solution is unreadable: {0}")]
    Solution(Box<Refusal>),
    #[error("the solution has blank cells; check the columns, or solve the puzzle again")]
    SolutionUnfinished,
    #[error("the pencil marks are out of place; each cell is 9 characters, with digit n nth")]
    PencilMarks,
    #[error("the pencil marks are part of the puzzle, as in a sukaku; only clues are read")]
    Sukaku,
    #[error("the clues are listed by position, which is not read; give the cells in reading order")]
    Positions,
    #[error(
        "the lines from here on look like a grid, but are unreadable; check its size and symbols"
    )]
    Unreadable,
    #[error("found no puzzle in {0:?}; a puzzle is 81 cells, and a comment starts with #")]
    Prose(String),
    #[error("the puzzle is missing; fill it in or remove the record")]
    Missing,
    #[error("found {0} different grids; put one puzzle on a line, or pick one")]
    SeveralGrids(usize),
    #[error(
        "the row has {found} fields and the header {wanted}; put quotes around text that holds the separator"
    )]
    Fields { found: usize, wanted: usize },
    #[error("a quote is not closed, and takes in the puzzles down to line {0}; close it")]
    OpenQuote(u64),
    #[error("the quote that opens on line {0} takes in this row")]
    InOpenQuote(u64),
    #[error("a row has {} cells where {} are wanted; {}", .0, .1, refill_row(*.0))]
    RowLength(usize, usize),
    #[error(
        "grid {grid} has {rows} rows where {side} are wanted; restore its rows, and put an empty line between grids"
    )]
    Rows { grid: u64, rows: usize, side: usize },
    #[error("the rows of grid {0} do not line up as a square; check it against its source")]
    Ragged(u64),
    #[error("the edges of grid {0} are unclear; type 0 in its empty corners")]
    Edges(u64),
    #[error(
        "the count says {said} puzzles, but the file holds {found}; it may be cut short, so fetch it again or correct the count"
    )]
    Count { said: u64, found: u64 },
    #[error("no puzzles found; a puzzle is 81 cells on a line, a row of a table, or a drawn grid")]
    Empty,
    #[error("the file ends early; it was probably cut short, so copy or download it again")]
    EndsEarly,
    #[error("this is not valid {language}: {cause}; repair it, or choose its format")]
    Syntax { language: &'static str, cause: String },
    #[error("this variant is unsupported ({0}), and it is not read as classic")]
    Variant(String),
    #[error(
        "{value:?} in {name} is not understood, and an unsupported variant is not read as classic; \
         write a kind such as 9x9+x there, or rename the column if it holds no rule"
    )]
    UnknownRules { name: String, value: String },
    #[error(
        "its {0} may stand for an unsupported variant, since the clues alone have no single \
         solution; it is not read as classic"
    )]
    Doubtful(String),
    #[error("its rules say {0}, but its puzzle is {1}; correct one of them")]
    OtherRules(Kind, Kind),
    #[error("this is {0}, which is not read; export the puzzle as f-puzzles or ipuz")]
    Foreign(&'static str),
    #[error("this is not valid {format}: {cause}; export it again")]
    Invalid { format: &'static str, cause: String },
    #[error("the f-puzzles link is damaged or cut short; copy all of it again, with no spaces")]
    DamagedLink,
    #[error("the f-puzzles data is larger than the limit of 1 MiB; export just the puzzle")]
    LongPuzzle,
    #[error("it is unclear which column holds the puzzles: {}; pick one", .0.join(" or "))]
    Ambiguous(Vec<String>),
    #[error("there is no column {wanted:?}; pick one of {}", .names.join(", "))]
    NoSuchColumn { wanted: String, names: Vec<String> },
    #[error(
        "there is no column {0:?} of answers; name one that the header has, or give its number"
    )]
    NoAnswerColumn(String),
    #[error("the line is longer than the limit of 1 MiB; put each puzzle on a line of its own")]
    LongLine,
    #[error("the document is larger than the limit of 256 MiB; split it, or use CSV or JSON Lines")]
    LongDocument,
    #[error("the nesting is deeper than the limit of 64; flatten the document")]
    Deep,
    #[error("there are more columns than the limit of 2,000; take out those that are not needed")]
    Wide,
    #[error("the text passes the limit of 64 MiB, and 256 KiB for each puzzle; take out the rest")]
    Bulky,
    #[error(
        "a part of it unpacks past the limit of 64 MiB and 200 times its size; export it as CSV"
    )]
    Packed,
    #[error("no puzzles found: this is a Git LFS pointer; run `git lfs pull` to get the file")]
    Pointer,
    #[error("this is {0}")]
    Unsupported(&'static str),
    #[error("this is not {0}; choose its real format")]
    NotThisFormat(&'static str),
    #[error("cannot read it: {0}")]
    Io(io::Error),
}

impl Refusal {
    pub fn at(self, line: u64) -> Halt {
        Halt { line, refusal: self }
    }

    /// This refusal, when it is in a solution and not in a puzzle.
    pub fn in_solution(self) -> Self {
        match self {
            Self::Numeric(number) => Self::SolutionLost(number),
            other => Self::Solution(other.into()),
        }
    }
}

/// The other sizes that have `found` cells, and then those that have so many in a row, if `true`.
fn kinds_with(found: usize, wanted: Size) -> impl Iterator<Item = (Kind, bool)> {
    let others =
        Kind::all_plain().filter(move |&kind| Size::of(kind) != wanted && !kind.has_fault());
    let rows = others
        .clone()
        .filter(move |&kind| kind.sheet().side() == found && kind != Kind::STARS_AND_STRIPES);
    others
        .filter(move |kind| kind.cells() == found)
        .map(|it| (it, false))
        .chain(rows.map(|it| (it, true)))
}

/// The remedy for `found` cells, which may be no accident.
fn recount(found: usize, wanted: Size) -> String {
    let named = |(kind, is_row)| format!("{}{kind}", if is_row { "a row of " } else { "" });
    match Vec::from_iter(kinds_with(found, wanted).map(named)).join(" or ") {
        _ if matches!(found, 25 | 625) => "25x25 is not read".into(),
        none if none.is_empty() => "give each cell a digit, or . for a blank".into(),
        sizes => format!("that is {sizes}, so declare its rules"),
    }
}

/// The remedy for a row of `found` cells.
fn refill_row(found: usize) -> &'static str {
    match found {
        SAMURAI_ROW => "that is a row of samurai, so declare its rules",
        _ => "give each cell a digit, or . for a blank",
    }
}

fn retype(found: char, size: Size) -> String {
    match (found, size.top()) {
        ('O' | 'o', _) => "type the digit 0, not the letter".into(),
        ('…', _) => {
            "a word processor joined three dots into an ellipsis, so type them again".into()
        }
        _ if size.is(Kind::STARS_AND_STRIPES) => {
            "type 1 to 9, S for a star, or . for a blank".into()
        }
        (_, top @ ..=9) => format!("type 1 to {top}, or . for a blank"),
        (_, top) => {
            format!("type 1 to 9, A to {}, or . for a blank", char::from(b'A' + top as u8 - 10))
        }
    }
}

/// Runs another crate's decoder, which may panic on a damaged file.
pub fn decoding<T>(decode: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    let damaged = |_| Refusal::Unsupported("a damaged file; copy it again").at(0);
    catch_panic(decode).map_err(damaged)?
}

/// The start of `text`, short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
