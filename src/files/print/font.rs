//! Typefaces, and where each one's digits have their ink.

use hashbrown::HashMap;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder, Permissions};

use super::shape::{self, Glyph, MissingGlyph, Plans};
use super::{Point, Points, Word};

/// The characters that grids usually show.
const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOP";
/// A digit whose middle is further than this many ems from the others' is an old-style figure.
const OFF_THE_LINE: f32 = 0.03;
/// The share of a cell's side that a digit's ink may span.
const MOST_INK: f32 = 0.7;
/// The most bytes of a font file. Fonts with every Chinese character have some tens of megabytes.
pub const LARGEST_FONT: u64 = 200_000_000;

/// Why a file cannot be used as a font.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// It could not be parsed.
    #[error("it is not a TrueType or OpenType font; give a .ttf, .otf or .ttc file")]
    Unreadable,
    /// Its maker forbids what printing needs.
    #[error("its licence flags forbid embedding a subset of it; choose another font")]
    NotEmbeddable,
    /// The file is above the limit.
    #[error("it is larger than the limit of {} MB; choose another font", LARGEST_FONT / 1_000_000)]
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// One digit or letter of a typeface, measured in ems from its origin on the baseline.
#[derive(Clone, Copy)]
struct Numeral {
    glyph: GlyphId,
    /// The middle of its ink: rightward and upward.
    middle: (f32, f32),
    /// The longer side of its ink.
    extent: f32,
    advance: f32,
}

/// A typeface that has all the characters of some alphabet.
#[derive(Clone, Copy)]
pub struct TypeCase<'a> {
    pub typeface: &'a Typeface<'a>,
    pub weight: Weight,
}

impl TypeCase<'_> {
    pub fn trace(self, word: &Word, size: Points, pen: &mut dyn OutlineBuilder) {
        self.set(word, size)
            .for_each(|(glyph, origin)| self.typeface.trace(glyph, origin, size, pen));
    }

    /// The width of `text`, in ems.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.typeface.measured(character).advance).sum()
    }

    /// The glyphs of `word`, and where the origin of each goes at this `size`.
    pub fn set(self, word: &Word, size: Points) -> impl Iterator<Item = (GlyphId, Point)> {
        let mut left = -self.width(&word.text) / 2.0;
        word.text.chars().map(move |character| {
            let Numeral { glyph, middle, advance, .. } = self.typeface.measured(character);
            let x = word.middle.0 + (left + advance / 2.0) * size;
            left += advance;
            (glyph, (x - middle.0 * size, word.middle.1 + middle.1 * size))
        })
    }
}

/// One font file, parsed.
#[derive(Clone)]
pub struct Typeface<'a> {
    face: rustybuzz::Face<'a>,
    plans: Plans,
    embedded: krilla::text::Font,
    /// Those of the [`CHARACTERS`] that it has.
    numerals: HashMap<char, Numeral>,
}

impl<'a> Typeface<'a> {
    /// Parses a font, or the first font of a collection.
    pub fn new(data: &'a [u8]) -> Result<Self, FontError> {
        let face = rustybuzz::Face::from_slice(data, 0).ok_or(FontError::Unreadable)?;
        let forbidden = face.tables().os2.is_some_and(|flags| {
            flags.permissions() == Some(Permissions::Restricted)
                || !flags.is_subsetting_allowed()
                || !flags.is_outline_embedding_allowed()
        });
        if forbidden {
            return Err(FontError::NotEmbeddable);
        }
        let embedded = krilla::text::Font::new(data.to_vec().into(), 0);
        let numerals =
            CHARACTERS.chars().filter_map(|it| Some((it, measure(&face, it)?))).collect();
        Ok(Self {
            embedded: embedded.ok_or(FontError::Unreadable)?,
            numerals,
            plans: Plans::default(),
            face,
        })
    }

    fn numeral(&self, character: char) -> Option<Numeral> {
        self.numerals.get(&character).copied().or_else(|| measure(&self.face, character))
    }

    fn measured(&self, character: char) -> Numeral {
        self.numeral(character).expect("a type case has its whole alphabet")
    }

    pub(super) fn embedded(&self) -> krilla::text::Font {
        self.embedded.clone()
    }

    /// The glyphs of one line of text, from left to right.
    pub(super) fn shape(&self, text: &str) -> Result<Vec<Glyph>, MissingGlyph> {
        shape::line(&self.face, &self.plans, text)
    }

    /// How far the bottom and the top of a glyph's ink are above the baseline, in ems. A space has none.
    pub(super) fn ink_heights(&self, glyph: GlyphId) -> Option<[f32; 2]> {
        let ink = self.face.glyph_bounding_box(glyph)?;
        Some([ink.y_min, ink.y_max].map(|it| f32::from(it) / self.face.units_per_em() as f32))
    }

    /// Traces a glyph of this `size` at its place on the page.
    pub(super) fn trace(
        &self,
        glyph: GlyphId,
        origin: Point,
        size: Points,
        pen: &mut dyn OutlineBuilder,
    ) {
        self.face.outline_glyph(
            glyph,
            &mut Placed { pen, origin, scale: size / self.face.units_per_em() as f32 },
        );
    }
}

/// Moves an outline from the font's own units, whose `y` grows upward, to the page.
struct Placed<'a> {
    pen: &'a mut dyn OutlineBuilder,
    origin: Point,
    scale: f32,
}

impl Placed<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 - y * self.scale)
    }
}

impl OutlineBuilder for Placed<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.pen.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.pen.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (first, to) = (self.at(x1, y1), self.at(x, y));
        self.pen.quad_to(first.0, first.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.pen.curve_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.pen.close();
    }
}

fn measure(face: &rustybuzz::Face, character: char) -> Option<Numeral> {
    let ems = |units: f32| units / face.units_per_em() as f32;
    let glyph = face.glyph_index(character)?;
    let ink = face.glyph_bounding_box(glyph)?;
    let [left, right, low, high] =
        [ink.x_min, ink.x_max, ink.y_min, ink.y_max].map(|it| ems(it.into()));
    // Round digits overshoot the line a little, and letters have tails and accents. Neither must move the
    // baseline. The 8 overshoots equally at both ends.
    let own_middle = (low + high) / 2.0;
    let eight = face.glyph_index('8').and_then(|eight| face.glyph_bounding_box(eight));
    let common =
        eight.map_or(own_middle, |ink| (ems(ink.y_min.into()) + ems(ink.y_max.into())) / 2.0);
    let is_old_style = character.is_ascii_digit() && (own_middle - common).abs() >= OFF_THE_LINE;
    Some(Numeral {
        glyph,
        middle: ((left + right) / 2.0, if is_old_style { own_middle } else { common }),
        extent: (right - left).max(high - low),
        advance: ems(face.glyph_hor_advance(glyph).unwrap_or(0).into()),
    })
}

/// A regular typeface and its bold.
type FontFamily<'a> = [Typeface<'a>; 2];

/// The fonts at hand: Noto Sans, and the publisher's own if there is one.
pub struct Fonts<'a> {
    built_in: FontFamily<'a>,
    own: Option<FontFamily<'a>>,
}

impl<'a> Fonts<'a> {
    /// Noto Sans alone.
    pub fn built_in() -> Self {
        let parse = |data| Typeface::new(data).expect("Noto Sans is a sound font");
        Self { built_in: [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(parse), own: None }
    }

    /// The publisher's font. Without a `bold`, `regular` serves for both.
    pub fn own(regular: Typeface<'a>, bold: Option<Typeface<'a>>) -> Self {
        let bold = bold.unwrap_or_else(|| regular.clone());
        Self { own: Some([regular, bold]), ..Self::built_in() }
    }

    /// The typeface that was asked for.
    pub(super) fn chosen(&self, weight: Weight) -> &Typeface<'a> {
        &self.own.as_ref().unwrap_or(&self.built_in)[weight as usize]
    }

    /// Noto Sans, for the digits and English words that a font for another script may lack.
    pub(super) fn reserve(&self, weight: Weight) -> &Typeface<'a> {
        &self.built_in[weight as usize]
    }

    /// The typeface that sets this `alphabet` in grids.
    pub(super) fn case(&'a self, weight: Weight, alphabet: &str) -> TypeCase<'a> {
        let chosen = self.chosen(weight);
        let has_all = alphabet.chars().all(|character| chosen.numeral(character).is_some());
        TypeCase { typeface: if has_all { chosen } else { self.reserve(weight) }, weight }
    }

    /// Refuses a `word` that no typeface can set in a grid.
    pub(super) fn check_letters(&self, word: &str) -> Result<(), MissingGlyph> {
        for weight in [Weight::Regular, Weight::Bold] {
            let lacking =
                |typeface: &Typeface| word.chars().find(|&it| typeface.numeral(it).is_none());
            if let Some(character) = lacking(self.reserve(weight)).and(lacking(self.chosen(weight)))
            {
                return Err(MissingGlyph { character, text: word.into() });
            }
        }
        Ok(())
    }

    /// The size of type that is this share of a cell's side, or less if its ink would crowd the cell.
    pub(super) fn digit_size(&'a self, alphabet: &str, pitch: Points, share: f32) -> Points {
        let typefaces =
            [Weight::Regular, Weight::Bold].map(|weight| self.case(weight, alphabet).typeface);
        let extents = itertools::iproduct!(typefaces, alphabet.chars())
            .map(|(it, character)| it.measured(character).extent);
        pitch * share.min(MOST_INK / extents.fold(0.0, f32::max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ink_of_every_digit_is_centred_on_one_baseline() {
        let (fonts, size) = (Fonts::built_in(), 20.0);
        for weight in [Weight::Regular, Weight::Bold] {
            let case @ TypeCase { typeface, .. } = fonts.case(weight, CHARACTERS);
            let set = |digit: char| {
                case.set(&Word { text: digit.into(), middle: (115.0, 215.0) }, size).next().unwrap()
            };
            let (_, (_, baseline)) = set('1');
            for digit in ('0'..='9').chain('A'..='G') {
                let (glyph, (x, y)) = set(digit);
                let ink = typeface.face.glyph_bounding_box(glyph).unwrap();
                let middle =
                    |a, b| f32::from(a + b) / 2.0 / typeface.face.units_per_em() as f32 * size;
                assert!((x + middle(ink.x_min, ink.x_max) - 115.0).abs() < 0.01, "{digit}");
                assert!((y - middle(ink.y_min, ink.y_max) - 215.0).abs() < 0.2, "{digit}");
                assert_eq!(y, baseline);
            }
        }
    }

    #[test]
    fn a_font_that_forbids_embedding_is_refused() {
        let mut data = notosans::REGULAR_TTF.to_vec();
        let entry = data.windows(4).position(|tag| tag == b"OS/2").unwrap();
        let table = u32::from_be_bytes(data[entry + 8..entry + 12].try_into().unwrap()) as usize;
        data[table + 8..table + 10].copy_from_slice(&[0, 2]); // fsType: restricted licence
        assert_eq!(Typeface::new(&data).err(), Some(FontError::NotEmbeddable));
        assert_eq!(Typeface::new(b"plain text").err(), Some(FontError::Unreadable));
    }
}
