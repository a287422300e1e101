//! A proven record as bytes, for a dataset's spool. It is its puzzle, and then texts that each follow
//! their length:
//!
//! ```text
//!   puzzle | id | backtracks | family | date | name, value | name, value ...
//!                 empty, if not known          the user's own columns
//! ```
//!
//! A puzzle is a byte for each cell: the symbol of its solution, and 32 more if that is given. Unless it
//! is classic, a zero, the number of its alphabet and the texts of its rules come first.

use crate::vocabulary::{
    Alphabet, Column, Grid, ProvenSudoku, Puzzle, Record, Rules, Sudoku, Symbol,
};

const GIVEN: u8 = 32;

pub fn pack(record: &Record, puzzle: &ProvenSudoku) -> Vec<u8> {
    let mut row = Vec::with_capacity(104);
    if !puzzle.kind().is_classic() {
        row.extend([0, puzzle.kind().alphabet() as u8]);
        for column in Column::OF_RULES {
            push_text(&mut row, &puzzle.clues().rules().spelled(column));
        }
    }
    push_cells(&mut row, puzzle.solution().values(), puzzle.clues().values());
    push_text(&mut row, &record.id.to_string());
    push_text(&mut row, &record.backtracks.map(|it| it.to_string()).unwrap_or_default());
    push_text(&mut row, record.family.as_deref().unwrap_or_default());
    push_text(&mut row, record.date.as_deref().unwrap_or_default());
    for (name, value) in &record.extra {
        push_text(&mut row, name);
        push_text(&mut row, value);
    }
    row
}

/// The record of `row`, with its puzzle passed through `disguise`, unless the row is damaged.
pub fn unpack(
    mut row: &[u8],
    disguise: impl FnOnce(ProvenSudoku) -> ProvenSudoku,
) -> Option<Record> {
    let texts = &mut row;
    let puzzle = disguise(take_puzzle(texts)?);
    let mut record = Record::solved(take_text(texts)?, puzzle);
    record.backtracks = take_text(texts)?.parse().ok();
    record.family = Some(take_text(texts)?).filter(|it| !it.is_empty()).map(String::from);
    record.date = Some(take_text(texts)?).filter(|it| !it.is_empty()).map(String::from);
    while !texts.is_empty() {
        record.extra.push((take_text(texts)?.into(), take_text(texts)?.into()));
    }
    Some(record)
}

pub fn take_puzzle(row: &mut &[u8]) -> Option<ProvenSudoku> {
    let (clue, symbol) = (|cell: u8| cell.saturating_sub(GIVEN), |cell: u8| cell % GIVEN);
    let Some(rest) = row.strip_prefix(&[0]) else {
        let cells: &[u8; 81] = row.split_off(..81)?.try_into().ok()?;
        return Some(
            Puzzle::proven(
                Grid::from_values(cells.map(clue))?,
                Grid::from_values(cells.map(symbol))?,
            )
            .into(),
        );
    };
    *row = rest;
    let alphabet = *Alphabet::ALL.get(usize::from(*row.split_off_first()?))?;
    let mut rules = Rules::bare(take_text(row)?.parse().ok()?).with_alphabet(alphabet);
    for column in Column::OF_ITEMS {
        rules = match take_text(row)? {
            "" => rules,
            text => rules.with_column(column, text).ok()?,
        };
    }
    let cells = row.split_off(..rules.kind().cells())?.iter().copied();
    let clues = Sudoku::new(rules.into(), cells.clone().map(clue).map(Symbol::new));
    Some(ProvenSudoku::proven(clues, cells.map(symbol).filter_map(Symbol::new)))
}

fn push_cells(row: &mut Vec<u8>, solution: &[u8], clues: &[u8]) {
    row.extend(
        solution.iter().zip(clues).map(|(&symbol, &clue)| symbol + GIVEN * u8::from(clue != 0)),
    );
}

fn push_text(row: &mut Vec<u8>, text: &str) {
    row.extend((text.len() as u32).to_le_bytes());
    row.extend(text.as_bytes());
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (text, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    str::from_utf8(text).ok()
}
