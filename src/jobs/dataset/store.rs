//! Gathering a dataset's puzzles: their rows go to disk, and a few numbers each stay in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::{io, mem};

use hashbrown::HashSet;

use super::assign::Member;
use super::groups::{Groups, Tally};
use super::keep_apart::{Fingerprint, Identity, KeepApart};
use super::origins::Origins;
use super::packed;
use super::spool::Spool;
use super::strata::{Hardness, PlacedBand, Stratum};
use crate::engines::classic::canon::{GridKey, KeySet};
use crate::engines::key;
use crate::files::write::integer_id;
use crate::jobs::stats::{Histograms, level_index};
use crate::vocabulary::{Grade, Kind, Levels, ProvenSudoku, Record};

/// A puzzle made ready for the store. That is most of the work, and any thread can do it.
pub struct StoredRow {
    pub identity: Identity,
    /// What no other split may have.
    shared: GridKey,
    group_value: Option<Fingerprint>,
    band: Option<PlacedBand>,
    grade: Option<Grade>,
    backtracks: Option<u32>,
    pub kind: Kind,
    clues: usize,
    pub id: Fingerprint,
    has_text_id: bool,
    family: Option<Fingerprint>,
    row: Vec<u8>,
}

impl StoredRow {
    /// The row of a record, which must be proven.
    pub fn new(
        record: &Record,
        keep_apart: KeepApart,
        group_value: Option<Fingerprint>,
        band: Option<PlacedBand>,
    ) -> Self {
        let puzzle = record.proven().expect("a dataset gets only proven puzzles");
        let key = key(puzzle);
        Self {
            identity: keep_apart.identity(puzzle, key),
            shared: keep_apart.shared(puzzle, key),
            group_value,
            band,
            grade: record.grade,
            backtracks: record.backtracks,
            kind: puzzle.kind(),
            clues: puzzle.clue_count(),
            id: Fingerprint::of(&record.id),
            has_text_id: integer_id(&record.id).is_none(),
            family: record.family.as_ref().map(Fingerprint::of),
            row: packed::pack(record, puzzle),
        }
    }
}

/// The puzzles of a dataset.
pub struct Store<'a> {
    pub levels: &'a Levels,
    spool: Spool,
    groups: Groups,
    /// How many puzzles have no value in the group column.
    without_value: u64,
    members: Vec<Member>,
    class_digests: Vec<u32>,
    /// Grades repeat so often that each row keeps only the number of its own.
    grades: KeySet<Option<Grade>>,
    grade_numbers: Vec<u32>,
    /// Whether any id is other than a number.
    pub has_text_ids: bool,
    /// The files of its rows, if there are several.
    pub origins: Origins,
    pub families: HashSet<Fingerprint>,
    /// How many puzzles have a family.
    pub in_families: u64,
    /// The bands that have a puzzle, by their places.
    pub bands: BTreeMap<u16, Hardness>,
    pub histograms: Histograms,
    pub by_backtracks: BTreeMap<usize, u64>,
}

impl<'a> Store<'a> {
    /// An empty store that keeps its rows on the disk that holds `folder`.
    pub fn new(levels: &'a Levels, folder: &Path) -> io::Result<Self> {
        Ok(Self {
            levels,
            spool: Spool::new(folder)?,
            groups: Groups::default(),
            without_value: 0,
            members: Vec::new(),
            class_digests: Vec::new(),
            grades: KeySet::new(),
            grade_numbers: Vec::new(),
            has_text_ids: false,
            origins: Origins::default(),
            families: HashSet::new(),
            in_families: 0,
            bands: BTreeMap::new(),
            histograms: Histograms::new(levels),
            by_backtracks: BTreeMap::new(),
        })
    }

    /// How many puzzles it holds.
    pub fn puzzles(&self) -> u64 {
        self.members.len() as u64
    }

    /// Whether they have grades.
    pub fn is_graded(&self) -> bool {
        !self.histograms.by_rating.is_empty()
    }

    /// Whether any that was added has a value in the group column.
    pub fn is_grouped(&self) -> bool {
        self.groups.has_values()
    }

    /// Adds a puzzle.
    pub fn add(&mut self, stored: StoredRow) -> io::Result<()> {
        let StoredRow { shared, group_value, band, grade, backtracks, kind, clues, .. } = stored;
        self.has_text_ids |= stored.has_text_id;
        self.families.extend(stored.family);
        self.in_families += u64::from(stored.family.is_some());
        self.without_value += u64::from(group_value.is_none());
        self.class_digests.push(stored.identity.0.grid().digest());
        let stratum = Stratum {
            band: band.map_or(0, |(place, _)| place as u16),
            level: grade.map_or(0, |grade| level_index(self.levels, &grade, clues, kind) as u16),
        };
        let full = |_| io::Error::other("a dataset holds fewer than 2^32 puzzles");
        self.members.push(Member {
            row: self.members.len().try_into().map_err(full)?,
            group: self.groups.add(shared, group_value),
            stratum,
        });
        self.grade_numbers.push(self.grades.meet(grade).number() as u32);
        self.bands.extend(band.map(|(_, hardness)| (stratum.band, hardness)));
        self.histograms.add(kind, clues, grade.as_ref());
        if let Some(backtracks) = backtracks {
            *self.by_backtracks.entry(backtracks as usize).or_default() += 1;
        }
        self.spool.push(&stored.row)
    }

    /// Notes a puzzle that repeats an earlier one. It gets no row, but its relatives are that one's too.
    pub fn add_repeat(&mut self, stored: &StoredRow) {
        self.groups.add(stored.shared, stored.group_value);
    }

    /// Ends the adding, and gives the puzzles to be dealt. Their records can now be fetched.
    pub fn close(&mut self) -> io::Result<(Vec<Member>, Tally)> {
        let (mut groups, mut members) = (mem::take(&mut self.groups), mem::take(&mut self.members));
        members.iter_mut().for_each(|member| member.group = groups.forest.group_of(member.group));
        self.spool.flush().map(|()| (members, groups.tally(self.without_value)))
    }

    pub fn grade(&self, row: u32) -> Option<Grade> {
        self.grades[self.grade_numbers[row as usize] as usize]
    }

    /// A number that rows with equivalent solutions share, and few others.
    pub fn class_digest(&self, row: u32) -> u32 {
        self.class_digests[row as usize]
    }

    pub fn puzzle(&self, row: u32) -> io::Result<ProvenSudoku> {
        packed::take_puzzle(&mut &self.spool.fetch(row as usize)?[..]).ok_or_else(damaged)
    }

    /// The record of one row, with its puzzle passed through `disguise`.
    pub fn record(
        &self,
        row: u32,
        disguise: impl FnOnce(ProvenSudoku) -> ProvenSudoku,
    ) -> io::Result<Record> {
        let bytes = self.spool.fetch(row as usize)?;
        let mut record = packed::unpack(&bytes, disguise).ok_or_else(damaged)?;
        record.id = self.origins.distinct_id(row, record.id);
        if let Some(grade) = self.grade(row) {
            record.set_grade(grade, self.levels);
        }
        Ok(record)
    }
}

fn damaged() -> io::Error {
    io::Error::other("a temporary file was damaged")
}
