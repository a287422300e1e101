//! JSON Lines, and JSON documents such as ipuz.

mod ipuz;
mod values;
mod walk;

use serde::de::IgnoredAny;

use self::walk::Walk;
use super::lines::Lines;
use super::{Container, Opened};
use crate::files::read::recogniser::{FENCE, is_comment};
use crate::files::read::{Halt, InputFormat, LineReader, MAX_LINE, PlainLines, Refusal, Sink};

/// Whether the JSON that starts with these lines has one value a line.
pub fn kind(first: &[u8], second: &[u8]) -> InputFormat {
    let is_value = |line| serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let goes_on = matches!(first.last(), Some(b'[' | b'{' | b',' | b':'));
    // The first line may be the broken one.
    let is_lines = is_value(first) || (first.starts_with(b"{") && !goes_on && is_value(second));
    if is_lines && first.len() <= MAX_LINE { InputFormat::Jsonl } else { InputFormat::Json }
}

struct Document(String, Walk);

pub fn document(lines: Lines, sink: &mut Sink) -> Opened {
    sink.format = Some(InputFormat::Json);
    let (first_line, mut text) = (lines.number + 1, lines.document()?);
    let start = text.trim_start().strip_prefix("ipuz(").map_or(0, |rest| text.len() - rest.len());
    text.truncate(text.trim_end().trim_end_matches(FENCE).trim_end_matches([';', ')']).len());
    let mut walk = Walk::default();
    walk.begin(first_line, start.min(text.len()));
    Ok(Box::new(Document(text, walk)))
}

impl Container for Document {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let Some((line, bytes)) = self.1.advance(&self.0, sink)? else { return Ok(false) };
        sink.spend(line, bytes).map(|()| true)
    }
}

struct JsonLines(Lines, LineWalk);

pub fn lines(lines: Lines, sink: &mut Sink) -> Opened {
    sink.format = Some(InputFormat::Jsonl);
    Ok(Box::new(JsonLines(lines, LineWalk::default())))
}

impl Container for JsonLines {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        let Self(lines, walk) = self;
        let Some((number, line)) = lines.next()? else { return Ok(false) };
        sink.spend(number, line.len())?;
        walk.read(number, &line, sink).map(|()| true)
    }

    fn plain_lines(&mut self, most: usize, may_wait: bool) -> Option<(PlainLines, LineReader)> {
        // An object whose names are numbers is a list.
        let is_flat = |line: &[u8]| match line {
            [b'{', b'"', b'a'..=b'z' | b'A'..=b'Z', inner @ .., b'}'] => {
                memchr::memchr3(b'{', b'[', b'}', inner).is_none()
            }
            _ => false,
        };
        let mut walk = LineWalk(self.1.0.fork()?);
        let lines = self.0.take_plain(most, may_wait, is_flat)?;
        Some((lines, Box::new(move |number, line, sink| walk.read(number, line, sink))))
    }

    fn is_ready(&self) -> bool {
        self.0.is_ready()
    }
}

/// Reads lines that are one value each.
#[derive(Default)]
pub struct LineWalk(Walk);

impl LineWalk {
    pub fn read(&mut self, number: u64, line: &str, sink: &mut Sink) -> Result<(), Halt> {
        let walk = &mut self.0;
        let value = line.trim_start_matches('\u{FEFF}').trim();
        if value.is_empty() || is_comment(value) {
            return Ok(());
        }
        let (before, waiting) = (sink.number, sink.entries.len());
        walk.begin(number, 0);
        let steps = std::iter::from_fn(|| walk.advance(value, sink).transpose());
        let halt = steps.filter_map(Result::err).next();
        sink.doubt = None;
        match halt {
            Some(Halt { refusal: Refusal::EndsEarly, .. }) => sink
                .bad(number, Refusal::Syntax { language: "JSON", cause: "it is cut short".into() }),
            Some(Halt { refusal: refusal @ Refusal::Syntax { .. }, .. }) => {
                sink.bad(number, refusal)
            }
            Some(halt) => return Err(halt),
            None if sink.number == before => sink.bad(number, Refusal::Missing),
            None => {}
        }
        let (records, keeps_text) = (sink.number - before, sink.options.keep.text);
        if records > 1 && sink.given() == records {
            // It is a document that happens to have one line.
            sink.format = Some(InputFormat::Json);
        }
        for entry in sink.entries.range_mut(waiting..).filter(|_| keeps_text) {
            let puzzle = entry.grid.line();
            entry.details.get_or_insert_default().text = Some(match records {
                1 => format!("{line}\n"),
                _ => format!("{{\"puzzle\":\"{puzzle}\"}}\n"),
            });
        }
        Ok(())
    }
}
