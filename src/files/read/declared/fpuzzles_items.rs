//! The objects in the lists of f-puzzles, as the items of rules.

use serde_json::Value;

use super::fpuzzles::number;
use super::is_unset;
use crate::vocabulary::{Item, ItemValue, ListShape, Listing, Sheet, Square, Symbol};

/// Why an object is no item of a listing.
pub enum Misfit {
    /// It has this, which gridmill lacks.
    Has(String),
    /// Its cells are missing, or not in the grid.
    Cells,
}

/// The items that `object` holds, in the list of `listing`.
pub fn items(listing: Listing, object: &Value, sheet: Sheet) -> Result<Vec<Item>, Misfit> {
    let item = |squares, value| Item { squares, name: listing.name, value };
    let own_keys: &[&str] = match listing.shape {
        ListShape::Cell => &["cell"],
        ListShape::Edge { .. } | ListShape::Numbered => &["cells", "value"],
        ListShape::Digits => &["cells", "values"],
        ListShape::Lines | ListShape::DrawnLines(_) => &["lines"],
        ListShape::Arrows => &["cells", "lines"],
        ListShape::BesideLine => &["cell", "value"],
        ListShape::Diagonal => &["cell", "cells", "direction", "value"],
    };
    check_keys(object, own_keys)?;
    let value = &object["value"];
    let sum = || match number(value) {
        Some(sum) => Ok(ItemValue::Number(sum)),
        None => Err(Misfit::Has(format!("value {value}"))),
    };
    let cells = || squares(&object["cells"], sheet);
    let sorted_cells = || cells().map(|it| itertools::sorted(it).collect());
    let one = match listing.shape {
        ListShape::Cell => {
            item(vec![square(&object["cell"], sheet).ok_or(Misfit::Cells)?], ItemValue::None)
        }
        ListShape::Edge { value: own, is_usual } => {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            if !(text.trim().eq_ignore_ascii_case(own) || (is_usual && is_unset(value))) {
                return Err(Misfit::Has(format!("value {text}")));
            }
            item(sorted_cells()?, ItemValue::None)
        }
        ListShape::Numbered if is_unset(value) => item(sorted_cells()?, ItemValue::None),
        ListShape::Numbered => item(sorted_cells()?, sum()?),
        ListShape::Digits => {
            let digit = |value| Symbol::new(u8::try_from(number(value)?).ok()?);
            let digits: Option<Vec<_>> =
                object["values"].as_array().into_iter().flatten().map(digit).collect();
            let digits = digits.ok_or_else(|| Misfit::Has("no digits".into()))?;
            item(sorted_cells()?, ItemValue::Symbols(itertools::sorted(digits).collect()))
        }
        ListShape::BesideLine => {
            let line = match place(&object["cell"]).ok_or(Misfit::Cells)? {
                (row, column) if sheet.at(row, column).is_some() => Vec::new(),
                (row, _) if row < sheet.side() => sheet.row(row),
                (_, column) => sheet.column(column),
            };
            item(Some(line).filter(|line| !line.is_empty()).ok_or(Misfit::Cells)?, sum()?)
        }
        ListShape::Diagonal => item(cells()?, sum()?),
        ListShape::Lines | ListShape::DrawnLines(_) | ListShape::Arrows => {
            let lines = lines(object, sheet)?;
            if listing.shape == ListShape::Arrows {
                let [circle] = cells()?[..] else { return Err(Misfit::Has("a pill".into())) };
                if lines.iter().any(|line| line[0] != circle) {
                    return Err(Misfit::Has("a loose line".into()));
                }
            } else if listing.shape != ListShape::Lines && lines.len() > 1 {
                return Err(Misfit::Has("branches".into()));
            }
            return Ok(lines.into_iter().map(|line| item(line, ItemValue::None)).collect());
        }
    };
    Ok(vec![one])
}

/// Refuses the keys of `object` that are neither its `own` nor a colour.
pub fn check_keys(object: &Value, own: &[&str]) -> Result<(), Misfit> {
    let is_known = |key: &str| own.contains(&key) || matches!(key, "outlineC" | "fontC");
    match object
        .as_object()
        .into_iter()
        .flatten()
        .find(|(key, value)| !is_known(key) && !is_unset(value))
    {
        Some((key, _)) => Err(Misfit::Has(key.clone())),
        None => Ok(()),
    }
}

/// The `lines` of `object`, of which there is at least one.
pub fn lines(object: &Value, sheet: Sheet) -> Result<Vec<Vec<Square>>, Misfit> {
    let lines =
        object["lines"].as_array().filter(|lines| !lines.is_empty()).ok_or(Misfit::Cells)?;
    lines.iter().map(|line| squares(line, sheet)).collect()
}

/// The squares that a list names, of which there is at least one.
pub fn squares(names: &Value, sheet: Sheet) -> Result<Vec<Square>, Misfit> {
    let names = names.as_array().filter(|names| !names.is_empty()).ok_or(Misfit::Cells)?;
    names.iter().map(|name| square(name, sheet).ok_or(Misfit::Cells)).collect()
}

fn square(name: &Value, sheet: Sheet) -> Option<Square> {
    let (row, column) = place(name)?;
    sheet.at(row, column)
}

/// The row and the column of a name such as `R1C1`, from 0. Those before the grid wrap around.
fn place(name: &Value) -> Option<(usize, usize)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let index = |text: &str| Some(text.parse::<usize>().ok()?.wrapping_sub(1));
    index(row).zip(index(column))
}
