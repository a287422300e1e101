//! A walk through JSON, one value at a time. Any object with a grid among its values is a record.

use std::borrow::Cow;

use super::super::lines::LineCounter;
use super::ipuz;
use super::values::{Item, as_field, is_list, is_small_grid, items, member, scalar, take_item};
use crate::files::read::declared::{fpuzzles, has_link};
use crate::files::read::recogniser::{Look, Records, is_whole_puzzle};
use crate::files::read::{
    Doubt, Entry, Found, Halt, MAX_COLUMNS, MAX_DEPTH, Meaning, Refusal, Role, Sink, Size, excerpt,
    is_none, offset, simplify,
};
use crate::vocabulary::{Column, Kind};

/// A list with more items than this is not the fields of one record.
const MAX_ROW: usize = 100;

#[derive(Default)]
pub struct Walk {
    /// The whole text, and the lists and objects in it that the walk is inside.
    open: Vec<Level>,
    counter: LineCounter,
    records: Records,
}

#[derive(Default)]
struct Level {
    /// Where its next item starts. A table that has a list for each column has a cursor in each.
    cursors: Vec<(String, usize)>,
    is_list: bool,
    /// The number of the last record before it, and before its latest item.
    before: u64,
    before_item: u64,
    /// The lines of its latest items that had no puzzle.
    barren: Vec<u64>,
    /// The doubt that it, or an object around it, casts on the puzzles inside.
    doubt: Option<Doubt>,
}

impl Walk {
    /// Another walk that knows the same columns, once those are settled.
    pub fn fork(&self) -> Option<Self> {
        self.records.is_settled().then(|| Self { records: self.records.clone(), ..Self::default() })
    }

    pub fn begin(&mut self, line: u64, offset: usize) {
        self.counter = LineCounter { offset: 0, line };
        self.open.clear();
        self.open.push(Level { cursors: vec![(String::new(), offset)], ..Level::default() });
    }

    /// Takes a step through `text`. Returns its line and how many bytes it used, unless it is done.
    pub fn advance(&mut self, text: &str, sink: &mut Sink) -> Result<Option<(u64, usize)>, Halt> {
        let is_nested = self.open.len() > 1;
        let Some(level) = self.open.last_mut() else { return Ok(None) };
        level.blame_barren_items(sink);
        sink.doubt.clone_from(&level.doubt);
        let mut row = Vec::new();
        for (name, cursor) in &mut level.cursors {
            let mut rest = text[*cursor..].trim_ascii_start();
            if rest.is_empty() || (is_nested && rest.starts_with([']', '}'])) {
                self.open.pop();
                return Ok(Some((self.counter.line, 0)));
            }
            let start = text.len() - rest.len();
            let item = take_item(&mut rest)
                .map_err(|error| syntax(&error, self.counter.line_at(text, start)))?;
            *cursor = text.len() - rest.len();
            row.push(if name.is_empty() {
                item
            } else {
                Item { name: name.clone().into(), ..item }
            });
        }
        let line = self.counter.line_at(text, offset(text, row[0].value));
        level.barren.extend(level.is_list.then_some(line));
        let bytes = row.iter().map(|item| item.value.len()).sum();
        let inside = match &row[..] {
            [item] if !item.name.is_empty() && Role::of(&item.name).is_solution() => Vec::new(),
            [item] => self.value(item, line, sink)?,
            _ => self.record(&row, line, sink).map(|_| Vec::new())?,
        };
        let Some(first) = inside.first() else { return Ok(Some((line, bytes))) };
        if self.open.len() > MAX_DEPTH {
            return Err(Refusal::Deep.at(line));
        }
        let cursor = |item: &Item| (item.name.to_string(), offset(text, item.value) + 1);
        let (cursors, is_list) = (inside.iter().map(cursor).collect(), is_list(first.value));
        let before = sink.number;
        let doubt = sink.doubt.take();
        self.open.push(Level {
            cursors,
            is_list,
            before,
            before_item: before,
            barren: Vec::new(),
            doubt,
        });
        Ok(Some((line, 0)))
    }

    /// Reads `item` if it is a record. Else returns what to go into: itself, or its columns.
    fn value<'a>(
        &mut self,
        item: &Item<'a>,
        line: u64,
        sink: &mut Sink,
    ) -> Result<Vec<Item<'a>>, Halt> {
        let size = sink.size;
        let value = item.value;
        if size.side > 4 && is_small_grid(item) {
            sink.bad(line, Refusal::Length(16, size));
            return Ok(Vec::new());
        }
        if let Some(field) = as_field(size, value, "") {
            match size.resembles(&field).then(|| size.parse_field(&field)) {
                Some(Ok(grid)) => sink.puzzle(Found::new(line, grid)),
                Some(Err(refusal)) => sink.bad(line, refusal),
                None if item.name.is_empty() && is_whole_puzzle(&field) => {
                    self.records.read(&["puzzle"], &[field], line, sink)?;
                }
                None => {}
            }
            return Ok(Vec::new());
        }
        let (is_list, mut members) = (is_list(value), Vec::new());
        members.extend(items(value).take(1 + if is_list { MAX_ROW } else { MAX_COLUMNS }));
        if is_fpuzzles(&members) {
            match fpuzzles::read(value, line) {
                Ok(found) => sink.puzzle(found),
                Err(refusal) => sink.bad(line, refusal),
            }
            return Ok(Vec::new());
        }
        if let Some(puzzle) = ipuz::Puzzle::of(&members) {
            let keep = sink.options.keep;
            sink.options.keep = sink.options.keep_outside_tables();
            let is_record = match puzzle.read(sink) {
                Ok(Some((names, row))) => {
                    self.records.read(&names, &row, line, sink).map(|()| true)
                }
                Ok(None) => self.record(&members, line, sink),
                Err(refusal) => {
                    sink.bad(line, refusal);
                    Ok(true)
                }
            };
            sink.options.keep = keep;
            if is_record? {
                return Ok(Vec::new());
            }
        }
        let refusal = match members.len() {
            4.. if is_list && is_placed(members[0].value) => Some(Refusal::Positions),
            _ if is_list && !name_fields(size, &mut members) => None,
            count if count > MAX_COLUMNS => None,
            _ if self.record(&members, line, sink)? => return Ok(Vec::new()),
            _ if !is_list && are_columns(size, &members) => return Ok(members),
            _ => members.iter().try_for_each(|member| note_outer_rules(member, sink)).err(),
        };
        Ok(match refusal {
            Some(refusal) => {
                sink.bad(line, refusal);
                Vec::new()
            }
            None => vec![Item { name: "".into(), value }],
        })
    }

    /// Reads `members` if a puzzle is among them, and returns whether it is.
    fn record(&mut self, members: &[Item], line: u64, sink: &mut Sink) -> Result<bool, Halt> {
        let declared = members
            .iter()
            .find(|it| it.name == "rules")
            .and_then(|it| scalar(it.value)?.parse().ok());
        let (size, wanted) =
            (declared.map_or(sink.size, Size::of), sink.options.puzzle_column.as_deref());
        let blank =
            members.iter().find(|it| it.name == "empty").map(|it| it.value.trim_matches('"'));
        let field = |item| as_field(size, item, blank.unwrap_or_default());
        let fields = Vec::from_iter(members.iter().map(|item| field(item.value)));
        let is_flat = fields.iter().all(Option::is_some);
        let plain = || {
            members.iter().zip(&fields).filter_map(|(it, field)| Some((&it.name, field.as_ref()?)))
        };
        // A solution alone does not keep the walk from looking further in.
        let has_grid = plain().any(|(name, field)| {
            size.resembles(field) && (is_flat || !Role::of(name).is_solution())
        });
        // A link beside a list or an object that is long enough for a puzzle says where that is from.
        let may_hold_more = || {
            members
                .iter()
                .zip(&fields)
                .any(|(it, field)| field.is_none() && it.value.len() > size.cells())
        };
        let is_record = has_grid
            || (plain().any(|(_, field)| has_link(field)) && !may_hold_more())
            || plain().any(|(name, field)| {
                wanted.is_some_and(|wanted| simplify(wanted) == simplify(name))
                    || (Role::of(name).is_puzzle() && is_whole_puzzle(field))
                    || size.look(field) == Look::Inside
            });
        if is_record {
            let mut unread = members.iter().zip(&fields).filter(|(_, field)| field.is_none());
            if let Some((member, _)) = unread.find(|(it, _)| may_be_constraints(it, sink)) {
                sink.doubt = Some(Doubt::Sign(format!("list {:?}", excerpt(&member.name))));
            }
            let names = Vec::from_iter(members.iter().map(|item| &*item.name));
            let row =
                members.iter().zip(fields).map(|(it, field)| field.unwrap_or(it.value.into()));
            let waiting = sink.entries.len();
            self.records.read(&names, &Vec::<Cow<str>>::from_iter(row), line, sink)?;
            if let Some(entry) = sink.entries.get_mut(waiting) {
                note_json_values(members, entry);
            }
        }
        Ok(is_record)
    }
}

/// Whether `member` has no known use and is a list of lists or of objects, as lines and dots are.
fn may_be_constraints(member: &Item, sink: &Sink) -> bool {
    let inner = member.value.strip_prefix('[').unwrap_or_default();
    inner.trim_ascii_start().starts_with(['[', '{'])
        && Role::of(&member.name) == Role::Other
        && sink.options.answer_column.as_deref().map(simplify) != Some(simplify(&member.name))
}

fn is_fpuzzles(members: &[Item]) -> bool {
    let grid = members.iter().find(|it| it.name == "grid");
    grid.is_some_and(|grid| {
        fpuzzles::has_its_grid(grid.value, members.iter().any(|it| it.name == "size"))
    })
}

/// Takes in a `member` of an object that is no record. Its rules are not passed on to the records
/// inside, so those are refused unless they are read under such rules anyway.
fn note_outer_rules(member: &Item, sink: &mut Sink) -> Result<(), Refusal> {
    let role = Role::of(&member.name);
    let value = scalar(member.value).unwrap_or(member.value.into());
    if matches!(role, Role::Items(column) if column != Column::Fault) && !is_none(&value) {
        return Err(Refusal::Variant(member.name.to_string()));
    }
    // The grids inside show their size themselves.
    let is_size = |kind: Kind| Kind::of_side(kind.side()) == Some(kind);
    match Meaning::of(role, &member.name, &value)? {
        Meaning::Kind(kind) if kind != sink.usual_kind() && !is_size(kind) => {
            return Err(Refusal::Variant(format!("{kind}, said outside the records")));
        }
        Meaning::Doubt(doubt) => sink.doubt = Some(doubt),
        Meaning::Kind(_) | Meaning::Nothing => {}
    }
    Ok(())
}

impl Level {
    /// An item with no puzzle is a bad record if its neighbours have one.
    fn blame_barren_items(&mut self, sink: &mut Sink) {
        if sink.number > self.before_item {
            self.barren.pop();
        }
        if sink.number > self.before {
            self.barren.drain(..).for_each(|line| sink.bad(line, Refusal::Missing));
        }
        self.before_item = sink.number;
    }
}

/// Notes which fields of `entry` are the very text of a number, a list or the like among its `members`.
fn note_json_values(members: &[Item], entry: &mut Entry) {
    let Some(details) = &mut entry.details else { return };
    for member in members.iter().filter(|member| !member.value.starts_with('"')) {
        let field = details.fields.iter().find(|it| *it.0 == *member.name && it.1 == member.value);
        details.json_values.extend(field.map(|(name, _)| name.clone()));
    }
}

/// Names the items of a list that is one record: a puzzle with its solution or with numbers, or
/// the messages of a chat. Returns whether it is one.
fn name_fields(size: Size, list: &mut [Item]) -> bool {
    let is_chat = list.first().is_some_and(|item| member(item.value, "role").is_some());
    let looks = list.iter().map(|item| Some(size.look(&as_field(size, item.value, "")?)));
    let looks = looks.collect::<Option<Vec<_>>>().unwrap_or_default();
    let counts = [Look::Puzzle, Look::Full, Look::Damaged]
        .map(|it| looks.iter().filter(|&&look| look == it).count());
    let has_number = list.iter().any(|item| item.value.parse::<f64>().is_ok());
    let is_row = list.len() <= MAX_ROW
        && (is_chat || counts == [1, 1, 0] || (counts == [1, 0, 0] && has_number));
    for (place, item) in (1..).zip(list).filter(|_| is_row) {
        let content = items(item.value).find(|member| is_chat && member.name == "content");
        item.name = match member(item.value, "role").filter(|_| is_chat) {
            Some(role) if role == "user" => "prompt".into(),
            role => role.unwrap_or_else(|| format!("column{place}").into()),
        };
        item.value = content.map_or(item.value, |content| content.value);
    }
    is_row
}

/// Whether `members` are the columns of a table: lists of one length, of which one has puzzles.
fn are_columns(size: Size, members: &[Item]) -> bool {
    let look = |column: &Item| {
        let first = items(column.value).next().filter(|_| is_list(column.value))?;
        Some(size.look(&as_field(size, first.value, "")?))
    };
    let looks = members.iter().map(look).collect::<Option<Vec<_>>>().unwrap_or_default();
    let lengths = || Vec::from_iter(members.iter().map(|column| items(column.value).count()));
    looks.len() > 1
        && looks.iter().filter(|look| matches!(look, Look::Puzzle | Look::Inside)).count() == 1
        && lengths().windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether `item` is a clue that says where it stands. Programs differ on which way x runs.
fn is_placed(item: &str) -> bool {
    let has = |names: [&str; 2]| {
        names.iter().any(|name| member(item, name).is_some_and(|it| it.len() < 3))
    };
    has(["x", "row"]) && has(["y", "col"]) && has(["value", "digit"])
}

fn syntax(error: &serde_json::Error, first_line: u64) -> Halt {
    let text = error.to_string();
    let cause = format!(
        "{} at column {}",
        text.split(" at line ").next().unwrap_or_default(),
        error.column()
    );
    let refusal = if error.is_eof() {
        Refusal::EndsEarly
    } else {
        Refusal::Syntax { language: "JSON", cause }
    };
    refusal.at(first_line + error.line() as u64 - 1)
}
