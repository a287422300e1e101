//! Excel workbooks. Each sheet is a page of cells, streamed a row at a time.

use std::fs::File;
use std::io::{self, BufReader};

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxCellReader, XlsxError};
use self_cell::MutBorrow;

use super::{Container, Opened};
use crate::files::read::recogniser::{Page, Row};
use crate::files::read::{
    Halt, InputFormat, MAX_LINE, Refusal, Role, Sink, check_packing, decoding,
};

/// The size of a sheet.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

type Book = Xlsx<BufReader<File>>;
/// The cells of a sheet, and the one that was read ahead.
type Cells<'a> = (XlsxCellReader<'a, BufReader<File>>, Option<Cell<DataRef<'a>>>);

self_cell::self_cell! {
    struct OpenSheet {
        owner: MutBorrow<Book>,
        #[not_covariant]
        dependent: Cells,
    }
}

struct Workbook {
    name: String,
    /// The sheets to come, last first.
    sheets: Vec<String>,
    /// The book is here between two sheets, and else in `sheet`.
    book: Option<Book>,
    sheet: Option<OpenSheet>,
    page: Page,
    /// How many rows of the sheet have been read.
    rows: u32,
}

pub fn open(file: File, sink: &mut Sink) -> Opened {
    let what = "a zip file but no readable .xlsx workbook; unpack it, or save it as CSV";
    let not_one = || Refusal::Unsupported(what).at(0);
    let mut parts = zip::ZipArchive::new(file).map_err(|_| not_one())?;
    for place in 0..parts.len() {
        let part = parts.by_index_raw(place).map_err(|_| not_one())?;
        check_packing(part.compressed_size(), part.size())?;
    }
    let book = decoding(|| Xlsx::new(BufReader::new(parts.into_inner())).map_err(|_| not_one()))?;
    let all = book.sheets_metadata();
    // gridmill's own workbooks open on a sheet to play on, which shows a puzzle of the next.
    let is_ours = all.iter().any(|sheet| sheet.name == "Puzzles");
    let is_play = |name: &str| is_ours && name == "Play";
    let mut sheets = Vec::new();
    for sheet in all.iter().filter(|it| it.typ == SheetType::WorkSheet && !is_play(&it.name)) {
        let name = &sheet.name;
        if sheet.visible != SheetVisible::Visible {
            sink.note(0, format_args!("the hidden sheet {name:?} is skipped"));
        } else if !sheets.is_empty() && Role::of(name).is_solution() {
            sink.note(0, format_args!("the sheet {name:?} is skipped, since it has no puzzles"));
        } else {
            sheets.insert(0, name.clone());
        }
    }
    (sink.format, sink.options.format) = (Some(InputFormat::Xlsx), None);
    let (name, page) = (sink.part.name.clone(), Page::default());
    Ok(Box::new(Workbook { name, sheets, book: Some(book), sheet: None, page, rows: 0 }))
}

impl Container for Workbook {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let Some(sheet) = &mut self.sheet else {
            let Some((name, book)) = self.sheets.pop().zip(self.book.take()) else {
                return Ok(false);
            };
            sink.enter_rows(format!("{}, sheet {name:?}", self.name));
            (self.page, self.rows) = (Page::default(), 0);
            self.sheet = Some(decoding(|| open_sheet(book, &name).map_err(damaged))?);
            return Ok(true);
        };
        let row = decoding(|| sheet.with_dependent_mut(|_, cells| next_row(cells, self.rows)));
        self.rows += 1;
        let push = |cells| self.page.push(self.rows.into(), Row::Cells(cells), sink);
        let more = row.and_then(|row| row.map(push).transpose());
        if !self.page.end_unless(more.map(|pushed| pushed.is_some()), sink)? {
            self.book = self.sheet.take().map(|sheet| sheet.into_owner().into_inner());
        }
        Ok(true)
    }
}

fn open_sheet(book: Book, name: &str) -> Result<OpenSheet, XlsxError> {
    OpenSheet::try_new(MutBorrow::new(book), |book| {
        let mut cells = book.borrow_mut().worksheet_cells_reader(name)?;
        cells.next_cell().map(|first| (cells, first))
    })
}

/// The cells of `row`, down to the last that holds anything, unless the sheet has ended.
fn next_row((reader, ahead): &mut Cells<'_>, row: u32) -> Result<Option<Vec<String>>, Halt> {
    let (mut cells, mut bytes) = (Vec::new(), 0);
    let has_ended = ahead.is_none();
    while let Some(cell) = ahead.take_if(|cell| cell.get_position().0 <= row) {
        let (cell_row, column) = cell.get_position();
        if !(row..ROWS).contains(&cell_row) || column >= COLUMNS {
            return Err(damaged(XlsxError::Unexpected("a cell is out of place")));
        }
        if let Some(text) = text(cell.get_value()) {
            bytes += text.len();
            cells.resize(cells.len().max(column as usize + 1), String::new());
            cells[column as usize] = text;
        }
        if bytes > MAX_LINE {
            return Err(Refusal::LongLine.at(u64::from(row) + 1));
        }
        *ahead = reader.next_cell().map_err(damaged)?;
    }
    Ok((!has_ended).then_some(cells))
}

fn damaged(error: XlsxError) -> Halt {
    Refusal::Io(io::Error::other(error)).at(0)
}

fn text(value: &DataRef<'_>) -> Option<String> {
    Some(match value {
        DataRef::Empty => return None,
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Float(number) if *number >= 1e17 => format!("{number:E}").replace('E', "E+"),
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").into()
        }
        other => calamine::Data::from(other.clone()).to_string(),
    })
}
