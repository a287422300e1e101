//! Lines that are one record each, with no look at the lines after them.

use super::columns::Columns;
use super::page::DELIMITERS;
use super::table::{Splitter, Table};
use super::{Page, Role, Row, answered, simplify, words};
use crate::files::read::{Halt, Sink};

#[derive(Default)]
pub struct Dialogue {
    /// What the first line started, if it was a header.
    table: Option<Table>,
    /// The line on which the row in hand began.
    first_line: u64,
}

impl Dialogue {
    pub fn push(&mut self, number: u64, line: &str, sink: &mut Sink) -> Result<(), Halt> {
        if number == 1
            && let Some((names, delimiter)) = header(line, sink)
        {
            let columns = Columns::new(&names, &[""], sink).map_err(|it| it.at(number))?;
            (self.table, sink.owes_header) = (Some(Table::new(names, columns, delimiter)), true);
            return Ok(());
        }
        let row = Row::Line(line.into());
        match &mut self.table {
            None if sink.options.answer_column.is_some() => {
                sink.one_record(number, |sink| answered::read(number, line, sink))
            }
            None => sink.one_record(number, |sink| {
                let mut page = Page::default();
                page.push(number, row, sink)?;
                page.end_unless(Ok(false), sink).map(drop)
            }),
            Some(table) => {
                if !table.is_inside_row() {
                    self.first_line = number;
                }
                let before = sink.number;
                table.push(number, &row, sink)?;
                if sink.number == before && !table.is_inside_row() {
                    sink.one_record(self.first_line, |_| Ok(()));
                }
            }
        }
        Ok(())
    }

    pub fn is_inside_row(&self) -> bool {
        self.table.as_ref().is_some_and(Table::is_inside_row)
    }

    /// Ends a row whose quote is still open.
    pub fn end_row(&mut self, sink: &mut Sink) {
        if let Some(table) = self.table.as_mut().filter(|it| it.is_inside_row()) {
            sink.one_record(self.first_line, |sink| {
                table.end_row(sink);
                Ok(())
            });
        }
    }
}

/// The names in `line` and what parts them, if one of them is that of the puzzles.
fn header(line: &str, sink: &Sink) -> Option<(Vec<String>, char)> {
    let delimiter = DELIMITERS.into_iter().find(|&it| line.contains(it)).unwrap_or(',');
    let mut splitter = Splitter::new(delimiter);
    splitter.push(line);
    let names = splitter.take(|names| Vec::from_iter(names.iter().map(|&it| it.to_owned())));
    let wanted = sink.options.puzzle_column.as_deref().map(simplify);
    let is_named = names.iter().any(|name| {
        let role = Role::of(name);
        role.is_puzzle() || role == Role::Link || wanted == Some(simplify(name))
    });
    (is_named && !words(line).any(|word| sink.size.resembles(word))).then_some((names, delimiter))
}
