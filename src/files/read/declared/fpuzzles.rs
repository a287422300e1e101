//! The JSON of f-puzzles, which SudokuPad reads too. Each rule knows its own keys. A key that none knows
//! is refused by name, unless its value switches nothing on.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use serde_json::{Map, Value};

use super::fpuzzles_items::{self, Misfit};
use super::{add_zones, is_description, is_unset};
use crate::files::read::{
    Cells, Doubt, Found, MAX_LINE, PROSE_COLUMN, Refusal, excerpt, is_plain_rules, solution,
};
use crate::files::wording::{Labels, Lettering};
use crate::vocabulary::{
    Column, Constraint, FPuzzles, Item, Kind, ListShape, Rules, Square, SquareSet,
};

type Object = Map<String, Value>;

/// The rules of `kind` in words, as the `ruleset` of our own links has them.
pub fn ruleset(kind: Kind) -> String {
    static ENGLISH: LazyLock<Labels> = LazyLock::new(Labels::default);
    let rules = ENGLISH.rules(kind.standard(), Lettering::default());
    // The format gives clues above 9 as numbers, where the rules speak of letters.
    let letters = ENGLISH.get("rules.letter-values");
    if kind.side() > 9 && !rules.contains(letters) { format!("{rules} {letters}") } else { rules }
}

/// Whether an object with this `grid` is in this format. Other programs write an object for each cell
/// too, but with a `value` in every one.
pub fn has_its_grid(grid: &str, has_size: bool) -> bool {
    if !grid.bytes().filter(|it| !it.is_ascii_whitespace()).take(3).eq(*b"[[{") {
        return false;
    }
    grid.matches("\"value\"").count() < grid.matches('{').count()
        || (has_size && grid.contains("\"given\""))
}

/// The puzzle in `json`, with its text and its solution as fields.
pub fn read(json: &str, line: u64) -> Result<Found, Refusal> {
    if json.len() > MAX_LINE {
        return Err(Refusal::LongPuzzle);
    }
    let data: Object = serde_json::from_str(json).map_err(invalid)?;
    let rows = data.get("grid").and_then(Value::as_array).ok_or(Refusal::Missing)?;
    let mut puzzle = Puzzle::of_grid(rows)?;
    for (key, value) in data.iter().filter(|(_, value)| !is_unset(value)) {
        puzzle.read_key(key, value)?;
    }
    puzzle.finish(line)
}

fn invalid(cause: impl ToString) -> Refusal {
    Refusal::Invalid { format: "f-puzzles", cause: cause.to_string() }
}

/// The whole number that `value` is or spells, with or without a decimal point.
pub(super) fn number(value: &Value) -> Option<usize> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    let whole = number as u16;
    (f64::from(whole) == number).then_some(whole.into())
}

/// What the keys so far have said.
#[derive(Default)]
struct Puzzle<'a> {
    kind: Kind,
    /// A value for each cell, 0 for a blank.
    clues: Vec<u8>,
    regions: Vec<usize>,
    /// The only digits that some empty cells may hold.
    allowed: Vec<(Square, &'a Value)>,
    /// The keys of rules that are true.
    switches: Vec<String>,
    /// The lines that are only drawn, and those of items that are drawn that way too.
    drawn_lines: Vec<Vec<Square>>,
    lines_to_draw: Vec<Vec<Square>>,
    extra_regions: Vec<SquareSet>,
    items: Vec<Item>,
    solution: Option<Cells>,
    ruleset: &'a str,
    fields: Vec<(Arc<str>, String)>,
    /// Marks on the grid, which are either decoration or explained in the prose.
    decoration: Option<&'static str>,
    /// The rules that it has and gridmill lacks.
    unsupported: Vec<String>,
}

impl<'a> Puzzle<'a> {
    fn of_grid(rows: &'a [Value]) -> Result<Self, Refusal> {
        let side = rows.len();
        let rows = rows.iter().map(|row| row.as_array().filter(|row| row.len() == side));
        let rows: Vec<_> =
            rows.collect::<Option<_>>().ok_or_else(|| invalid("its grid is not square"))?;
        let kind = Kind::of_side(side).ok_or_else(|| Refusal::Variant(format!("{side}x{side}")))?;
        let mut puzzle = Self { kind, ..Self::default() };
        for (square, cell) in kind.sheet().squares().zip(rows.into_iter().flatten()) {
            let cell = cell.as_object().ok_or_else(|| invalid("a cell is not an object"))?;
            puzzle.read_cell(square, cell)?;
        }
        Ok(puzzle)
    }

    fn read_cell(&mut self, square: Square, cell: &'a Object) -> Result<(), Refusal> {
        let at = self.kind.sheet().coordinates(square);
        // A value that is not given is one that a player has entered.
        let is_given = cell.get("given").is_some_and(|given| !is_unset(given));
        let clue = match cell.get("value") {
            Some(value) if is_given && !is_unset(value) => {
                number(value).filter(|&digit| digit <= self.kind.side()).ok_or_else(|| {
                    invalid(format_args!("{at} holds {}", excerpt(&value.to_string())))
                })?
            }
            _ => 0,
        };
        self.clues.push(clue as u8);
        self.regions.push(match cell.get("region") {
            None => self.kind.box_of(square),
            Some(region) => number(region)
                .ok_or_else(|| Refusal::Variant(format!("{at} is outside every region")))?,
        });
        for (key, value) in cell.iter().filter(|(_, value)| !is_unset(value)) {
            match key.as_str() {
                "value" | "given" | "region" => {}
                "givenPencilMarks" if clue == 0 => self.allowed.push((square, value)),
                "givenPencilMarks" => {}
                "centerPencilMarks" | "cornerPencilMarks" => self.decoration = Some("pencil marks"),
                "c" | "cArray" | "highlight" => self.decoration = Some("coloured cells"),
                _ => self.refuse(key),
            }
        }
        Ok(())
    }

    fn read_key(&mut self, key: &'a str, value: &'a Value) -> Result<(), Refusal> {
        let sheet = self.kind.sheet();
        match (key, value) {
            ("size", size) if number(size) != Some(self.kind.side()) => {
                return Err(invalid("its grid does not have its size"));
            }
            ("size" | "grid", _) => {}
            // These are settings of the editor and of its solver.
            ("highlightConflicts" | "disabledlogic" | "truecandidatesoptions", _) => {}
            ("solution", _) => self.solution = self.full_grid(value),
            ("ruleset", Value::String(text)) => self.ruleset = text,
            ("extraregion", Value::Array(regions)) => {
                for region in regions {
                    let squares = fpuzzles_items::check_keys(region, &["cells"])
                        .and_then(|()| fpuzzles_items::squares(&region["cells"], sheet));
                    let squares = self.unless_misfit(key, squares)?;
                    self.extra_regions.push(squares.iter().collect());
                }
            }
            ("line", Value::Array(lines)) => {
                for line in lines {
                    // One outside the grid belongs to no item.
                    self.drawn_lines
                        .extend(fpuzzles_items::lines(line, sheet).unwrap_or(vec![Vec::new()]));
                }
            }
            ("negative", Value::Array(words)) => {
                let word =
                    |word: &Value| word.as_str().map_or_else(|| word.to_string(), String::from);
                self.switches.extend(words.iter().map(|it| format!("{key} {}", word(it))));
            }
            (_, Value::String(text)) if is_description(key) => {
                self.fields.push((key.into(), text.clone()));
            }
            (_, Value::Number(number)) if is_description(key) => {
                self.fields.push((key.into(), number.to_string()));
            }
            _ => self.read_rule(key, value)?,
        }
        Ok(())
    }

    fn read_rule(&mut self, key: &str, value: &Value) -> Result<(), Refusal> {
        let forms = || Constraint::ALL.iter().map(|constraint| constraint.rule().fpuzzles());
        let listings = forms().flat_map(FPuzzles::lists).filter(|listing| listing.key == key);
        let listings = Vec::from_iter(listings.copied());
        match value {
            Value::Bool(_) if forms().any(|form| form.switches().contains(&key)) => {
                self.switches.push(key.into())
            }
            Value::Array(objects) if !listings.is_empty() => {
                let sheet = self.kind.sheet();
                for object in objects {
                    let readings =
                        listings.iter().map(|&it| fpuzzles_items::items(it, object, sheet));
                    let reading = readings.reduce(Result::or).expect("there is a listing");
                    let items = self.unless_misfit(key, reading)?;
                    if let ListShape::DrawnLines(_) = listings[0].shape {
                        self.lines_to_draw.extend(items.iter().map(|item| item.squares.clone()));
                    }
                    self.items.extend(items);
                }
            }
            _ => self.refuse(key),
        }
        Ok(())
    }

    /// What was `read` from the list of `key`. What gridmill lacks is noted, and gives nothing.
    fn unless_misfit<T>(
        &mut self,
        key: &str,
        read: Result<Vec<T>, Misfit>,
    ) -> Result<Vec<T>, Refusal> {
        match read {
            Ok(all) => Ok(all),
            Err(Misfit::Cells) => {
                Err(invalid(format_args!("the cells of a {key} are not in the grid")))
            }
            Err(Misfit::Has(feature)) => {
                self.refuse(&format!("{key} with {feature}"));
                Ok(Vec::new())
            }
        }
    }

    fn add(&mut self, constraint: Constraint) -> Result<(), Refusal> {
        self.kind = self.kind.with(constraint)?;
        Ok(())
    }

    fn refuse(&mut self, rule: &str) {
        /// A message names no more rules than this.
        const MOST: usize = 8;
        let rule = excerpt(rule);
        if self.unsupported.len() < MOST && !self.unsupported.contains(&rule) {
            self.unsupported.push(rule);
        }
    }

    /// The grid that a `solution` gives, as a list or as text. Setters leave it blank or in part
    /// blank where they check no answer.
    fn full_grid(&self, solution: &Value) -> Option<Cells> {
        let values: Vec<usize> = match solution {
            Value::String(text) if text.contains(',') => {
                text.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?
            }
            Value::String(text) => {
                text.chars().map(|it| Some(it.to_digit(17)? as usize)).collect::<Option<_>>()?
            }
            _ => solution.as_array()?.iter().map(number).collect::<Option<_>>()?,
        };
        let is_full = values.len() == self.kind.cells()
            && values.iter().all(|value| (1..=self.kind.side()).contains(value));
        is_full.then(|| Cells::new(self.kind, values.iter().map(|&value| value as u8).collect()))
    }

    /// Adds the rules that the switches and the items call for. Each switch serves the rule that takes the most.
    fn add_listed_rules(&mut self) -> Result<(), Refusal> {
        let form = |constraint: &Constraint| constraint.rule().fpuzzles();
        let demands = |constraint: &Constraint| {
            (form(constraint).switches().len(), form(constraint).lists().len())
        };
        let mut listed = Vec::new();
        for constraint in Constraint::ALL.iter().sorted_by_key(|&it| Reverse(demands(it))) {
            let (switches, lists) = (form(constraint).switches(), form(constraint).lists());
            let is_new = |item: &Item| {
                !listed.contains(&item.name) && lists.iter().any(|it| it.name == item.name)
            };
            let has_items = self.items.iter().any(is_new);
            let is_on = switches.iter().all(|&switch| self.switches.iter().any(|it| it == switch));
            if is_on && (has_items || (lists.is_empty() && !switches.is_empty())) {
                self.add(*constraint)?;
                self.switches.retain(|switch| !switches.contains(&switch.as_str()));
                listed.extend(lists.iter().map(|listing| listing.name));
            }
        }
        for switch in std::mem::take(&mut self.switches) {
            self.refuse(&format!("{switch} alone"));
        }
        let is_drawn_item = |line: &Vec<Square>| self.lines_to_draw.contains(line);
        if !self.drawn_lines.iter().all(is_drawn_item) {
            self.refuse("line");
        }
        Ok(())
    }

    /// The rules that all the keys make together.
    fn rules(&mut self) -> Result<Rules, Refusal> {
        self.add_listed_rules()?;
        self.kind = add_zones(self.kind, &self.extra_regions);
        let pieces = Item::pieces(&self.regions);
        if pieces != Item::pieces(self.kind.sheet().squares().map(|it| self.kind.box_of(it))) {
            self.add(Constraint::Jigsaw)?;
            self.items.extend(pieces);
        }
        let rules = Rules::bare(self.kind).with_items(std::mem::take(&mut self.items));

        let houses = rules.houses();
        let is_house = |region: &SquareSet| {
            houses.iter().any(|house| SquareSet::from_iter(&house.squares) == *region)
        };
        if !self.extra_regions.iter().all(is_house) {
            self.refuse("extraregion, not windoku");
        }
        if !self.unsupported.is_empty() {
            return Err(Refusal::Variant(self.unsupported.join(", ")));
        }
        Ok(rules.checked()?)
    }

    /// Whether the `clues` alone lead to digits that the setter's pencil marks allow.
    fn needs_no_marks(&self, clues: &Cells) -> bool {
        let Some(solved) = clues.nine().and_then(|grid| solution(&grid)) else { return false };
        self.allowed.iter().all(|(square, digits)| {
            let digit = Some(usize::from(solved.values()[square.index()]));
            digits.as_array().is_some_and(|digits| digits.iter().any(|it| number(it) == digit))
        })
    }

    fn finish(mut self, line: u64) -> Result<Found, Refusal> {
        let rules = self.rules()?;
        let clues = Cells::new(self.kind, std::mem::take(&mut self.clues));
        if !self.allowed.is_empty() && (rules.has(Column::Regions) || !self.needs_no_marks(&clues))
        {
            return Err(Refusal::Variant("givenPencilMarks".into()));
        }
        let mut found = Found { rules: Some(rules.into()), ..Found::new(line, clues) };
        if !self.ruleset.is_empty() && self.ruleset != ruleset(self.kind) {
            self.fields.push((PROSE_COLUMN.into(), self.ruleset.into()));
            found.details.doubt = (!is_plain_rules(self.ruleset)).then_some(Doubt::Prose);
        }
        if let Some(decoration) = self.decoration {
            found.details.doubt = Some(Doubt::Sign(decoration.into()));
        }
        self.fields.extend(self.solution.iter().map(|grid| ("solution".into(), grid.to_string())));
        found.details.fields = self.fields;
        found.solution = self.solution;
        Ok(found)
    }
}
