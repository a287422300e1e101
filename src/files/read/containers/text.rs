//! Text: lines for a page, unless it proves to be JSON or XML.

use super::lines::Lines;
use super::{Container, Opened, json, xml};
use crate::files::read::recogniser::{Page, Row, is_comment, words};
use crate::files::read::{Halt, InputFormat, LineReader, PlainLines, Refusal, Sink};
use crate::runtime::tuned;
use crate::vocabulary::Grid;

struct Text {
    lines: Lines,
    page: Page,
}

/// Only the lines down to the first puzzle are looked at, so that a program that sends one puzzle
/// and waits gets its answer.
pub fn open(mut lines: Lines, sink: &mut Sink) -> Opened {
    let (mut page, mut has_title) = (Page::default(), false);
    while page.is_undecided() {
        lines.measure()?;
        match sink.options.format.or_else(|| markup(lines.buffered(), has_title)) {
            Some(InputFormat::Xml) => return xml::open(lines, sink),
            Some(InputFormat::Json) => return json::document(lines, sink),
            Some(InputFormat::Jsonl) => return json::lines(lines, sink),
            _ => {}
        }
        let Some((number, line)) = lines.next()? else { break };
        if line.starts_with("version https://git-lfs.") {
            return Err(Refusal::Pointer.at(0));
        } else if line.contains('\0') && !words(&line).any(|word| sink.size.resembles(word)) {
            let what = "neither text nor a known kind of puzzle file; save it as UTF-8 text or CSV";
            return Err(Refusal::Unsupported(what).at(0));
        }
        has_title |= !line.trim().is_empty() && !is_comment(&line);
        page.push(number, Row::Line(line), sink)?;
    }
    Ok(Box::new(Text { lines, page }))
}

/// XML or JSON, if the first line of `text` starts like one of them.
fn markup(text: &[u8], has_title: bool) -> Option<InputFormat> {
    let mut lines = text.split(|byte| b"\r\n".contains(byte));
    let first = lines.next()?.trim_ascii();
    let second = lines.map(<[u8]>::trim_ascii).find(|line| !line.is_empty()).unwrap_or_default();
    let (&opening, rest) = first.split_first()?;
    match (opening, if rest.is_empty() { second } else { rest.trim_ascii() }) {
        _ if has_title => first.starts_with(b"{\"").then_some(InputFormat::Jsonl),
        (b'<', [b'?' | b'!' | b'A'..=b'Z' | b'a'..=b'z', ..]) => Some(InputFormat::Xml),
        // NumPy prints its arrays without commas.
        (b'[', [b'[', ..]) if !text.contains(&b',') && !text.contains(&b'"') => None,
        (b'{', [] | [b'"' | b'}', ..]) | (b'[', [b'{' | b'[' | b'"' | b']', ..]) => {
            Some(json::kind(first, second))
        }
        _ => (first == b"[" || first.starts_with(b"ipuz(")).then_some(InputFormat::Json),
    }
}

impl Text {
    /// The fast path: takes buffered lines that are 81 digits and dots and nothing else, all full or
    /// none, up to the room that the sink has. Returns whether there was any.
    #[inline(always)]
    fn take_bare_puzzles(&mut self, sink: &mut Sink) -> bool {
        let Some(pairing) = self.page.among_plain_lines(sink) else { return false };
        let text = self.lines.buffered();
        let Some(end) = [&b"\n"[..], b"\r\n"]
            .into_iter()
            .find(|end| text.get(81..).is_some_and(|it| it.starts_with(end)))
        else {
            return false;
        };
        let lines = text
            .chunks_exact(81 + end.len())
            .map(|line| line.split_first_chunk::<81>().expect("it is longer"));
        let are_full = text[..81].iter().all(|&it| it > b'0');
        let room = (sink.entries.capacity() - sink.entries.len()).max(1);
        let mut count = 0;
        for (cells, rest) in lines.clone().take(if pairing.lets_pass(are_full) { room } else { 0 })
        {
            let is_full = cells.iter().fold(u8::MAX, |least, &it| least.min(it)) > b'0';
            // So many zeros at the end may be a spreadsheet's work, which the slow path judges.
            let is_suspect = cells.last_chunk() == Some(&[b'0'; 32]);
            if !Grid::is_ascii(cells)
                || is_full != are_full
                || is_suspect
                || rest.last() != Some(&b'\n')
                || rest[0] != end[0]
            {
                break;
            }
            count += 1;
        }
        let grids = lines.take(count).map(
            #[inline(always)]
            |(cells, _)| Grid::of_checked_ascii(cells),
        );
        pairing.pass(grids.clone(), are_full);
        sink.plain(self.lines.number + 1, grids);
        self.lines.skip_all(count, 81 + end.len());
        count > 0
    }
}

impl Container for Text {
    fn step(&mut self, sink: &mut Sink) -> Result<bool, Halt> {
        if tuned!(self.take_bare_puzzles(sink)) {
            return Ok(true);
        }
        let more = self.lines.next().and_then(|next| {
            next.map(|(number, line)| self.page.push(number, Row::Line(line), sink)).transpose()
        });
        self.page.end_unless(more.map(|pushed| pushed.is_some()), sink)
    }

    fn plain_lines(&mut self, most: usize, may_wait: bool) -> Option<(PlainLines, LineReader)> {
        let table = self.page.table()?;
        Some((self.lines.take_plain(most, may_wait, table.test_of_plain_rows()?)?, table.reader()))
    }

    fn is_ready(&self) -> bool {
        self.lines.is_ready()
    }
}
