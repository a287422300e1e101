//! The display list. PDF, SVG and PNG only paint its marks, in order.

use rustybuzz::ttf_parser::OutlineBuilder;

use super::{Area, Point, Points, Shape, TextLine, TypeCase};

/// Full ink.
pub const BLACK: u8 = u8::MAX;

/// Some ink. Its `class` names it for a style sheet.
pub enum Mark<'a> {
    /// Shapes filled with so much `ink`, of 255.
    Fill { class: &'static str, ink: u8, shapes: Vec<Shape> },
    /// Black lines. A dashed one has dashes and gaps of the length `dash`.
    Stroke { class: &'static str, width: Points, dash: Option<Points>, shapes: Vec<Shape> },
    /// Symbols and sums, in reading order.
    Type { class: &'static str, case: TypeCase<'a>, size: Points, words: Vec<Word> },
    /// A line of prose.
    Text { line: TextLine<'a>, align: Align, baseline: Points },
}

/// A symbol or a number, with the middle of its ink.
pub struct Word {
    pub text: String,
    pub middle: Point,
}

/// Which part of a line stands at the given `x`.
#[derive(Clone, Copy)]
pub enum Align {
    Left(Points),
    Centre(Points),
    Right(Points),
}

impl Mark<'_> {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Fill { shapes, .. } | Self::Stroke { shapes, .. } => shapes.is_empty(),
            Self::Type { words, .. } => words.is_empty(),
            Self::Text { line, .. } => line.text.is_empty(),
        }
    }
}

impl Align {
    /// Where something of this `width` starts.
    pub fn left(self, width: Points) -> Points {
        match self {
            Self::Left(x) => x,
            Self::Centre(x) => x - width / 2.0,
            Self::Right(x) => x - width,
        }
    }
}

impl Shape {
    pub fn trace(&self, pen: &mut impl OutlineBuilder) {
        let points: &[_] = match *self {
            Self::Line(ref ends) => ends,
            Self::Rectangle(area) => &area.corners(),
            Self::Polygon(ref corners) => corners,
            Self::Circle(square) => return trace_circle(square, pen),
            Self::Arc([from, toward, to]) => {
                pen.move_to(from.0, from.1);
                return pen.quad_to(toward.0, toward.1, to.0, to.1);
            }
        };
        pen.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| pen.line_to(x, y));
        if !matches!(self, Self::Line(_)) {
            pen.close();
        }
    }
}

fn trace_circle(square: Area, pen: &mut impl OutlineBuilder) {
    /// How far the handles of a quarter circle reach, in radii.
    const HANDLE: f32 = 0.552_284_8;
    let ((x, y), mut arm) = (square.middle(), (square.width / 2.0, 0.0));
    pen.move_to(x + arm.0, y);
    for _ in 0..4 {
        let (from, to) = (arm, (-arm.1, arm.0));
        let first = (x + from.0 + HANDLE * to.0, y + from.1 + HANDLE * to.1);
        let second = (x + to.0 + HANDLE * from.0, y + to.1 + HANDLE * from.1);
        pen.curve_to(first.0, first.1, second.0, second.1, x + to.0, y + to.1);
        arm = to;
    }
    pen.close();
}

/// Makes the path builder of a painting library into a pen, which passes each coordinate through `$snap`.
macro_rules! pen {
    ($builder:ty, $snap:path) => {
        #[derive(Default)]
        struct Pen($builder);

        impl rustybuzz::ttf_parser::OutlineBuilder for Pen {
            fn move_to(&mut self, x: f32, y: f32) {
                self.0.move_to($snap(x), $snap(y));
            }

            fn line_to(&mut self, x: f32, y: f32) {
                self.0.line_to($snap(x), $snap(y));
            }

            fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
                self.0.quad_to($snap(x1), $snap(y1), $snap(x), $snap(y));
            }

            fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
                self.0.cubic_to($snap(x1), $snap(y1), $snap(x2), $snap(y2), $snap(x), $snap(y));
            }

            fn close(&mut self) {
                self.0.close();
            }
        }
    };
}

pub(super) use pen;
