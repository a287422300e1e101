//! JSON values, kept as their text: the items of one, and what it is as a field.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::files::read::recogniser::Look;
use crate::files::read::{Role, Size};
use crate::vocabulary::Kind;

/// A list longer than this, however it is spaced, is not the cells of one grid.
const MAX_GRID_BYTES: usize = 16 << 10;

/// An item of a list, whose name is empty, or a member of an object.
#[derive(Clone)]
pub struct Item<'a> {
    pub name: Cow<'a, str>,
    pub value: &'a str,
}

/// Takes the value at the start of `rest`, with any name before it.
pub fn take_item<'a>(rest: &mut &'a str) -> serde_json::Result<Item<'a>> {
    let mut take = || {
        let text = rest.trim_ascii_start();
        let text = text.strip_prefix([',', ':']).unwrap_or(text).trim_ascii_start();
        let value = match plain_string(text) {
            Some(string) => string,
            None => <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text))?.get(),
        };
        *rest = text[value.len()..].trim_ascii_start();
        Ok((value, rest.starts_with(':')))
    };
    Ok(match take()? {
        (name, true) => Item { name: scalar(name).unwrap_or_default(), value: take()?.0 },
        (value, false) => Item { name: "".into(), value },
    })
}

/// The string at the start of `text`, if it has no escape and no control character, as names and grids do not.
fn plain_string(text: &str) -> Option<&str> {
    let inner = text.as_bytes().strip_prefix(b"\"")?;
    let end = memchr::memchr2(b'"', b'\\', inner).filter(|&end| inner[end] == b'"')?;
    (inner[..end].iter().copied().min() >= Some(b' ')).then(|| &text[..end + 2])
}

/// The items of a valid list or object. Any other value has none.
pub fn items(value: &str) -> impl Iterator<Item = Item<'_>> {
    let mut rest = value.strip_prefix(['[', '{']).unwrap_or_default().trim_ascii_start();
    std::iter::from_fn(move || (rest.len() > 1).then(|| take_item(&mut rest).ok())?)
}

pub fn member<'a>(object: &'a str, name: &str) -> Option<Cow<'a, str>> {
    scalar(items(object).take(20).find(|item| item.name == name)?.value)
}

/// Whether `value` is a list, or an object that numbers its members as pandas does.
pub fn is_list(value: &str) -> bool {
    let key = value.strip_prefix('{').and_then(|rest| rest.trim_ascii_start().split('"').nth(1));
    value.starts_with('[') || key.is_some_and(|key| key.parse::<u64>().is_ok())
}

pub fn scalar(value: &str) -> Option<Cow<'_, str>> {
    match value.as_bytes().first()? {
        b'"' if memchr::memchr(b'\\', value.as_bytes()).is_some() => {
            serde_json::from_str(value).ok().map(Cow::Owned)
        }
        b'"' => Some(value[1..value.len() - 1].into()),
        b'n' => Some("".into()),
        b'{' | b'[' => None,
        _ => Some(value.into()),
    }
}

/// The text of a plain value, or of a list that is the cells of a grid. `blank` is ipuz's `empty`.
pub fn as_field<'a>(size: Size, value: &'a str, blank: &str) -> Option<Cow<'a, str>> {
    if !value.starts_with('[') || value.len() > MAX_GRID_BYTES {
        return scalar(value);
    }
    let items: Vec<Value> = serde_json::from_str(value).ok()?;
    let cells =
        |cells: &[Value]| cells.iter().map(|it| cell(it, blank)).collect::<Option<String>>();
    let row = |item: &Value| match item {
        Value::Array(row) if row.len() < 30 => cells(row),
        Value::String(row) if (2..30).contains(&row.len()) => Some(row.clone()),
        _ => None,
    };
    // With a space after each row, rows of the wrong length show as uneven.
    let rows = || Some(items.iter().map(row).collect::<Option<Vec<_>>>()?.join(" "));
    cells(&items).or_else(rows).filter(|text| size.resembles(text)).map(Cow::Owned)
}

/// Whether `item` is a 4x4 puzzle, which is too short to resemble a grid of any other size.
pub fn is_small_grid(item: &Item) -> bool {
    let Some(size) = Kind::of_side(4).map(Size::of) else { return false };
    let Some(text) = as_field(size, item.value, "") else { return false };
    // Sixteen bare digits may as well be an id.
    let is_number = text.bytes().all(|it| it.is_ascii_digit());
    (!is_number || Role::of(&item.name).is_puzzle())
        && size.resembles(&text)
        && size.look(&text) == Look::Puzzle
}

/// A value out of range becomes a mark that no grid has, so that it is reported.
pub fn cell(value: &Value, blank: &str) -> Option<char> {
    match value {
        Value::Null => Some('.'),
        Value::Number(number) => {
            let digit = (0..26).find(|&digit| number.as_f64() == Some(digit.into()));
            Some(digit.and_then(|it| char::from_digit(it, 26)).unwrap_or('#').to_ascii_uppercase())
        }
        Value::String(text) if text.trim().is_empty() || text == blank => Some('.'),
        Value::String(text) => text.parse().ok(),
        Value::Object(cell) if cell.contains_key("x") || cell.contains_key("row") => None,
        Value::Object(cell) => match cell.get("given") {
            Some(Value::Bool(false)) => Some('.'),
            None | Some(Value::Bool(true)) if cell.contains_key("value") => {
                self::cell(&cell["value"], blank)
            }
            Some(given) => self::cell(given, blank),
            None => (cell.is_empty() || cell.contains_key("style")).then_some('.'),
        },
        _ => None,
    }
}
