//! Reads a PDF back with lopdf, which shares no code with the writer. It follows the drawing
//! operators to find where every line and character lands, and finds grids by their borders.

use std::collections::HashMap;

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

/// A rectangle in points, from the page's top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Bounds {
    fn around(points: impl IntoIterator<Item = (f32, f32)>, margin: f32) -> Self {
        let start = Self { left: f32::MAX, top: f32::MAX, right: f32::MIN, bottom: f32::MIN };
        points.into_iter().fold(start, |all, (x, y)| Self {
            left: all.left.min(x - margin),
            top: all.top.min(y - margin),
            right: all.right.max(x + margin),
            bottom: all.bottom.max(y + margin),
        })
    }

    fn holds(self, x: f32, y: f32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// What one text operator shows.
pub struct Run {
    pub size: f32,
    pub font: String,
    baseline: f32,
    /// Each glyph's text, with its left and right ends.
    glyphs: Vec<(String, f32, f32)>,
}

impl Run {
    pub fn text(&self) -> String {
        self.glyphs.iter().map(|glyph| glyph.0.as_str()).collect()
    }

    /// From the top of a capital to the bottom of a descender.
    pub fn bounds(&self) -> Bounds {
        let (left, right) = (self.glyphs[0].1, self.glyphs[self.glyphs.len() - 1].2);
        Bounds {
            left,
            right,
            top: self.baseline - 0.76 * self.size,
            bottom: self.baseline + 0.24 * self.size,
        }
    }
}

pub struct Stroke {
    pub width: f32,
    pub corners: Vec<(f32, f32)>,
}

/// A square border, and what stands in and around it.
pub struct Grid {
    pub border: Bounds,
    pub border_width: f32,
    /// 81 characters: all its digits, and those in a bold font alone.
    pub digits: String,
    pub bold: String,
    pub digit_size: f32,
    /// The furthest that the middle of a digit is from the middle of its cell, in cells.
    pub off_centre: f32,
    /// The texts just above it and just below it, with a `|` between.
    pub labels: String,
}

#[derive(Default)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    pub runs: Vec<Run>,
    pub strokes: Vec<Stroke>,
}

impl Page {
    pub fn text(&self) -> String {
        self.runs.iter().map(Run::text).collect::<Vec<_>>().join("|")
    }

    /// The bounds of all its lines and text.
    pub fn ink(&self) -> Bounds {
        let strokes =
            self.strokes.iter().map(|it| Bounds::around(it.corners.clone(), it.width / 2.0));
        let all = strokes.chain(self.runs.iter().map(Run::bounds));
        Bounds::around(all.flat_map(|it| [(it.left, it.top), (it.right, it.bottom)]), 0.0)
    }

    pub fn grids(&self) -> Vec<Grid> {
        self.strokes.iter().filter(|it| it.corners.len() == 4).map(|it| self.grid(it)).collect()
    }

    /// The runs that stand in no grid.
    pub fn words(&self) -> Vec<&Run> {
        let borders = self.strokes.iter().filter(|it| it.corners.len() == 4);
        let borders = Vec::from_iter(borders.map(|it| Bounds::around(it.corners.clone(), 0.0)));
        let inside = |run: &Run| borders.iter().any(|it| it.holds(run.glyphs[0].1, run.baseline));
        self.runs.iter().filter(|run| !inside(run)).collect()
    }

    fn grid(&self, stroke: &Stroke) -> Grid {
        let border = Bounds::around(stroke.corners.clone(), 0.0);
        let pitch = (border.right - border.left) / 9.0;
        assert!(((border.bottom - border.top) / 9.0 - pitch).abs() < 0.01, "a grid is square");
        let (mut digits, mut bold) = ([b'.'; 81], [b'.'; 81]);
        let (mut digit_size, mut off_centre, mut labels) = (0.0, 0.0f32, Vec::new());
        for run in &self.runs {
            let (start, reach) = (run.glyphs[0].1, 1.4 * run.size);
            let above = Bounds {
                top: border.top - reach,
                bottom: border.top,
                left: border.left - 5.0,
                ..border
            };
            if border.holds(start, run.baseline) {
                digit_size = run.size;
                for (text, left, right) in &run.glyphs {
                    // The digits of Noto Sans are 0.714 em tall.
                    let x = ((left + right) / 2.0 - border.left) / pitch;
                    let y = (run.baseline - 0.357 * run.size - border.top) / pitch;
                    off_centre =
                        off_centre.max((x.fract() - 0.5).abs()).max((y.fract() - 0.5).abs());
                    let cell = y as usize * 9 + x as usize;
                    assert_eq!(digits[cell], b'.', "a cell holds one digit");
                    digits[cell] = text.as_bytes()[0];
                    if run.font.contains("Bold") {
                        bold[cell] = digits[cell];
                    }
                }
            } else if (Bounds { bottom: border.bottom + reach + stroke.width, ..above })
                .holds(start, run.baseline)
            {
                labels.push(run.text());
            }
        }
        let [digits, bold] = [digits, bold].map(|cells| String::from_utf8(cells.into()).unwrap());
        Grid {
            border,
            border_width: stroke.width,
            digits,
            bold,
            digit_size,
            off_centre,
            labels: labels.join("|"),
        }
    }
}

/// The pages of a PDF. It panics on a font that is not embedded.
pub fn read(bytes: &[u8]) -> Vec<Page> {
    let document = Document::load_mem(bytes).unwrap();
    let mut fonts = HashMap::new();
    document.page_iter().map(|page| read_page(&document, page, &mut fonts)).collect()
}

struct Font {
    name: String,
    /// Each code's text and width in ems.
    glyphs: HashMap<[u8; 2], (String, f32)>,
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().filter_map(|object| object.as_float().ok()).collect()
}

fn read_font(document: &Document, font: &Dictionary) -> Font {
    let follow = |object| document.dereference(object).unwrap().1.as_dict().unwrap();
    let inner = follow(&font.get(b"DescendantFonts").unwrap().as_array().unwrap()[0]);
    let file = follow(inner.get(b"FontDescriptor").unwrap()).get_deref(b"FontFile2", document);
    assert!(file.unwrap().as_stream().unwrap().content.len() > 500, "the font is embedded");

    let encoding = font.get_font_encoding(document).unwrap();
    let mut glyphs = HashMap::new();
    for range in numbers(inner.get(b"W").unwrap().as_array().unwrap()).chunks(3) {
        for code in (range[0] as u16..=range[1] as u16).map(u16::to_be_bytes) {
            let text = Document::decode_text(&encoding, &code).unwrap_or_default();
            glyphs.insert(code, (text, range[2] / 1000.0));
        }
    }
    Font { name: font_name(font), glyphs }
}

fn font_name(font: &Dictionary) -> String {
    String::from_utf8_lossy(font.get(b"BaseFont").unwrap().as_name().unwrap()).into()
}

fn read_page(document: &Document, id: ObjectId, fonts: &mut HashMap<String, Font>) -> Page {
    let media = document.get_dictionary(id).unwrap().get(b"MediaBox").unwrap();
    let media = numbers(media.as_array().unwrap());
    let mut page = Page { width: media[2], height: media[3], ..Page::default() };
    let resources = document.get_page_fonts(id).unwrap();
    for font in resources.values() {
        fonts.entry(font_name(font)).or_insert_with(|| read_font(document, font));
    }

    let (mut width, mut corners) = (1.0, Vec::new());
    let (mut font, mut size, mut origin) = (None, 0.0, (0.0, 0.0));
    let content = Content::decode(&document.get_page_content(id)).unwrap();
    for Operation { operator, operands } in &content.operations {
        let values = numbers(operands);
        match operator.as_str() {
            // Italics lean.
            "cm" if values[2] == -0.2 => {}
            "cm" => assert_eq!(values, [1.0, 0.0, 0.0, -1.0, 0.0, page.height], "y only flips"),
            "Q" => (width, corners) = (1.0, Vec::new()),
            "w" => width = values[0],
            "m" | "l" | "c" => corners.push((values[values.len() - 2], values[values.len() - 1])),
            "S" => page.strokes.push(Stroke { width, corners: corners.clone() }),
            "Tf" => {
                (font, size) =
                    (Some(&fonts[&font_name(resources[operands[0].as_name().unwrap()])]), values[0])
            }
            "Tm" => origin = (values[4], values[5]),
            "Tj" => page.runs.push(show(operands, font.unwrap(), size, origin)),
            "TJ" => {
                page.runs.push(show(operands[0].as_array().unwrap(), font.unwrap(), size, origin))
            }
            "q" | "d" | "g" | "G" | "h" | "f" | "BT" | "ET" | "Tr" | "BDC" | "EMC" => {}
            other => panic!("{other} is not among the plain, opaque, grey operators"),
        }
    }
    page
}

fn show(items: &[Object], font: &Font, size: f32, (mut x, baseline): (f32, f32)) -> Run {
    let mut glyphs = Vec::new();
    for item in items {
        x -= item.as_float().unwrap_or(0.0) / 1000.0 * size;
        for code in item.as_str().unwrap_or_default().as_chunks().0 {
            let (text, width) = &font.glyphs[code];
            glyphs.push((text.clone(), x, x + width * size));
            x += width * size;
        }
    }
    Run { size, font: font.name.clone(), baseline, glyphs }
}
