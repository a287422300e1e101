//! The keywords of an order.

use gridmill::jobs::Shard;
use gridmill::options::OrderOptions;
use gridmill::{Column, Factory, Kind, Order, Stop};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::stream::{Stream, wording_of_prompts};

/// The count of an order that never ends.
const ENDLESS: u64 = i64::MAX as u64;

pub fn options(keywords: &Keywords<'_>) -> PyResult<OrderOptions> {
    // The files go first, since an order has fields of the same names for what they hold.
    Ok(OrderOptions {
        pattern: keywords.take()?,
        grading: keywords.take()?,
        order: keywords.take()?,
    })
}

pub fn factory(py: Python<'_>, order: Order, keywords: &Keywords<'_>) -> PyResult<Factory> {
    let factory = py.detach(|| Factory::new(order)).map_err(exception)?;
    Ok(keywords.threads()?.into_iter().fold(factory, Factory::with_threads))
}

/// The rows of an order. No worker starts before the first is asked for.
#[pyfunction]
pub fn generate(py: Python<'_>, keywords: Keywords<'_>) -> PyResult<Stream> {
    let order = options(&keywords)?.read().map_err(exception)?;
    let order = if order.has_count() { order } else { order.count(ENDLESS) };
    let mut factory = factory(py, order, &keywords)?;
    if let Some((index, of)) = keywords.one("shard")? {
        let refusal = || keywords.wrong_value("shard", "(k, n) needs 0 <= k < n");
        factory = factory.with_shard(Shard::new(index, of).ok_or_else(refusal)?);
    }
    let factory = factory.starting_at(keywords.one("start")?.unwrap_or(1));
    let columns: Vec<Column> = keywords.one("columns")?.unwrap_or_default();
    let factory = factory.with_columns(&columns);
    let wording = wording_of_prompts(&keywords, &columns)?;
    keywords.finish()?;
    Ok(Stream::new(wording, || Ok(factory.rows(&Stop::new()))))
}

/// The kind that the keyword `rules` names: its usual spelling, how many cells it has, and the columns that
/// each of its puzzles needs beside those two.
#[pyfunction]
pub fn kind(keywords: Keywords<'_>) -> PyResult<(String, usize, Vec<&'static str>)> {
    let kind: Kind = keywords.one("rules")?.unwrap_or_default();
    let own_parts = kind.columns().filter(|&it| it != Column::Rules).map(Column::name);
    Ok((kind.to_string(), kind.cells(), own_parts.collect()))
}
