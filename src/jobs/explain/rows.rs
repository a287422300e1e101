//! A row for each step, for training on.

use std::sync::Arc;

use itertools::Itertools;

use crate::files::write::{Format, Heading, Layout, Source};
use crate::jobs::{Output, Result, RowFormat};
use crate::vocabulary::path::{Candidate, Claim, Position, Step};
use crate::vocabulary::{Column, Grade, Id, Kind, ProvenSudoku, Record, SymbolSet};

/// What the rows of steps hold, beside the id, the step's number and what it places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bon::Builder)]
pub struct StepRows {
    /// By default, the one that the output's extension names, or else CSV.
    format: Option<Format>,
    /// Only the steps that place a digit, and nothing of their puzzle or their reasons.
    #[builder(default)]
    compact: bool,
    /// The cells before the step.
    #[builder(default)]
    board: bool,
    /// The candidates of each cell before the step.
    #[builder(default)]
    candidates: bool,
    /// The chains of the step, with a line for each link.
    #[builder(default)]
    chains: bool,
}

impl StepRows {
    pub(super) fn layout(self, output: &Output) -> Result<Layout> {
        let number =
            |name: &str| Heading { name: name.into(), source: Source::ExtraNumber(name.into()) };
        let (text, is_full) = (Heading::extra, !self.compact);
        let headings = [
            (true, Column::Id.into()),
            (is_full, Column::Puzzle.into()),
            (true, number("step")),
            (is_full, Column::Technique.into()),
            (is_full, Column::Rating.into()),
            (true, text("cell")),
            (true, number("digit")),
            (is_full, text("removes")),
            (is_full, text("reason")),
            (self.chains, text("chains")),
            (self.board, text("board")),
            (self.candidates, text("candidates")),
        ];
        let layout = RowFormat::builder().maybe_format(self.format).build().layout(output, &[])?;
        layout.require_table()?;
        let headings = headings.into_iter().filter_map(|(is_wanted, it)| is_wanted.then_some(it));
        Ok(Layout { headings: headings.collect(), ..layout })
    }

    /// Shows `take` the record of each of `steps` whose place `is_shown`.
    pub(super) fn each_record(
        self,
        (id, puzzle): (Id, &ProvenSudoku),
        steps: &[Step],
        is_shown: impl Fn(usize) -> bool,
        mut take: impl FnMut(&Record),
    ) {
        let (mut record, mut number) = (Record::solved(id, puzzle.clone()), 0);
        let mut position = (self.board || self.candidates).then(|| Position::new(puzzle.clues()));
        let names = ["step", "cell", "digit", "removes", "reason", "chains", "board", "candidates"]
            .map(Arc::from);
        for (place, step @ Step { placement, .. }) in steps.iter().enumerate() {
            let has_row = !self.compact || placement.is_some();
            number += u64::from(has_row);
            if has_row && is_shown(place) {
                let removed = |&candidate: &Candidate| Claim { candidate, holds: false };
                let before = |is_wanted: bool| position.as_ref().filter(|_| is_wanted);
                let values = [
                    Some(number.to_string()),
                    placement.map(|it| it.cell.to_string()),
                    placement.map(|it| it.digit.value().to_string()),
                    Some(step.removals.iter().map(removed).join(" ")),
                    Some(step.reason.clone()),
                    self.chains.then(|| step.chain_text()),
                    before(self.board).map(|it| it.board().to_string()),
                    before(self.candidates).map(|it| spelled(it.marks().iter(), puzzle.kind())),
                ];
                record.extra = names
                    .iter()
                    .cloned()
                    .zip(values)
                    .filter_map(|(name, it)| Some((name, it?)))
                    .collect();
                let grade = record.grade.insert(Grade::default());
                grade.rating = step.rating;
                grade.technique = Some(step.technique);
                take(&record);
            }
            position.iter_mut().for_each(|position| position.take(step));
        }
    }
}

/// A word for each cell: its candidates, or a dot if it is filled.
fn spelled<'a>(marks: impl Iterator<Item = &'a SymbolSet>, kind: Kind) -> String {
    let mut text = String::new();
    for &symbols in marks {
        text.extend(symbols.into_iter().map(|symbol| kind.character(symbol)));
        text.push_str(if symbols.is_empty() { ". " } else { " " });
    }
    text.pop();
    text
}
