//! Reading files: the one loop that reads entries, proves them, grades them if asked, and yields
//! them in order.
//!
//! ```text
//!  Input ──► workers ───────────────────────────────────► the job's `consume`, in order
//!            prove ─► grade ─► the job's own `worker`      after the batch's problems are told
//! ```

mod examiner;
mod pass;
mod watch;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use self::examiner::Examiner;
pub(super) use self::pass::{Batch, Pass, Proven};
use self::watch::Watches;
use super::{JobError, Labeller, Monitor, Output, Result, Rows, Solve, within};
use crate::files::input::{Contents, Input, Portion, is_live, is_stdin};
use crate::files::read::{Encoding, Entry, InputFormat, Keep, Options};
use crate::files::write::{Chunk, Encoder, Format, Kept, Layout};
use crate::runtime::{Pipeline, Stop, Stopped, Workers};
use crate::vocabulary::{Column, Kind, Levels, Needs, Scale};

/// Why a puzzle that [has rules in prose](Entry::has_rules_in_prose) is likely to be unsound.
pub(super) const PROSE: &str = "its file has rules in prose, or marks that gridmill cannot read, so it is \
                                probably a variant that is unsupported";

/// Puzzle files in any common layout, and how their puzzles are graded. The jobs that read take one.
///
/// ```
/// use gridmill::jobs::Survey;
/// use gridmill::{Column, Scale, Stop};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).level("easy"))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let survey = Survey::builder(["puzzles.csv"]).scale(Scale::Sukaku).build();
/// for record in survey.rows(&[Column::Level], &Stop::new()) {
///     assert_eq!(record?.level.as_deref(), Some("easy"));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, bon::Builder)]
#[builder(start_fn(name = of_paths, vis = ""))]
pub struct Survey {
    #[builder(start_fn)]
    pub(crate) files: Vec<PathBuf>,
    #[builder(field)]
    pub(crate) entries: Option<Vec<Entry>>,
    /// The kind of the files. By default it is detected from their content.
    pub(crate) format: Option<InputFormat>,
    /// The encoding of their text, if that is not UTF-8.
    pub(crate) encoding: Option<Encoding>,
    /// The column that holds the puzzles, by name or by number from 1, where that is not clear.
    #[builder(into)]
    pub(crate) puzzle_column: Option<String>,
    /// The size and the variant of the puzzles whose files do not say. By default, classic.
    #[builder(default)]
    pub(crate) rules: Kind,
    /// The scale of all ratings.
    #[builder(default)]
    pub(crate) scale: Scale,
    /// The levels that puzzles are labelled with, in place of the built-in ones.
    pub(crate) levels: Option<Levels>,
    /// How many workers there are. By default, one for each core.
    pub(crate) threads: Option<NonZeroUsize>,
}

/// What a survey met.
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_more::AddAssign)]
#[non_exhaustive]
pub struct SurveySummary {
    /// How many grids were read.
    pub grids: u64,
    /// How many of them were found to have exactly one solution.
    pub proven: u64,
    /// How many were found to have none.
    pub no_solution: u64,
    /// How many were found to have several.
    pub many_solutions: u64,
    /// How many rate above the bound that was set, and so have no grade.
    pub too_hard: u64,
    /// How many bad records the observer was told of.
    pub bad_records: u64,
}

impl Survey {
    /// Starts a survey of these files, which are read as one. `-` stands for stdin.
    pub fn builder(files: impl IntoIterator<Item: Into<PathBuf>>) -> SurveyBuilder {
        Self::of_paths(files.into_iter().map(Into::into).collect())
    }

    /// Starts a survey of puzzles that have been read already.
    pub fn of_entries(entries: Vec<Entry>) -> SurveyBuilder {
        let mut builder = Self::of_paths(Vec::new());
        builder.entries = Some(entries);
        builder
    }

    /// One file, with everything else left at its default.
    pub fn of(file: impl Into<PathBuf>) -> Self {
        Self::builder([file]).build()
    }

    /// A record for each grid, with its file's other columns and with what these `columns` need,
    /// to be pulled. Solutions are counted up to two.
    pub fn rows(self, columns: &[Column], stop: &Stop) -> Rows {
        Solve::rows(self, columns, 2, false, stop).expect("that limit is allowed")
    }

    pub(super) fn levels(&self) -> &Levels {
        static BUILT_IN: LazyLock<Levels> = LazyLock::new(Levels::default);
        self.levels.as_ref().unwrap_or(&BUILT_IN)
    }

    pub(super) fn labeller(&self, columns: &[Column]) -> Labeller<'_> {
        Labeller::new(columns, self.levels())
    }

    pub(super) fn pipeline(&self) -> Result<Pipeline> {
        Pipeline::new(self.threads).map_err(JobError::Threads)
    }

    /// `output`, unless it would replace one of the files or anything else that it may not.
    pub(super) fn checked(&self, output: Output) -> Result<Output> {
        let output = output.protect(&self.files);
        Ok(output.check().map(|()| output)?)
    }

    /// The same survey of another file.
    pub(super) fn with_file(&self, file: &Path) -> Self {
        Self { files: vec![file.into()], entries: None, ..self.clone() }
    }

    /// A survey of another file, whose layout is not known.
    pub(super) fn with_only_rules(&self, file: &Path) -> Self {
        Self { rules: self.rules, ..Self::of(file) }
    }

    /// Opens the files. One that cannot be read at all fails here, before anything is written.
    pub(super) fn open(&self, keep: Keep, stop: &Stop) -> Result<Input> {
        self.open_with(Options { keep, ..Options::default() }, stop)
    }

    /// The same, with those `options` that the survey does not have itself.
    pub(super) fn open_with(&self, options: Options, stop: &Stop) -> Result<Input> {
        if let Some(entries) = &self.entries {
            return Ok(Input::of_entries(entries.clone(), stop));
        }
        let (first, rest) = self.files.split_first().ok_or(JobError::NoInput)?;
        let Self { format, encoding, rules, .. } = *self;
        let puzzle_column = self.puzzle_column.clone();
        let options = Options { format, encoding, puzzle_column, rules, ..options };
        let input = Input::open(first, rest, options, stop);
        stop.check()?;
        Ok(input?)
    }

    /// Opens the files for a job that writes their rows in `layout`, and makes room there for what they hold.
    pub(super) fn open_into(&self, layout: &mut Layout, stop: &Stop) -> Result<Input> {
        let shows_level = matches!(layout.format, Format::Html | Format::Ipuz);
        let copies_column = layout.has(Column::Family) || layout.has(Column::Date);
        let fields = layout.kept != Kept::Nothing || copies_column || shows_level;
        let keep = Keep { fields, ..Keep::NOTHING };
        let tables_only = layout.kept != Kept::All;
        let mut input =
            self.open_with(Options { keep, tables_only, ..Options::default() }, stop)?;
        self.fit(&mut input, layout, stop)?;
        Ok(input)
    }

    /// Makes room in `layout` for what `input` holds. If a header must name every column, files whose
    /// records each name their own are first read to their end.
    pub(super) fn fit(&self, input: &mut Input, layout: &mut Layout, stop: &Stop) -> Result<()> {
        layout.levels.clone_from(&self.levels);
        let needs_all_names = layout.kept != Kept::Nothing && !layout.names_columns_in_rows();
        let mut rest = Contents::default();
        if needs_all_names && input.preview().has_open_file {
            let mut files = self.clone();
            files.files.retain(|path| !is_stdin(path) && !is_live(path));
            let again = files.open_with(input.options().clone(), stop)?;
            // The job's own pass tells of the bad records.
            let unwatched = &Monitor::new(stop, |_| {});
            let contents = |batch: &mut Batch| Ok(Contents::of(&batch.entries));
            let pass = Pass::answering(Needs::default(), 0);
            files.each(
                again,
                &pass,
                unwatched,
                || contents,
                |more| {
                    rest.extend(more);
                    Ok(())
                },
            )?;
            stop.check()?;
        }
        input.extend_layout(layout, rest);
        Ok(())
    }

    /// The survey loop. Each worker turns the batches of `pass` into outputs with a function from
    /// `worker`, and `consume` gets those in order. The summary does not have the bad records.
    pub(super) fn each<T: Send, Work: FnMut(&mut Batch) -> Result<T, Stopped>>(
        &self,
        mut input: Input,
        pass: &Pass<'_>,
        monitor: &Monitor<'_>,
        worker: impl Fn() -> Work + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<SurveySummary> {
        let (stop, mut summary) = (&monitor.stop, SurveySummary::default());
        let fixed_layout = &input.fixed_layout().cloned();
        let watches = &Watches::default();
        let batches = std::iter::from_fn(|| input.next(pass.pace.size()));
        let worker = || {
            let (mut examiner, mut work) = (Examiner::new(pass, self.scale), worker());
            let watch = watches.add();
            move |portion: Portion| {
                let mut batch = Batch::new(portion.into_records(), watch.clone());
                if let Some(layout) = fixed_layout {
                    batch.report_lost_columns(layout);
                }
                pass.pace.timed(batch.entries.len(), || {
                    let counts = examiner.examine(&mut batch, stop)?;
                    watch.begin(&batch.entries);
                    let output = work(&mut batch)?;
                    watch.rest();
                    Ok((output, counts, batch.expected, batch.into_problems()))
                })
            }
        };
        monitor.begin(pass.stage, None);
        let pipeline = self.pipeline()?.with_lead(pass.lead);
        within(
            None,
            stop,
            || watches.tell(monitor),
            || {
                pipeline.run(stop, batches, worker, |(output, counts, expected, problems)| {
                    problems.iter().for_each(|problem| monitor.report(problem));
                    monitor.advance(counts.grids, expected);
                    summary += counts;
                    consume(output)
                })
            },
        )?;
        monitor.set_piped_bytes(input.piped_bytes());
        Ok(summary)
    }

    /// The survey loop for a job that writes a chunk for each batch, which `encode` makes.
    pub(super) fn write<Encode: FnMut(&mut Batch, &mut Encoder) -> Result<Chunk, Stopped>>(
        &self,
        input: Input,
        pass: &Pass<'_>,
        (output, layout): (&Output, &Layout),
        monitor: &Monitor<'_>,
        encode: impl Fn() -> Encode + Sync,
    ) -> Result<SurveySummary> {
        let mut rows = output.open_rows(layout)?;
        let worker = || {
            let mut encoder = Encoder::new(layout).hurried_by(&monitor.stop);
            let mut encode = encode();
            move |batch: &mut Batch| encode(batch, &mut encoder)
        };
        let summary = self.each(input, pass, monitor, worker, |chunk| Ok(rows.write(chunk)?))?;
        monitor.close(rows)?;
        Ok(SurveySummary { bad_records: monitor.bad_records()?, ..summary })
    }
}
