//! Making the puzzles of an order.

mod distinct;
mod run;
mod shard;

use std::convert::identity;
use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::time::{Duration, Instant};

use self::distinct::Made;
use self::run::Run;
pub use self::shard::Shard;
use super::{Event, JobError, Monitor, Result, Rows, Stage, within};
use crate::engines::classic::canon::KeySet;
use crate::engines::order::{Order, OrderError, Plan};
use crate::files::write::Layout;
use crate::runtime::{Pipeline, Stop};
use crate::vocabulary::{Column, Needs, Record};

/// Makes the puzzles of an [`Order`], on all cores.
///
/// ```
/// use gridmill::{Factory, Order, Stop, Symmetry};
///
/// let order = Order::new(7).count(20).level("hard").symmetry(Symmetry::HalfTurn);
/// let made = Factory::new(order)?.run(&Stop::new(), |record| {
///     assert_eq!(record.level.as_deref(), Some("hard"));
///     assert!(Symmetry::HalfTurn.holds_for(record.puzzle.classic().unwrap()));
///     Ok(())
/// })?;
/// assert_eq!(made, 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Factory {
    pub(super) plan: Plan,
    pub(super) ids: Range<u64>,
    pub(super) needs: Needs,
    pub(super) threads: Option<NonZeroUsize>,
    /// How much of the time limit went into checking the order.
    checking: Duration,
    /// Empty unless the order could repeat a puzzle.
    made: Made,
}

/// How the making of an order went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderSummary {
    /// The seed of the run.
    pub seed: u64,
    /// The ids that were made. Those of an earlier run of the same file are not among them.
    pub made: Range<u64>,
    /// The ids that are left unmade: by a stop, by the time limit, or because the order ran out.
    pub missing: Range<u64>,
    /// Whether the order has so few puzzles that no different one was found for the first missing id.
    pub ran_out: bool,
    /// How many tries missed the order.
    pub misses: u64,
}

impl Factory {
    /// A factory for `order`, unless that cannot be met.
    pub fn new(order: Order) -> Result<Self, OrderError> {
        Plan::new(order).map(Self::of_plan)
    }

    /// A factory for `order`, whose check gives up with [`OrderError::Stopped`] at a `stop` or at the
    /// `time_limit`. Checking a variant can take seconds, and those count toward the time limit of its job.
    pub fn within(
        order: Order,
        time_limit: Option<Duration>,
        stop: &Stop,
    ) -> Result<Self, OrderError> {
        let began = Instant::now();
        let stop = &stop.child();
        let plan = within(time_limit, stop, || {}, || Plan::unless_stopped(order, stop))?;
        Ok(Self { checking: began.elapsed(), ..Self::of_plan(plan) })
    }

    fn of_plan(plan: Plan) -> Self {
        Self {
            needs: Needs::of(plan.usual_columns(), plan.levels()),
            ids: plan.ids(),
            plan,
            threads: None,
            checking: Duration::ZERO,
            made: Made::default(),
        }
    }

    /// Works out only what these columns need, instead of [`Order::usual_columns`].
    #[must_use]
    pub fn with_columns(self, columns: &[Column]) -> Self {
        Self { needs: Needs::of(columns, self.plan.levels()), ..self }
    }

    /// Uses this many workers. The puzzles stay the same.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Makes only this slice of its ids.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { ids: shard.slice(self.ids.clone()), ..self }
    }

    /// Leaves out its ids below `first`. That costs nothing, unless the kind is so small that their puzzles
    /// must be worked out, so as not to repeat one.
    #[must_use]
    pub fn starting_at(self, first: u64) -> Self {
        Self { ids: first.clamp(self.ids.start, self.ids.end)..self.ids.end, ..self }
    }

    /// Hands every record to `take`, in id order and on this thread, and returns how many there
    /// were. That is fewer than were ordered if `stop` is raised, or if a small kind runs out of
    /// different puzzles. An error from `take` raises `stop`, and is returned.
    pub fn run(
        &self,
        stop: &Stop,
        mut take: impl FnMut(Record) -> io::Result<()>,
    ) -> io::Result<u64> {
        let (pipeline, ids) = (&Pipeline::new(self.threads)?, self.ids.clone());
        let take = |records: Vec<Record>, _| records.into_iter().try_for_each(&mut take);
        let end =
            Run { factory: self, ids, pipeline, stop }.go(KeySet::new(), || identity, take)?;
        Ok(end.next - self.ids.start)
    }

    /// The same records as [`Factory::run`], to be pulled. If they run out, the last item is
    /// [`OrderError::RanOut`].
    ///
    /// ```
    /// use gridmill::{Factory, Order, Rater, Scale, Stop};
    ///
    /// let endless = Factory::new(Order::new(7).count(1 << 60).level("hard"))?;
    /// let third = endless.rows(&Stop::new()).nth(2).unwrap()?;
    /// let grade = Rater::new(Scale::Se).grade(&third.proven().unwrap().classic().unwrap());
    /// assert_eq!(third.grade.unwrap().rating, grade.rating);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rows(self, stop: &Stop) -> Rows {
        Rows::spawn(stop, move |monitor, take| {
            let all = (self.ids.clone(), KeySet::new());
            let summary = self.make(all, None, monitor, || identity, take)?;
            if summary.ran_out {
                return Err(OrderError::RanOut { first_missing: summary.missing.start }.into());
            }
            Ok(())
        })
    }

    /// Works out what the ids from `first` on must not repeat, if anything.
    pub(super) fn recall(&self, first: u64, stop: &Stop) -> Result<()> {
        if self.plan.can_repeat() {
            let pipeline = &Pipeline::new(self.threads).map_err(JobError::Threads)?;
            Run { factory: self, ids: first..first, pipeline, stop }.recall();
        }
        Ok(stop.check()?)
    }

    /// Gives `layout` the columns for the rules of its puzzles, unless it has one that they cannot fill.
    pub(super) fn fit(&self, layout: &mut Layout) -> Result<()> {
        let kind = self.plan.kind();
        layout.set_given_kind(kind);
        layout.make_room_for([kind]);
        layout.levels = Some(self.plan.levels().clone());
        let lacking = Column::ALL.iter().copied().find(|&it| layout.has(it) && !kind.fills(it));
        lacking.map_or(Ok(()), |column| Err(JobError::ClassicOnly { column, kind }))
    }

    /// Makes `ids`, with none that repeats one of `written`, and tells `monitor` how it goes. Each
    /// worker turns its records into outputs with a function from `packer`.
    pub(super) fn make<T: Send, Pack: FnMut(Vec<Record>) -> T>(
        &self,
        (ids, written): (Range<u64>, KeySet),
        time_limit: Option<Duration>,
        monitor: &Monitor<'_>,
        packer: impl Fn() -> Pack + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<OrderSummary> {
        let (plan, stop) = (&self.plan, &monitor.stop.child());
        let pipeline = &Pipeline::new(self.threads).map_err(JobError::Threads)?;
        let totals = plan.shares(ids.clone());
        let tell_levels = |end| {
            let levels = plan.shares(ids.start..end).into_iter().zip(&totals).enumerate();
            for (index, ((ref name, done), &(_, total))) in levels.filter(|_| totals.len() > 1) {
                monitor.tell(Event::Level { index, name, done, total });
            }
        };
        monitor.begin(Stage::Making, Some(ids.end - ids.start));
        tell_levels(ids.start);
        let tick = || {
            let is_recalling = plan.can_repeat() && self.made.next_id() < ids.start;
            if !is_recalling {
                monitor.tell(Event::Misses(plan.misses()));
            }
        };
        let time_limit = time_limit.map(|limit| limit.saturating_sub(self.checking));
        let end = within(time_limit, stop, tick, || {
            Run { factory: self, ids: ids.clone(), pipeline, stop }.go(
                written,
                packer,
                |output, made| {
                    consume(output).map(|()| monitor.advance(made.end - made.start, None))?;
                    tell_levels(made.end);
                    Ok::<_, JobError>(())
                },
            )
        })?;
        Ok(OrderSummary {
            seed: plan.seed(),
            made: ids.start..end.next,
            missing: end.next..ids.end,
            ran_out: end.ran_out,
            misses: plan.misses(),
        })
    }
}
