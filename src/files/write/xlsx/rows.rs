//! The sheets of rows.

use std::borrow::Cow;

use rust_xlsxwriter::utility::{quote_sheet_name, row_col_to_cell};
use rust_xlsxwriter::{Color, Format, IgnoreError, Workbook, Worksheet, XlsxError};

use super::cell_limit::{CutCells, fitted};
use crate::files::write::text::push_field;
use crate::files::write::{Heading, Layout, Source};
use crate::vocabulary::{Column, Field, Record};

/// Excel keeps 15 digits of a number, so anything from here up is written as text.
const ROUNDED: u64 = 1_000_000_000_000_000;

/// The name of the sheet of rows with this place among them, from 0.
pub fn sheet_name(place: usize) -> String {
    if place == 0 { "Puzzles".into() } else { format!("Puzzles {}", place + 1) }
}

/// A sheet, and how many rows it has below its header.
struct RowSheet {
    cells: Worksheet,
    rows: u32,
}

pub struct RowSheets {
    layout: Layout,
    sheet_rows: u32,
    sheets: Vec<RowSheet>,
    /// Marks cells as text, so that even editing one does not turn it into a number.
    grid: Format,
    rating: Format,
    pub cut: Option<CutCells>,
}

impl RowSheets {
    pub fn new(book: &mut Workbook, layout: &Layout, sheet_rows: u32) -> Result<Self, XlsxError> {
        let grid = Format::new().set_num_format("@").set_font_name("Courier New").set_font_size(9);
        let rating = Format::new().set_num_format("0.0");
        let mut rows = Self {
            layout: layout.clone(),
            sheet_rows,
            sheets: Vec::new(),
            grid,
            rating,
            cut: None,
        };
        rows.start_sheet(book)?;
        Ok(rows)
    }

    fn start_sheet(&mut self, book: &mut Workbook) -> Result<(), XlsxError> {
        let mut cells = book.new_worksheet_with_constant_memory()?;
        cells.set_name(sheet_name(self.sheets.len()))?.set_freeze_panes(1, 0)?;
        let header = Format::new().set_bold().set_background_color(Color::RGB(0xDEDEDE));
        for (column, heading) in (0..=u16::MAX).zip(&self.layout.headings) {
            cells.set_column_width(column, width(heading))?;
            let name = fit(&heading.name, (self.sheets.len(), 0, column), &mut self.cut);
            cells.write_string_with_format(0, column, name, &header)?;
        }
        self.sheets.push(RowSheet { cells, rows: 0 });
        Ok(())
    }

    /// Adds a row, and returns the place of the sheet that took it.
    pub fn push(&mut self, book: &mut Workbook, record: &Record) -> Result<usize, XlsxError> {
        if self.sheets.last().is_none_or(|sheet| sheet.rows == self.sheet_rows) {
            self.start_sheet(book)?;
        }
        let place = self.sheets.len() - 1;
        let RowSheet { cells, rows } = &mut self.sheets[place];
        *rows += 1;
        let row = *rows;
        for (column, field) in (0..=u16::MAX).zip(self.layout.fields(record)) {
            match field {
                Field::Empty => continue,
                Field::Number(number @ ..ROUNDED) => cells.write_number(row, column, number as f64),
                Field::Number(number) => cells.write_string(row, column, number.to_string()),
                Field::Rating(rating) => {
                    cells.write_number_with_format(row, column, rating, &self.rating)
                }
                Field::Grid(_) | Field::Cells(_) | Field::Whole(_) | Field::Rules(..) => {
                    let mut text = Vec::new();
                    push_field(&mut text, field, self.layout.blank);
                    let text = String::from_utf8_lossy(&text);
                    cells.write_string_with_format(row, column, text, &self.grid)
                }
                Field::Text(text) => {
                    cells.write_string(row, column, fit(text, (place, row, column), &mut self.cut))
                }
                Field::Techniques(set) => cells.write_string(row, column, set.to_string()),
            }?;
        }
        Ok(place)
    }

    /// How many rows all the sheets have.
    pub fn total(&self) -> u64 {
        self.sheets.iter().map(|sheet| u64::from(sheet.rows)).sum()
    }

    /// Gives each sheet its filter, and puts them all at the end of `book`.
    pub fn finish(self, book: &mut Workbook) -> Result<(), XlsxError> {
        let last = self.layout.headings.len().saturating_sub(1) as u16;
        for RowSheet { mut cells, rows } in self.sheets {
            cells.autofilter(0, 0, rows, last)?;
            cells.ignore_error_range(0, 0, rows, last, IgnoreError::NumberStoredAsText)?;
            book.push_worksheet(cells);
        }
        Ok(())
    }
}

/// As much of `text` as its cell holds. If that is not all, it is counted in `cut`.
fn fit<'a>(
    text: &'a str,
    (sheet, row, column): (usize, u32, u16),
    cut: &mut Option<CutCells>,
) -> Cow<'a, str> {
    let fitted = fitted(text);
    if let Cow::Owned(_) = fitted {
        let first =
            format!("{}!{}", quote_sheet_name(&sheet_name(sheet)), row_col_to_cell(row, column));
        cut.get_or_insert(CutCells { count: 0, first }).count += 1;
    }
    fitted
}

/// How wide a column is, in characters of the header's font. The filter's button takes four.
fn width(heading: &Heading) -> f64 {
    let values = match heading.source {
        Source::Column(Column::Puzzle | Column::Solution | Column::Canonical) => 86,
        Source::Column(it) if it == Column::Techniques || Column::OF_ITEMS.contains(&it) => 60,
        Source::Column(Column::Technique) => 26,
        Source::Column(Column::Family | Column::Date | Column::Rules) | Source::Extra(_) => 20,
        _ => 10,
    };
    (heading.name.chars().count() + 4).clamp(values, 100) as f64
}
