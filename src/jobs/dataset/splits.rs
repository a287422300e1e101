//! A dataset that has been split, and the rows of each of its files.

use std::{io, iter, mem};

use hashbrown::HashSet;
use itertools::Either;

use super::assign::{Member, assign};
use super::copies::{Copies, mend_extras};
use super::groups::{Forest, Tally};
use super::store::Store;
use super::strata::Stratum;
use super::test_set::TestSet;
use super::{KeepApart, Shares, Split};
use crate::engines::canonical_form;
use crate::runtime::{Stop, Stopped, Stream};
use crate::vocabulary::Record;

/// Keeps the stream of the deal apart from those of the disguises and of the factory.
const DEALING: u64 = u64::from_be_bytes(*b"dealing ");

/// Rows in a slice.
const SLICE: usize = 4096;

/// How a store becomes a dataset.
#[derive(Clone, Debug)]
pub struct SplitOptions {
    /// The sizes of the splits.
    pub shares: Shares,
    /// The puzzles of the test split, if that is not a share of them all.
    pub test_set: Option<TestSet>,
    /// What no two splits share.
    pub keep_apart: KeepApart,
    /// How many disguised copies each training puzzle gets, if it has so many.
    pub copies: u32,
    /// Whether they come right after it, and not after all the others.
    pub copies_follow: bool,
    /// What the deal, the order and the disguises descend from.
    pub seed: u64,
    /// Whether records need their canonical form.
    pub canonical: bool,
}

impl SplitOptions {
    /// The shares of the puzzles that no test set claims.
    fn dealt_shares(&self) -> Shares {
        if self.test_set.is_some() { self.shares.without_test() } else { self.shares }
    }
}

/// Puzzles in splits, in their final order.
pub struct Splits<'a> {
    pub options: SplitOptions,
    pub rows: Store<'a>,
    pub tally: Tally,
    /// How many groups each split has.
    pub groups: [u64; 3],
    /// How many puzzles the shares and the test set ask for.
    pub wanted: [u64; 3],
    /// The disguised copies of the training puzzles, once they are chosen.
    pub copies: Option<Copies>,
    splits: [Vec<Member>; 3],
}

/// What one file holds: a split, or one level of it.
pub struct DataFile {
    /// Its split.
    pub split: Split,
    /// The name of its level, unless it holds them all.
    pub level: Option<String>,
    /// The last version of each of its puzzles.
    puzzles: Vec<Version>,
    copies_follow: bool,
}

/// A puzzle, or one of its copies.
#[derive(Clone, Copy)]
pub struct Version {
    /// The puzzle's row in the store.
    row: u32,
    /// 0 is the puzzle itself.
    copy: u32,
}

impl<'a> Splits<'a> {
    /// Splits the `members` that closing the store gave.
    pub fn new(
        rows: Store<'a>,
        (members, tally): (Vec<Member>, Tally),
        options: SplitOptions,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let splits = Default::default();
        let mut new =
            Self { options, rows, tally, groups: [0; 3], wanted: [0; 3], copies: None, splits };
        new.deal(members, stop).map(|()| new)
    }

    /// Splits the puzzles afresh, with the groups that `forest` joins as one.
    pub fn regroup(&mut self, mut forest: Forest, stop: &Stop) -> Result<(), Stopped> {
        let mut members = mem::take(&mut self.splits).concat();
        members.iter_mut().for_each(|member| member.group = forest.group_of(member.group));
        self.deal(members, stop)
    }

    fn deal(&mut self, mut members: Vec<Member>, stop: &Stop) -> Result<(), Stopped> {
        let Self { options, rows, .. } = &*self;
        let is_tested =
            |member: &&Member| options.test_set.as_ref().is_some_and(|it| it.holds(member, rows));
        let claimed = members.iter().filter(is_tested).count() as u64;
        let mut wanted = options.dealt_shares().sizes(members.len() as u64 - claimed);
        wanted[Split::Test as usize] += claimed;

        let tested = HashSet::<u32>::from_iter(members.iter().filter(is_tested).map(|it| it.group));
        let mut test = Vec::from_iter(members.extract_if(.., |it| tested.contains(&it.group)));
        test.sort_unstable();
        let mut stream = Stream::new(&[DEALING, options.seed]);
        let mut splits = assign(members, options.dealt_shares(), &mut stream, stop)?;
        splits[Split::Test as usize].extend(test);
        self.groups =
            splits.each_ref().map(|it| it.chunk_by(|a, b| a.group == b.group).count() as u64);
        splits.iter_mut().for_each(|members| stream.shuffle(members));
        self.splits = splits;
        self.wanted = wanted;
        Ok(())
    }

    /// The puzzles of a split, in their order.
    pub fn members(&self, split: Split) -> &[Member] {
        &self.splits[split as usize]
    }

    /// How many puzzles each split has, without their copies.
    pub fn sizes(&self) -> [u64; 3] {
        self.splits.each_ref().map(|members| members.len() as u64)
    }

    /// How many rows each split has, with the copies.
    pub fn row_counts(&self) -> [u64; 3] {
        let rows = |member: &Member| u64::from(self.last_version(member.row).copy) + 1;
        self.splits.each_ref().map(|members| members.iter().map(rows).sum())
    }

    fn last_version(&self, row: u32) -> Version {
        Version { row, copy: self.copies.as_ref().map_or(0, |copies| copies.count(row)) }
    }

    /// How many puzzles each split has in the strata that are `wanted`.
    pub fn counts(&self, wanted: impl Fn(Stratum) -> bool) -> [usize; 3] {
        self.splits.each_ref().map(|members| members.iter().filter(|it| wanted(it.stratum)).count())
    }

    /// The rows of a split, or of the level at this place in it.
    pub fn originals(&self, split: Split, level: Option<usize>) -> impl Iterator<Item = u32> {
        let wanted =
            move |member: &&Member| level.is_none_or(|it| it == usize::from(member.stratum.level));
        self.splits[split as usize].iter().filter(wanted).map(|member| member.row)
    }

    /// One part for each split that has a share and, if `by_level`, one more for each level that
    /// the split has.
    pub fn parts(&self, by_level: bool) -> Vec<DataFile> {
        let mut levels = vec![None];
        if by_level {
            levels.extend(self.rows.levels.as_slice().iter().enumerate().map(Some));
        }
        let parts = levels.into_iter().flat_map(|level| {
            self.options.shares.splits().map(move |split| {
                let rows = self.originals(split, level.map(|(place, _)| place));
                DataFile {
                    split,
                    level: level.map(|(_, level)| level.name().into()),
                    puzzles: rows.map(|row| self.last_version(row)).collect(),
                    copies_follow: self.options.copies_follow,
                }
            })
        });
        parts.filter(|part| part.level.is_none() || part.rows() > 0).collect()
    }

    pub fn record(&self, Version { row, copy }: Version) -> io::Result<Record> {
        let draw = match (&self.copies, copy) {
            (Some(copies), 1..) => Some(copies.fetch(row, copy - 1)?),
            _ => None,
        };
        let mut form = None;
        let mut record = self.rows.record(row, |puzzle| {
            if self.options.canonical {
                form = canonical_form(&puzzle);
            }
            draw.map(|draw| draw.apply(&puzzle, self.options.seed, row)).unwrap_or(puzzle)
        })?;
        record.canonical = form;
        if let Some(grade) = draw.and_then(|draw| draw.grade) {
            record.set_grade(grade, self.rows.levels);
        }
        if draw.is_some() && !record.extra.is_empty() {
            mend_extras(&mut record, &self.rows.puzzle(row)?);
        }
        Ok(record)
    }
}

impl DataFile {
    /// How many rows each of its puzzles takes, with its copies.
    pub fn rows_by_puzzle(&self) -> impl ExactSizeIterator<Item = u64> {
        self.puzzles.iter().map(|last| u64::from(last.copy) + 1)
    }

    /// How many rows it has, with the copies.
    pub fn rows(&self) -> u64 {
        self.rows_by_puzzle().sum()
    }

    /// Its rows in order, in runs that are each a job for one worker.
    pub fn slices(&self) -> impl Iterator<Item = Vec<Version>> + Send {
        let mut versions = if self.copies_follow {
            let versions =
                |&last: &Version| (0..=last.copy).map(move |copy| Version { copy, ..last });
            Either::Left(self.puzzles.iter().flat_map(versions))
        } else {
            // A round at a time, so that a prefix holds as many different puzzles as it can.
            let rounds = self.puzzles.iter().map(|last| last.copy).max().unwrap_or(0);
            Either::Right((0..=rounds).flat_map(|copy| {
                let puzzles = self.puzzles.iter().filter(move |last| last.copy >= copy);
                puzzles.map(move |&last| Version { copy, ..last })
            }))
        };
        iter::repeat_with(move || Vec::from_iter(versions.by_ref().take(SLICE)))
            .take_while(|slice| !slice.is_empty())
    }
}
