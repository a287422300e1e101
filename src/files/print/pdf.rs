//! Painting marks on the pages of a PDF. All ink is one colour or a tint of it, with no transparency.

use std::mem::discriminant;

use krilla::color::{Color, luma, rgb};
use krilla::geom::{PathBuilder, Point, Rect, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::GlyphId;
use krilla::{Document, SerializeSettings};

use super::mark::pen;
use super::shape::Glyph;
use super::{
    Align, Area, BLACK, BookError, Colour, Content, Figure, Mark, Paragraph, Picture, Points,
    Segment, Shape, TextLine, TypeCase, Word,
};

pen!(PathBuilder, to_hundredths);

/// No press shows a finer step, and more digits would only be more to write and to compress.
fn to_hundredths(length: Points) -> Points {
    nearest_whole(length * 100.0) / 100.0
}

/// On the baseline CPU, `round` is a library call.
fn nearest_whole(number: f32) -> f32 {
    (number + 0.5_f32.copysign(number)) as i32 as f32
}

/// A PDF under way. It holds no date or other metadata, so the same pages always give the same bytes.
pub struct Pdf(Document);

pub struct Canvas<'a> {
    pub surface: Surface<'a>,
    /// The colour of full ink, unless that is plain black.
    pub colour: Option<Colour>,
}

impl Pdf {
    pub fn new() -> Self {
        Self(Document::new_with(SerializeSettings {
            xmp_metadata: false,
            enable_tagging: false,
            ..SerializeSettings::default()
        }))
    }

    /// Adds a page of this size, of which `bleed` is cut off all round.
    pub(super) fn page<T>(
        &mut self,
        (width, height): (Points, Points),
        bleed: Points,
        draw: impl FnOnce(Canvas<'_>) -> T,
    ) -> T {
        let settings = PageSettings::from_wh(width, height).expect("a page has an area");
        let mut page = self.0.start_page_with(settings.with_trim_box(Rect::from_xywh(
            bleed,
            bleed,
            width - 2.0 * bleed,
            height - 2.0 * bleed,
        )));
        draw(Canvas { surface: page.surface(), colour: None })
    }

    /// Adds a page that is `picture`, at this `scale`.
    pub fn add(&mut self, picture: Picture<'_>, scale: f32) {
        self.page((picture.width * scale, picture.height * scale), 0.0, |mut canvas| {
            canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
                canvas.paint(picture.marks)
            });
        });
    }

    pub fn finish(self) -> Result<Vec<u8>, BookError> {
        self.0.finish().map_err(|error| BookError::Pdf(error.to_string()))
    }
}

impl Canvas<'_> {
    pub fn transformed<T>(&mut self, transform: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.surface.push_transform(&transform);
        let drawn = draw(self);
        self.surface.pop();
        drawn
    }

    /// Goes on in this colour.
    pub fn ink(&mut self, colour: Colour) -> &mut Self {
        self.colour = Some(colour);
        self
    }

    pub fn paint<'m>(&mut self, marks: impl IntoIterator<Item = Mark<'m>>) {
        for mark in marks {
            match mark {
                Mark::Fill { ink, shapes, .. } => {
                    self.use_fill(ink);
                    self.draw(&shapes);
                }
                Mark::Stroke { width, dash, shapes, .. } => {
                    self.use_stroke(width, dash);
                    shapes
                        .chunk_by(|a, b| discriminant(a) == discriminant(b))
                        .for_each(|alike| self.draw(alike));
                }
                Mark::Type { case, size, words, .. } => {
                    words
                        .chunk_by(|a, b| a.middle.1 == b.middle.1)
                        .for_each(|row| self.row(row, case, size));
                }
                Mark::Text { line, align, baseline } => self.text(&line, align, baseline),
            }
        }
    }

    pub fn text(&mut self, line: &TextLine, align: Align, baseline: Points) {
        self.use_fill(BLACK);
        let (start, font) =
            (Point::from_xy(align.left(line.width()), baseline), line.case.typeface.embedded());
        self.surface.draw_glyphs(start, &line.glyphs, font, &line.text, line.size, false);
    }

    /// Draws `paragraph` from `top` down, and returns where it ends.
    pub fn paragraph(&mut self, paragraph: Paragraph, align: Align, top: Points) -> Points {
        let end = top + paragraph.height();
        self.paint(paragraph.at(align, top));
        end
    }

    pub fn grid(&mut self, figure: &Figure, content: &Content) {
        self.paint(figure.marks(content));
    }

    pub fn line(&mut self, line: Segment, width: Points) {
        self.use_stroke(width, None);
        self.draw(&[Shape::Line(line)]);
    }

    pub fn fill(&mut self, area: Area, ink: u8) {
        self.use_fill(ink);
        self.draw(&[Shape::Rectangle(area)]);
    }

    /// Draws the words of one row as a single run of text, which keeps the file small.
    fn row(&mut self, words: &[Word], case: TypeCase, size: Points) {
        let placed = Vec::from_iter(words.iter().flat_map(|word| case.set(word, size)));
        let (_, (left, baseline)) = placed[0];
        // In whole thousandths of an em the same advances recur, and so compress well.
        let thousandths = |x: Points| nearest_whole((x - left) / size * 1000.0);
        let text = String::from_iter(words.iter().map(|word| word.text.as_str()));
        let glyph = |(place, (start, character)): (usize, (usize, char))| {
            let (glyph, (x, y)) = placed[place];
            let next = placed.get(place + 1).map_or(x, |&(_, (x, _))| x);
            let advance = (thousandths(next) - thousandths(x)) / 1000.0;
            let (id, rise) = (GlyphId::new(glyph.0.into()), (baseline - y) / size);
            Glyph::new(id, advance, 0.0, rise, 0.0, start..start + character.len_utf8(), None)
        };
        let glyphs = text.char_indices().enumerate().map(glyph).collect();
        let line = TextLine { text, glyphs, case, size };
        self.text(&line, Align::Left(to_hundredths(left)), to_hundredths(baseline));
    }

    fn draw(&mut self, shapes: &[Shape]) {
        let mut pen = Pen::default();
        shapes.iter().for_each(|shape| shape.trace(&mut pen));
        pen.0.finish().inspect(|path| self.surface.draw_path(path));
    }

    fn tint(&self, ink: u8) -> Color {
        match self.colour.map(|colour| Colour::WHITE.mixed(colour, f32::from(ink) / 255.0)) {
            Some(Colour([red, green, blue])) => rgb::Color::new(red, green, blue).into(),
            None => luma::Color::new(u8::MAX - ink).into(),
        }
    }

    fn use_fill(&mut self, ink: u8) {
        self.surface.set_stroke(None);
        self.surface.set_fill(Some(Fill { paint: self.tint(ink).into(), ..Fill::default() }));
    }

    fn use_stroke(&mut self, width: Points, dash: Option<Points>) {
        let dash = dash.map(|length| StrokeDash { array: vec![length; 2], offset: 0.0 });
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke {
            paint: self.tint(BLACK).into(),
            width,
            dash,
            ..Stroke::default()
        }));
    }
}
