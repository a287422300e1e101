//! What the rules of a puzzle look like, measured in cells. Print and the page to play on only paint it.
#![cfg_attr(not(feature = "print"), allow(dead_code, unused_imports))]

mod marks;
mod outline;
mod shape;

use itertools::Itertools;

pub use outline::outlines;
pub use shape::{Area, Point, Segment, Shape, Short, command};

use crate::vocabulary::{Decoration, Kind, Notes, Rules, Sign, Square, SquareSet, Symbol};

/// How much ink a shaded cell gets, of 255. That is 13%, and a press needs 10% for an even tint.
pub const SHADE: u8 = 33;
/// The ink of diagonals that cross shaded windows.
pub const DEEP_SHADE: u8 = 72;
const FULL_INK: u8 = u8::MAX;
const SIGN_INK: u8 = 48;
/// How far inside its cells a sign lies, and a dashed line.
const SIGN_INSET: f32 = 0.14;
const DASHED_INSET: f32 = 0.1;
/// The room for a number outside the grid.
const MARGIN: f32 = 0.85;

#[derive(Default)]
pub struct Drawing {
    /// The ink of some cells. A later tint covers an earlier one.
    pub tints: Vec<(u8, SquareSet)>,
    /// The heavy lines that replace those around the boxes, if any do.
    pub borders: Vec<Shape>,
    /// What lies below the lines of the grid, from the bottom up.
    pub below: Vec<Layer>,
    /// What lies between those lines and the digits, from the bottom up.
    pub layers: Vec<Layer>,
    /// The numbers that stand in the top left corner of their cells.
    pub numbers: Vec<(Square, usize)>,
    pub texts: Vec<Text>,
    /// The symbols below the grid.
    pub list: Vec<Symbol>,
}

/// A number that stands in no cell.
#[derive(serde::Serialize)]
pub struct Text {
    pub role: TextRole,
    pub text: String,
    pub middle: Point,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextRole {
    InCircle,
    Outside,
}

/// The room that the drawings of `kind` take beside the grid: above it and left, and below it and right.
pub fn margins(kind: Kind) -> [f32; 2] {
    let has = |wanted| kind.notes().any(|notes| notes == wanted);
    let after = if has(Notes::AllAround) { MARGIN } else { 0.0 };
    [if has(Notes::AboveAndLeft) { MARGIN } else { after }, after]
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

impl Layer {
    /// Adds its shapes to the one of `layers` that has its class, or else itself on top.
    fn join(self, layers: &mut Vec<Self>) {
        match layers.iter_mut().find(|layer| layer.class == self.class) {
            Some(layer) => layer.shapes.extend(self.shapes),
            None => layers.push(self),
        }
    }
}

impl Drawing {
    pub fn of(rules: &Rules) -> Self {
        let sheet = rules.kind().sheet();
        let mut drawing = Self::default();
        let decorations = rules.decorations();
        let edge = |it: &Decoration| {
            if let Decoration::Edge([a, b], _) = *it { Some([a.min(b), a.max(b)]) } else { None }
        };
        let mut edges_to_come = decorations.iter().filter_map(edge).counts();
        let edges = edges_to_come.clone();
        for decoration in decorations {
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
                Decoration::Edge(squares @ [a, b], sign) => {
                    let edge = [a.min(b), a.max(b)];
                    let to_come =
                        edges_to_come.entry(edge).and_modify(|count| *count -= 1).or_default();
                    drawing.add_edge(sheet, squares, sign, (*to_come, edges[&edge]));
                }
                Decoration::Line(squares, style) => drawing.add_line(sheet, &squares, style),
                Decoration::Corner(square, digits) => drawing.add_corner(sheet, square, &digits),
                Decoration::Outside { place, number, heading } => {
                    drawing.add_outside(place, number, heading)
                }
                Decoration::List(symbols) => drawing.list = symbols,
                // The wording has those.
                Decoration::Words => {}
            }
        }
        // A hollow line would wipe out whatever crosses it.
        drawing.below.sort_by_key(|layer| !layer.class.starts_with("renban"));
        drawing
    }

    fn add(&mut self, class: &'static str, paint: Paint, shapes: Vec<Shape>) {
        Layer { class, paint, shapes }.join(&mut self.layers);
    }

    fn add_below(&mut self, class: &'static str, ink: u8, shapes: Vec<Shape>) {
        Layer { class, paint: Paint::Fill(ink), shapes }.join(&mut self.below);
    }

    /// Whether the rules have a use for grey.
    pub fn has_grey(&self) -> bool {
        !self.tints.is_empty()
            || self
                .layers
                .iter()
                .any(|it| matches!(it.paint, Paint::Fill(ink) if ink > 0 && ink < FULL_INK))
    }
}
