//! What the tags of a reply say: which part is thought, and which is the final answer.

use std::iter;
use std::ops::Range;

const THOUGHTS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWERS: [&str; 2] = ["answer", "final_answer"];
const BOX: &str = "\\boxed";
/// The most bytes that a tag has, with its attributes.
const LONGEST_TAG: usize = 200;

/// A tag such as `<answer>` or `</td>`.
pub struct Tag<'a> {
    name: &'a str,
    is_closing: bool,
    pub span: Range<usize>,
}

impl<'a> Tag<'a> {
    /// The tag that starts at the byte `start` of `text`.
    pub fn at(text: &'a str, start: usize) -> Option<Self> {
        let rest = text[start..].strip_prefix('<')?;
        let length = rest.bytes().take(LONGEST_TAG).position(|it| b"<>\n".contains(&it))?;
        let inside = rest[..=length].strip_suffix('>')?.trim();
        let name = inside.trim_start_matches(['/', ' ']).split([' ', '/']).next()?;
        let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic());
        let span = start..start + length + 2;
        is_name.then_some(Self { name, is_closing: inside.starts_with('/'), span })
    }

    pub fn is_one_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }

    /// Where the mention ends, if the reply only speaks of this tag: in backticks, or as in
    /// "between <answer> and </answer> tags".
    fn end_of_mention(&self, text: &str) -> Option<usize> {
        let next = text[self.span.end..].trim_start_matches([' ', '.', '…']);
        let next = next.strip_prefix("and ").unwrap_or(next);
        let end = match Tag::at(text, text.len() - next.len()) {
            Some(partner) if partner.is_closing && !self.is_closing => partner.span.end,
            _ => self.span.end,
        };
        let is_quoted = text[..self.span.start].ends_with('`')
            && text[end..].starts_with('`')
            && !text[end..].starts_with("``");
        (is_quoted || text[end..].starts_with(" tag")).then_some(end)
    }
}

/// The tags with one of these `names` that `text` uses.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = Tag<'a>> {
    let mut from = 0;
    iter::from_fn(move || {
        loop {
            let start = from + text[from..].find('<')?;
            from = start + 1;
            if let Some(tag) = Tag::at(text, start).filter(|tag| tag.is_one_of(names)) {
                match tag.end_of_mention(text) {
                    Some(end) => from = end,
                    None => return Some(tag),
                }
            }
        }
    })
}

/// `reply` without its thoughts. A thought that is never closed lasts to the end. One that is never
/// opened began with the reply, since many prompts end in the opening tag.
pub fn without_thoughts(reply: &str) -> String {
    let mut said = String::new();
    let mut open: Option<Tag<'_>> = None;
    let mut from = 0;
    for tag in tags(reply, &THOUGHTS) {
        match &open {
            Some(thought) if tag.is_closing && tag.is_one_of(&[thought.name]) => {
                open = None;
                from = tag.span.end;
            }
            Some(_) => {}
            None if tag.is_closing => {
                said.clear();
                from = tag.span.end;
            }
            None => {
                said.extend([&reply[from..tag.span.start], "\n\n"]);
                open = Some(tag);
            }
        }
    }
    if open.is_none() {
        said += &reply[from..];
    }
    said
}

/// What stands in the last `<answer>` or `\boxed{}`. One that is never closed lasts to the end, since
/// sampling often stops at the closing tag.
pub fn final_answer(text: &str) -> Option<&str> {
    let Some(opening) = tags(text, &ANSWERS).filter(|tag| !tag.is_closing).last() else {
        return last_box(text);
    };
    let rest = &text[opening.span.end..];
    let (inside, after) =
        rest.split_at(tags(rest, &ANSWERS).next().map_or(rest.len(), |tag| tag.span.start));
    last_box(after).or(Some(inside))
}

/// What stands in the last `\boxed{}` that is inside no other.
fn last_box(mut text: &str) -> Option<&str> {
    let mut last = None;
    while let Some((before, rest)) = text.split_once(BOX) {
        text = rest;
        let Some((inside, after)) = argument(rest) else { continue };
        text = after;
        let before = before.trim_end_matches([' ', '$']);
        let is_mention = inside.trim_matches('.').is_empty()
            && ["`", "in", "inside"].iter().any(|it| before.ends_with(it));
        let is_table_cell =
            inside.len() <= 2 && (before.ends_with('&') || after.trim_start().starts_with('&'));
        if !is_mention && !is_table_cell {
            last = Some(inside);
        }
    }
    last
}

/// What stands in the braces that `text` starts with, and what follows them.
pub fn argument(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('{')?;
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    Some((text, ""))
}
