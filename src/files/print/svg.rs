//! Painting marks as SVG.

use std::fmt::{self, Write};

use quick_xml::escape::escape;
use rustybuzz::ttf_parser::OutlineBuilder;

use super::{Align, Mark, Picture, Point, Points, Shape, Weight};
use crate::files::drawing::{Short, command};

const FONT_FAMILY: &str = "'Noto Sans', Helvetica, Arial, sans-serif";

/// Text can be restyled, and is set in a font that the viewer has. `outlines` look the same everywhere.
pub fn encode(picture: &Picture<'_>, scale: f32, outlines: bool) -> String {
    fmt::from_fn(|svg| {
        let [width, height] = [picture.width, picture.height].map(Short);
        let size = format!(
            r#"width="{}pt" height="{}pt" viewBox="0 0 {width} {height}""#,
            Short(width.0 * scale),
            Short(height.0 * scale)
        );
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">"#)?;
        writeln!(
            svg,
            "<title>{}</title>\n<desc>{}</desc>",
            xml_text(&picture.title),
            xml_text(&picture.description)
        )?;
        if let Some(metadata) = &picture.metadata {
            writeln!(svg, "<metadata><![CDATA[{metadata}]]></metadata>")?;
        }
        writeln!(svg, r##"<rect class="paper" width="{width}" height="{height}" fill="#fff"/>"##)?;
        picture.marks.iter().try_for_each(|mark| write_mark(svg, mark, outlines))?;
        writeln!(svg, "</svg>")
    })
    .to_string()
}

fn write_mark(svg: &mut impl Write, mark: &Mark<'_>, outlines: bool) -> fmt::Result {
    match *mark {
        Mark::Fill { class, ink, ref shapes } => {
            let grey = format!("{:02x}", u8::MAX - ink).repeat(3);
            writeln!(svg, r##"<path class="{class}" fill="#{grey}" d="{}"/>"##, path(shapes))
        }
        Mark::Stroke { class, width, dash, ref shapes } => {
            write!(
                svg,
                r##"<path class="{class}" fill="none" stroke="#000" stroke-width="{}""##,
                Short(width)
            )?;
            dash.map_or(Ok(()), |dash| write!(svg, r#" stroke-dasharray="{}""#, Short(dash)))?;
            writeln!(svg, r#" d="{}"/>"#, path(shapes))
        }
        Mark::Type { class, case, size, ref words } => {
            let font = if outlines { String::new() } else { font(size, case.weight, "middle") };
            writeln!(svg, r#"<g class="{class}"{font}>"#)?;
            for word in words {
                let baseline =
                    Short(case.set(word, size).next().map_or(0.0, |(_, origin)| origin.1));
                if outlines {
                    writeln!(svg, r#"<path d="{}"/>"#, traced(|pen| case.trace(word, size, pen)))?
                } else {
                    writeln!(
                        svg,
                        r#"<text x="{}" y="{baseline}">{}</text>"#,
                        Short(word.middle.0),
                        word.text
                    )?
                }
            }
            writeln!(svg, "</g>")
        }
        Mark::Text { ref line, align, baseline } if outlines => {
            writeln!(
                svg,
                r#"<path class="words" d="{}"/>"#,
                traced(|pen| line.trace((align.left(line.width()), baseline), pen))
            )
        }
        Mark::Text { ref line, align, baseline } => {
            let (x, anchor) = match align {
                Align::Left(x) => (x, "start"),
                Align::Centre(x) => (x, "middle"),
                Align::Right(x) => (x, "end"),
            };
            let (font, text) = (font(line.size, line.case.weight, anchor), xml_text(&line.text));
            writeln!(
                svg,
                r#"<text class="words" x="{}" y="{}"{font}>{text}</text>"#,
                Short(x),
                Short(baseline)
            )
        }
    }
}

fn font(size: Points, weight: Weight, anchor: &str) -> String {
    let weight = if weight == Weight::Bold { "bold" } else { "normal" };
    format!(
        r#" font-family="{FONT_FAMILY}" font-size="{}" font-weight="{weight}" text-anchor="{anchor}""#,
        Short(size)
    )
}

/// XML has no way to write most control characters, nor U+FFFE and U+FFFF, so they become spaces.
fn xml_text(text: &str) -> String {
    escape(text).replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

fn path(shapes: &[Shape]) -> String {
    shapes.iter().map(Shape::path).collect()
}

fn traced(trace: impl FnOnce(&mut Pen)) -> String {
    let mut pen = Pen(String::new());
    trace(&mut pen);
    pen.0
}

/// Writes path data.
struct Pen(String);

impl Pen {
    fn command(&mut self, letter: char, points: &[Point]) {
        self.0 += &command(letter, points);
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.command('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.command('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.command('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.command('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.command('Z', &[]);
    }
}
