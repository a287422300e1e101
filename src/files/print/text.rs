//! Setting text: choosing its font, fitting it to a width, and breaking it into lines.

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::shape::{Glyph, MissingGlyph};
use super::{Align, BookError, Fonts, Mark, Point, Points, TypeCase, Weight};

/// Lines are broken this far along their room, as kerning and joining change at a break.
const SLACK: f32 = 0.99;

/// How a text is set.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: Points,
    weight: Weight,
    /// Whether Noto Sans may stand in when the publisher's font lacks a character.
    any_font: bool,
}

impl TextStyle {
    pub fn regular(size: Points) -> Self {
        Self { size, weight: Weight::Regular, any_font: true }
    }

    pub fn bold(size: Points) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size) }
    }

    pub fn sized(self, size: Points) -> Self {
        Self { size, ..self }
    }

    /// For titles, which are set in the chosen font or not at all.
    pub fn in_chosen_font(self) -> Self {
        Self { any_font: false, ..self }
    }
}

/// A line of text, ready to draw.
#[derive(Clone)]
pub struct TextLine<'a> {
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub case: TypeCase<'a>,
    pub size: Points,
}

impl<'a> TextLine<'a> {
    pub fn new(fonts: &'a Fonts<'a>, text: &str, style: TextStyle) -> Result<Self, BookError> {
        let set =
            |typeface| Self::set(TypeCase { typeface, weight: style.weight }, text, style.size);
        Ok(match set(fonts.chosen(style.weight)) {
            Err(missing) if style.any_font => set(fonts.reserve(style.weight)).or(Err(missing))?,
            line => line?,
        })
    }

    fn set(case: TypeCase<'a>, text: &str, size: Points) -> Result<Self, MissingGlyph> {
        Ok(Self { text: text.to_owned(), glyphs: case.typeface.shape(text)?, case, size })
    }

    pub fn at(self, align: Align, baseline: Points) -> Mark<'a> {
        Mark::Text { line: self, align, baseline }
    }

    pub fn trace(&self, (mut x, y): Point, pen: &mut dyn OutlineBuilder) {
        for glyph in &self.glyphs {
            let origin = (x + glyph.x_offset * self.size, y - glyph.y_offset * self.size);
            self.case.typeface.trace(
                GlyphId(glyph.glyph_id.to_u32() as u16),
                origin,
                self.size,
                pen,
            );
            x += glyph.x_advance * self.size;
        }
    }

    /// The longest stretches of its text that are no wider than `width`. They end at spaces, but
    /// for a word that is wider than a whole line, as happens in scripts that have no spaces.
    pub fn pieces(&self, width: Points) -> Vec<&str> {
        let mut glyphs = Vec::from_iter(&self.glyphs);
        glyphs.sort_by_key(|glyph| glyph.text_range.start);
        // Each cluster's first byte, and how wide the text before it is.
        let (mut stops, mut used) = (Vec::new(), 0.0);
        for cluster in glyphs.chunk_by(|a, b| a.text_range == b.text_range) {
            stops.push((cluster[0].text_range.start, used));
            used += self.size * cluster.iter().map(|glyph| glyph.x_advance).sum::<f32>();
        }
        stops.push((self.text.len(), used));

        let is_space = |&(at, _): &(usize, Points)| self.text[at..].starts_with(' ');
        let (mut pieces, mut rest) = (Vec::new(), &stops[..]);
        while let [(start, before), _, ..] = *rest {
            let fitting = rest.partition_point(|&(_, used)| used - before <= width).max(2);
            let last_space = rest[..fitting].iter().rposition(is_space);
            let end = last_space.filter(|_| fitting < rest.len()).unwrap_or(fitting - 1);
            pieces.push(self.text[start..rest[end].0].trim_end());
            rest = &rest[end + rest[end..].iter().take_while(|stop| is_space(stop)).count()..];
        }
        pieces
    }

    pub fn width(&self) -> Points {
        self.size * self.glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>()
    }

    pub fn sized(self, size: Points) -> Self {
        Self { size, ..self }
    }

    /// How far its ink reaches above or below a line that runs `height` above its baseline. Both are in ems.
    pub fn reach(&self, height: f32) -> f32 {
        let reach = |glyph: &Glyph| {
            let ink = self.case.typeface.ink_heights(GlyphId(glyph.glyph_id.to_u32() as u16))?;
            let [bottom, top] = ink.map(|it| it + glyph.y_offset);
            Some((top - height).max(height - bottom))
        };
        self.glyphs.iter().filter_map(reach).fold(0.0, f32::max)
    }

    /// This line, made smaller if `room` needs that, but not smaller than `least`.
    pub fn fit(self, room: Points, least: Points) -> Result<Self, BookError> {
        let size = if self.width() <= room { self.size } else { self.size * room / self.width() };
        if size < least { Err(BookError::TooLong(self.text)) } else { Ok(Self { size, ..self }) }
    }
}

/// Lines of one size, one below the other.
pub struct Paragraph<'a> {
    pub lines: Vec<TextLine<'a>>,
    /// From one baseline to the next.
    pub leading: Points,
}

impl<'a> Paragraph<'a> {
    /// Breaks `text` at its line ends and wherever `width` is reached.
    pub fn new(
        fonts: &'a Fonts<'a>,
        text: &str,
        style: TextStyle,
        width: Points,
    ) -> Result<Self, BookError> {
        let mut lines = Vec::new();
        for text in text.lines().map(str::trim) {
            let whole = TextLine::new(fonts, text, style)?;
            for piece in whole.pieces(SLACK * width) {
                lines.push(TextLine::set(whole.case, piece, style.size)?);
            }
        }
        let spacing = if style.weight == Weight::Bold { 1.2 } else { 1.42 };
        Ok(Self { lines, leading: spacing * style.size })
    }

    /// The largest setting of `text`, from `style` down to `least`, that is no wider and taller
    /// than `room`. It keeps words whole if any size can.
    pub fn fit(
        fonts: &'a Fonts<'a>,
        text: &str,
        style: TextStyle,
        room: (Points, Points),
        least: Points,
    ) -> Result<Self, BookError> {
        let mut widest: Points = 0.0;
        for word in text.split_whitespace() {
            widest = widest.max(TextLine::new(fonts, word, style)?.width());
        }
        let whole_words = style.size.min(SLACK * SLACK * style.size * room.0 / widest);
        let mut size = if whole_words >= least { whole_words } else { style.size.max(least) };
        loop {
            let paragraph = Self::new(fonts, text, TextStyle { size, ..style }, room.0)?;
            let too_wide = paragraph.lines.iter().any(|line| line.width() > room.0);
            if paragraph.height() <= room.1 && !too_wide {
                return Ok(paragraph);
            }
            if size <= least {
                return Err(BookError::TooLong(text.to_owned()));
            }
            size = (size * 0.9).max(least);
        }
    }

    /// Its lines, from `top` down.
    pub fn at(self, align: Align, top: Points) -> impl Iterator<Item = Mark<'a>> {
        let baseline = move |above: usize| top + self.leading * (above as f32 + 0.78);
        self.lines.into_iter().enumerate().map(move |(above, line)| line.at(align, baseline(above)))
    }

    pub fn height(&self) -> Points {
        self.leading * self.lines.len() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, width: Points) -> Vec<String> {
        let fonts = Fonts::built_in();
        let paragraph = Paragraph::new(&fonts, text, TextStyle::regular(10.0), width);
        paragraph.unwrap().lines.into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn lines_break_at_spaces_and_line_ends() {
        assert_eq!(lines("one two  three four\nfive", 50.0), ["one two", "three four", "five"]);
    }

    #[test]
    fn only_a_word_wider_than_the_line_is_broken() {
        assert_eq!(lines("a 0123456789", 30.0), ["a", "01234", "56789"]);
    }
}
