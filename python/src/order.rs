//! The keywords of an order.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use gridmill::jobs::Shard;
use gridmill::{
    Band, Column, Depth, Factory, Fill, Kind, LevelSet, Levels, Method, Order, Scale, Stop,
    Symmetry,
};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::stream::Stream;

/// The count of an order that never ends.
const ENDLESS: u64 = i64::MAX as u64;

/// A level or a band, and its count if it has one: `easy` or `easy:500`.
struct Turn(String, Option<String>);

impl FromStr for Turn {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text
            .split_once(':')
            .map_or(Self(text.into(), None), |(what, count)| Self(what.into(), Some(count.into()))))
    }
}

/// The scale, and the levels unless they are the standard ones.
pub fn grading(
    keywords: &Keywords<'_>,
    inputs: &mut Vec<PathBuf>,
) -> PyResult<(Scale, Option<Levels>)> {
    let levels =
        match (keywords.file("levels_file", inputs)?, keywords.choice("level_set", LevelSet::ALL)?)
        {
            (Some(_), Some(_)) => {
                return Err(
                    keywords.wrong_value("level_set", "it cannot be given with levels_file")
                );
            }
            (own, set) => own.or(set.map(Levels::from)),
        };
    Ok((keywords.choice("scale", Scale::ALL)?.unwrap_or_default(), levels))
}

/// The checked order. It has the `usual_count` unless the keywords give one.
pub fn factory(
    py: Python<'_>,
    keywords: &Keywords<'_>,
    seed: u64,
    usual_count: Option<u64>,
    inputs: &mut Vec<PathBuf>,
) -> PyResult<Factory> {
    let (scale, levels) = grading(keywords, inputs)?;
    let mut order = with(Order::new(seed).scale(scale), levels, Order::levels);
    let (levels, bands) = (keywords.list::<Turn>("level")?, keywords.list::<Turn>("rating")?);
    let has_counts = levels.iter().chain(&bands).any(|Turn(_, count)| count.is_some());
    order = with(
        order,
        keywords.number("count")?.or(usual_count.filter(|_| !has_counts)),
        Order::count,
    );
    for Turn(name, count) in levels {
        order = match count {
            Some(count) => order.level_with_count(&name, keywords.parsed("level", &count)?),
            None => order.level(&name),
        };
    }
    for Turn(band, count) in bands {
        let band = keywords.parsed("rating", &band)?;
        order = match count {
            Some(count) => order.rating_band_with_count(band, keywords.parsed("rating", &count)?),
            None => order.rating_band(band),
        };
    }
    let counts =
        |clues: Band<usize>| clues.low.unwrap_or(0)..=clues.high.unwrap_or(u16::MAX.into());
    order = with(order, keywords.parse("clues")?.map(counts), Order::clues);
    order = match keywords.text("symmetry")?.as_deref() {
        Some("random") => order.random_symmetry(),
        Some(name) => order.symmetry(keywords.chosen("symmetry", name, Symmetry::ALL)?),
        None => order,
    };
    order = with(order, keywords.parse("rules")?, Order::rules);
    order = with(order, keywords.file("pattern", inputs)?, Order::pattern);
    order = if keywords.flag("minimal")? { order.minimal() } else { order };
    order = if keywords.flag("balanced")? { order.balanced() } else { order };
    order = if keywords.flag("same_clues")? { order.same_clues() } else { order };
    order = with(order, keywords.list("hardest")?, Order::hardest);
    order = with(order, keywords.list("needs")?, Order::needs);
    order = with(order, keywords.list("avoid")?, Order::avoid);
    order = with(order, keywords.choice("fill", Fill::ALL)?, Order::fill);
    order = with(order, keywords.choice("method", Method::ALL)?, Order::method);
    order = with(order, keywords.number("attempts")?, Order::attempts);
    order = with(order, keywords.choice("depth", Depth::ALL)?, Order::depth);
    let factory = py.detach(|| Factory::new(order)).map_err(exception)?;
    Ok(with(factory, keywords.threads()?, Factory::with_threads))
}

/// The rows of an order. No worker starts before the first is asked for.
#[pyfunction]
pub fn generate(py: Python<'_>, keywords: Keywords<'_>) -> PyResult<Stream> {
    let seed = keywords.number("seed")?.unwrap_or_default();
    let mut factory = factory(py, &keywords, seed, Some(ENDLESS), &mut Vec::new())?;
    if let Some((index, of)) = keywords.get::<(i128, i128)>("shard", "a tuple of two ints")? {
        let shard = || Shard::new(index.try_into().ok()?, of.try_into().ok()?);
        let refusal = || keywords.wrong_value("shard", "(k, n) needs 0 <= k < n");
        factory = factory.with_shard(shard().ok_or_else(refusal)?);
    }
    let factory = with(factory, keywords.number("start")?, Factory::starting_at);
    let factory = factory.with_columns(&keywords.list::<Column>("columns")?);
    keywords.finish()?;
    Ok(Stream::new(|| factory.rows(&Stop::new())))
}

/// The kind that the keyword `rules` names: its usual spelling, how many cells it has, and the columns that
/// each of its puzzles needs beside those two.
#[pyfunction]
pub fn kind(keywords: Keywords<'_>) -> PyResult<(String, usize, Vec<&'static str>)> {
    let kind: Kind = keywords.parse("rules")?.unwrap_or_default();
    let own_parts = kind.columns().filter(|&it| it != Column::Rules).map(Column::name);
    Ok((kind.to_string(), kind.cells(), own_parts.collect()))
}

/// `whole`, with each of `values` set in it.
fn with<T, V: IntoIterator>(whole: T, values: V, set: impl Fn(T, V::Item) -> T) -> T {
    values.into_iter().fold(whole, set)
}
