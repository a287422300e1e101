//! A web page to play on. It is one file: `page.html`, with the style, the script and the puzzles inside.

use std::iter::repeat_n;

use quick_xml::escape::escape;
use serde::Serialize;

use super::{Heading, Kept, Layout, Source};
use crate::engines::Engine;
use crate::files::drawing::{Drawing, Layer, Paint, Shape, Text, margins, outlines};
use crate::files::wording::{Labels, Symbols};
use crate::runtime::Stop;
use crate::vocabulary::path::Step;
use crate::vocabulary::{
    Column, Field, Kind, Law, Primitive, ProvenSudoku, Rating, Record, RegionName, Relation,
    Square, Sudoku, Symbol,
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
    figure: Figure,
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
    /// Each law, with the cells of each bond that has it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bonds: Vec<(PageLaw, Vec<Vec<usize>>)>,
}

/// A [`Law`], as a name and its numbers.
#[derive(PartialEq, Serialize)]
#[serde(tag = "name", content = "numbers", rename_all = "camelCase")]
enum PageLaw {
    /// For each digit, a bit for each that may follow it.
    Steps(Vec<u16>),
    Total(usize),
    FirstIsTotal,
    Run,
    Contains(Vec<usize>),
    Between(usize),
}

impl From<Law> for PageLaw {
    fn from(law: Law) -> Self {
        match law {
            Law::Steps(table) => Self::Steps(table.after.map(|digits| digits.bits()).into()),
            Law::Total(total) => Self::Total(total),
            Law::FirstIsTotal => Self::FirstIsTotal,
            Law::Run => Self::Run,
            Law::Contains(listed) => Self::Contains(listed.iter().map(|it| it.value()).collect()),
            Law::Between(total) => Self::Between(total),
        }
    }
}

#[derive(Default, Serialize)]
struct Region {
    cells: Vec<usize>,
    /// Whether it is a box or a piece, which a screen reader names.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bordered: bool,
    /// Each symbol as often as it is there, unless that is all of a house.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<usize>,
}

/// The puzzle's [`Drawing`], with its shapes as SVG paths.
#[derive(Serialize)]
struct Figure {
    /// The cells of each shade, from the lightest.
    tints: Vec<Vec<usize>>,
    borders: String,
    below: Vec<(Paint, String)>,
    layers: Vec<(Paint, String)>,
    numbers: Vec<(usize, usize)>,
    texts: Vec<Text>,
    /// The room before the grid and after it, in cells.
    margins: [f32; 2],
    /// What a screen reader says of each dot, line and outside clue, with its cells.
    spoken: Vec<(String, Vec<usize>)>,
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
    let script = [
        include_str!("laws.js"),
        include_str!("game.js"),
        include_str!("board.js"),
        include_str!("controls.js"),
    ]
    .join("\n");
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
    let characters = |kind: Kind| kind.symbols().into_iter().map(|it| kind.character(it)).collect();
    json(&Puzzle {
        name: labels.fill("book.puzzle", &[("number", &record.id)]),
        facts: labels.variant(kind).into_iter().chain(level).chain(extras).collect(),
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
    let mut has_own_place = [Column::Level, Column::Solution].into_iter().chain(Column::OF_RULES);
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

fn is_bordered(name: RegionName) -> bool {
    matches!(name, RegionName::Box(..) | RegionName::Piece(_))
}

fn figure(grid: &Sudoku, labels: &Labels) -> Figure {
    let Drawing { tints, below, layers, numbers, texts, .. } = Drawing::of(grid.rules());
    let path = |shapes: &[Shape]| String::from_iter(shapes.iter().map(Shape::path));
    let painted = |Layer { paint, shapes, .. }: &Layer| (*paint, path(shapes));
    let bordered = grid.rules().houses().into_iter().filter(|house| is_bordered(house.name));
    Figure {
        tints: tints
            .iter()
            .map(|(_, squares)| squares.iter().map(Square::index).collect())
            .collect(),
        borders: bordered
            .map(|it| path(&outlines(grid.kind().sheet(), &it.squares, 0.0)))
            .collect(),
        below: below.iter().map(painted).collect(),
        layers: layers.iter().map(painted).collect(),
        texts,
        margins: margins(grid.kind()),
        spoken: spoken_marks(grid, labels),
        numbers: numbers.into_iter().map(|(square, number)| (square.index(), number)).collect(),
    }
}

fn spoken_marks(grid: &Sudoku, labels: &Labels) -> Vec<(String, Vec<usize>)> {
    let mut spoken = Vec::new();
    for constraint in grid.kind().constraints() {
        let Some(rule) = constraint.rule().items().filter(|rule| rule.bonding().is_some()) else {
            continue;
        };
        let word = labels.get(&format!("kinds.{constraint}"));
        for item in grid.rules().named(rule.names()) {
            let text = format!("{word} ({})", item.spelled(rule.form(), grid.kind().sheet()));
            spoken.push((text, item.squares.iter().map(|square| square.index()).collect()));
        }
    }
    spoken
}

fn primitives(grid: &Sudoku) -> Primitives {
    let kind = grid.kind();
    let region = |squares: Vec<Square>| Region {
        cells: squares.into_iter().map(Square::index).collect(),
        ..Region::default()
    };
    let mut all = Primitives::default();
    for primitive in grid.rules().primitives() {
        match primitive {
            Primitive::Region(it) => {
                let listed = |symbol: Symbol| {
                    repeat_n(kind.character(symbol), it.counts[symbol.index()].into())
                };
                let list = (!it.name.is_house())
                    .then(|| kind.symbols().into_iter().flat_map(listed).collect());
                all.regions.push(Region {
                    bordered: is_bordered(it.name),
                    list,
                    ..region(it.squares)
                });
            }
            Primitive::Sum(it) => all.regions.push(Region { sum: it.total, ..region(it.squares) }),
            Primitive::Pair(pair) => {
                let forbidden_gap = match pair.relation {
                    Relation::Differ => 0,
                    Relation::NotConsecutive => 1,
                };
                all.pairs[forbidden_gap].push(pair.squares.map(Square::index));
            }
            Primitive::Bond(bond) => {
                let law = PageLaw::from(bond.law);
                let cells = region(bond.squares).cells;
                match all.bonds.iter_mut().find(|(known, _)| *known == law) {
                    Some((_, all_cells)) => all_cells.push(cells),
                    None => all.bonds.push((law, vec![cells])),
                }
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
