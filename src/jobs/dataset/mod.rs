//! Train, validation and test splits that share no solution grid, no family and no near copy.
//!
//! ```text
//!  puzzles ──► store ────────► assign ───────────► near copies ──────► copies ───────► files, card
//!              rows on disk,   a group at a time,  join their groups,  all different,
//!              keys in memory  then shuffled       and assign again    each graded
//! ```
//!
//! A *group* is the puzzles whose solutions are equivalent, that share a value of the group column, or
//! that are near copies. It goes to one split whole. A *stratum* is a level within a band, and each
//! split gets its share of it.

mod arrays;
mod assign;
mod bias;
mod card;
mod chart;
mod checksums;
mod copies;
mod data_files;
mod design;
mod front_matter;
mod gather;
mod groups;
mod keep_apart;
mod names;
mod near_copies;
mod npy;
mod origins;
mod packed;
mod preset;
mod relatives;
mod shares;
mod splits;
mod spool;
mod store;
mod strata;
mod summary;
mod test_set;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

pub use design::{DatasetBuilder, DatasetDesign};
pub use keep_apart::KeepApart;
pub use near_copies::NearCopies;
pub use preset::Preset;
pub use shares::{ParseSharesError, Shares, Split};
pub use summary::DatasetSummary;

use self::arrays::{Arrays, IDENTIFIERS};
use self::card::Card;
use self::copies::Copies;
use self::data_files::PartWriter;
use self::groups::{GroupColumn, InputColumns};
use self::splits::{DataFile, SplitOptions, Splits};
use self::store::Store;
use self::test_set::TestSet;
use super::{Factory, JobError, Monitor, Observer, Output, Result, RowFormat, Stage, Survey};
use crate::files::output::Folder;
use crate::files::write::{Format, Layout, Source};
use crate::runtime::{Pipeline, Stop};
use crate::vocabulary::{Column, Kind, Levels, Needs, Request, Scale};

/// Fills a folder with a file for each split, their checksums, and a card that describes them. The
/// folder gets the whole dataset or nothing.
///
/// ```
/// use gridmill::jobs::{Dataset, Output, PuzzleSource};
/// use gridmill::{Factory, Order, Stop};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// let source = PuzzleSource::Order(Factory::new(Order::new(7).count(20))?.into());
/// let job = Dataset::builder(source, Output::to("sudoku")).shares("3/1".parse()?).augment(1).build()?;
/// assert_eq!(job.run(&Stop::new(), |_| {})?.rows, [30, 0, 5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Dataset {
    source: PuzzleSource,
    folder: Output,
    row_format: RowFormat,
    preset: Option<Preset>,
    arrays: Option<Arrays>,
    layout: Layout,
    options: SplitOptions,
    group_by: Option<String>,
    by_level: bool,
    time_limit: Option<Duration>,
    command: Option<String>,
}

/// Where the puzzles of a dataset come from.
#[derive(Debug)]
#[non_exhaustive]
pub enum PuzzleSource {
    /// They are made.
    Order(Box<Factory>),
    /// They are read. Those that repeat earlier ones are dropped.
    Files(Survey),
}

impl PuzzleSource {
    fn grading(&self) -> (Scale, &Levels, Option<NonZeroUsize>) {
        match self {
            Self::Order(it) => (it.plan.scale(), it.plan.levels(), it.threads),
            Self::Files(it) => (it.scale, it.levels(), it.threads),
        }
    }
}

impl Dataset {
    /// Starts a dataset of the puzzles of `source`, in `folder`.
    pub fn builder(source: PuzzleSource, folder: Output) -> DatasetBuilder {
        DatasetDesign::default().builder(source, folder)
    }

    fn new(job: DatasetBuilder) -> Result<Self> {
        let DatasetBuilder {
            source,
            folder,
            design,
            row_format,
            arrays,
            seed,
            time_limit,
            command,
        } = job;
        let DatasetDesign { shares, preset, group_by, keep_apart, by_level, .. } = design;
        let usual = match &source {
            PuzzleSource::Order(factory) => factory.plan.usual_columns(),
            PuzzleSource::Files(_) => Column::DEFAULT,
        };
        let mut layout = layout_of(&row_format, preset, usual)?;
        if matches!(layout.format, Format::Json | Format::Ipuz | Format::Html) {
            return Err(JobError::DatasetFormat(layout.format));
        }
        let arrays = if preset == Some(Preset::Hrm) {
            Some(Arrays::Hrm)
        } else {
            arrays.then_some(Arrays::Plain)
        };
        let test_set = TestSet::new(&design.test_levels, design.test_ratings, source.grading().1)?;
        let shares = if test_set.is_some() { shares.with_test() } else { shares };
        let canonical = layout.columns().contains(&Column::Canonical);
        let (seed, folder, source) = match source {
            PuzzleSource::Order(factory) => {
                let kind = factory.plan.kind();
                admit(preset, arrays, kind, kind)?;
                factory.fit(&mut layout)?;
                test_set.as_ref().map_or(Ok(()), |it| it.check(&factory.plan))?;
                let column = GroupColumn::choose(group_by.as_deref(), &InputColumns::default())?;
                // An order for backtracks is mixed by those, unless something rests on its levels.
                let needs_levels = usual.contains(&Column::Level) || by_level || test_set.is_some();
                let mut columns = gather::columns(&layout, &column, needs_levels);
                columns.extend(usual.iter().find(|&&it| it == Column::Backtracks));
                let factory = factory.with_columns(&columns);
                (seed.unwrap_or(factory.plan.seed()), folder, PuzzleSource::Order(factory.into()))
            }
            PuzzleSource::Files(ref survey) => {
                (seed.unwrap_or(0), folder.protect(&survey.files), source)
            }
        };
        folder.check_folder(layout.format.extension())?;
        let copies_follow = arrays == Some(Arrays::Hrm);
        let options = SplitOptions {
            shares,
            test_set,
            keep_apart,
            copies: design.augment,
            copies_follow,
            seed,
            canonical,
        };
        let job = Self {
            source,
            folder,
            row_format,
            preset,
            arrays,
            layout,
            options,
            group_by,
            by_level,
            time_limit,
            command,
        };
        job.check_files().map(|_| job)
    }

    /// Checks that its files may be written, and those of an old dataset removed. Returns the latter.
    fn check_files(&self) -> Result<Vec<PathBuf>> {
        let (folder, levels) = (&self.folder, self.by_level.then_some(self.source.grading().1));
        let new = names::all_files(self.options.shares, levels, &self.layout, self.arrays);
        let old = checksums::listed_files(folder.name());
        new.iter().try_for_each(|name| folder.inside(name).check())?;
        old.iter().try_for_each(|file| folder.beside(file).check())?;
        Ok(old)
    }

    /// Gathers the puzzles, splits them, and writes the folder.
    pub fn run(self, stop: &Stop, observer: impl Observer) -> Result<DatasetSummary> {
        let (monitor, path) = (&Monitor::new(stop, observer), self.folder.name());
        let ((scale, _, threads), mut layout) = (self.source.grading(), self.layout.clone());
        let (mut folder, old_files) = (Folder::open(&self.folder)?, self.check_files()?);
        let (store, mut summary) = self.gather(&mut layout, monitor)?;
        stop.check()?;
        let has_card = self.folder.inside(names::CARD).is_replacement();
        monitor.check_replacing(has_card || !old_files.is_empty())?;
        if store.puzzles() == 0 {
            return Ok(summary);
        }

        let kinds = Vec::from_iter(store.histograms.kinds());
        layout.text_ids = store.has_text_ids || store.origins.have_shared_id;
        let has_usual_columns = self.preset.is_none() && self.row_format.columns.is_empty();
        let has_room = self.arrays.is_some() || has_usual_columns && layout.format != Format::Lines;
        if !store.families.is_empty() && has_room && !layout.has(Column::Family) {
            match layout.headings.iter_mut().find(|it| it.name == Column::Family.name()) {
                Some(kept) => kept.source = Source::Column(Column::Family),
                None => layout.headings.push(Column::Family.into()),
            }
        }
        layout.make_room_for(kinds.iter().copied());
        if self.arrays.is_some() && self.row_format.columns.is_empty() {
            layout.headings.retain(|it| {
                !matches!(it.source, Source::Column(Column::Puzzle | Column::Solution))
            });
        }
        if self.arrays.is_some() {
            // The arrays hold the cells, so the rows beside them hold the rules, whatever else they do.
            for column in kinds.into_iter().flat_map(Kind::columns) {
                if !layout.has(column) {
                    layout.headings.push(column.into());
                }
            }
        }
        let layout = &layout;
        let pipeline = &Pipeline::new(threads).map_err(JobError::Threads)?;
        let mut splits = self.split(store, &mut summary, pipeline, monitor)?;
        if self.options.copies > 0 {
            let grading = (scale, self.grading_of_copies(layout));
            splits.copies = Some(Copies::choose(&splits, grading, path, pipeline, monitor)?);
        }
        let splits = &splits;
        summary.rows = splits.row_counts();
        let parts = splits.parts(self.by_level);
        monitor.begin(Stage::Writing, Some(parts.iter().map(DataFile::rows).sum()));
        let writer = PartWriter { splits, layout, arrays: self.arrays, pipeline, monitor };
        let mut parts = parts
            .into_iter()
            .map(|part| writer.write(part, &mut folder))
            .collect::<Result<Vec<_>>>()?;
        if !splits.rows.families.is_empty() && !layout.has(Column::Family) {
            for written in parts.iter_mut().filter(|it| it.part.level.is_none()) {
                written.files.push(writer.write_families(&written.part, &mut folder)?);
            }
        }
        let parts = &parts;

        let mut files = Vec::from_iter(parts.iter().flat_map(|part| part.files.clone()));
        if self.arrays == Some(Arrays::Hrm) {
            let (name, content) = IDENTIFIERS;
            folder.write(name, content)?;
            files.push((name.into(), checksums::of(&folder, name, stop)?));
        }
        folder.write(
            names::CHECKSUMS,
            String::from_iter(files.iter().map(|(path, sum)| format!("{sum}  {path}\n"))),
        )?;
        folder.write(names::PICTURE, chart::histogram_svg(&splits.rows))?;
        let command = self.command.as_deref();
        let fill = match &self.source {
            PuzzleSource::Order(factory) => factory.plan.fill(),
            PuzzleSource::Files(_) => None,
        };
        let card = Card {
            splits,
            parts,
            layout,
            arrays: self.arrays,
            scale,
            command,
            summary: &summary,
            fill,
        };
        folder.write(names::CARD, card.to_string())?;
        // All the old files go first: an old test file could share grids with the new training file.
        folder.finish(&old_files)?;
        for inner in
            old_files.iter().flat_map(|file| file.ancestors().skip(1).take_while(|&it| it != path))
        {
            // It stays if anything is in it.
            let _ = std::fs::remove_dir(inner);
        }

        Ok(DatasetSummary { bad_records: monitor.bad_records()?, ..summary })
    }

    /// Deals the puzzles and notes the outcome in `summary`, unless no deal is near the wanted sizes.
    fn split<'a>(
        &self,
        mut store: Store<'a>,
        summary: &mut DatasetSummary,
        pipeline: &Pipeline,
        monitor: &Monitor<'_>,
    ) -> Result<Splits<'a>> {
        let failed = |cause| self.cannot_write(cause);
        let members = store.close().map_err(failed)?;
        let mut splits = Splits::new(store, members, self.options.clone(), &monitor.stop)?;
        if self.options.test_set.is_some() && splits.groups[Split::Test as usize] == 0 {
            return Err(JobError::NothingToTest);
        }
        if matches!(self.source, PuzzleSource::Files(_)) {
            summary.near_copies =
                NearCopies::settle(&mut splits, pipeline, monitor).map_err(failed)?;
            monitor.stop.check()?;
        }
        summary.puzzles = splits.sizes();
        summary.wanted = splits.wanted;
        summary.groups = splits.groups;
        if summary.has_too_few_groups() {
            return Err(JobError::TooFewGroups(summary.clone().into()));
        }
        Ok(splits)
    }

    /// What to ask the rater of each copy, if a column, a level's file or the test set rests on grades.
    fn grading_of_copies(&self, layout: &Layout) -> Option<Request> {
        let (_, levels, _) = self.source.grading();
        let mut columns = layout.columns();
        let writes_grades = Needs::of(&columns, levels).grading.is_some();
        if writes_grades || self.by_level || self.options.test_set.is_some() {
            columns.push(Column::Level);
        }
        Needs::of(&columns, levels).grading
    }
}

/// Refuses a puzzle of `kind` if the files cannot hold it. `first` is the kind of their first puzzle.
fn admit(preset: Option<Preset>, arrays: Option<Arrays>, first: Kind, kind: Kind) -> Result<()> {
    preset.map_or(Ok(()), |preset| preset.admit(kind))?;
    arrays.map_or(Ok(()), |arrays| arrays.admit(first, kind))
}

/// The layout of every data file, with the `usual` columns unless others were chosen.
fn layout_of(rows: &RowFormat, preset: Option<Preset>, usual: &[Column]) -> Result<Layout> {
    let layout = rows.layout(&Output::to(Split::Train.name()), usual)?;
    Ok(preset.into_iter().fold(layout, |layout, preset| preset.apply(layout)))
}
