//! Filling a dataset's store, from an order or from files.

use std::convert::identity;
use std::mem;

use super::groups::{GroupColumn, InputColumns};
use super::store::{Store, StoredRow};
use super::strata::{Hardness, PlacedBand, band_of_backtracks};
use super::{Dataset, DatasetSummary, PuzzleSource, admit, layout_of};
use crate::engines::classic::canon::KeySet;
use crate::files::read::{Keep, Place};
use crate::files::write::Layout;
use crate::jobs::{Batch, Factory, FileError, JobError, Monitor, Pass, Proven, Result, Survey};
use crate::vocabulary::{Column, Id, Record};

/// The usual columns for the rows of a hunt by backtracks, which take long to rate.
const UNRATED: &[Column] = {
    use Column::*;
    &[Id, Puzzle, Solution, Clues, Backtracks, Family]
};

/// What must be known of a puzzle when it is stored. The canonical form can wait until it is written.
/// If `by_level`, the levels decide the mix, whether or not they are written.
pub fn columns(layout: &Layout, group_column: &GroupColumn, by_level: bool) -> Vec<Column> {
    let written = layout.columns().into_iter().filter(|&column| column != Column::Canonical);
    written.chain(group_column.own()).chain(by_level.then_some(Column::Level)).collect()
}

/// The band of backtracks by which a `record` without a grade is mixed.
fn unrated_band(record: &Record) -> Option<PlacedBand> {
    record.backtracks.filter(|_| record.grade.is_none()).map(band_of_backtracks)
}

/// How many of the puzzles that were `made` of each level keep the proportions that were `ordered`.
fn in_proportion(made: &[(String, u64)], ordered: &[(String, u64)]) -> Vec<u64> {
    let counts = made.iter().zip(ordered).map(|(made, ordered)| (made.1, ordered.1));
    let shares =
        counts.clone().filter(|it| it.1 > 0).map(|(made, ordered)| made as f64 / ordered as f64);
    let least = shares.fold(1.0, f64::min);
    counts.map(|(made, ordered)| made.min((least * ordered as f64).round() as u64 + 1)).collect()
}

impl Dataset {
    /// All the puzzles, and how their gathering went. `layout` is fitted to the input's columns.
    pub(super) fn gather(
        &self,
        layout: &mut Layout,
        monitor: &Monitor<'_>,
    ) -> Result<(Store<'_>, DatasetSummary)> {
        let (store, summary) = match &self.source {
            PuzzleSource::Order(factory) => self.make(factory, monitor)?,
            PuzzleSource::Files(survey) => self.read(survey, layout, monitor)?,
        };
        let graded = store.is_graded();
        let keep_apart = self.options.keep_apart;
        let bad_records = monitor.bad_records()?;
        Ok((store, DatasetSummary { graded, keep_apart, bad_records, ..summary }))
    }

    fn make<'a>(
        &self,
        factory: &'a Factory,
        monitor: &Monitor<'_>,
    ) -> Result<(Store<'a>, DatasetSummary)> {
        let (plan, failed) = (&factory.plan, |cause| self.cannot_write(cause));
        let group_column = GroupColumn::choose(self.group_by.as_deref(), &InputColumns::default())?;
        let mut store = Store::new(plan.levels(), self.folder.name()).map_err(failed)?;
        let stored = |record: Record| {
            let band = if let Id::Number(id) = record.id { plan.band_of(id) } else { None };
            let band = band.map(|(place, band)| (place, Hardness::Rating(band)));
            let band = band.or(unrated_band(&record));
            StoredRow::new(&record, self.options.keep_apart, group_column.value(&record), band)
        };
        let pack = |records: Vec<_>| Vec::from_iter(records.into_iter().map(stored));
        let add = |rows: Vec<_>| rows.into_iter().try_for_each(|it| store.add(it)).map_err(failed);
        let all = (factory.ids.clone(), KeySet::new());
        let order = factory.make(all, self.time_limit, monitor, || pack, add)?;

        let made = plan.shares(order.made.clone());
        let mut quotas = in_proportion(&made, &plan.shares(factory.ids.clone()));
        if quotas.iter().zip(&made).any(|(quota, (_, made))| quota < made) {
            let mut all = mem::replace(
                &mut store,
                Store::new(plan.levels(), self.folder.name()).map_err(failed)?,
            );
            all.close().map_err(failed)?;
            for (row, id) in (0..).zip(order.made.clone()) {
                monitor.stop.check()?;
                if let quota @ 1.. = &mut quotas[plan.turn_of(id)] {
                    *quota -= 1;
                    all.record(row, identity)
                        .and_then(|it| store.add(stored(it)))
                        .map_err(failed)?;
                }
            }
        }
        let order = Some(order);
        let grouped_by = store.is_grouped().then(|| group_column.to_string());
        Ok((store, DatasetSummary { order, grouped_by, ..Default::default() }))
    }

    fn read<'a>(
        &self,
        survey: &'a Survey,
        layout: &mut Layout,
        monitor: &Monitor<'_>,
    ) -> Result<(Store<'a>, DatasetSummary)> {
        let mut input = survey.open(Keep { fields: true, ..Keep::NOTHING }, &monitor.stop)?;
        let known = InputColumns { names: input.columns(), may_grow: input.has_unseen_file() };
        let group_column = GroupColumn::choose(self.group_by.as_deref(), &known)?;
        let has = |column: Column| known.has(column.name());
        if has(Column::Backtracks) && has(Column::Family) && !has(Column::Rating) {
            *layout = layout_of(&self.row_format, self.preset, UNRATED)?;
        }
        survey.fit(&mut input, layout, &monitor.stop)?;

        // Groups leave little room to mix by level, and backtracks are a hardness of their own.
        let has_other_mix = self.group_by.is_some()
            || has(Column::Family)
            || layout.columns().contains(&Column::Backtracks);
        let labeller = survey.labeller(&columns(
            layout,
            &group_column,
            self.by_level || self.options.test_set.is_some() || !has_other_mix,
        ));
        let stored = |proven: Proven| {
            let place = proven.entry.place.clone();
            let mut record = proven.into_record(labeller);
            let value = group_column.value(&record);
            if !self.row_format.keep_columns {
                record.extra.clear();
            }
            (place, StoredRow::new(&record, self.options.keep_apart, value, unrated_band(&record)))
        };
        let pack = |batch: &mut Batch| Ok(Vec::from_iter(batch.proven().map(stored)));

        let failed = |cause| self.cannot_write(cause);
        let mut identities = KeySet::new();
        let mut first_kind = None;
        let mut store = Store::new(survey.levels(), self.folder.name()).map_err(failed)?;
        let add = |rows: Vec<(Place, StoredRow)>| {
            for (place, row) in rows {
                admit(self.preset, self.arrays, *first_kind.get_or_insert(row.kind), row.kind)?;
                if identities.insert(row.identity) {
                    if survey.files.len() > 1 {
                        store.origins.add(store.puzzles() as u32, place.file(), row.id);
                    }
                    store.add(row).map_err(failed)?;
                } else {
                    store.add_repeat(&row);
                }
            }
            Ok(())
        };
        let pass = Pass::proving(labeller.needs.grading).measuring(labeller.needs);
        let met = survey.each(input, &pass, monitor, || pack, add)?;
        monitor.stop.check()?;

        let grouped_by = store.is_grouped().then(|| group_column.to_string());
        if self.group_by.is_some() && grouped_by.is_none() && store.puzzles() > 0 {
            return Err(known.lacking(&group_column.to_string()));
        }
        let dropped = Some(met.proven - store.puzzles());
        Ok((store, DatasetSummary { dropped, grouped_by, ..Default::default() }))
    }

    pub(super) fn cannot_write(&self, cause: std::io::Error) -> JobError {
        FileError::Write(self.folder.name().into(), cause).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_that_was_cut_short_keeps_its_proportions() {
        let named = |counts: [u64; 2]| counts.map(|count| (String::new(), count));
        let kept = |made, ordered| in_proportion(&named(made), &named(ordered));
        assert_eq!(kept([500, 500], [10_000, 1000]), [500, 51]);
        assert_eq!(kept([8, 7], [100, 100]), [8, 7]);
        assert_eq!(kept([900, 3], [900, 3]), [900, 3]);
    }
}
