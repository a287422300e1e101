//! From one line of text to its glyphs, in any script and direction.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use krilla::text::GlyphId;
pub use krilla::text::KrillaGlyph as Glyph;
use rustybuzz::{Direction, Face, GlyphInfo, Script, ShapePlan, UnicodeBuffer, script};
use unicode_bidi::ParagraphBidiInfo;

/// A text needs a character that the font does not have.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the font has no glyph for {character:?} (U+{:04X}) in {text:?}", u32::from(*character))]
pub struct MissingGlyph {
    pub(super) character: char,
    pub(super) text: String,
}

/// The plans of one face. Making one takes longer than shaping a line with it.
#[derive(Clone, Default)]
pub struct Plans(Arc<Mutex<HashMap<Writing, Arc<ShapePlan>>>>);

type Writing = (Direction, Script);

impl Plans {
    fn get(&self, face: &Face, direction: Direction, script: Script) -> Arc<ShapePlan> {
        let plan = || {
            ShapePlan::new(
                face,
                direction,
                Some(script).filter(|&it| it != script::UNKNOWN),
                None,
                &[],
            )
            .into()
        };
        let mut plans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        plans.entry((direction, script)).or_insert_with(plan).clone()
    }
}

/// The glyphs of `text` from left to right, measured in ems.
pub fn line(face: &Face, plans: &Plans, text: &str) -> Result<Vec<Glyph>, MissingGlyph> {
    let mut glyphs = Vec::new();
    for (run, direction) in runs(text) {
        shape_run(face, plans, text, run, direction, &mut glyphs)?;
    }
    Ok(glyphs)
}

/// The stretches of `text` that have one direction and one script, from left to right.
fn runs(text: &str) -> Vec<(Range<usize>, Direction)> {
    if text.is_ascii() {
        return vec![(0..text.len(), Direction::LeftToRight)];
    }
    let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut runs = Vec::new();
    for stretch in stretches {
        let backward = levels[stretch.start].is_rtl();
        let parts = split_by_script(text, stretch).into_iter();
        if backward {
            runs.extend(parts.rev().map(|part| (part, Direction::RightToLeft)));
        } else {
            runs.extend(parts.map(|part| (part, Direction::LeftToRight)));
        }
    }
    runs
}

/// Cuts `stretch` wherever the script changes. Spaces, digits and marks stay with what they follow.
fn split_by_script(text: &str, stretch: Range<usize>) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut current) = (Vec::new(), stretch.start, None);
    for (offset, character) in text[stretch.clone()].char_indices() {
        let Some(script) = script_of(character) else { continue };
        if current.replace(script).is_some_and(|before| before != script) {
            parts.push(start..stretch.start + offset);
            start = stretch.start + offset;
        }
    }
    parts.push(start..stretch.end);
    parts
}

fn script_of(character: char) -> Option<Script> {
    let mut buffer = UnicodeBuffer::new();
    buffer.add(character, 0);
    buffer.guess_segment_properties();
    Some(buffer.script()).filter(|&script| script != script::UNKNOWN)
}

fn shape_run(
    face: &Face,
    plans: &Plans,
    text: &str,
    run: Range<usize>,
    direction: Direction,
    glyphs: &mut Vec<Glyph>,
) -> Result<(), MissingGlyph> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(&text[run.clone()]);
    buffer.set_direction(direction);
    buffer.guess_segment_properties();
    let shaped =
        rustybuzz::shape_with_plan(face, &plans.get(face, direction, buffer.script()), buffer);

    // A cluster is the characters that some glyphs stand for together, named by its first byte.
    let start_of = |info: &GlyphInfo| run.start + info.cluster as usize;
    let starts = BTreeSet::from_iter(shaped.glyph_infos().iter().map(start_of));
    let ems = |units: i32| units as f32 / face.units_per_em() as f32;
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = start_of(info);
        let cluster = start..*starts.range(start + 1..).next().unwrap_or(&run.end);
        if info.glyph_id == 0 {
            let lacking = text[cluster].chars().find(|&c| face.glyph_index(c).is_none());
            let character = lacking.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Err(MissingGlyph { character, text: text.to_owned() });
        }
        let [advance, right, up] = [place.x_advance, place.x_offset, place.y_offset].map(ems);
        let glyph = GlyphId::new(info.glyph_id);
        glyphs.push(Glyph::new(glyph, advance, right, up, 0.0, cluster, None));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<(&str, bool)> {
        let runs = runs(text).into_iter();
        runs.map(|(run, direction)| (&text[run], direction == Direction::RightToLeft)).collect()
    }

    #[test]
    fn a_number_in_a_hebrew_title_stands_on_the_left_and_reads_forward() {
        assert_eq!(pieces("סודוקו 12"), [("12", false), ("סודוקו ", true)]);
    }

    #[test]
    fn each_script_is_shaped_on_its_own() {
        assert_eq!(pieces("Sudoku 2 सुडोकू"), [("Sudoku 2 ", false), ("सुडोकू", false)]);
    }

    #[test]
    fn a_missing_glyph_is_named() {
        let face = Face::from_slice(notosans::REGULAR_TTF, 0).unwrap();
        assert_eq!(line(&face, &Plans::default(), "Судоку Ω é").unwrap().len(), 10);
        assert_eq!(
            line(&face, &Plans::default(), "Big 数独").unwrap_err().to_string(),
            "the font has no glyph for '数' (U+6570) in \"Big 数独\""
        );
    }
}
