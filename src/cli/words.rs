//! The library's errors and figures, in the command line's words.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use gridmill::jobs::{
    BookError, DatasetSummary, FileError, JobError, KeepApart, LabelsError, Problem, ProblemKind,
    ResumeError,
};
use gridmill::{OrderError, ReadSetting};
use indicatif::HumanCount;

const START_AFRESH: &str = "to start afresh, pass --force instead of --resume";

/// `error` with its causes, and with the options that would lift it.
pub fn error(error: &anyhow::Error) -> String {
    let job = error.downcast_ref::<JobError>();
    let lacks_labels = |cause: &(dyn Error + 'static)| {
        matches!(cause.downcast_ref(), Some(LabelsError::Missing(_)))
    };
    let remedy = match job {
        _ if error.chain().any(lacks_labels) => {
            "; add them, or take them from a language with --lang".into()
        }
        _ if matches!(error.downcast_ref(), Some(OrderError::NoFirstDay)) => {
            "; give one with --from-date".into()
        }
        Some(JobError::File(file)) => match file {
            FileError::RepeatedColumn(column) => return format!("--columns names {column} twice"),
            FileError::Content(cause) => setting(cause.setting()),
            FileError::Exists(_) => "; pass --force to overwrite it".into(),
            FileError::ForeignExtension(_) => ", or choose with --format".into(),
            FileError::CompressedTwice(format) => {
                format!("; end the name with .{format}, and leave out --compress")
            }
            FileError::NotText(_) => "; write it to a file with -o".into(),
            _ => String::new(),
        },
        Some(JobError::Resume(_, cause)) => match cause {
            ResumeError::NoRecord(_) | ResumeError::DamagedRecord(_) => {
                format!("; restore it or, {START_AFRESH}")
            }
            ResumeError::Differs { .. } => format!("\nrepeat the first command or, {START_AFRESH}"),
            ResumeError::Foreign(_) | ResumeError::Changed => format!("; {START_AFRESH}"),
            _ => String::new(),
        },
        Some(JobError::DroppedIsOutput) => "; change --dropped or -o".into(),
        Some(JobError::CoverIsInterior) => "; change --cover or -o".into(),
        Some(JobError::IndexIsPdf) => "; change --index".into(),
        Some(JobError::BadDate { .. }) => {
            ", or ignore the column with --renumber or --from-date".into()
        }
        Some(JobError::TooManySteps(_)) => "; explain fewer puzzles, or pass --hardest".into(),
        Some(JobError::Book(BookError::Pixels)) => "; lower --dpi or --size".into(),
        Some(JobError::NothingToTest) => ", so name them in --level or --rating too".into(),
        Some(JobError::FixedLayout { .. }) => "; leave out --layout".into(),
        Some(JobError::TooFewGroups(summary)) => more_groups(summary),
        Some(JobError::ShardWithoutSeed) => "; give one with --seed".into(),
        Some(JobError::ResumeWithoutFile) => "; name one with -o".into(),
        Some(JobError::ResumeWithoutText(_)) => " with `gridmill rate`".into(),
        Some(JobError::ResumeWithoutPuzzles) => "; add puzzle to --columns".into(),
        Some(JobError::SameName { .. }) => "; pass --renumber".into(),
        Some(JobError::NoGroupColumn { others, .. }) => {
            let others = String::from_iter(others.iter().take(20).map(|it| format!("{it:?}, ")));
            let or = if others.is_empty() { "" } else { "or " };
            format!("; give --group-by {others}{or}a column of gridmill's own, such as clues")
        }
        _ => String::new(),
    };
    format!("{error:#}{remedy}")
}

/// The options that would give a dataset enough groups for its splits.
fn more_groups(summary: &DatasetSummary) -> String {
    let mut remedies = String::from("; change --split");
    if summary.grouped_by.is_some() {
        remedies += " or --group-by";
    }
    let joined_near_copies = summary.near_copies.is_some_and(|near| near.joined > 0);
    if joined_near_copies {
        remedies += ", add unrelated puzzles (`gridmill hunt --families N` finds them)";
    }
    let weaker = match summary.keep_apart {
        KeepApart::Class if !joined_near_copies => "solution or --keep-apart puzzle",
        KeepApart::Puzzle => return remedies,
        _ => "puzzle",
    };
    format!("{remedies}, or let the splits share more with --keep-apart {weaker}")
}

pub fn problem(problem: &Problem) -> String {
    let weight = match problem.kind {
        ProblemKind::Note => "note: ",
        ProblemKind::Unreadable => "error: ",
        _ => "",
    };
    format!("{weight}{problem}{}", setting(problem.setting))
}

/// Says that `output` was not written, and where its `rows` are instead.
pub fn unwritten(output: &Path, rows: Option<&Path>) -> String {
    let fate = if output.is_file() { "is left as it was" } else { "was not written" };
    let rows = rows.map(|rows| {
        format!("; the rows so far are in {}, which the next run removes", rows.display())
    });
    format!(
        "note: the run is unfinished, so {} {fate}{}",
        output.display(),
        rows.unwrap_or_default()
    )
}

/// Says that `output` was not replaced by its new `rows`, which lack a part of it.
pub fn spared(output: &Path, rows: &Path) -> String {
    format!(
        "{} seems to be the input, and is left as it was since not all of it could be read; \
         the new rows are in {}",
        output.display(),
        rows.display()
    )
}

fn setting(setting: Option<ReadSetting>) -> String {
    match setting {
        Some(ReadSetting::PuzzleColumn) => " with --puzzle-column".into(),
        Some(ReadSetting::Format) => " with --input-format".into(),
        Some(ReadSetting::Rules(kind)) => format!(" with --rules {kind}"),
        _ => String::new(),
    }
}

/// "1 puzzle", "1,000 puzzles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn rate(per_second: f64) -> String {
    match per_second {
        10.0.. => format!("{} a second", HumanCount(per_second.round() as u64)),
        0.1.. => format!("{per_second:.1} a second"),
        _ => format!("{:.1} a minute", per_second * 60.0),
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        60.0.. => humantime::format_duration(Duration::from_secs(seconds as u64)).to_string(),
        0.1.. => format!("{seconds:.2} s"),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well_at_any_size() {
        assert_eq!([counted(1, "row"), counted(1200, "row")], ["1 row", "1,200 rows"]);
        assert_eq!(
            [2e6, 2.5, 0.05].map(rate),
            ["2,000,000 a second", "2.5 a second", "3.0 a minute"]
        );
        assert_eq!([3725.0, 1.5, 0.004].map(duration), ["1h 2m 5s", "1.50 s", "4.0 ms"]);
    }
}
