//! What the rules of a puzzle look like, measured in cells. Print and the page to play on only paint it.
#![cfg_attr(not(feature = "print"), allow(dead_code, unused_imports))]

mod outline;
mod shape;

pub use outline::outlines;
pub use shape::{Area, Point, Segment, Shape, Short, command};

use crate::vocabulary::{Decoration, Rules, Sign, Square, SquareSet, Symbol};

/// How much ink a shaded cell gets, of 255. That is 13%, and a press needs 10% for an even tint.
pub const SHADE: u8 = 33;
/// The ink of diagonals that cross shaded windows.
pub const DEEP_SHADE: u8 = 72;
const SIGN_INK: u8 = 48;
/// How far inside its cells a sign lies, and a dashed line.
const SIGN_INSET: f32 = 0.14;
const DASHED_INSET: f32 = 0.1;

#[derive(Default)]
pub struct Drawing {
    /// The ink of some cells. A later tint covers an earlier one.
    pub tints: Vec<(u8, SquareSet)>,
    /// The heavy lines that replace those around the boxes, if any do.
    pub borders: Vec<Shape>,
    /// What lies behind the digits, from the bottom up.
    pub layers: Vec<Layer>,
    /// The numbers that stand in the top left corner of their cells.
    pub numbers: Vec<(Square, usize)>,
    /// The symbols below the grid.
    pub list: Vec<Symbol>,
}

/// Some shapes that are painted alike. The `class` names them for a style sheet.
pub struct Layer {
    pub class: &'static str,
    pub paint: Paint,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Paint {
    /// With so much ink, of 255.
    Fill(u8),
    Thin,
    Dashed,
}

impl Drawing {
    pub fn of(rules: &Rules) -> Self {
        let sheet = rules.kind().sheet();
        let mut drawing = Self::default();
        for decoration in rules.decorations() {
            match decoration {
                Decoration::Shade(squares) => {
                    let ink = if drawing.tints.is_empty() { SHADE } else { DEEP_SHADE };
                    drawing.tints.push((ink, squares));
                }
                Decoration::Border(squares) => {
                    drawing.borders.extend(outlines(sheet, &squares, 0.0))
                }
                Decoration::Dashed { class, squares, number } => {
                    drawing.add(class, Paint::Dashed, outlines(sheet, &squares, DASHED_INSET));
                    drawing.numbers.extend(number.map(|number| (squares[0], number)));
                }
                Decoration::Sign(square, sign) => {
                    let at = sheet.coordinates(square);
                    let area = Area::square(at.column as f32, at.row as f32, 1.0).inset(SIGN_INSET);
                    let shape = match sign {
                        Sign::Square => Shape::Rectangle(area),
                        Sign::Circle => Shape::Circle(area),
                    };
                    drawing.add("signs", Paint::Fill(SIGN_INK), vec![shape.clone()]);
                    // The outline keeps a sign visible on a shaded cell.
                    drawing.add("sign-outlines", Paint::Thin, vec![shape]);
                }
                Decoration::List(symbols) => drawing.list = symbols,
                // The wording has those.
                Decoration::Words => {}
            }
        }
        drawing
    }

    fn add(&mut self, class: &'static str, paint: Paint, shapes: Vec<Shape>) {
        match self.layers.iter_mut().find(|layer| layer.class == class) {
            Some(layer) => layer.shapes.extend(shapes),
            None => self.layers.push(Layer { class, paint, shapes }),
        }
    }

    /// Whether the rules have a use for grey.
    pub fn has_grey(&self) -> bool {
        !self.tints.is_empty() || self.layers.iter().any(|it| matches!(it.paint, Paint::Fill(_)))
    }
}
