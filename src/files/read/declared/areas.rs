//! A killer's cages as apps write them in JSON: `[{"sum": 3, "cells": [[0, 0], [0, 1]]}]`.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cage {
    #[serde(alias = "value", alias = "total", alias = "target")]
    sum: u16,
    cells: Vec<Place>,
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    #[serde(rename = "color")]
    _colour: Option<IgnoredAny>,
}

/// It is read from `[row, column]` too.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    #[serde(alias = "r")]
    row: u8,
    #[serde(alias = "col", alias = "c")]
    column: u8,
}

/// The cages of `json` as their column spells them, if it is such a list.
pub fn spelled(json: &str) -> Option<String> {
    let cages: Vec<Cage> = serde_json::from_str(json).ok()?;
    let cells = || cages.iter().flat_map(|cage| &cage.cells);
    let counts_from_0 = cells().any(|cell| cell.row == 0 || cell.column == 0);
    let last_row = usize::from(cells().map(|cell| cell.row).max()?);
    // Only cages that cover the grid are sure to count from 1.
    if !counts_from_0 && cells().count() < last_row * last_row {
        return None;
    }
    let shift = u16::from(counts_from_0);
    let name = |cell: &Place| {
        format!("r{}c{}", u16::from(cell.row) + shift, u16::from(cell.column) + shift)
    };
    let cage = |cage: &Cage| format!("{}:{}", cage.sum, cage.cells.iter().map(name).join(""));
    Some(cages.iter().map(cage).join("/"))
}
