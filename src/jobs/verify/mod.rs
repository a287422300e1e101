//! Checking files with a solver that shares no code with the one that makes puzzles.

mod defect;
mod level_sets;
mod verdicts;
mod verifier;

use std::collections::BTreeMap;

use self::defect::Defect;
use self::level_sets::LevelSets;
use self::verifier::Verifier;
use super::survey::PROSE;
use super::{
    Batch, JobError, Monitor, Observer, Output, Pass, Problem, ProblemKind, Result, Survey,
};
use crate::files::input::{Contents, is_live};
use crate::files::read::{Keep, Options};
use crate::files::write::{Encoder, Layout};
use crate::runtime::Stop;
use crate::runtime::typed::not_one_of;
use crate::vocabulary::{LevelSet, Needs, Symmetry, Verdict};

/// Checks that every puzzle has exactly one solution, and that any solution or clues column is true.
/// A puzzle that fails any check is a bad record.
///
/// ```
/// use gridmill::Stop;
/// use gridmill::jobs::{ProblemKind, Survey, Verify};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// # let factory = gridmill::Factory::new(gridmill::Order::new(1).clues(50..=50))?;
/// # let output = gridmill::jobs::Output::to("puzzles.csv");
/// # gridmill::jobs::Generate::builder(factory, output).build()?.run(&Stop::new(), |_| {})?;
/// let job = Verify::builder(Survey::of("puzzles.csv")).grades(true).minimal(true).build()?;
/// let summary = job.run(&Stop::new(), |_| {})?;
/// assert_eq!(Vec::from_iter(summary.faults), [(ProblemKind::NotMinimal, 10)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Verify {
    survey: Survey,
    minimal: bool,
    balanced: bool,
    rules_needed: bool,
    symmetry: Option<WantedSymmetry>,
    grades: bool,
    answer_column: Option<String>,
    verdicts: Option<(Output, Layout)>,
}

/// The symmetry that the clues must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WantedSymmetry {
    /// This one, and perhaps others.
    This(Symmetry),
    /// At least one.
    Any,
}

impl std::str::FromStr for WantedSymmetry {
    type Err = String;

    /// Reads the name of a symmetry. `any` and `random` both stand for at least one.
    fn from_str(name: &str) -> Result<Self, String> {
        match Symmetry::named(name) {
            Some(symmetry) => Ok(Self::This(symmetry)),
            None if ["any", "random"].contains(&name) => Ok(Self::Any),
            None => Err(not_one_of(name, Symmetry::ALL.iter().map(|it| it.name()).chain(["any"]))),
        }
    }
}

gridmill_core::deserialize_by_parsing!(WantedSymmetry);

/// What verifying found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifySummary {
    /// How many grids were checked.
    pub grids: u64,
    /// How many of them have a rating or a level in their file.
    pub graded: u64,
    /// The built-in sets, other than the standard one, whose levels the files were found to have.
    pub level_sets: Vec<LevelSet>,
    /// How many grids failed some check.
    pub faulty: u64,
    /// How often each check failed.
    pub faults: BTreeMap<ProblemKind, u64>,
    /// The faulty grids, and the records that could not be read.
    pub bad_records: u64,
}

#[bon::bon]
impl Verify {
    /// Checks the job. It changes no file.
    #[builder]
    pub fn new(
        #[builder(start_fn)] survey: Survey,
        /// Also checks that no clue can be removed.
        #[builder(default)]
        minimal: bool,
        /// Also checks that no house and no symbol is given whole, or not at all.
        #[builder(default)]
        balanced: bool,
        /// Also checks that a variant has another solution without any one of its rules.
        #[builder(default)]
        rules_needed: bool,
        /// Also checks that the clues have this symmetry.
        symmetry: Option<WantedSymmetry>,
        /// Also checks the rating and level columns. Unless the survey has levels of its own, those of each file
        /// may be of any built-in set.
        #[builder(default)]
        grades: bool,
        /// Also [marks](crate::Entry::mark) the answers in this column, by name or by number from 1.
        #[builder(into)]
        answer_column: Option<String>,
        /// Writes `id,verdict` for every record: `ok`, or the name of its first fault. If this and the only
        /// input are pipes, each line is one record, and is answered at once.
        verdicts: Option<Output>,
    ) -> Result<Self> {
        let with_layout =
            |output| Ok::<_, JobError>((verdicts::layout(&output)?, survey.checked(output)?));
        let verdicts =
            verdicts.map(with_layout).transpose()?.map(|(layout, output)| (output, layout));
        Ok(Self {
            survey,
            minimal,
            balanced,
            rules_needed,
            symmetry,
            grades,
            answer_column,
            verdicts,
        })
    }

    /// Checks the puzzles, and tells `observer` of each that fails.
    pub fn run(mut self, stop: &Stop, observer: impl Observer) -> Result<VerifySummary> {
        let (monitor, mut summary) = (&Monitor::new(stop, observer), VerifySummary::default());
        let (answer_column, is_dialogue) = (self.answer_column.clone(), self.is_dialogue());
        let options =
            Options { keep: Keep::CLAIMS, answer_column, is_dialogue, ..Options::default() };
        let mut input = self.survey.open_with(options, &monitor.stop)?;
        let sample = if self.grades { &input.preview().levelled[..] } else { &[] };
        let level_sets = &LevelSets::recognise(&self.survey, sample, &monitor.stop)?;
        summary.level_sets = level_sets.recognised();
        let open = |(output, layout): &mut (Output, Layout)| {
            input.extend_layout(layout, Contents::default());
            // In a dialogue only a header gets one in reply.
            layout.header = !is_dialogue;
            output.open_rows(layout)
        };
        let mut file = self.verdicts.as_mut().map(open).transpose()?;
        let worker = || {
            let mut verifier = Verifier::new(&self, level_sets, &monitor.stop);
            let mut encoder = self.verdicts.as_ref().map(|(_, layout)| Encoder::new(layout));
            move |batch: &mut Batch| {
                let (mut graded, mut faulty, mut verdicts) = (0, Vec::new(), Vec::new());
                for entry in &batch.entries {
                    batch.watch.begin_one(entry);
                    let claims = entry.claims();
                    graded += u64::from(claims.rating.is_some() || claims.level.is_some());
                    let defects = verifier.defects(entry)?;
                    let sound =
                        if entry.is_damaged() { verdicts::MALFORMED } else { Verdict::Ok.name() };
                    verdicts.push(defects.first().map_or(sound, Defect::verdict));
                    let Some(kind) = defects.first().map(Defect::kind) else { continue };
                    let mut messages = Vec::from_iter(defects.iter().map(Defect::to_string));
                    let is_unsound = matches!(
                        kind,
                        ProblemKind::NoSolution
                            | ProblemKind::ManySolutions
                            | ProblemKind::WrongSolution
                    );
                    if is_unsound && entry.has_rules_in_prose() {
                        messages.push(PROSE.into());
                    }
                    batch.problems.push(Problem::new(
                        &entry.place,
                        kind,
                        messages.join("\n  also, "),
                    ));
                    faulty.push(defects);
                }
                Ok((
                    graded,
                    faulty,
                    encoder.as_mut().map(|it| verdicts::encode(batch, &verdicts, it)),
                ))
            }
        };
        // The pass solves nothing, so that no result of the lane solver is relied on.
        let pass = Pass::answering(Needs::default(), 0);
        let met = self.survey.each(input, &pass, monitor, worker, |(graded, faulty, chunk)| {
            summary.graded += graded;
            summary.faulty += faulty.len() as u64;
            for defect in faulty.iter().flatten() {
                *summary.faults.entry(defect.kind()).or_default() += 1;
            }
            Ok(file.as_mut().zip(chunk).map_or(Ok(()), |(file, chunk)| file.write(chunk))?)
        })?;
        file.map(|file| monitor.close(file)).transpose()?;
        Ok(VerifySummary { grids: met.grids, bad_records: monitor.bad_records()?, ..summary })
    }

    /// Whether a program may send a line, and wait for its verdict.
    fn is_dialogue(&self) -> bool {
        let is_piped = |(output, layout): &(Output, Layout)| {
            output.file().is_none() && verdicts::is_prompt(layout)
        };
        matches!(&self.survey.files[..], [only] if is_live(only))
            && self.verdicts.as_ref().is_some_and(is_piped)
    }
}
