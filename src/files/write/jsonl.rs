//! One JSON object a line.

use super::text::push_field;
use super::{Heading, Layout, Source};
use crate::vocabulary::{Field, Record};

#[inline(always)]
pub(super) fn push_row(out: &mut Vec<u8>, layout: &Layout, record: &Record) {
    out.push(b'{');
    for (place, heading) in layout.headings.iter().enumerate() {
        if place > 0 {
            out.push(b',');
        }
        push_string(out, &heading.name);
        out.push(b':');
        match heading.field(record) {
            Field::Empty => out.extend_from_slice(b"null"),
            Field::Text(text) if is_json_value(heading, record) => push_value(out, text),
            Field::Text(text) => push_string(out, text),
            field @ (Field::Number(_) | Field::Rating(_)) => push_field(out, field, layout.blank),
            // Nothing else has a character that needs an escape.
            field => {
                out.push(b'"');
                push_field(out, field, layout.blank);
                out.push(b'"');
            }
        }
    }
    out.extend_from_slice(b"}\n");
}

fn push_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing to memory cannot fail");
}

/// Whether the input had a number, a list or the like under `heading`.
fn is_json_value(heading: &Heading, record: &Record) -> bool {
    matches!(&heading.source, Source::Extra(name) if record.json_values.contains(name))
}

/// Appends the JSON `text` on one line. In JSON a line break can stand only between tokens.
fn push_value(out: &mut Vec<u8>, text: &str) {
    for line in text.split(['\n', '\r']) {
        out.extend_from_slice(line.trim_ascii().as_bytes());
    }
}
