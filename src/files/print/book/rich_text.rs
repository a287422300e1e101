//! Breaking a paragraph of mixed styles into lines.

use unicode_bidi::{Direction, get_base_direction};

use super::BookError;
use super::markdown::Run;
use crate::files::print::{Fonts, Points, TextLine, TextStyle};

/// Lines are broken this far along their room, as kerning changes where words are joined.
const SLACK: f32 = 0.99;

/// A stretch of one line in one style.
pub struct Span<'a> {
    pub text: TextLine<'a>,
    pub is_slanted: bool,
    /// From the start of its line.
    pub left: Points,
}

/// The lines of `runs`, in type of this `size`.
pub fn lines<'a>(
    fonts: &'a Fonts<'a>,
    runs: &[Run],
    size: Points,
    width: Points,
) -> Result<Vec<Vec<Span<'a>>>, BookError> {
    let set = |run: &Run| {
        let style = if run.is_bold { TextStyle::bold(size) } else { TextStyle::regular(size) };
        TextLine::new(fonts, &run.text, style)
    };
    let room = SLACK * width;
    let mut lines = vec![Vec::new()];
    let mut used = 0.0;
    for word in words(runs) {
        let bare =
            |piece: &Run| Ok(set(&Run { text: piece.text.trim_end().into(), ..*piece })?.width());
        if used > 0.0 && used + word.iter().map(bare).sum::<Result<Points, BookError>>()? > room {
            lines.push(Vec::new());
            used = 0.0;
        }
        for piece in word {
            let ends_line = piece.text.ends_with('\n');
            let whole = set(&Run { text: piece.text.replace('\n', ""), ..piece })?;
            // A word may be wider than a whole line, as in scripts that have no spaces.
            let parts = if whole.width() > room { whole.pieces(room) } else { vec![&*whole.text] };
            let space = if parts.len() > 1 && whole.text.ends_with(' ') { " " } else { "" };
            for (place, part) in parts.iter().enumerate() {
                let end = if place + 1 == parts.len() { space } else { "" };
                let part = Run { text: format!("{part}{end}"), ..piece };
                if used > 0.0 && used + bare(&part)? > room {
                    lines.push(Vec::new());
                    used = 0.0;
                }
                used += set(&part)?.width();
                push_joined(lines.last_mut().expect("there is a line"), part);
            }
            if ends_line {
                lines.push(Vec::new());
                used = 0.0;
            }
        }
    }
    lines.pop_if(|line| line.is_empty());
    let text = String::from_iter(runs.iter().map(|run| run.text.as_str()));
    let is_backward = get_base_direction(text.as_str()) == Direction::Rtl;
    let spans = |mut line: Vec<Run>| {
        if let Some(last) = line.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        if is_backward {
            line.reverse();
        }
        let mut right = 0.0;
        let span = |run: &Run| {
            let span = Span { text: set(run)?, is_slanted: run.is_slanted, left: right };
            right += span.text.width();
            Ok(span)
        };
        line.iter().map(span).collect()
    };
    lines.into_iter().map(spans).collect()
}

/// The words of `runs`, each with the space or the line end after it. A word has a piece for each of its styles.
fn words(runs: &[Run]) -> Vec<Vec<Run>> {
    let is_break = |character| matches!(character, ' ' | '\n');
    let mut words = Vec::<Vec<Run>>::new();
    let mut is_open = false;
    for run in runs {
        for text in run.text.split_inclusive(is_break) {
            let piece = Run { text: text.into(), ..*run };
            match words.last_mut() {
                Some(word) if is_open => word.push(piece),
                _ if text == " " => continue,
                _ => words.push(vec![piece]),
            }
            is_open = !text.ends_with(is_break);
        }
    }
    words
}

fn push_joined(line: &mut Vec<Run>, run: Run) {
    match line.last_mut() {
        Some(last) if (last.is_bold, last.is_slanted) == (run.is_bold, run.is_slanted) => {
            last.text += &run.text
        }
        _ => line.push(run),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_whole_across_a_change_of_style() {
        let fonts = Fonts::built_in();
        let runs =
            [Run::plain("one  two "), Run::bold("three"), Run::plain(", 0123456789012 x\ny")];
        let lines = lines(&fonts, &runs, 10.0, 60.0).unwrap();
        let texts = lines.iter().map(|line| Vec::from_iter(line.iter().map(|it| &it.text.text)));
        assert_eq!(
            format!("{:?}", Vec::from_iter(texts)),
            r#"[["one two"], ["three", ","], ["0123456789"], ["012 x"], ["y"]]"#
        );
    }
}
