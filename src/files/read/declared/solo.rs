//! The game IDs of Solo, in Simon Tatham's Portable Puzzle Collection: `PARAMS:GIVENS`, then the walls of
//! a jigsaw, then the walls and the sums of a killer, with commas between.

use std::borrow::Cow;
use std::sync::Arc;

use crate::files::read::{Cells, Refusal, excerpt};
use crate::vocabulary::{BySquare, Constraint, Item, Kind, Rules, Square};

/// The first game ID among the words of `line`. In a link to Solo, it follows the `#`.
pub fn find(line: &str) -> Option<&str> {
    let words = line.contains(':').then(|| line.split([' ', '\t', '"']))?;
    words.map(|word| word.split_once(".html#").map_or(word, |(_, id)| id)).find(|word| is_id(word))
}

fn is_id(word: &str) -> bool {
    let word = unescaped(word);
    let Some((parameters, description)) = word.split_once(':') else { return false };
    let shape = parameters.trim_start_matches(|it: char| it.is_ascii_digit());
    let has_boxes =
        shape.strip_prefix('x').is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    // A label such as `9x9:` may stand before 81 cells that have `x` or `_` for a blank.
    shape.len() < parameters.len()
        && (has_boxes || shape.starts_with('j'))
        && parameters != "9x9"
        && description.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_' | b','))
        && description.contains(|it: char| it.is_ascii_lowercase() || it == '_')
}

/// `id` without the escapes that it has in a link.
fn unescaped(id: &str) -> Cow<'_, str> {
    if id.contains('%') { id.replace("%3A", ":").replace("%2C", ",").into() } else { id.into() }
}

pub fn read(id: &str) -> Result<(Arc<Rules>, Cells), Refusal> {
    let id = unescaped(id);
    let (parameters, description) = id.split_once(':').ok_or(Refusal::Solo("lacks a part"))?;
    let kind = kind(parameters)?;
    let mut parts = description.split(',');
    let mut next = || parts.next().ok_or(Refusal::Solo("lacks a part"));
    let givens = numbers(next()?, kind)?;
    if givens.iter().any(|&value| value > kind.side()) {
        return Err(Refusal::Solo("has a digit that is outside its size"));
    }
    let mut rules = Rules::bare(kind);
    if kind.has(Constraint::Jigsaw) {
        rules = rules.with_items(Item::pieces(areas(next()?, kind)?.iter()));
    }
    if kind.has(Constraint::Killer) {
        let (areas, sums) = (areas(next()?, kind)?, numbers(next()?, kind)?);
        let cage = |first| {
            let squares =
                Vec::from_iter(kind.sheet().squares().filter(|&square| areas[square] == first));
            let sum = squares.iter().map(|square| sums[square.index()]).sum();
            Item::cage(squares, Some(sum))
        };
        rules = rules.with_items(kind.sheet().squares().filter(|&it| areas[it] == it).map(cage));
    }
    if next().is_ok() {
        return Err(Refusal::Solo("has a part too many"));
    }
    Ok((
        rules.checked()?.into(),
        Cells::new(kind, givens.into_iter().map(|value| value as u8).collect()),
    ))
}

/// `2x3`, `9j`, or either with `x` or `k` after it. A symmetry and a level may follow.
fn kind(parameters: &str) -> Result<Kind, Refusal> {
    let number = |text: &str| {
        text[..text.bytes().take_while(u8::is_ascii_digit).count()].parse::<usize>().ok()
    };
    let shape = parameters.trim_start_matches(|it: char| it.is_ascii_digit());
    let rest = shape.strip_prefix('x').filter(|rest| number(rest).is_some());
    let (tall, wide) = (number(parameters).unwrap_or(0), rest.and_then(number).unwrap_or(1));
    let options =
        rest.map_or(shape, |rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()));
    let constraints = constraints(options)?;
    let fits =
        |kind: &Kind| constraints.contains(&Constraint::Jigsaw) || kind.box_shape() == (tall, wide);
    let plain = Kind::of_side(tall.saturating_mul(wide)).filter(fits);
    let plain = plain.ok_or_else(|| Refusal::Variant(format!("Solo's {tall}x{wide} boxes")))?;
    Ok(constraints.into_iter().try_fold(plain, Kind::with)?)
}

/// The constraints among the `options` that follow the size.
fn constraints(mut options: &str) -> Result<Vec<Constraint>, Refusal> {
    let mut constraints = Vec::new();
    while !options.is_empty() {
        let (length, constraint) = match options.as_bytes() {
            [b'x', ..] => (1, Some(Constraint::Diagonals)),
            [b'j', ..] => (1, Some(Constraint::Jigsaw)),
            [b'k', ..] => (1, Some(Constraint::Killer)),
            // The symmetries and the levels.
            [b'a', ..] => (1, None),
            [b'r' | b'm', b'2' | b'4' | b'8', ..] => (2, None),
            [b'm', b'd', b'2' | b'4', ..] => (3, None),
            [b'd', b't' | b'b' | b'i' | b'a' | b'e' | b'u', ..] => (2, None),
            _ => return Err(Refusal::Variant(format!("Solo's option {}", excerpt(options)))),
        };
        constraints.extend(constraint);
        options = &options[length..];
    }
    Ok(constraints)
}

/// A number for each cell. The letters skip 1 to 26 cells, and `_` parts two numbers.
fn numbers(text: &str, kind: Kind) -> Result<Vec<usize>, Refusal> {
    let mut numbers = Vec::new();
    for token in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        .take(3 * kind.cells())
    {
        match token {
            b"_" => {}
            [letter @ b'a'..=b'z'] => numbers.extend((b'a'..=*letter).map(|_| 0)),
            digits => numbers
                .push(String::from_utf8_lossy(digits).parse::<u16>().unwrap_or(u16::MAX).into()),
        }
    }
    (numbers.len() == kind.cells())
        .then_some(numbers)
        .ok_or(Refusal::Solo("has the wrong number of cells"))
}

/// For each square, the first of those that it is joined to. `walls` goes through the edges between left and
/// right neighbours, row by row, and then through the others, column by column. Each letter is so many open
/// edges and then a wall, but for `z`, which has no wall. Solo writes that for 25 edges, and reads it as 26.
fn areas(walls: &str, kind: Kind) -> Result<BySquare<Square>, Refusal> {
    if walls.contains(|sign: char| sign.is_ascii_digit()) {
        return Err(Refusal::Solo("has a digit among its walls"));
    }
    let (side, mut first) = (kind.side(), BySquare::from_iter(kind.sheet().squares()));
    let edges = |longest| {
        let of_letter = |letter| match letter {
            b'z' => vec![true; longest],
            b'a'..=b'y' => (b'a'..=letter).map(|_| true).chain([false]).collect(),
            _ => vec![false],
        };
        Vec::from_iter(walls.bytes().take(2 * kind.cells()).flat_map(of_letter))
    };
    let are_open =
        [25, 26].into_iter().map(edges).find(|edges| edges.len() == 2 * side * (side - 1) + 1);
    let are_open = are_open.ok_or(Refusal::Solo("has the wrong number of walls"))?;
    let pairs = |along: usize, across: usize| {
        (0..side * (side - 1))
            .map(move |n| n / (side - 1) * across + n % (side - 1) * along)
            .map(move |it| [it, it + along])
    };
    for (pair, _) in
        pairs(1, side).chain(pairs(side, 1)).zip(are_open).filter(|&(_, is_open)| is_open)
    {
        let [a, b] = pair.map(|index| first[Square::new(index)]);
        first.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
    }
    Ok(first)
}
