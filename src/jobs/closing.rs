//! How a job's files of rows end, and whether they replace the old ones.

use super::{Event, Monitor, Result};
use crate::files::output::{Draft, EndedRows, RowFile};

/// What the rows of a run are worth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Worth {
    /// They are what was asked for, or all that the time limit allowed.
    Whole,
    /// They are its start.
    Part,
    /// There is no row, and there should have been.
    Nothing,
}

impl Monitor<'_> {
    /// Ends a job's output, and returns how many rows it has.
    pub fn close(&self, rows: RowFile) -> Result<u64> {
        self.close_with(rows, None)
    }

    /// The same, with a `side` output that shares its fate.
    pub fn close_with(&self, rows: RowFile, side: Option<RowFile>) -> Result<u64> {
        let (main, side) = (self.end(rows)?, side.map(|side| self.end(side)).transpose()?);
        let replaces = |file: &EndedRows| file.draft.as_ref().is_some_and(Draft::replaces);
        self.check_replacing(replaces(&main) || side.iter().any(replaces))?;
        let went_wrong = self.stop.is_raised() || !matches!(self.bad_records(), Ok(0));
        let worth = match main.rows {
            0 if went_wrong => Worth::Nothing,
            _ if self.interrupt.is_raised() => Worth::Part,
            _ => Worth::Whole,
        };
        let count = main.rows;
        side.into_iter().chain([main]).try_for_each(|file| self.settle(file, worth))?;
        Ok(count)
    }

    /// Writes the end of `rows`.
    pub fn end(&self, rows: RowFile) -> Result<EndedRows> {
        let output = &rows.name().to_owned();
        let given_up = |_: &_| self.tell(Event::Unwritten { output, rows: None });
        let ended = rows.end(&self.interrupt)?.inspect_err(given_up)?;
        if let Some(cut) = &ended.cut {
            self.count_bad_records(cut.count);
            self.tell(Event::Cut { output, message: &cut.to_string() });
        }
        Ok(ended)
    }

    /// Only a whole file replaces an old one. Part of one stays beside that.
    fn settle(&self, file: EndedRows, worth: Worth) -> Result<()> {
        let Some(mut draft) = file.draft else { return Ok(()) };
        if worth == Worth::Whole && draft.replaces() && self.may_be_only_copy(&file.name) {
            if matches!(self.bad_records(), Ok(0)) {
                // The run must not pass for one that replaced its output.
                self.count_bad_records(1);
            }
            self.tell(Event::Spared { output: &file.name, rows: draft.keep() });
            return Ok(());
        }
        if worth == Worth::Whole || !draft.replaces() {
            return Ok(draft.finish()?);
        }
        let rows = (worth == Worth::Part && file.rows > 0).then(|| draft.keep());
        self.tell(Event::Unwritten { output: &file.name, rows });
        Ok(())
    }
}
