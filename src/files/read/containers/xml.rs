//! XML documents, such as OpenSudoku's. The fields of an element are its attributes and its
//! children that hold text; if a grid is among them, they are a record.

use std::mem;

use quick_xml::XmlVersion;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::{BytesStart, Event};

use super::lines::{LineCounter, Lines};
use super::{Container, Opened};
use crate::files::read::recogniser::Records;
use crate::files::read::{
    Halt, InputFormat, MAX_COLUMNS, MAX_DEPTH, Refusal, Role, Sink, Size, is_frame,
};

type Events<'a> = quick_xml::Reader<&'a [u8]>;

self_cell::self_cell! {
    struct Document {
        owner: String,
        #[covariant]
        dependent: Events,
    }
}

struct Xml(Document, Walk);

struct Walk {
    open: Vec<Element>,
    counter: LineCounter,
}

#[derive(Default)]
struct Element {
    line: u64,
    name: String,
    text: String,
    fields: Vec<(String, String)>,
}

pub fn open(lines: Lines, sink: &mut Sink) -> Opened {
    sink.format = Some(InputFormat::Xml);
    let counter = LineCounter { offset: 0, line: lines.number + 1 };
    let mut document = Document::new(lines.document()?, |text| Events::from_str(text));
    document.with_dependent_mut(|_, events| events.config_mut().expand_empty_elements = true);
    Ok(Box::new(Xml(document, Walk { open: Vec::new(), counter })))
}

impl Container for Xml {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let Self(document, walk) = self;
        let more = document.with_dependent_mut(|text, events| walk.event(text, events, sink));
        if more.is_err() {
            // The puzzles that were whole before a break still count.
            walk.open.drain(..).try_for_each(|element| element.record(sink))?;
        }
        more
    }
}

impl Walk {
    fn event(&mut self, text: &str, events: &mut Events, sink: &mut Sink) -> Result<bool, Halt> {
        let start = events.buffer_position() as usize;
        let (line, event) = (self.counter.line_at(text, start), events.read_event());
        let end = events.buffer_position() as usize;
        sink.spend(line, end - start)?;
        let refusal = |error| match error {
            Error::Syntax(_) | Error::IllFormed(IllFormedError::MissingEndTag(_))
                if end >= text.len() =>
            {
                Refusal::EndsEarly.at(line)
            }
            _ => Refusal::Syntax { language: "XML", cause: error.to_string() }.at(line),
        };
        match event.map_err(refusal)? {
            Event::Start(_) if self.open.len() == MAX_DEPTH => return Err(Refusal::Deep.at(line)),
            Event::Start(tag) if tag.local_name().into_inner() == "ksudoku" => {
                return Err(Refusal::Foreign("a game saved by KSudoku").at(line));
            }
            Event::Start(tag) => self.open.push(Element::new(&tag, line).map_err(refusal)?),
            Event::End(_) => self.close(sink)?,
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(_) => {
                self.add_text(&quick_xml::escape::unescape(&text[start..end]).unwrap_or("&".into()))
            }
            Event::Eof if self.open.is_empty() => return Ok(false),
            Event::Eof => return Err(Refusal::EndsEarly.at(line)),
            _ => {}
        }
        Ok(true)
    }

    fn add_text(&mut self, text: &str) {
        let is_content = |it: &&mut Element| !it.text.is_empty() || !text.trim().is_empty();
        self.open.last_mut().filter(is_content).into_iter().for_each(|it| it.text.push_str(text));
    }

    fn close(&mut self, sink: &mut Sink) -> Result<(), Halt> {
        let (Some(mut element), size) = (self.open.pop(), sink.size) else { return Ok(()) };
        element.gather_cells(size);
        let (name, text) = (mem::take(&mut element.name), element.text.trim().to_owned());
        let is_field = !element.has_puzzle(size) && (!text.is_empty() || element.fields.is_empty());
        if !element.has_puzzle(size) && name == "game" && text.is_empty() {
            // OpenSudoku's record, whatever has become of its cells.
            let data = element.fields.iter().find(|(name, _)| name == "data");
            let refusal = data.and_then(|(_, cells)| size.parse(cells).err());
            sink.bad(element.line, refusal.unwrap_or(Refusal::Missing));
        }
        let (is_grid, is_second) =
            (is_puzzle(size, &name, &text) || size.has_clues(&text), |it: &(_, _)| it.0 == name);
        match self.open.last_mut().filter(|_| is_field) {
            // A second puzzle in one element starts a record of its own.
            Some(parent) if is_grid && parent.fields.iter().any(is_second) => {
                element.fields.push((name, text));
                mem::swap(&mut parent.fields, &mut element.fields);
                mem::swap(&mut parent.line, &mut element.line);
            }
            Some(parent) if is_grid || parent.fields.len() < MAX_COLUMNS / 2 => {
                parent.line = if is_grid { element.line } else { parent.line };
                parent.fields.extend(element.fields.drain(..).chain([(name, text)]));
            }
            _ => element.fields.extend(is_field.then_some((name, text))),
        }
        element.record(sink)
    }
}

impl Element {
    fn new(tag: &BytesStart<'_>, line: u64) -> Result<Self, Error> {
        let fields = tag.attributes().take(MAX_COLUMNS + 1).map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.unwrap_or_else(|_| attribute.value.clone());
            let name: &str = attribute.key.local_name().into_inner();
            Ok((name.into(), saved_game(&value).unwrap_or_else(|| value.into())))
        });
        let name: &str = tag.local_name().into_inner();
        let fields = fields.collect::<Result<_, Error>>()?;
        Ok(Self { line, name: name.into(), text: String::new(), fields })
    }

    /// Children of one name that each hold a cell or a row become the element's own text.
    fn gather_cells(&mut self, size: Size) {
        let is_cell = |mark: char| is_frame(mark) || size.value(mark).is_some();
        let Some((name, _)) = self.fields.iter().find(|(name, text)| {
            let texts = || self.fields.iter().filter(|it| it.0 == *name).map(|it| it.1.as_str());
            self.text.len() < size.cells() / 2
                && texts().nth(3).is_some()
                && !texts().take(size.side).any(|text| size.resembles(text))
                && (text.chars().all(is_cell)
                    || size.has_clues(&Vec::from_iter(texts().take(size.side)).join(" ")))
        }) else {
            return;
        };
        let name = name.clone();
        for (_, text) in self.fields.extract_if(.., |(other, _)| *other == name) {
            self.text.extend([if text.is_empty() { "." } else { &text }, " "]);
        }
    }

    fn has_puzzle(&self, size: Size) -> bool {
        self.fields.iter().any(|(name, value)| is_puzzle(size, name, value))
    }

    fn record(self, sink: &mut Sink) -> Result<(), Halt> {
        let size = sink.size;
        if !self.has_puzzle(size) {
            let damaged = self.fields.iter().filter(|(_, text)| size.has_clues(text));
            let refusal = damaged.filter_map(|(_, text)| size.parse(text).err()).next();
            refusal.into_iter().for_each(|refusal| sink.bad(self.line, refusal));
            return Ok(());
        }
        let (names, values): (Vec<_>, Vec<_>) = self.fields.into_iter().unzip();
        Records::default().read(&names, &values, self.line, sink)
    }
}

fn is_puzzle(size: Size, name: &str, value: &str) -> bool {
    let role = Role::of(name);
    role == Role::Puzzle || (!role.is_solution() && size.resembles(value))
}

/// The clues of a game that OpenSudoku saved: under a version, each of the 81 cells has its value
/// first and a flag last, which is 0 if it cannot be edited.
fn saved_game(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let parts = Vec::from_iter(cells.trim().split_terminator('|'));
    let cells = parts.chunks((parts.len() / 81).max(1));
    Some(cells.map(|cell| if cell.last() == Some(&"0") { cell[0] } else { "." }).collect())
}
