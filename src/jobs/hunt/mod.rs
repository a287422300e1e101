//! Searching for the rarest puzzles, in volume.

mod run;

use std::convert::identity;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use self::run::Run;
use super::{Best, JobError, Monitor, Observer, Output, Result, RowFormat, Rows, Survey, Target};
use crate::engines::classic::hunt::HuntPlan;
use crate::engines::order::check_target;
use crate::files::read::Entry;
use crate::files::write::Encoder;
use crate::runtime::Stop;
use crate::vocabulary::{Column, Levels, Scale};

/// With less memory than this, a walk forgets where it has just been.
const BYTES_A_FAMILY: usize = 200_000;

/// A walk from puzzle to neighbouring puzzle, toward few clues, high ratings or many backtracks.
/// The puzzles of one [`Column::Family`] are close relatives, and no two at all are equivalent.
///
/// ```
/// use gridmill::jobs::{Hunt, Target};
/// use gridmill::{Column, Stop};
///
/// let hunt = Hunt::builder(Target::Clues(21), 7).count(3).build()?;
/// let rows = hunt.rows(&[Column::Puzzle], &Stop::new()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(Vec::from_iter(rows.iter().map(|row| row.puzzle.clue_count())), [21; 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Hunt {
    plan: HuntPlan,
    time_limit: Option<Duration>,
    /// The puzzles to start from, with the hunt's scale, levels and threads.
    from: Survey,
    misses: AtomicU64,
}

/// How a hunt went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HuntSummary {
    /// How many puzzles were found.
    pub found: u64,
    /// The furthest that it came.
    pub best: Option<Best>,
    /// How many of the records that it started from were bad.
    pub bad_records: u64,
    /// Whether it ended early, because the puzzles that it must not repeat filled its memory.
    pub is_memory_full: bool,
}

#[bon::bon]
impl Hunt {
    /// Checks the job. The same `seed` and memory give the same puzzles.
    #[builder]
    pub fn new(
        #[builder(start_fn)] target: Target,
        #[builder(start_fn)] seed: u64,
        /// Ends the hunt at this many puzzles. By default it has no end.
        count: Option<u64>,
        /// Runs this many separate walks, each from one start, with equal shares of the puzzles. The
        /// first go on with the families in `from`. By default one walk has many starts.
        families: Option<NonZeroUsize>,
        /// Ends the hunt after this long.
        time_limit: Option<Duration>,
        /// About the most bytes that it takes; by default, a gigabyte. The hunt ends once the
        /// puzzles that it has found or was given fill them, at 36 bytes each.
        #[builder(default = 1_000_000_000)]
        memory: usize,
        /// Files of puzzles to start from, which it does not repeat. What descends from one of them
        /// gets the value in its `family` column. Those that have none count as one family.
        #[builder(default)]
        from: Vec<PathBuf>,
        /// Puzzles to start from that have been read already. They take the place of the files.
        from_entries: Option<Vec<Entry>>,
        /// The scale of all ratings.
        #[builder(default)]
        scale: Scale,
        /// The levels that puzzles are labelled with.
        levels: Option<Levels>,
        /// How many workers there are. By default, one for each core.
        threads: Option<NonZeroUsize>,
    ) -> Result<Self> {
        check_target(target, scale, count)?;
        families.map_or(Ok(()), |families| check_families(families.get(), count, memory))?;
        let from = Survey::builder(from).scale(scale).maybe_levels(levels);
        let from = Survey { entries: from_entries, ..from.maybe_threads(threads).build() };
        let plan = HuntPlan { target, seed, count, memory, families, scale };
        Ok(Self { plan, time_limit, from, misses: AtomicU64::new(0) })
    }

    /// Hunts, and writes the puzzles to `output` as they are found. Unless `row_format` has others,
    /// the columns are [`Column::DEFAULT`], and the family too if there is a number of `families`.
    /// A hunt for backtracks has those and the family in place of the grades.
    pub fn run(
        self,
        output: Output,
        row_format: &RowFormat,
        stop: &Stop,
        observer: impl Observer,
    ) -> Result<HuntSummary> {
        let monitor = &Monitor::new(stop, observer).endless(self.plan.count.is_none());
        let output = self.from.checked(output)?;
        let layout = &row_format.layout(&output, &self.usual_columns())?;
        let pipeline = &self.from.pipeline()?;
        let run = Run::start(&self, &layout.columns(), pipeline, monitor)?;
        let mut rows = output.open_rows(layout)?;
        let packer = || {
            let mut encoder = Encoder::new(layout).hurried_by(&monitor.stop);
            move |records| encoder.encode(records)
        };
        let summary = run.go(packer, |chunk| Ok(rows.write(chunk)?))?;
        monitor.close(rows)?;
        Ok(summary)
    }

    /// The puzzles as they are found, with what these columns need, to be pulled. If they fill the
    /// memory, the last item is [`JobError::MemoryFull`].
    pub fn rows(self, columns: &[Column], stop: &Stop) -> Rows {
        let columns = columns.to_vec();
        Rows::spawn(stop, move |monitor, take| {
            let pipeline = &self.from.pipeline()?;
            let hunt = Run::start(&self, &columns, pipeline, monitor)?.go(|| identity, take)?;
            if hunt.is_memory_full { Err(JobError::MemoryFull) } else { Ok(()) }
        })
    }

    fn usual_columns(&self) -> Vec<Column> {
        use Column::*;
        match (self.plan.target, self.plan.families) {
            (Target::Backtracks(_), _) => vec![Id, Puzzle, Solution, Clues, Backtracks, Family],
            (_, Some(_)) => [Column::DEFAULT, &[Family]].concat(),
            (_, None) => Column::DEFAULT.into(),
        }
    }
}

fn check_families(families: usize, count: Option<u64>, memory: usize) -> Result<()> {
    let most = (memory / BYTES_A_FAMILY).max(1);
    match count {
        Some(count) if count < families as u64 => Err(JobError::EmptyFamilies { families, count }),
        _ if families > most => Err(JobError::CrowdedFamilies { families, most }),
        _ => Ok(()),
    }
}
