//! Work on the puzzles that the caller gives, in files or as texts.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use gridmill::jobs::{Explain, ExplainFormat, FileError, Output, Survey};
use gridmill::{Column, Entry, Kind, ReadError, Stop};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::order::grading;
use crate::stream::Stream;
use crate::texts::Texts;
use crate::waiting::{interruptibly, run};

/// So many answers are marked in less time than it takes to start a thread.
const FEW: usize = 256;

/// Some files, or some texts that are a puzzle each.
#[derive(FromPyObject)]
pub enum Source {
    Files {
        #[pyo3(item)]
        files: Vec<PathBuf>,
    },
    Texts {
        #[pyo3(item)]
        texts: Texts,
    },
}

impl Source {
    pub fn survey(
        self,
        py: Python<'_>,
        keywords: &Keywords<'_>,
        inputs: &mut Vec<PathBuf>,
    ) -> PyResult<Survey> {
        let (rules, mut threads) =
            (keywords.parse("rules")?.unwrap_or_default(), keywords.threads()?);
        let survey = match self {
            Self::Files { files } => Survey::builder(files),
            Self::Texts { texts } => {
                threads = threads.or(NonZeroUsize::new(texts.len()).filter(|it| it.get() == 1));
                let numbered = |place: usize| {
                    let mut entry = parse(&texts.at(place), place, rules)?;
                    entry.id = (place as u64 + 1).into();
                    Ok(entry)
                };
                let entries =
                    py.detach(|| (0..texts.len()).map(numbered).collect::<Result<_, FileError>>());
                Survey::of_entries(entries.map_err(exception)?)
            }
        };
        let (scale, levels) = grading(keywords, inputs)?;
        let survey = survey.rules(rules).scale(scale).maybe_levels(levels).maybe_threads(threads);
        let survey = survey
            .maybe_format(keywords.parse("input_format")?)
            .maybe_encoding(keywords.parse("encoding")?);
        Ok(survey.maybe_puzzle_column(keywords.parse::<String>("puzzle_column")?).build())
    }
}

fn parse(text: &str, place: usize, rules: Kind) -> Result<Entry, ReadError> {
    Entry::parse(text, &format!("puzzle {place}"), rules)
}

/// A row for each puzzle, with what its `columns` need.
#[pyfunction]
pub fn survey(py: Python<'_>, source: Source, keywords: Keywords<'_>) -> PyResult<Stream> {
    let (survey, columns) =
        (source.survey(py, &keywords, &mut Vec::new())?, keywords.list::<Column>("columns")?);
    keywords.finish()?;
    Ok(Stream::new(move || survey.rows(&columns, &Stop::new())))
}

/// Writes the steps of each puzzle to `path` as JSON Lines, and returns the problems.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    source: Source,
    path: PathBuf,
    keywords: Keywords<'_>,
) -> PyResult<Vec<String>> {
    let job = Explain::builder(source.survey(py, &keywords, &mut Vec::new())?, Output::to(path));
    let job = job
        .format(ExplainFormat::Jsonl)
        .maybe_up_to(keywords.parse("up_to")?)
        .hardest(keywords.flag("hardest")?);
    keywords.finish()?;
    let job = job.build().map_err(exception)?;
    Ok(run(py, |stop, observer| job.run(stop, observer))?.1)
}

/// The verdict on each of `answers`.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    puzzles: Texts,
    answers: Texts,
    keywords: Keywords<'_>,
) -> PyResult<Vec<&'static str>> {
    let (rules, threads) = (keywords.parse("rules")?.unwrap_or_default(), keywords.threads()?);
    keywords.finish()?;
    let count = puzzles.len().min(answers.len());
    let mark = |first: usize, most: usize, stop: &Stop| {
        let places = (first..count).take(most).take_while(|_| !stop.is_raised());
        places
            .map(|place| {
                Ok(parse(&puzzles.at(place), place, rules)?.mark(&answers.at(place)).name())
            })
            .collect::<Result<Vec<_>, FileError>>()
    };
    if count <= FEW {
        return py.detach(|| mark(0, count, &Stop::new())).map_err(exception);
    }
    let threads =
        threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let each = count.div_ceil(threads).max(FEW);
    let shares = interruptibly(py, |stop| {
        thread::scope(|scope| {
            let workers = Vec::from_iter(
                (0..count).step_by(each).map(|first| scope.spawn(move || mark(first, each, stop))),
            );
            workers
                .into_iter()
                .map(|worker| worker.join().expect("marking does not panic"))
                .collect::<Result<Vec<_>, _>>()
        })
    })?;
    Ok(shares.map_err(exception)?.concat())
}
