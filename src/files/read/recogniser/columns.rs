//! Rows with named fields, from any format: which column is which, and reading a row.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::{Declaration, Look, Role, loose, simplify};
use crate::files::read::declared::Code;
use crate::files::read::{Cells, Doubt, Found, Halt, MAX_COLUMNS, Refusal, Sink, Size, is_null};
use crate::vocabulary::{Column, Id, Kind};

/// The cells of the smallest grid.
const FEWEST_CELLS: usize = 16;

/// Records that each bring their names.
#[derive(Clone, Default)]
pub struct Records {
    /// The names of the last one, and its columns.
    known: Option<(Vec<String>, Columns)>,
    has_puzzles: bool,
}

impl Records {
    /// Whether some have had a puzzle, after which one changes nothing for the next of its shape.
    pub fn is_settled(&self) -> bool {
        self.has_puzzles
    }

    pub fn read(
        &mut self,
        names: &[impl AsRef<str>],
        row: &[impl AsRef<str>],
        line: u64,
        sink: &mut Sink,
    ) -> Result<(), Halt> {
        let named = || names.iter().map(AsRef::as_ref);
        let (_, columns) = match &mut self.known {
            Some(known) if known.0.iter().eq(named()) => known,
            other => {
                let columns = Columns::new(names, row, sink).map_err(|refusal| refusal.at(line))?;
                other.insert((named().map(String::from).collect(), columns))
            }
        };
        // A solution stands in for the puzzle only in a file that has nothing else.
        let stands_in =
            columns.roles[columns.puzzle].is_solution() && sink.options.puzzle_column.is_none();
        self.has_puzzles |= !stands_in;
        if stands_in && self.has_puzzles {
            sink.bad(line, Refusal::Missing)
        } else {
            columns.read(row, line, None, sink)
        }
        Ok(())
    }
}

/// The columns of a table.
#[derive(Clone)]
pub struct Columns {
    /// The columns that hold a cell each. The rest of this counts each grid of them as one.
    cells: Option<Range<usize>>,
    /// Unique names. A column with no name and no first value has none.
    names: Vec<Option<Arc<str>>>,
    roles: Vec<Role>,
    pub puzzle: usize,
    solution: Option<usize>,
    id: Option<usize>,
    answer: Option<usize>,
}

impl Columns {
    /// Finds the columns from their names and from the `sample`, the first row.
    pub fn new(
        names: &[impl AsRef<str>],
        sample: &[impl AsRef<str>],
        sink: &Sink,
    ) -> Result<Self, Refusal> {
        let (size, wanted) = (sink.size, sink.options.puzzle_column.as_deref());
        if names.len() > MAX_COLUMNS {
            return Err(Refusal::Wide);
        }
        let cells = cell_columns(size, names);
        let sample = join_cells(size, sample, cells.clone().unwrap_or_default());
        let mut names = Vec::from_iter(names.iter().map(|name| name.as_ref().trim()));
        if let Some(cells) = &cells {
            let grids = ["puzzle", "solution"].into_iter().cycle().take(cells.len() / size.cells());
            names.splice(cells.clone(), grids);
        }
        let value = |place| sample.get(place).map_or("", String::as_str);
        let mut roles = Vec::from_iter(names.iter().map(|name| Role::of(name)));
        let mut looks = Vec::from_iter((0..names.len()).map(|place| size.look(value(place))));
        let answer = find_answer(&names, sink)?;
        if let Some(place) = answer {
            (roles[place], looks[place]) = (Role::Other, Look::Other);
        }
        // A prompt only repeats a puzzle that has a column of its own, whatever its size. The sample may end
        // inside the prompt, before that column.
        let has_cells = |place: usize| sample.get(place).is_none_or(|it| it.len() >= FEWEST_CELLS);
        if (0..names.len()).any(|place| roles[place] == Role::Puzzle && has_cells(place))
            && let Some(place) = names.iter().position(|name| *name == Column::Prompt.name())
        {
            (roles[place], looks[place]) = (Role::Other, Look::Other);
        }
        let puzzle = match wanted {
            Some(wanted) => find_named(&names, wanted)?,
            None => find_puzzle(&names, &roles, &looks)?,
        };
        let other = |test: &dyn Fn(Role, Look) -> bool| {
            (0..names.len()).find(|&place| place != puzzle && test(roles[place], looks[place]))
        };
        // With several puzzles in a row, there is no telling whose the solution is.
        let has_rival = wanted.is_some()
            && other(&|role, look| look == Look::Puzzle && role != Role::Canonical).is_some();
        let solution = other(&|role, _| role == Role::Solution)
            .or_else(|| {
                other(&|role, look| {
                    role == Role::PerhapsSolution && !matches!(look, Look::Other | Look::Link)
                })
            })
            .or_else(|| other(&|role, look| role != Role::Canonical && look == Look::Full))
            .filter(|_| !has_rival);
        let id = other(&|role, _| role == Role::Id);
        let names = unique_names(&names, |place| value(place).trim().is_empty());
        Ok(Self { cells, names, roles, puzzle, solution, id, answer })
    }

    /// Gives `sink` the puzzle of `row`, or its refusal. `text` is the row as it was written.
    pub fn read(&self, row: &[impl AsRef<str>], line: u64, text: Option<&str>, sink: &mut Sink) {
        let (size, keep) = (sink.size, sink.options.keep);
        let joined = self.cells.clone().map(|cells| join_cells(size, row, cells));
        let value = |place: usize| match &joined {
            Some(row) => row.get(place).map_or("", String::as_str),
            None => row.get(place).map_or("", AsRef::as_ref),
        };
        let id = self.id.map(|place| value(place).trim()).filter(|id| !id.is_empty()).map(Id::from);
        let mut found = match self.puzzle(value, line, sink) {
            Ok(found) => found,
            Err(refusal) => return sink.bad_with_id(line, id, refusal),
        };
        let size = found.rules.as_ref().map_or(size, |rules| Size::of(rules.kind()));
        found.id = id;
        let details = &mut found.details;
        if sink.options.answer_column.is_some() {
            details.answer = Some(self.answer.map_or("", value).into());
        }
        match self.solution.map_or(Ok(None), |place| size.parse_solution(value(place))) {
            Ok(None) => {}
            Ok(solution) => found.solution = solution,
            Err(refusal) => sink.refuse(line, refusal),
        }
        let others = (0..self.roles.len()).filter(|&it| it != self.puzzle && Some(it) != self.id);
        for place in others.take_while(|_| keep.claims || keep.fields) {
            self.roles[place].claim(value(place), &mut details.claims);
            if let Some(name) = self.names[place].as_ref().filter(|_| keep.fields) {
                details.fields.push((name.clone(), value(place).into()));
            }
        }
        details.text = text.filter(|_| keep.text).map(|text| format!("{text}\n"));
        sink.puzzle(found);
    }

    /// The cells and the rules of the row that has each `value`.
    fn puzzle<'a>(
        &self,
        value: impl Fn(usize) -> &'a str,
        line: u64,
        sink: &mut Sink,
    ) -> Result<Found, Refusal> {
        let (usual, mut field, mut declaration) =
            (sink.usual_kind(), value(self.puzzle), Declaration::default());
        for (at, (&role, name)) in self.roles.iter().zip(&self.names).enumerate() {
            declaration.note(role, name.as_deref().unwrap_or_default(), value(at))?;
            // A table that spells out `9x9` is likely to have other kinds further down.
            if role == Role::Rules && value(at) == "9x9" {
                let parts = self
                    .roles
                    .iter()
                    .filter_map(|it| if let Role::Items(part) = it { Some(*part) } else { None });
                parts.chain([Column::Rules]).for_each(|column| sink.expect(column));
            }
        }
        let is_plain = field.bytes().fold(0, u8::max) <= b'9';
        if !is_plain && let Some(code) = Code::find(field) {
            let mut found = code.read(line)?;
            found.rules.iter().try_for_each(|rules| declaration.agrees_with(rules))?;
            found.details.fields.retain(|(name, _)| !self.names.contains(&Some(name.clone())));
            found.details.doubt = found.details.doubt.or(declaration.doubt);
            return Ok(found);
        }
        let mut doubt = declaration.doubt.take();
        let bare_field;
        if !is_plain && let Some((whole, rest)) = Declaration::among_words(field, Kind::CLASSIC) {
            whole.rules(usual)?.iter().try_for_each(|rules| declaration.agrees_with(rules))?;
            declaration = whole;
            bare_field = rest;
            field = bare_field.trim();
        }
        let rules = declaration.rules(usual)?;
        let kind = rules.as_ref().map_or(usual, |rules| rules.kind());
        let size = Size::of(kind);
        let cells = match size.parse_field(field) {
            Err(Refusal::Missing) if kind.needs_no_clues() => {
                Cells::new(kind, vec![0; kind.cells()])
            }
            Err(refusal) => {
                // The words of a prompt may give rules that its grid does not show.
                if self.names[self.puzzle].as_deref() == Some(Column::Prompt.name()) {
                    doubt.get_or_insert(Doubt::Prose);
                }
                loose::puzzle_inside(size, field).unwrap_or(Err(refusal))?
            }
            Ok(cells) => cells,
        };
        let mut found = Found { rules, ..Found::new(line, cells) };
        found.details.doubt = doubt;
        Ok(found)
    }
}

/// The columns that are numbered as the cells of one grid or more, such as `0` to `80`.
pub fn cell_columns(size: Size, names: &[impl AsRef<str>]) -> Option<Range<usize>> {
    let is_numbered =
        |name: &str| name.len() < 12 && name.ends_with(|it: char| it.is_ascii_digit());
    let end = names.iter().rposition(|name| is_numbered(name.as_ref()))? + 1;
    let count = names[..end].iter().rev().take_while(|name| is_numbered(name.as_ref())).count();
    let cells = end - (count - count % size.cells())..end;
    let distinct = HashSet::<&str>::from_iter(names[cells.clone()].iter().map(AsRef::as_ref));
    let has_puzzle = names.iter().any(|name| Role::of(name.as_ref()).is_puzzle());
    (distinct.len() >= size.cells() && !has_puzzle).then_some(cells)
}

/// `row` with one field for each grid among its `cells`.
fn join_cells(size: Size, row: &[impl AsRef<str>], cells: Range<usize>) -> Vec<String> {
    let mut row = Vec::from_iter(row.iter().map(|field| field.as_ref().to_owned()));
    let cells = cells.start.min(row.len())..cells.end.min(row.len());
    row[cells.clone()].iter_mut().filter(|it| is_null(it.trim())).for_each(|it| *it = ".".into());
    let grids = Vec::from_iter(row[cells.clone()].chunks(size.cells()).map(|it| it.join(" ")));
    row.splice(cells, grids);
    row
}

/// The column called `wanted`, or with that number.
pub fn find_named(names: &[&str], wanted: &str) -> Result<usize, Refusal> {
    let position = |key: fn(&str) -> String| {
        let wanted = Some(key(wanted)).filter(|key| !key.is_empty())?;
        names.iter().position(|name| key(name) == wanted)
    };
    // A name from a file that is not UTF-8 has lost its accented letters.
    (position(str::to_owned).or_else(|| position(simplify)))
        .or_else(|| position(|name| simplify(name).replace(|it: char| !it.is_ascii(), "")))
        .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len()))
        .ok_or_else(|| Refusal::NoSuchColumn {
            wanted: wanted.into(),
            names: names.iter().take(20).map(|name| format!("{name:?}")).collect(),
        })
}

/// The column of answers. Once some record has had it, another may lack it.
fn find_answer(names: &[&str], sink: &Sink) -> Result<Option<usize>, Refusal> {
    let Some(wanted) = &sink.options.answer_column else { return Ok(None) };
    match find_named(names, wanted) {
        Err(_) if sink.given() == 0 => Err(Refusal::NoAnswerColumn(wanted.clone())),
        found => Ok(found.ok()),
    }
}

/// The first of these tests that any column passes decides, and two that pass it are a tie.
fn find_puzzle(names: &[&str], roles: &[Role], looks: &[Look]) -> Result<usize, Refusal> {
    let tests: [fn(Role, Look) -> bool; 10] = [
        |role, look| role == Role::Puzzle && look != Look::Other,
        |role, look| role.is_puzzle() && matches!(look, Look::Puzzle | Look::Damaged),
        |role, look| !role.is_grid() && look == Look::Puzzle,
        |role, look| role.is_puzzle() && look == Look::Inside,
        |role, look| !role.is_grid() && look == Look::Inside,
        |role, _| role.is_puzzle(),
        |_, look| look == Look::Link,
        |role, look| !role.is_grid() && look == Look::Damaged,
        |role, _| role == Role::Canonical,
        |_, look| look != Look::Other,
    ];
    for test in tests {
        let passing = Vec::from_iter((0..names.len()).filter(|&it| test(roles[it], looks[it])));
        let describe = |&place: &usize| format!("{:?} (number {})", names[place], place + 1);
        match passing[..] {
            [] => {}
            [place] => return Ok(place),
            _ => return Err(Refusal::Ambiguous(passing.iter().take(5).map(describe).collect())),
        }
    }
    roles.iter().position(|&role| role == Role::Link).ok_or(Refusal::Missing)
}

fn unique_names(names: &[&str], is_empty: impl Fn(usize) -> bool) -> Vec<Option<Arc<str>>> {
    let mut seen = HashSet::new();
    let name = |(place, &name): (usize, &&str)| match name {
        "" if is_empty(place) => None,
        "" => Some(format!("column{}", place + 1).into()),
        _ if seen.insert(name.to_owned()) => Some(name.into()),
        _ => Some(format!("{name}_{}", place + 1).into()),
    };
    names.iter().enumerate().map(name).collect()
}
