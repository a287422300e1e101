//! A puzzle as a question for a language model: all that a picture shows of it, in words.

use itertools::Itertools;

use super::{Labels, Lettering};
use crate::vocabulary::{
    Blank, Column, Constraint, Item, ItemValue, Kind, RegionName, Rules, Sheet, Square, Sudoku,
};

impl Labels {
    /// The column `prompt` of `puzzle`: its rules in words, its grid, and the form of the answer.
    ///
    /// ```
    /// use gridmill::Entry;
    /// use gridmill::jobs::Labels;
    ///
    /// let entry = Entry::parse("1.3..4.22.4..3.1", "puzzle", "4x4".parse()?)?;
    /// assert!(Labels::default().prompt(&entry.grid).contains("1 . 3 .\n. 4 . 2\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prompt(&self, puzzle: &Sudoku) -> String {
        let (rules, kind) = (puzzle.rules(), puzzle.kind());
        let mut opening =
            vec![self.get("prompt.task").into(), self.rules(kind, Lettering::default())];
        opening.extend(self.layout(kind));
        let mut paragraphs = vec![opening.join(" ")];
        if let Some(regions) = rules.column(Column::Regions) {
            let letters = Vec::from_iter(regions.chars());
            let map = rows(kind.sheet(), |square| letters[square.index()]);
            paragraphs.push(format!("{}\n{map}", self.get("prompt.regions")));
        }
        let marks = self.marks(rules);
        if !marks.is_empty() {
            paragraphs.push(format!("{}\n{}", self.get("prompt.cells"), marks.join("\n")));
        }
        let grid = rows(kind.sheet(), |square| puzzle.character(square, Blank::Dot));
        paragraphs.push(format!("{}\n{grid}", self.get("prompt.grid")));
        paragraphs.push(self.get("prompt.answer").into());
        paragraphs.join("\n\n")
    }

    /// The sentences that stand for the lines and the stars of a picture of `kind`.
    fn layout(&self, kind: Kind) -> Vec<String> {
        let mut sentences = Vec::new();
        if kind.has_boxes() {
            let (rows, columns) = kind.box_shape();
            sentences.push(self.fill("prompt.boxes", &[("rows", &rows), ("columns", &columns)]));
        }
        if let corners @ [_, _, ..] = kind.sheet().corners() {
            let corner = |&(row, column): &_| format!("r{}c{}", row + 1, column + 1);
            let cells = corners.iter().map(corner).join(", ");
            sentences.push(self.fill("prompt.grids", &[("cells", &cells)]));
        }
        if kind.star().is_some() {
            sentences.push(self.get("prompt.star").into());
        }
        sentences
    }

    /// A line for each shaded house of `rules`, and for each cage, dot, line or number.
    fn marks(&self, rules: &Rules) -> Vec<String> {
        let sheet = rules.kind().sheet();
        let line = |name: &str, squares: &[Square]| {
            format!("- {name}: {}", squares.iter().map(|&it| sheet.coordinates(it)).join(" "))
        };
        let mut lines = Vec::new();
        if rules.kind().has(Constraint::Diagonals) || rules.kind().has(Constraint::Windoku) {
            for house in rules.houses() {
                let name = match house.name {
                    RegionName::Window(_) => "prompt.window",
                    RegionName::Diagonal | RegionName::AntiDiagonal => "prompt.diagonal",
                    _ => continue,
                };
                lines.push(line(self.get(name), &house.squares));
            }
        }
        let items = rules.items().iter().filter(|item| item.name != "piece");
        for item in items.sorted_by_key(|item| item.name) {
            lines.push(line(&self.item(item, rules.kind()), &item.squares));
        }
        lines
    }

    /// What a picture shows for `item`, with its number or its digits.
    fn item(&self, item: &Item, kind: Kind) -> String {
        let name = match (item.name, &item.value) {
            ("white", _) if kind.has(Constraint::Consecutive) => "bar",
            ("cage", ItemValue::None) => "cage-without-sum",
            (name, _) => name,
        };
        let value = match &item.value {
            ItemValue::None => String::new(),
            ItemValue::Number(number) => number.to_string(),
            ItemValue::Symbols(symbols) => symbols.iter().map(|&it| kind.character(it)).join(" "),
        };
        self.fill(&format!("prompt.{name}"), &[("value", &value)])
    }
}

/// A line for each row of `sheet`, with spaces between its cells and in its gaps.
fn rows(sheet: Sheet, character: impl Fn(Square) -> char) -> String {
    let line = |row| {
        let mut cells = (0..sheet.side()).map(|it| sheet.at(row, it).map_or(' ', &character));
        cells.join(" ").trim_end().to_owned()
    };
    (0..sheet.side()).map(line).join("\n")
}
