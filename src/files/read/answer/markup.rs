//! Taking HTML, LaTeX and JSON's escapes out of a reply.

use super::tags::{Tag, argument};

/// What ends a row within a line, as it does in nested lists.
pub const ROW_END: &str = "]";
/// The word that stands for an arrow or an equals sign, which parts a row from a note on it.
const ARROW: &str = " = ";
/// The HTML tags that may stand inside a row.
const INLINE_TAGS: [&str; 11] =
    ["td", "th", "b", "i", "u", "em", "strong", "span", "font", "mark", "code"];

/// `text` with nothing left but cells, words, frames and the ends of rows.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(mark) = rest.chars().next() {
        let (own, after) = rest.split_at(mark.len_utf8());
        let (replacement, after) = match mark {
            '\\' => escape(rest),
            '<' => match Tag::at(rest, 0) {
                Some(tag) if tag.is_one_of(&INLINE_TAGS) => (" ", &rest[tag.span.end..]),
                Some(tag) => (ROW_END, &rest[tag.span.end..]),
                None => (own, after),
            },
            '=' if after.starts_with('=') => ("-", after.trim_start_matches('=')),
            '-' if after.starts_with('>') => (ARROW, after),
            '=' | '→' | '⇒' => (ARROW, after),
            '1' if plain.ends_with([' ', '(']) => {
                after_range(after).map_or((own, after), |it| (ARROW, it))
            }
            _ => (own, after),
        };
        plain += replacement;
        rest = after;
    }
    plain
}

/// What follows the note `1-9` or `1-16`, if `text` goes on from its `1`.
fn after_range(text: &str) -> Option<&str> {
    let top = text.strip_prefix(['-', '–'])?;
    let after = top.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_range = matches!(top.len() - after.len(), 1 | 2) && !after.starts_with(['-', '–']);
    is_range.then_some(after)
}

/// What the backslashes at the start of `text` stand for, and what follows. JSON doubles them.
fn escape(text: &str) -> (&'static str, &str) {
    let rest = text.trim_start_matches('\\');
    let backslashes = text.len() - rest.len();
    if let Some(after) = rest.strip_prefix("newline").or(rest.strip_prefix('n')) {
        return ("\n", after);
    }
    let is_command = backslashes % 2 == 1 || rest.starts_with(|it: char| it.is_ascii_lowercase());
    if !is_command {
        // `\\[2pt]` ends a row, with more space below it.
        let spacing = rest.strip_prefix('[').map(|it| it.trim_start_matches(char::is_numeric));
        let after = spacing.and_then(|it| it.strip_prefix("pt]").or(it.strip_prefix("mm]")));
        return (ROW_END, after.unwrap_or(rest));
    }
    let after = rest.trim_start_matches(|it: char| it.is_ascii_alphabetic());
    let skip_argument = |text| argument(text).map_or(text, |(_, after)| after);
    match &rest[..rest.len() - after.len()] {
        "begin" => match argument(after) {
            Some(("array" | "tabular", columns)) => ("\n\n", skip_argument(columns)),
            _ => ("\n\n", skip_argument(after)),
        },
        "end" => ("\n\n", skip_argument(after)),
        "color" | "textcolor" | "cellcolor" | "colorbox" | "cline" | "hspace" | "phantom" => {
            (if backslashes > 2 { ROW_END } else { " " }, skip_argument(after))
        }
        "to" | "rightarrow" | "Rightarrow" => (ARROW, after),
        "star" | "bigstar" => ("★", after),
        _ => (if backslashes > 2 { ROW_END } else { " " }, after),
    }
}
