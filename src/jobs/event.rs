//! What a job tells its observer.

use std::path::Path;
use std::time::Duration;

use crate::engines::classic::hunt::Best;
use crate::files::read::{Place, ReadError, ReadSetting};
use crate::runtime::named_enum;

/// What a running job tells its [`Event`]s to: any closure that takes one.
pub trait Observer: FnMut(Event<'_>) + Send {}

impl<T: FnMut(Event<'_>) + Send> Observer for T {}

/// Something that has happened in a running job.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins. Progress starts again from nothing.
    Stage(Stage),
    /// How far the stage has come.
    #[non_exhaustive]
    Progress {
        /// The puzzles so far.
        done: u64,
        /// How many there will be, if that is known. For files it is an estimate.
        total: Option<u64>,
    },
    /// How far one level or band of ratings has come, in an order of several.
    #[non_exhaustive]
    Level {
        /// Its place in the order, from 0.
        index: usize,
        /// Its name.
        name: &'a str,
        /// Its puzzles so far.
        done: u64,
        /// How many it will have.
        total: u64,
    },
    /// How many tries have missed the order or the hunt's target so far. It comes ten times a
    /// second, from a thread of its own, even while no puzzle does.
    Misses(u64),
    /// A puzzle of the input has been worked on for a second or more. While that lasts, it comes ten times
    /// a second, from a thread of its own.
    #[non_exhaustive]
    Slow {
        /// Where the puzzle stands, or the first of those that are worked on together.
        place: &'a Place,
        /// How many are worked on together.
        count: usize,
        /// How long they have taken so far.
        time: Duration,
    },
    /// The input came through a pipe from what may be the output itself, and some of it could not be
    /// read. So the output is left as it was.
    #[non_exhaustive]
    Spared {
        /// The output.
        output: &'a Path,
        /// The file beside it that holds the new rows.
        rows: &'a Path,
    },
    /// The run goes on from this id.
    Resumed(u64),
    /// The run was started by this release, whose search was another. Its rows stay, and the rest
    /// meet the order, but the file is not the one that either release would make alone.
    SearchChanged(&'a str),
    /// The run ends without a whole result, and leaves its output as it was before.
    #[non_exhaustive]
    Unwritten {
        /// The output.
        output: &'a Path,
        /// The file beside it that holds the rows so far, if they were kept.
        rows: Option<&'a Path>,
    },
    /// Some texts were too long for the output's format. Each counts as a bad record.
    #[non_exhaustive]
    Cut {
        /// The output.
        output: &'a Path,
        /// The limit, and where it was met.
        message: &'a str,
    },
    /// A hunt has come further than before.
    Best(Best),
    /// Something is wrong with the input, or was decided for the user.
    Problem(&'a Problem),
    /// A puzzle is dropped as equivalent to an earlier one.
    #[non_exhaustive]
    Dropped {
        /// Where it stands.
        place: &'a Place,
        /// The file of the earlier one.
        file: &'a str,
        /// Its line there.
        line: u64,
    },
}

/// A part of a job that has its own progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading puzzles that are not to be repeated.
    ReadingEarlier,
    /// Reading the input, and working on it.
    Reading,
    /// Making or hunting puzzles.
    Making,
    /// Writing what had to wait for all the puzzles.
    Writing,
    /// Comparing a dataset's training puzzles with its held-out ones.
    Comparing,
}

/// Something to tell the user about their input. It prints its place, cause and remedy.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
#[display("{place}: {message}")]
pub struct Problem {
    /// Where it is.
    pub place: Place,
    /// What it is. Of a record with several faults, this is the first.
    pub kind: ProblemKind,
    /// Its cause and remedy.
    pub message: String,
    /// As in [`ReadError::setting`].
    pub setting: Option<ReadSetting>,
    pub(super) is_cut_short: bool,
}

named_enum! {
    /// What is wrong. Each kind after the first two makes a *bad record*.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum ProblemKind {
        /// Nothing is, but a choice was made for the user.
        Note = "note",
        /// The rest of the file cannot be read.
        Unreadable = "unreadable",
        /// The record holds no grid that can be read.
        Malformed = "malformed",
        /// The clues contradict each other.
        NoSolution = "no-solution",
        /// The clues leave a choice.
        ManySolutions = "many-solutions",
        /// The row's solution is not the puzzle's.
        WrongSolution = "wrong-solution",
        /// The row's number of clues is not the puzzle's.
        WrongClueCount = "wrong-clue-count",
        /// The row's rating is not the puzzle's.
        WrongRating = "wrong-rating",
        /// The row's level is not the puzzle's.
        WrongLevel = "wrong-level",
        /// A clue could be removed.
        NotMinimal = "not-minimal",
        /// The clues lack the symmetry that is wanted.
        NotSymmetric = "not-symmetric",
        /// The puzzle has no blank, or belongs to no level.
        Unprintable = "unprintable",
        /// A house or a symbol is given whole, or not at all.
        NotBalanced = "not-balanced",
        /// The row's answer does not solve the puzzle.
        WrongAnswer = "wrong-answer",
        /// The row has a column that the output's header, which is written already, lacks.
        LateColumn = "late-column",
        /// The puzzle has one solution even without one of its rules.
        IdleRule = "idle-rule",
    }
}

impl Problem {
    pub(super) fn new(place: &Place, kind: ProblemKind, message: impl Into<String>) -> Self {
        Self {
            place: place.clone(),
            kind,
            message: message.into(),
            setting: None,
            is_cut_short: false,
        }
    }

    pub(super) fn of(error: &ReadError) -> Self {
        let kind = if error.is_fatal() { ProblemKind::Unreadable } else { ProblemKind::Malformed };
        let (setting, is_cut_short) = (error.setting(), error.is_cut_short());
        Self { setting, is_cut_short, ..Self::new(error.place(), kind, error.message()) }
    }
}
