//! A web page to play on. It is one file: `page.html`, with the style, the script and the puzzles inside.

mod figure;
mod hints;
mod rules;

use quick_xml::escape::escape;
use serde::Serialize;
use serde_json::json;

use self::figure::{Figure, figure};
use self::hints::{Hint, hints, steps};
use self::rules::{Primitives, primitives};
use super::{Heading, Kept, Layout, Source};
use crate::engines::Engine;
use crate::files::wording::{Labels, Lettering};
use crate::runtime::Stop;
use crate::vocabulary::{Column, Date, Field, Kind, Record, Sudoku};

/// The parts of the script, each after those that it builds on.
const SCRIPT: [&str; 9] = [
    include_str!("words.js"),
    include_str!("laws.js"),
    include_str!("game.js"),
    include_str!("position.js"),
    include_str!("patterns.js"),
    include_str!("hints.js"),
    include_str!("board.js"),
    include_str!("calendar.js"),
    include_str!("controls.js"),
];

/// All that the script knows of one puzzle. It names a cell by its number in reading order.
#[derive(Serialize)]
struct Puzzle {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    /// Its kind, its level, and the user's own columns.
    facts: Vec<String>,
    rules: String,
    /// The script works in the standard symbols, so that stored progress fits whatever the alphabet.
    symbols: String,
    /// The characters that it shows for them.
    alphabet: String,
    side: usize,
    /// The place of each cell on the sheet.
    places: Vec<usize>,
    clues: String,
    /// `None` unless there is exactly one.
    solution: Option<String>,
    #[serde(flatten)]
    primitives: Primitives,
    figure: Figure,
    hints: Vec<Hint>,
}

/// What stands before the puzzles, and after them.
pub(super) fn frame(layout: &Layout) -> (String, String) {
    let labels = layout.labels();
    let (head, tail) =
        include_str!("page.html").split_once("{puzzles}").expect("the page has a place for them");
    let title = escape(layout.title.as_deref().unwrap_or("Sudoku"));
    let head = head
        .replace("{style}", include_str!("page.css"))
        .replace("{language}", &escape(labels.get("play.language")))
        .replace("<title></title>", &format!("<title>{title}</title>"));
    let words = json!({
        "play": labels.table("play"),
        "hints": labels.table("hints"),
        "title": layout.title,
        "credit": layout.credit,
    });
    (head, tail.replace("{script}", &SCRIPT.join("\n")).replacen("{words}", &json(&words), 1))
}

pub(super) fn row(
    layout: &Layout,
    record: &Record,
    date: Option<Date>,
    engine: &mut Engine,
    labels: &Labels,
    stop: &Stop,
) -> String {
    let grid = &record.puzzle;
    let kind = grid.kind();
    let sheet = kind.sheet();
    let proven = engine.prove(record, stop).unwrap_or_default();
    let extras = layout.headings.iter().filter(|it| is_shown(it, layout));
    let extras = extras.filter_map(|it| {
        if let Field::Text(text) = it.field(record) { Some(text.into()) } else { None }
    });
    let level = record.known_level().map(|level| labels.level(level, layout.title_of(level)));
    let has_reasons = labels.get("play.language").starts_with("en");
    let primitives = primitives(grid);
    let name = date.map(|date| labels.date(date));
    // A level that is named after the day goes without saying.
    let level = level.filter(|level| !name.as_ref().is_some_and(|day| day.starts_with(level)));
    let hints = proven.as_ref().map_or(Vec::new(), |puzzle| {
        hints(
            grid,
            &steps(puzzle, layout.hardest_hint, engine, stop),
            &primitives.regions,
            has_reasons,
        )
    });
    let characters = |kind: Kind| kind.symbols().into_iter().map(|it| kind.character(it)).collect();
    json(&Puzzle {
        name: name.unwrap_or_else(|| labels.fill("book.puzzle", &[("number", &record.id)])),
        date: date.map(|date| date.to_string()),
        facts: labels.variant(kind).into_iter().chain(level).chain(extras).collect(),
        rules: labels.rules(kind, Lettering::default()),
        symbols: characters(kind.standard()),
        alphabet: characters(kind),
        side: sheet.side(),
        places: sheet
            .squares()
            .map(|it| sheet.coordinates(it))
            .map(|at| at.row * sheet.side() + at.column)
            .collect(),
        clues: standard_text(grid),
        solution: proven.map(|it| standard_text(it.solution())),
        primitives,
        figure: figure(grid, labels),
        hints,
    })
}

fn standard_text(grid: &Sudoku) -> String {
    let kind = grid.kind().standard();
    grid.cells().iter().map(|cell| cell.map_or('.', |it| kind.character(it))).collect()
}

/// Whether the page prints the input's column under `heading`. Readers see it, so it must have been asked for.
fn is_shown(heading: &Heading, layout: &Layout) -> bool {
    let Source::Extra(name) = &heading.source else { return false };
    let mut has_own_place =
        [Column::Level, Column::Solution, Column::Date].into_iter().chain(Column::OF_RULES);
    layout.kept == Kept::All && !has_own_place.any(|it| it.name().eq_ignore_ascii_case(name))
}

/// JSON that cannot end the element that it stands in.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has only texts and numbers").replace('<', "\\u003c")
}
