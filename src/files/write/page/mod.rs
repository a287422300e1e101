//! A web page to play on. It is one file: `page.html`, with the style, the script and the puzzles inside.

use quick_xml::escape::escape;
use serde::Serialize;

use super::{Heading, Kept, Layout, Source};
use crate::engines::Engine;
use crate::files::wording::{Labels, Symbols};
use crate::runtime::Stop;
use crate::vocabulary::path::Step;
use crate::vocabulary::{
    Column, Decoration, Field, Holds, Kind, Primitive, ProvenSudoku, Rating, Record, RegionName,
    Relation, RulesPart, Sign, Square, Sudoku,
};

/// After a stop, hints give reasons up to this rating. Harder ones can take seconds to find.
const QUICK: Rating = Rating::from_tenths(50);

/// All that the script knows of one puzzle. It names a cell by its number in reading order.
#[derive(Serialize)]
struct Puzzle {
    name: String,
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
    /// Each cell that has a sign, with its shape.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    signs: Vec<(usize, Sign)>,
    hints: Vec<Hint>,
}

/// What the script marks clashes by.
#[derive(Default, Serialize)]
struct Primitives {
    regions: Vec<Region>,
    /// Cells that differ, and cells that are not consecutive.
    pairs: [Vec<[usize; 2]>; 2],
    /// Each cell that may hold only some symbols, with those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    domains: Vec<(usize, String)>,
}

#[derive(Serialize)]
struct Region {
    /// How it is drawn: `box`, `shaded`, `cage`, `fault`, or `line` for not at all.
    look: &'static str,
    cells: Vec<usize>,
    /// Each symbol as often as it is there, unless that is all of a house.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<usize>,
}

/// One placement of the solving path, with the steps since the last.
#[derive(Serialize)]
struct Hint {
    cell: usize,
    /// The cells of those steps' patterns.
    pattern: Vec<usize>,
    /// Their reasons, which are in English only.
    reasons: Vec<String>,
}

/// What stands before the puzzles, and after them.
pub(super) fn frame(labels: &Labels) -> (String, String) {
    let (head, tail) =
        include_str!("page.html").split_once("{puzzles}").expect("the page has a place for them");
    let head = head
        .replace("{style}", include_str!("page.css"))
        .replace("{language}", &escape(labels.get("play.language")));
    let script =
        [include_str!("game.js"), include_str!("board.js"), include_str!("controls.js")].join("\n");
    (head, tail.replace("{script}", &script).replacen("{labels}", &json(&labels.table("play")), 1))
}

pub(super) fn row(
    layout: &Layout,
    record: &Record,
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
    let hints = proven.as_ref().map_or(Vec::new(), |puzzle| {
        hints(grid, &steps(puzzle, layout.hardest_hint, engine, stop), has_reasons)
    });
    let sign = |it: &Decoration| match *it {
        Decoration::Sign(square, sign) => Some((square.index(), sign)),
        _ => None,
    };
    let characters = |kind: Kind| kind.symbols().into_iter().map(|it| kind.character(it)).collect();
    json(&Puzzle {
        name: labels.fill("book.puzzle", &[("number", &record.id)]),
        facts: (!kind.is_classic())
            .then(|| labels.kind(kind))
            .into_iter()
            .chain(level)
            .chain(extras)
            .collect(),
        rules: labels.rules(kind, Symbols::Digits),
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
        primitives: primitives(grid),
        signs: grid.rules().decorations().iter().filter_map(sign).collect(),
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
        [Column::Level, Column::Solution].into_iter().chain(RulesPart::ALL.map(RulesPart::column));
    layout.kept == Kept::All && !has_own_place.any(|it| it.name().eq_ignore_ascii_case(name))
}

/// The solving path, up to the first step that rates above `up_to`.
fn steps(
    puzzle: &ProvenSudoku,
    up_to: Option<Rating>,
    engine: &mut Engine,
    stop: &Stop,
) -> Vec<Step> {
    let quick = Some(up_to.map_or(QUICK, |bound| bound.min(QUICK)));
    let path = engine
        .explain(puzzle, up_to, stop)
        .or_else(|_| engine.explain(puzzle, quick, &Stop::new()));
    path.expect("nobody else holds the flag").steps
}

fn primitives(grid: &Sudoku) -> Primitives {
    let (rules, kind) = (grid.rules(), grid.kind());
    let list = rules
        .fault
        .as_ref()
        .map(|fault| String::from_iter(fault.digits.iter().map(|&it| kind.character(it))));
    let region = |region: crate::vocabulary::Region| Region {
        look: match region.name {
            RegionName::Box(..) | RegionName::Piece(_) => "box",
            RegionName::Row(..) | RegionName::Column(..) => "line",
            RegionName::Window(_) | RegionName::Diagonal | RegionName::AntiDiagonal => "shaded",
            RegionName::Fault => "fault",
            RegionName::Cage(_) => "cage",
        },
        cells: region.squares.into_iter().map(Square::index).collect(),
        list: list.clone().filter(|_| region.name == RegionName::Fault),
        sum: if let Holds::Sum(sum) = region.holds { Some(sum) } else { None },
    };
    let mut all = Primitives::default();
    for primitive in rules.primitives() {
        match primitive {
            Primitive::Region(it) => all.regions.push(region(it)),
            Primitive::Pair(pair) => {
                let forbidden_gap = match pair.relation {
                    Relation::Differ => 0,
                    Relation::NotConsecutive => 1,
                };
                all.pairs[forbidden_gap].push(pair.squares.map(Square::index));
            }
            Primitive::Domain(domain) => {
                let symbols = domain.symbols.into_iter().map(|it| kind.standard().character(it));
                all.domains.push((domain.square.index(), symbols.collect()));
            }
        }
    }
    all
}

/// A hint for every blank of `grid`. Those that `steps` do not reach have no reason.
fn hints(grid: &Sudoku, steps: &[Step], has_reasons: bool) -> Vec<Hint> {
    let sheet = grid.kind().sheet();
    let hint = |steps: &[Step]| {
        let reasons = steps
            .iter()
            .filter(|_| has_reasons)
            .map(|step| format!("{}: {}.", step.technique, step.reason));
        Some(Hint {
            cell: sheet.square_at(steps.last()?.placement?.cell).index(),
            pattern: steps
                .iter()
                .flat_map(|step| &step.cells)
                .map(|&it| sheet.square_at(it).index())
                .collect(),
            reasons: reasons.collect(),
        })
    };
    let mut hints =
        Vec::from_iter(steps.split_inclusive(|step| step.placement.is_some()).filter_map(hint));
    let mut known = grid.filled();
    hints.iter().for_each(|hint| known.insert(Square::new(hint.cell)));
    for square in sheet.squares().filter(|&square| !known.contains(square)) {
        hints.push(Hint { cell: square.index(), pattern: Vec::new(), reasons: Vec::new() });
    }
    hints
}

/// JSON that cannot end the element that it stands in.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has only texts and numbers").replace('<', "\\u003c")
}
