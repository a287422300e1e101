//! Rows into blocks. A grid with a row too few must not borrow one from the next, so rows are
//! held until a break shows where their grid ends.
//!
//! A *run* is the rows between two breaks. A long run is whole grids. A short one is a band or a
//! single row, and joins the next across the same kind of break.

use std::mem;

use super::block::{Blocks, Placed, is_ruler, is_used};
use super::row::{Blank, Marks};
use crate::files::read::{Refusal, Size};

/// Grids with nothing between them are passed on after this many, to bound the memory.
const MAX_RUN: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Blank,
    Rule,
    /// A title, or the end of the file.
    Hard,
}

/// What stands between two runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Gap {
    rule: bool,
    empty_lines: usize,
}

#[derive(Default)]
pub struct Stack {
    run: Vec<Placed>,
    /// The short runs of the grid in hand, and what stands between the first two.
    parts: Vec<Vec<Placed>>,
    joint: Option<Gap>,
    /// What has stood since the last row.
    gap: Gap,
    /// The last mark seen for a blank in a row with digits.
    blank: Option<Blank>,
    /// Lines like `---------` above the first such row, which may be gaps or empty rows.
    doubtful: Vec<(u64, Marks)>,
    pub blocks: Blocks,
}

impl Stack {
    pub fn is_idle(&self) -> bool {
        self.run.is_empty() && self.parts.is_empty()
    }

    /// Whether the rows so far cannot be the end of a grid.
    pub fn is_within_band(&self, size: Size) -> bool {
        !self.run.len().is_multiple_of(size.band)
    }

    pub fn push(&mut self, size: Size, line: u64, row: Result<Marks, Refusal>) {
        let blank = row.as_ref().map_or(Blank::None, |row| row.blank);
        let may_be_gap = matches!(blank, Blank::Sign('-' | '_' | '*') | Blank::Space)
            && row.iter().flat_map(Marks::values).all(|value| value == 0);
        if may_be_gap && self.blank != Some(blank) {
            let has_room = self.blank.is_none() && self.doubtful.len() < size.side;
            self.doubtful.extend(row.ok().filter(|_| has_room).map(|row| (line, row)));
            return self.cut(size, if blank == Blank::Space { Break::Blank } else { Break::Rule });
        } else if blank != Blank::None {
            self.blank = Some(blank);
            for (line, above) in
                mem::take(&mut self.doubtful).into_iter().filter(|it| it.1.blank == blank)
            {
                self.add(size, (line, Ok(above)));
            }
        }
        self.add(size, (line, row));
        if self.run.len() >= MAX_RUN * size.side {
            self.end_run(size);
        }
    }

    fn add(&mut self, size: Size, row: Placed) {
        let gap = mem::take(&mut self.gap);
        if self.run.is_empty() && !self.parts.is_empty() && !self.joins(size, gap) {
            // If the first gap proves the wider, it was the end of a broken grid.
            let was_wider = self.joint.is_some_and(|joint| joint.empty_lines > gap.empty_lines);
            let next = if was_wider && self.parts.len() == 2 { self.parts.pop() } else { None };
            self.end_parts(size);
            self.joint = next.as_ref().map(|_| gap);
            self.parts.extend(next);
        }
        self.run.push(row);
    }

    /// Whether the grid in hand goes on across `gap`. Its gaps are all alike, except that
    /// single rows may have something more between their bands.
    fn joins(&mut self, size: Size, gap: Gap) -> bool {
        let joint = *self.joint.get_or_insert(gap);
        let is_between_bands = self.parts.len().is_multiple_of(size.band);
        gap == joint
            || (is_between_bands && gap.rule && (joint.empty_lines > 0 || gap.empty_lines == 0))
    }

    /// Ends the run, and with it the grids that are now complete or beyond hope.
    pub fn cut(&mut self, size: Size, kind: Break) {
        self.end_run(size);
        match kind {
            Break::Blank => self.gap.empty_lines += 1,
            Break::Rule if !self.gap.rule => self.gap.rule = true,
            // Two rules are the foot of one frame and the head of the next.
            Break::Rule | Break::Hard => self.end_parts(size),
        }
    }

    fn end_run(&mut self, size: Size) {
        let run = mem::take(&mut self.run);
        if !run.iter().any(is_used) {
            return;
        }
        // The numbers of the columns may stand above a frame.
        if run.len() > 1
            && matches!(&self.parts[..], [part] if part.len() == 1 && is_ruler(size, &part[0]))
        {
            (self.parts, self.joint) = (Vec::new(), None);
        }
        let is_long = |rows: usize| rows > size.band + 1 || rows == size.side;
        if is_long(run.len()) {
            self.end_parts(size);
            return self.blocks.read(size, run);
        }
        self.parts.push(run);
        let bands = size.side / size.band;
        let has_all_bands =
            self.parts.len() == bands && self.parts.iter().flatten().count() >= 2 * bands;
        if has_all_bands || self.parts.len() >= MAX_RUN * size.side {
            self.end_parts(size);
        }
    }

    fn end_parts(&mut self, size: Size) {
        self.joint = None;
        let is_even = self.parts.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let rows = Vec::from_iter(self.parts.drain(..).flatten());
        if !is_even && rows.len().is_multiple_of(size.side) {
            self.blocks.fail(rows[0].0, Refusal::Ragged)
        } else {
            self.blocks.read(size, rows)
        }
    }
}
